PRAGMA recursive_triggers = ON;
CREATE TABLE "guest" ("id" INTEGER NOT NULL, "name" VARCHAR(60) NOT NULL, "points" INTEGER DEFAULT 0 NOT NULL, PRIMARY KEY ("id"));
CREATE TABLE "request" ("id" INTEGER NOT NULL, "guest_id" INTEGER NOT NULL, "wanted" DATETIME NOT NULL, "court" INTEGER NOT NULL, "state" VARCHAR(10) DEFAULT 'new' NOT NULL, PRIMARY KEY ("id"), FOREIGN KEY("guest_id") REFERENCES "guest" ("id"));
CREATE TABLE "booking" ("id" INTEGER NOT NULL, "slot" VARCHAR(30) NOT NULL, "request_id" INTEGER NOT NULL, PRIMARY KEY ("id"));
CREATE TABLE "_alembic_tmp_booking" ("id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, "slot" VARCHAR(30) NOT NULL, "request_id" INTEGER NOT NULL, CONSTRAINT "uq_slot" UNIQUE ("slot"));
INSERT INTO "_alembic_tmp_booking" ("id", "slot", "request_id") SELECT "booking"."id", "booking"."slot", "booking"."request_id" FROM "booking";
DROP TABLE "booking";
ALTER TABLE "_alembic_tmp_booking" RENAME TO "booking";
CREATE VIEW "request_slot" AS SELECT request_1."id" AS "id", request_1."state" AS "state", guest_1."points" AS "points", printf('C%d@%s', request_1."court", strftime('%m%d-%H', request_1."wanted")) AS "slot" FROM "request" AS request_1 JOIN "guest" AS guest_1 ON guest_1."id" = request_1."guest_id";
CREATE TRIGGER "request_confirmed" AFTER UPDATE OF "state" ON "request" WHEN new."state" = 'confirmed' BEGIN INSERT OR REPLACE INTO "booking" ("slot", "request_id") SELECT "slot", "id" FROM "request_slot" WHERE "id" = new."id"; END;
CREATE TRIGGER "booking_freed" AFTER DELETE ON "booking" BEGIN INSERT INTO "booking" ("id", "slot", "request_id") SELECT 10000 + anon_1."id", anon_1."slot", anon_1."id" FROM "request_slot" AS anon_1 WHERE anon_1."slot" = old."slot" AND anon_1."state" = 'waiting' ORDER BY anon_1."points" DESC LIMIT 1; END;
INSERT INTO "guest" ("name", "points") VALUES ('Edith Lind', 172),
  ('Goran Haas', 396),
  ('Hana Silva', 17),
  ('Bram Okafor', 89),
  ('Hana Tanaka', 149),
  ('Edith Moreau', 198),
  ('Kirsa Tanaka', 82),
  ('Edith Moreau', 267),
  ('Kirsa Tanaka', 89),
  ('Jun Silva', 30),
  ('Goran Silva', 373),
  ('Kirsa Reyes', 368),
  ('Kirsa Moreau', 332),
  ('Hana Reyes', 61),
  ('Bram Haas', 203);
INSERT INTO "request" ("guest_id", "wanted", "court") VALUES (10, '2022-06-01 18:10:00', 3);
INSERT INTO "request" ("guest_id", "wanted", "court") VALUES (6, '2022-06-02 18:42:00', 2);
INSERT INTO "request" ("guest_id", "wanted", "court") VALUES (5, '2022-06-03 18:13:00', 1);
INSERT INTO "request" ("guest_id", "wanted", "court") VALUES (3, '2022-06-04 18:27:00', 1);
INSERT INTO "request" ("guest_id", "wanted", "court") VALUES (7, '2022-06-05 18:44:00', 2);
INSERT INTO "request" ("guest_id", "wanted", "court") VALUES (2, '2022-06-06 18:38:00', 3);
INSERT INTO "request" ("guest_id", "wanted", "court") VALUES (3, '2022-06-07 18:38:00', 3);
INSERT INTO "request" ("guest_id", "wanted", "court") VALUES (14, '2022-06-08 18:18:00', 3);
INSERT INTO "request" ("guest_id", "wanted", "court") VALUES (4, '2022-06-09 18:31:00', 1);
INSERT INTO "request" ("guest_id", "wanted", "court") VALUES (1, '2022-06-10 18:37:00', 3);
INSERT INTO "request" ("guest_id", "wanted", "court") VALUES (3, '2022-06-05 18:13:00', 2);
INSERT INTO "request" ("guest_id", "wanted", "court") VALUES (14, '2022-06-12 18:27:00', 2);
INSERT INTO "request" ("guest_id", "wanted", "court") VALUES (14, '2022-06-13 18:46:00', 1);
INSERT INTO "request" ("guest_id", "wanted", "court") VALUES (7, '2022-06-05 18:13:00', 2);
INSERT INTO "request" ("guest_id", "wanted", "court") VALUES (15, '2022-06-15 18:42:00', 1);
INSERT INTO "request" ("guest_id", "wanted", "court") VALUES (4, '2022-06-16 18:11:00', 3);
INSERT INTO "request" ("guest_id", "wanted", "court") VALUES (3, '2022-06-17 18:44:00', 1);
INSERT INTO "request" ("guest_id", "wanted", "court") VALUES (10, '2022-06-18 18:45:00', 3);
INSERT INTO "request" ("guest_id", "wanted", "court") VALUES (15, '2022-06-19 18:45:00', 1);
INSERT INTO "request" ("guest_id", "wanted", "court") VALUES (9, '2022-06-20 18:19:00', 3);
INSERT INTO "request" ("guest_id", "wanted", "court") VALUES (13, '2022-06-21 18:19:00', 1);
INSERT INTO "request" ("guest_id", "wanted", "court") VALUES (5, '2022-06-22 18:47:00', 2);
INSERT INTO "request" ("guest_id", "wanted", "court") VALUES (15, '2022-06-23 18:10:00', 2);
INSERT INTO "request" ("guest_id", "wanted", "court") VALUES (5, '2022-06-24 18:32:00', 3);
INSERT INTO "request" ("guest_id", "wanted", "court") VALUES (5, '2022-06-25 18:36:00', 2);
INSERT INTO "request" ("guest_id", "wanted", "court") VALUES (14, '2022-06-26 18:10:00', 3);
UPDATE "request" SET "state" = CASE WHEN "id" IN (SELECT min("id") FROM "request_slot" GROUP BY "slot") THEN 'confirmed' ELSE 'waiting' END;
SAVEPOINT sa_savepoint_1;
UPDATE "request" SET "state" = 'confirmed' WHERE "request"."id" = (SELECT max(anon_2."id") FROM "request_slot" AS anon_2 WHERE anon_2."state" = 'waiting');
RELEASE SAVEPOINT sa_savepoint_1;
SELECT count(*) AS count_1 FROM (SELECT "booking"."id" AS booking_id FROM "booking") AS anon_1;
