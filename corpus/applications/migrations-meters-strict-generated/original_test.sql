-- migrate:up 20220301_meters
CREATE TABLE meter (id INTEGER PRIMARY KEY, serial TEXT NOT NULL UNIQUE, tenant TEXT) STRICT;
CREATE TABLE message (id INTEGER PRIMARY KEY, serial TEXT NOT NULL, body TEXT NOT NULL, received TEXT NOT NULL) STRICT;
CREATE TABLE state (meter_id INTEGER PRIMARY KEY REFERENCES meter, doc TEXT NOT NULL DEFAULT '{}', updates INT NOT NULL DEFAULT 1) STRICT;
INSERT INTO meter (serial, tenant) VALUES ('WM-001', 'Bram Moreau'),
  ('WM-002', 'Jun Reyes'),
  ('WM-003', 'Hana Silva'),
  ('WM-004', 'Cleo Lind'),
  ('WM-005', 'Goran Lind'),
  ('WM-006', 'Jun Okafor'),
  ('WM-007', 'Ada Tanaka'),
  ('WM-008', 'Edith Haas'),
  ('WM-009', 'Hana Silva');
-- migrate:up 20220412_fold_messages
CREATE TRIGGER message_fold AFTER INSERT ON message WHEN json_valid(NEW.body) BEGIN
  INSERT INTO state (meter_id, doc)
  SELECT m.id, json_set(NEW.body, '$.seen', unixepoch(NEW.received)) FROM meter m WHERE m.serial = upper(trim(NEW.serial))
  ON CONFLICT DO UPDATE SET doc = json_patch(doc, excluded.doc), updates = updates + 1;
