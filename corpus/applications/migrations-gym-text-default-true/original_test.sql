CREATE TABLE schema_migrations (version INTEGER PRIMARY KEY, title TEXT NOT NULL);
-- ---------------------------------------------
-- 0001: Gym members
-- ---------------------------------------------
INSERT INTO schema_migrations VALUES (1, 'Gym members');
CREATE TABLE plan (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  monthly_fee REAL NOT NULL,
  months INTEGER NOT NULL CHECK (months IN (1,6,12))
);
INSERT INTO plan (id, name, monthly_fee, months) VALUES
  (1, 'Upper Review Batch', 102.71, 12),
  (2, 'Window Batch', 312.0, 6),
  (3, 'Manual', 334.48, 6),
  (4, 'Garden Delayed Checked', 85.63, 1),
  (5, 'Weekly Small', 72.7, 6);
CREATE TABLE member (
  id INTEGER PRIMARY KEY,
  plan_id INTEGER NOT NULL REFERENCES plan(id),
  email TEXT NOT NULL UNIQUE,
  full_name TEXT NOT NULL,
  phone TEXT,
  city TEXT,
  joined_on TEXT NOT NULL,
  visits INTEGER NOT NULL DEFAULT 0
);
INSERT INTO member (id, plan_id, email, full_name, phone, city, joined_on, visits) VALUES
  (1, 1, 'sami1@example.org', 'Jonas Lund', '555-0143', 'Graz', '2021-09-06', 487),
  (2, 4, 'keiko2@example.org', 'Ines Dahl', '555-0104', NULL, '2021-09-08', 134),
  (3, 5, 'priya3@example.org', 'Priya Lund', '555-0180', 'Leeds', '2021-01-23', 352),
  (4, 1, 'chiara4@example.org', 'Dev Petrov', NULL, 'Porto', '2021-09-20', 153),
  (5, 4, 'elif5@example.org', 'Sami Kovac', '555-0150', 'Brno', '2021-08-07', 204),
  (6, 5, 'quinn6@example.org', 'Oskar Holm', '555-0119', NULL, '2021-09-24', 658),
  (7, 3, 'lars7@example.org', 'Noor Dahl', '555-0180', 'Graz', '2021-06-10', 835),
  (8, 5, 'ada8@example.org', 'Farid Costa', '555-0174', 'Porto', '2021-09-23', 867),
  (9, 1, 'tove9@example.org', 'Quinn Petrov', '555-0132', 'Bergen', '2021-05-17', 43),
  (10, 3, 'elif10@example.org', 'Greta Holm', NULL, 'Bergen', '2021-05-05', 499),
  (11, 4, 'lars11@example.org', 'Noor Brandt', '555-0174', 'Ghent', '2021-07-23', 140),
  (12, 4, 'priya12@example.org', 'Quinn Moreau', '555-0153', 'Porto', '2021-08-21', 373),
  (13, 5, 'dev13@example.org', 'Quinn Fontaine', '555-0102', NULL, '2021-04-11', 234),
  (14, 1, 'bram14@example.org', 'Bram Costa', '555-0184', 'Lyon', '2021-05-25', 747),
  (15, 2, 'elif15@example.org', 'Tove O''Neill', '555-0144', 'Turku', '2021-02-24', 216),
  (16, 4, 'dev16@example.org', 'Keiko Rossi', '555-0171', NULL, '2021-11-21', 49),
  (17, 3, 'sami17@example.org', 'Sami Novak', '555-0154', 'Leeds', '2021-09-17', 371),
  (18, 5, 'mina18@example.org', 'Ines Lund', '555-0156', NULL, '2021-12-04', 405),
  (19, 4, 'oskar19@example.org', 'Dev Lund', NULL, 'Ghent', '2021-12-10', 892),
  (20, 4, 'keiko20@example.org', 'Hugo O''Neill', '555-0160', 'Tartu', '2021-06-04', 358),
  (21, 5, 'oskar21@example.org', 'Noor Gupta', NULL, 'Brno', '2021-10-05', 103),
  (22, 5, 'ada22@example.org', 'Hugo Rossi', '555-0175', 'Bergen', '2021-06-03', 451),
  (23, 5, 'farid23@example.org', 'Quinn Kovac', '555-0141', 'Graz', '2021-07-20', 180),
  (24, 5, 'keiko24@example.org', 'Dev Kovac', '555-0139', 'Graz', '2021-05-19', 701),
  (25, 3, 'oskar25@example.org', 'Jonas Ito', '555-0121', 'Leeds', '2021-12-11', 178),
  (26, 4, 'jonas26@example.org', 'Priya Moreau', NULL, 'Graz', '2021-03-17', 342),
  (27, 2, 'mina27@example.org', 'Elif Eze', '555-0158', 'Tartu', '2021-03-21', 345),
  (28, 5, 'ines28@example.org', 'Noor Fontaine', NULL, 'Graz', '2021-09-16', 335),
  (29, 5, 'hugo29@example.org', 'Ines Lund', '555-0106', 'Porto', '2021-10-02', 24),
  (30, 2, 'sami30@example.org', 'Quinn Costa', '555-0155', NULL, '2021-08-18', 772),
  (31, 3, 'oskar31@example.org', 'Jonas Ito', '555-0183', 'Porto', '2021-12-07', 826),
  (32, 5, 'keiko32@example.org', 'Ines Costa', '555-0178', 'Lyon', '2021-06-09', 254),
  (33, 2, 'quinn33@example.org', 'Farid Dahl', '555-0147', 'Cork', '2021-12-14', 595),
  (34, 4, 'farid34@example.org', 'Chiara Adler', '555-0177', NULL, '2021-03-05', 312),
  (35, 3, 'dev35@example.org', 'Farid Novak', '555-0137', 'Tartu', '2021-08-13', 185),
  (36, 2, 'jonas36@example.org', 'Rosa Kovac', '555-0111', 'Porto', '2021-09-18', 807),
  (37, 5, 'dev37@example.org', 'Tove Dahl', NULL, 'Cork', '2021-02-04', 185),
  (38, 4, 'ines38@example.org', 'Elif Ito', '555-0143', 'Ghent', '2021-06-10', 329),
  (39, 5, 'dev39@example.org', 'Bram Lund', '555-0187', 'Bergen', '2021-06-15', 281),
  (40, 2, 'chiara40@example.org', 'Chiara Gupta', '555-0105', 'Cork', '2021-09-06', 421);