END;
INSERT INTO message (serial, body, received) VALUES ('wm-005 ', '{"litres":2966,"mv":2800}', '2022-05-26'),
  ('wm-006 ', '{"litres":203,"mv":3300}', '2022-08-14'),
  ('wm-008 ', '{"litres":6649,"mv":3000}', '2022-06-26'),
  ('wm-003 ', '{"litres":3364,"mv":2900}', '2022-03-22'),
  ('wm-003 ', '{"litres":8736,"mv":2900}', '2022-03-25'),
  ('wm-005 ', '{"litres":6336,"mv":3000}', '2022-11-27'),
  ('wm-004 ', '{"litres":2921,"mv":3400}', '2022-12-07'),
  ('wm-009 ', '{"litres":5355,"mv":3100}', '2022-01-20'),
  ('wm-005 ', '{"litres":7874,"mv":3100}', '2022-01-28'),
  ('wm-003 ', '{"litres":4653,"mv":3600}', '2022-06-24'),
  ('wm-008 ', '{"litres":7386,"mv":3500}', '2022-01-13'),
  ('wm-006 ', '{"litres":4523,"mv":3400}', '2022-07-05'),
  ('wm-006 ', '{"litres":5494,"mv":3300}', '2022-11-26'),
  ('wm-006 ', '{"litres":7316,"mv":3000}', '2022-04-14'),
  ('wm-004 ', '{"litres":4839,"mv":2900}', '2022-10-09'),
  ('wm-004 ', '{"litres":7568,"mv":3100}', '2022-03-02'),
  ('wm-002 ', '{"litres":8556,"mv":3500}', '2022-06-02'),
  ('wm-002 ', '{"litres":1263,"mv":3300}', '2022-10-15'),
  ('wm-009 ', '{"litres":5836,"mv":3000}', '2022-03-02'),
  ('wm-006 ', '{"litres":4964,"mv":3200}', '2022-02-20'),
  ('wm-009 ', '{"litres":2827,"mv":3200}', '2022-04-26'),
  ('wm-006 ', '{"litres":4636,"mv":3300}', '2022-01-10'),
  ('wm-003 ', '{"litres":5417,"mv":3200}', '2022-02-24'),
  ('wm-006 ', '{"litres":8814,"mv":3200}', '2022-03-15'),
  ('wm-009 ', '{"litres":1238,"mv":3200}', '2022-11-01'),
  ('wm-008 ', '{"litres":3603,"mv":3200}', '2022-01-27'),
  ('wm-003 ', '{"litres":1908,"mv":3600}', '2022-03-04'),
  ('wm-004 ', '{"litres":1783,"mv":2900}', '2022-09-01'),
  ('wm-001 ', '{"litres":497,"mv":3200}', '2022-10-02'),
  ('wm-007 ', '{"litres":655,"mv":3600}', '2022-01-23'),
  ('wm-007 ', '{"litres":572,"mv":3600}', '2022-10-01'),
  ('wm-003 ', '{"litres":8103,"mv":3000}', '2022-01-25'),
  ('wm-004 ', '{"litres":905,"mv":3000}', '2022-04-21'),
  ('wm-008 ', '{"litres":5228,"mv":3200}', '2022-11-03'),
  ('wm-001 ', '{"litres":1234,"mv":3300}', '2022-07-16'),
  ('wm-001 ', '{"litres":8626,"mv":3000}', '2022-09-01'),
  ('wm-009 ', '{"litres":5454,"mv":2900}', '2022-04-05'),
  ('wm-003 ', '{"litres":7964,"mv":2900}', '2022-10-05'),
  ('wm-001 ', '{"litres":4951,"mv":3100}', '2022-03-17'),
  ('wm-007 ', '{"litres":7729,"mv":3000}', '2022-03-06'),
  ('wm-006 ', '{"litres":8616,"mv":3600}', '2022-10-26'),
  ('wm-007 ', '{"litres":7428,"mv":3200}', '2022-12-23'),
  ('wm-006 ', '{"litres":738,"mv":3000}', '2022-02-27'),
  ('wm-002 ', '{"litres":1853,"mv":3300}', '2022-03-02'),
  ('wm-004 ', '{"litres":1879,"mv":3500}', '2022-09-08'),
  ('wm-003 ', '{"litres":2270,"mv":3000}', '2022-09-02'),
  ('wm-005 ', '{"litres":688,"mv":3300}', '2022-08-05'),
  ('wm-008 ', '{"litres":4146,"mv":3400}', '2022-10-02'),
  ('wm-003 ', '{"litres":3425,"mv":3500}', '2022-06-23'),
  ('wm-008 ', '{"litres":5662,"mv":3200}', '2022-05-05'),
  ('wm-006 ', '{"litres":407,"mv":3300}', '2022-10-22'),
  ('wm-002 ', '{"litres":968,"mv":2900}', '2022-05-27'),
  ('wm-004 ', '{"litres":586,"mv":3500}', '2022-03-14'),
  ('wm-009 ', '{"litres":3205,"mv":3000}', '2022-05-11'),
  ('wm-003 ', '{"litres":3384,"mv":3500}', '2022-06-15'),
  ('wm-005 ', '{"litres":3832,"mv":3000}', '2022-02-19'),
  ('wm-008 ', '{"litres":949,"mv":3600}', '2022-10-07'),
  ('wm-003 ', '{"litres":2645,"mv":2900}', '2022-06-02'),
  ('wm-009 ', '{"litres":5682,"mv":3200}', '2022-07-28'),
  ('wm-004 ', '{"litres":294,"mv":3200}', '2022-05-16'),
  ('wm-004 ', '{"litres":3042,"mv":2800}', '2022-12-16'),
  ('wm-005 ', '{"litres":1139,"mv":3600}', '2022-04-27'),
  ('wm-008 ', '{"litres":1996,"mv":3600}', '2022-02-03'),
  ('wm-006 ', '{"litres":7507,"mv":3600}', '2022-06-26'),
  ('wm-003 ', '{"litres":7289,"mv":3500}', '2022-08-14'),
  ('wm-004 ', '{"litres":8606,"mv":2800}', '2022-09-11'),
  ('wm-005 ', '{"litres":8137,"mv":3200}', '2022-02-10'),
  ('wm-005 ', '{"litres":7251,"mv":3400}', '2022-03-09'),
  ('wm-001 ', '{"litres":7688,"mv":3000}', '2022-04-07'),
  ('wm-004 ', '{"litres":7663,"mv":3200}', '2022-06-07'),
  ('wm-001 ', '{"litres":4863,"mv":3300}', '2022-04-28'),
  ('wm-008 ', '{"litres":5528,"mv":2900}', '2022-02-16'),
  ('wm-001 ', '{"litres":8094,"mv":2800}', '2022-07-14'),
  ('wm-005 ', '{"litres":6108,"mv":3500}', '2022-08-07'),
  ('wm-002 ', '{"litres":5481,"mv":3500}', '2022-06-21'),
  ('wm-004 ', '{"litres":7378,"mv":3600}', '2022-07-04'),
  ('wm-001 ', '{"litres":4205,"mv":2900}', '2022-09-04'),
  ('wm-002 ', '{"litres":8852,"mv":3300}', '2022-01-26'),
  ('wm-002 ', '{"litres":1085,"mv":3000}', '2022-08-19'),
  ('wm-009 ', '{"litres":1242,"mv":2900}', '2022-05-24'),
  ('wm-006 ', '{"litres":756,"mv":3100}', '2022-06-24'),
  ('wm-006 ', '{"litres":8274,"mv":3600}', '2022-06-27'),
  ('wm-009 ', '{"litres":352,"mv":3000}', '2022-03-14'),
  ('wm-007 ', '{"litres":7191,"mv":3100}', '2022-12-07'),
  ('wm-005 ', '{"litres":2435,"mv":3100}', '2022-08-17'),
  ('wm-008 ', '{"litres":7437,"mv":3000}', '2022-01-18'),
  ('wm-009 ', '{"litres":8365,"mv":3500}', '2022-12-04'),
  ('wm-004 ', '{"litres":1795,"mv":2800}', '2022-10-05'),
  ('wm-006 ', '{"litres":8675,"mv":3400}', '2022-12-05'),
  ('wm-007 ', '{"litres":8419,"mv":3100}', '2022-02-16');
-- migrate:up 20220620_typed_columns
SAVEPOINT m3;
ALTER TABLE state ADD COLUMN litres INT GENERATED ALWAYS AS (doc ->> '$.litres') VIRTUAL;
ALTER TABLE state ADD COLUMN battery INT GENERATED ALWAYS AS (coalesce(json_extract(doc, '$.mv'), 0)) VIRTUAL;
CREATE INDEX state_litres ON state (litres);
RELEASE m3;
-- migrate:up 20220705_mark_flat_batteries
CREATE TEMP VIEW weakest AS SELECT m.serial, s.battery, row_number() OVER (ORDER BY s.battery, m.id) AS n FROM state s JOIN meter m ON m.id = s.meter_id;
CREATE TEMP TABLE todo AS SELECT serial, battery FROM weakest WHERE n <= 2;
INSERT INTO message (serial, body, received) SELECT serial, json_object('mv', iif(battery < 3400, printf('low (%d)', battery), battery)), date('2022-07-05') FROM todo;
DROP TABLE todo;
SELECT m.tenant, s.litres FROM meter m LEFT JOIN state s ON s.meter_id = m.id ORDER BY 2 DESC;