INSERT INTO member (id, plan_id, email, full_name, phone, city, joined_on, visits) VALUES
  (41, 5, 'rosa41@example.org', 'Hugo Dahl', '555-0182', 'Leeds', '2021-01-08', 11),
  (42, 2, 'elif42@example.org', 'Elif Fontaine', '555-0150', 'Leeds', '2021-11-11', 312),
  (43, 5, 'priya43@example.org', 'Noor Eze', '555-0172', 'Turku', '2021-11-01', 729),
  (44, 4, 'rosa44@example.org', 'Ada Kovac', '555-0172', 'Ghent', '2021-02-16', 79),
  (45, 1, 'sami45@example.org', 'Hugo Ito', '555-0156', 'Bergen', '2021-05-17', 618),
  (46, 5, 'lars46@example.org', 'Greta Novak', NULL, NULL, '2021-06-23', 130),
  (47, 5, 'noor47@example.org', 'Greta Holm', '555-0102', 'Ghent', '2021-09-14', 308),
  (48, 5, 'mina48@example.org', 'Jonas Fontaine', '555-0136', 'Bergen', '2021-06-06', 652),
  (49, 5, 'ada49@example.org', 'Priya Fontaine', '555-0178', 'Ghent', '2021-10-12', 358),
  (50, 4, 'tove50@example.org', 'Keiko Kovac', '555-0139', NULL, '2021-01-19', 869),
  (51, 1, 'oskar51@example.org', 'Keiko Holm', '555-0147', 'Graz', '2021-06-09', 548),
  (52, 1, 'chiara52@example.org', 'Rosa Lund', NULL, 'Bergen', '2021-05-27', 776),
  (53, 1, 'lars53@example.org', 'Jonas Ito', NULL, NULL, '2021-01-08', 566),
  (54, 5, 'oskar54@example.org', 'Keiko Costa', '555-0112', NULL, '2021-02-24', 803),
  (55, 4, 'oskar55@example.org', 'Rosa Ito', '555-0193', 'Bergen', '2021-09-19', 870),
  (56, 2, 'chiara56@example.org', 'Rosa Brandt', NULL, 'Tartu', '2021-07-14', 867),
  (57, 5, 'jonas57@example.org', 'Ada Costa', '555-0116', 'Tartu', '2021-12-01', 773),
  (58, 1, 'tove58@example.org', 'Ada Brandt', '555-0175', NULL, '2021-08-07', 77),
  (59, 2, 'dev59@example.org', 'Dev O''Neill', '555-0155', 'Lyon', '2021-08-23', 162),
  (60, 3, 'mina60@example.org', 'Rosa Dahl', '555-0171', 'Leeds', '2021-11-26', 380);
CREATE TABLE checkin (
  id INTEGER PRIMARY KEY,
  member_id INTEGER NOT NULL REFERENCES member(id),
  gate TEXT NOT NULL CHECK (gate IN ('front','pool')),
  entered_at TEXT NOT NULL
);
INSERT INTO checkin (id, member_id, gate, entered_at) VALUES
  (1, 55, 'front', '2021-02-20 19:30:00'),
  (2, 31, 'pool', '2021-11-05 19:31:00'),
  (3, 12, 'pool', '2021-05-18 09:57:00'),
  (4, 39, 'front', '2021-06-12 13:38:00'),
  (5, 41, 'front', '2021-04-15 18:32:00'),
  (6, 32, 'pool', '2021-09-21 10:13:00'),
  (7, 15, 'pool', '2021-06-03 08:19:00'),
  (8, 8, 'pool', '2021-03-24 20:40:00'),
  (9, 60, 'pool', '2021-01-13 08:37:00'),
  (10, 3, 'pool', '2021-04-01 10:12:00'),
  (11, 49, 'pool', '2021-07-11 12:22:00'),
  (12, 42, 'front', '2021-09-09 12:49:00'),
  (13, 58, 'front', '2021-04-11 07:02:00'),
  (14, 43, 'pool', '2021-01-20 09:01:00'),
  (15, 50, 'pool', '2021-09-27 19:47:00'),
  (16, 29, 'pool', '2021-01-21 20:09:00'),
  (17, 38, 'front', '2021-03-27 20:20:00'),
  (18, 37, 'pool', '2021-09-15 06:18:00'),
  (19, 22, 'pool', '2021-01-03 08:57:00'),
  (20, 29, 'front', '2021-09-14 09:50:00'),
  (21, 47, 'pool', '2021-02-26 09:17:00'),
  (22, 1, 'pool', '2021-02-27 13:25:00'),
  (23, 55, 'front', '2021-02-22 16:38:00'),
  (24, 1, 'pool', '2021-12-25 11:33:00'),
  (25, 50, 'front', '2021-02-06 13:14:00'),
  (26, 12, 'pool', '2021-06-13 07:22:00'),
  (27, 28, 'front', '2021-09-27 21:12:00'),
  (28, 45, 'pool', '2021-09-01 12:21:00'),
  (29, 27, 'front', '2021-12-15 13:19:00'),
  (30, 3, 'pool', '2021-12-13 13:26:00'),
  (31, 60, 'pool', '2021-02-03 09:06:00'),
  (32, 20, 'front', '2021-08-02 08:46:00'),
  (33, 45, 'front', '2021-04-02 10:52:00'),
  (34, 57, 'front', '2021-10-19 19:25:00'),
  (35, 16, 'pool', '2021-06-05 16:40:00'),
  (36, 30, 'front', '2021-08-09 20:03:00'),
  (37, 55, 'pool', '2021-04-18 13:30:00'),
  (38, 20, 'pool', '2021-11-01 10:04:00'),
  (39, 8, 'front', '2021-12-22 10:54:00'),
  (40, 2, 'front', '2021-08-06 06:34:00');
INSERT INTO checkin (id, member_id, gate, entered_at) VALUES
  (41, 17, 'pool', '2021-07-27 12:30:00'),
  (42, 1, 'pool', '2021-11-08 16:08:00'),
  (43, 27, 'pool', '2021-06-11 16:09:00'),
  (44, 2, 'pool', '2021-12-20 21:42:00'),
  (45, 1, 'front', '2021-02-16 20:42:00'),
  (46, 14, 'pool', '2021-03-04 20:35:00'),
  (47, 8, 'front', '2021-06-06 12:40:00'),
  (48, 39, 'pool', '2021-09-03 06:12:00'),
  (49, 54, 'pool', '2021-02-25 09:10:00'),
  (50, 29, 'pool', '2021-02-07 18:17:00'),
  (51, 60, 'front', '2021-05-13 09:43:00'),
  (52, 27, 'front', '2021-05-13 19:06:00'),
  (53, 28, 'front', '2021-03-05 14:09:00'),
  (54, 41, 'front', '2021-09-25 12:31:00'),
  (55, 35, 'front', '2021-04-08 11:09:00'),
  (56, 26, 'front', '2021-08-12 16:41:00'),
  (57, 43, 'front', '2021-04-03 06:01:00'),
  (58, 44, 'front', '2021-10-19 08:06:00'),
  (59, 50, 'pool', '2021-04-19 19:33:00'),
  (60, 22, 'pool', '2021-12-13 19:35:00'),
  (61, 35, 'front', '2021-11-18 07:19:00'),
  (62, 49, 'front', '2021-04-06 18:28:00'),
  (63, 59, 'front', '2021-07-26 21:14:00'),
  (64, 48, 'front', '2021-08-26 19:26:00'),
  (65, 46, 'pool', '2021-12-10 19:51:00'),
  (66, 48, 'pool', '2021-12-22 21:44:00'),
  (67, 3, 'pool', '2021-08-12 06:41:00'),
  (68, 31, 'front', '2021-09-27 15:19:00'),
  (69, 7, 'pool', '2021-08-03 08:56:00'),
  (70, 11, 'pool', '2021-08-12 21:32:00'),
  (71, 18, 'pool', '2021-07-20 10:29:00'),
  (72, 2, 'front', '2021-06-10 10:22:00'),
  (73, 50, 'pool', '2021-06-24 19:31:00'),
  (74, 39, 'front', '2021-03-05 12:57:00'),
  (75, 24, 'front', '2021-07-11 18:08:00'),
  (76, 37, 'pool', '2021-10-19 07:41:00'),
  (77, 38, 'front', '2021-06-23 07:46:00'),
  (78, 10, 'front', '2021-12-10 17:26:00'),
  (79, 42, 'pool', '2021-05-13 17:12:00'),
  (80, 18, 'front', '2021-04-16 14:11:00');
INSERT INTO checkin (id, member_id, gate, entered_at) VALUES
  (81, 32, 'front', '2021-04-16 08:26:00'),
  (82, 33, 'pool', '2021-02-04 09:22:00'),
  (83, 32, 'front', '2021-08-03 21:23:00'),
  (84, 17, 'front', '2021-08-05 07:53:00'),
  (85, 11, 'front', '2021-10-16 10:14:00'),
  (86, 31, 'pool', '2021-08-01 09:25:00'),
  (87, 17, 'front', '2021-09-28 15:55:00'),
  (88, 7, 'pool', '2021-10-28 07:16:00'),
  (89, 56, 'front', '2021-04-21 10:39:00'),
  (90, 33, 'pool', '2021-03-16 06:09:00'),
  (91, 14, 'pool', '2021-05-10 07:59:00'),
  (92, 21, 'pool', '2021-02-08 18:16:00'),
  (93, 29, 'front', '2021-05-25 09:08:00'),
  (94, 16, 'front', '2021-08-06 09:20:00'),
  (95, 30, 'pool', '2021-09-13 11:11:00'),
  (96, 10, 'pool', '2021-07-01 21:06:00'),
  (97, 5, 'front', '2021-07-06 13:47:00'),
  (98, 57, 'front', '2021-04-08 07:20:00'),
  (99, 6, 'front', '2021-07-17 17:06:00'),
  (100, 46, 'front', '2021-09-05 09:30:00'),
  (101, 38, 'pool', '2021-06-03 16:44:00'),
  (102, 6, 'front', '2021-07-04 16:03:00'),
  (103, 16, 'pool', '2021-10-21 07:21:00'),
  (104, 56, 'pool', '2021-02-21 21:15:00'),
  (105, 39, 'pool', '2021-02-07 12:44:00'),
  (106, 9, 'front', '2021-10-05 06:00:00'),
  (107, 5, 'front', '2021-05-19 14:13:00'),
  (108, 56, 'front', '2021-02-26 16:57:00'),
  (109, 16, 'front', '2021-03-20 12:39:00'),
  (110, 27, 'front', '2021-02-04 13:11:00'),
  (111, 42, 'front', '2021-02-24 09:18:00'),
  (112, 17, 'pool', '2021-09-13 17:30:00'),
  (113, 3, 'front', '2021-02-19 20:54:00'),
  (114, 4, 'pool', '2021-11-14 20:36:00'),
  (115, 25, 'pool', '2021-03-02 16:37:00'),
  (116, 31, 'front', '2021-12-05 06:55:00'),
  (117, 33, 'pool', '2021-06-18 21:52:00'),
  (118, 56, 'pool', '2021-11-03 15:07:00'),
  (119, 17, 'front', '2021-09-01 13:24:00'),
  (120, 49, 'pool', '2021-04-12 16:16:00');
INSERT INTO checkin (id, member_id, gate, entered_at) VALUES
  (121, 9, 'pool', '2021-11-12 13:19:00'),
  (122, 5, 'front', '2021-01-28 15:21:00'),
  (123, 40, 'pool', '2021-05-22 15:10:00'),
  (124, 25, 'pool', '2021-04-26 08:43:00'),
  (125, 30, 'front', '2021-02-07 14:54:00'),
  (126, 3, 'pool', '2021-11-21 21:59:00'),
  (127, 32, 'pool', '2021-08-01 17:18:00'),
  (128, 3, 'pool', '2021-01-16 18:00:00'),
  (129, 21, 'pool', '2021-04-03 06:32:00'),
  (130, 36, 'pool', '2021-06-08 11:05:00'),
  (131, 26, 'front', '2021-06-23 18:38:00'),
  (132, 7, 'front', '2021-01-13 20:33:00'),
  (133, 54, 'front', '2021-10-05 07:22:00'),
  (134, 8, 'front', '2021-09-25 11:12:00'),
  (135, 46, 'front', '2021-05-15 19:21:00'),
  (136, 44, 'front', '2021-03-28 17:00:00'),
  (137, 8, 'front', '2021-09-28 20:56:00'),
  (138, 7, 'pool', '2021-03-25 16:58:00'),
  (139, 10, 'pool', '2021-12-02 12:57:00'),
  (140, 10, 'front', '2021-02-26 18:59:00'),
  (141, 24, 'pool', '2021-02-11 11:50:00'),
  (142, 54, 'front', '2021-08-18 16:16:00'),
  (143, 43, 'pool', '2021-12-08 20:36:00'),
  (144, 18, 'pool', '2021-05-23 13:10:00'),
  (145, 11, 'pool', '2021-08-12 18:04:00'),
  (146, 49, 'pool', '2021-08-02 14:56:00'),
  (147, 50, 'pool', '2021-02-03 09:31:00'),
  (148, 10, 'pool', '2021-01-23 19:30:00'),
  (149, 52, 'front', '2021-09-19 11:04:00'),
  (150, 45, 'pool', '2021-03-22 15:18:00');
-- ---------------------------------------------
-- 0002: Count visits
-- ---------------------------------------------
INSERT INTO schema_migrations VALUES (2, 'Count visits');
CREATE TRIGGER checkin_count AFTER INSERT ON checkin BEGIN
  UPDATE member SET visits = visits + 1 WHERE id = new.member_id;
END;
CREATE TABLE member_history (
  seq INTEGER PRIMARY KEY,
  member_id INTEGER NOT NULL,
  old_plan_id,
  new_plan_id
);
CREATE TRIGGER member_plan_id_changed AFTER UPDATE OF plan_id ON member WHEN old.plan_id IS NOT new.plan_id
BEGIN
  INSERT INTO member_history (member_id, old_plan_id, new_plan_id) VALUES (new.rowid, old.plan_id, new.plan_id);
END;
-- ---------------------------------------------
-- 0003: Mailing preferences
-- ---------------------------------------------
INSERT INTO schema_migrations VALUES (3, 'Mailing preferences');
ALTER TABLE member ADD COLUMN locale VARCHAR(5) NOT NULL DEFAULT 'en';
ALTER TABLE member ADD COLUMN newsletter VARCHAR(5) NOT NULL DEFAULT true;
ALTER TABLE member ADD COLUMN bounced BOOLEAN DEFAULT false;
CREATE INDEX member_mailing ON member (locale, newsletter, city);
-- ---------------------------------------------
-- 0004: Rebuild checkin with a locker
-- ---------------------------------------------
INSERT INTO schema_migrations VALUES (4, 'Rebuild checkin with a locker');
BEGIN;
CREATE TABLE checkin_new (id INTEGER PRIMARY KEY, member_id INTEGER NOT NULL REFERENCES member(id) ON DELETE CASCADE, gate TEXT NOT NULL, locker INTEGER, entered_at TEXT NOT NULL);
INSERT INTO checkin_new (id, member_id, gate, entered_at) SELECT id, member_id, gate, entered_at FROM checkin;
DROP TABLE checkin;
ALTER TABLE checkin_new RENAME TO checkin;
CREATE TRIGGER checkin_count AFTER INSERT ON checkin BEGIN
  UPDATE member SET visits = visits + 1 WHERE id = new.member_id;
END;
COMMIT;
-- ---------------------------------------------
-- 0005: Import the offline gate
-- ---------------------------------------------
INSERT INTO schema_migrations VALUES (5, 'Import the offline gate');
INSERT INTO checkin (member_id, gate, locker, entered_at) VALUES
  (55, 'pool', 1, '2022-01-03 08:01:00'),
  (8, 'pool', 2, '2022-01-03 08:02:00'),
  (37, 'pool', 3, '2022-01-03 08:03:00'),
  (53, 'pool', 4, '2022-01-03 08:04:00'),
  (33, 'pool', 5, '2022-01-03 08:05:00'),
  (54, 'pool', 6, '2022-01-03 08:06:00'),
  (46, 'pool', 7, '2022-01-03 08:07:00'),
  (30, 'pool', 8, '2022-01-03 08:08:00');
