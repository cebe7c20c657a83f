CREATE TABLE schema_migrations (version INTEGER PRIMARY KEY, title TEXT NOT NULL);
-- ---------------------------------------------
-- 0001: Instrument hire
-- ---------------------------------------------
INSERT INTO schema_migrations VALUES (1, 'Instrument hire');
CREATE TABLE pupil (
  id INTEGER PRIMARY KEY,
  email TEXT NOT NULL UNIQUE,
  full_name TEXT NOT NULL,
  phone TEXT,
  city TEXT,
  role TEXT NOT NULL CHECK (role IN ('staff','lead','guest')),
  active BOOLEAN NOT NULL DEFAULT 1,
  created_at TEXT NOT NULL
);
INSERT INTO pupil (id, email, full_name, phone, city, role, active, created_at) VALUES
  (1, 'farid1@example.org', 'Noor Gupta', '555-0141', 'Lyon', 'guest', 1, '2021-01-23 20:40:00'),
  (2, 'noor2@example.org', 'Bram Ito', '555-0154', NULL, 'lead', 1, '2021-10-07 15:49:00'),
  (3, 'keiko3@example.org', 'Bram Fontaine', '555-0196', 'Porto', 'lead', 1, '2021-11-06 15:12:00'),
  (4, 'elif4@example.org', 'Noor Moreau', '555-0132', NULL, 'lead', 0, '2021-12-08 14:18:00'),
  (5, 'ines5@example.org', 'Quinn Dahl', '555-0179', 'Lyon', 'staff', 0, '2021-02-03 17:21:00'),
  (6, 'rosa6@example.org', 'Ada O''Neill', '555-0101', NULL, 'lead', 0, '2021-06-10 06:06:00'),
  (7, 'tove7@example.org', 'Noor Costa', NULL, 'Brno', 'guest', 1, '2021-10-12 08:31:00'),
  (8, 'mina8@example.org', 'Priya Kovac', '555-0111', 'Cork', 'lead', 0, '2021-07-07 19:19:00'),
  (9, 'ines9@example.org', 'Mina Kovac', '555-0127', 'Leeds', 'lead', 1, '2021-07-09 10:15:00'),
  (10, 'chiara10@example.org', 'Chiara Rossi', '555-0194', 'Bergen', 'guest', 1, '2021-01-10 06:12:00'),
  (11, 'ada11@example.org', 'Lars Moreau', '555-0190', 'Cork', 'staff', 1, '2021-09-08 17:15:00'),
  (12, 'elif12@example.org', 'Bram Gupta', '555-0191', 'Tartu', 'staff', 0, '2021-07-26 17:10:00'),
  (13, 'jonas13@example.org', 'Dev Fontaine', '555-0173', 'Tartu', 'lead', 1, '2021-06-01 21:56:00'),
  (14, 'dev14@example.org', 'Mina Kovac', '555-0123', NULL, 'guest', 0, '2021-12-08 15:29:00'),
  (15, 'elif15@example.org', 'Lars Lund', '555-0189', 'Cork', 'lead', 1, '2021-06-19 12:49:00'),
  (16, 'quinn16@example.org', 'Quinn Jansen', '555-0195', NULL, 'guest', 0, '2021-09-09 13:26:00'),
  (17, 'quinn17@example.org', 'Keiko Jansen', '555-0111', NULL, 'staff', 1, '2021-06-10 11:52:00'),
  (18, 'oskar18@example.org', 'Ada Kovac', NULL, 'Tartu', 'guest', 1, '2021-02-20 10:03:00'),
  (19, 'tove19@example.org', 'Hugo O''Neill', '555-0182', 'Lyon', 'lead', 0, '2021-04-18 06:51:00'),
  (20, 'mina20@example.org', 'Keiko Adler', '555-0156', 'Bergen', 'lead', 0, '2021-03-17 06:13:00'),
  (21, 'hugo21@example.org', 'Greta Lund', '555-0131', 'Lyon', 'lead', 0, '2021-02-22 14:18:00'),
  (22, 'hugo22@example.org', 'Chiara Gupta', '555-0109', NULL, 'lead', 0, '2021-05-16 15:06:00'),
  (23, 'rosa23@example.org', 'Farid Costa', '555-0132', 'Porto', 'staff', 1, '2021-08-10 12:45:00'),
  (24, 'sami24@example.org', 'Greta Petrov', NULL, 'Turku', 'guest', 1, '2021-08-12 08:56:00'),
  (25, 'ada25@example.org', 'Priya Ito', NULL, 'Leeds', 'guest', 0, '2021-09-24 14:44:00'),
  (26, 'tove26@example.org', 'Rosa Adler', '555-0187', 'Leeds', 'guest', 0, '2021-01-04 12:36:00'),
  (27, 'bram27@example.org', 'Tove Gupta', '555-0136', 'Graz', 'guest', 0, '2021-10-01 18:59:00'),
  (28, 'jonas28@example.org', 'Priya Brandt', '555-0156', 'Turku', 'guest', 0, '2021-11-20 10:35:00'),
  (29, 'chiara29@example.org', 'Sami Novak', '555-0132', 'Bergen', 'guest', 0, '2021-10-09 14:57:00'),
  (30, 'noor30@example.org', 'Farid Kovac', '555-0137', 'Tartu', 'staff', 0, '2021-05-11 08:46:00'),
  (31, 'jonas31@example.org', 'Ada Gupta', '555-0173', 'Porto', 'lead', 1, '2021-08-23 16:13:00'),
  (32, 'dev32@example.org', 'Ines Rossi', '555-0127', 'Turku', 'staff', 0, '2021-09-11 17:04:00'),
  (33, 'lars33@example.org', 'Oskar O''Neill', '555-0187', NULL, 'lead', 1, '2021-02-10 15:02:00'),
  (34, 'greta34@example.org', 'Ada Ito', NULL, 'Tartu', 'staff', 0, '2021-11-28 08:49:00'),
  (35, 'jonas35@example.org', 'Farid Fontaine', '555-0156', 'Turku', 'staff', 0, '2021-05-26 19:16:00');
CREATE TABLE instrument (
  id INTEGER PRIMARY KEY,
  serial TEXT NOT NULL UNIQUE,
  family TEXT NOT NULL CHECK (family IN ('brass','string','wind')),
  worth REAL NOT NULL,
  notes TEXT
);
INSERT INTO instrument (id, serial, family, worth, notes) VALUES
  (1, 'SE-00007', 'brass', 189.93, NULL),
  (2, 'SE-00014', 'string', 45.58, 'Weekly second copper north.'),
  (3, 'SE-00021', 'string', 25.49, 'Weekly checked river checked.'),
  (4, 'SE-00028', 'string', 399.28, 'Checked moved shared early repair early garden second batch outer green spare river.'),
  (5, 'SE-00035', 'brass', 211.98, 'River window checked north repair return delayed river morning window green outer.'),
  (6, 'SE-00042', 'wind', 342.71, 'Paper delayed upper winter morning signed spare stored.'),
  (7, 'SE-00049', 'wind', 325.69, 'Morning stored green morning spare river delayed.'),
  (8, 'SE-00056', 'wind', 323.57, NULL),
  (9, 'SE-00063', 'wind', 279.19, NULL),
  (10, 'SE-00070', 'brass', 49.87, 'Urgent shared window batch second return moved garden repair morning north morning upper copper.'),
  (11, 'SE-00077', 'wind', 303.96, 'Window morning green stored upper outer north upper paper spare weekly.'),
  (12, 'SE-00084', 'string', 188.65, 'Moved moved outer pending morning return outer second small window.'),
  (13, 'SE-00091', 'wind', 119.64, 'Winter moved shared pending morning spare delayed window review.'),
  (14, 'SE-00098', 'brass', 316.94, 'Spare upper morning delayed.'),
  (15, 'SE-00105', 'string', 30.86, 'Gate shared moved morning gate spare second outer early early.'),
  (16, 'SE-00112', 'string', 356.76, 'Return north upper early pending shared morning small second shared.'),
  (17, 'SE-00119', 'wind', 99.69, 'Stored second copper early spare upper batch batch repair green.'),
  (18, 'SE-00126', 'brass', 394.78, 'North stored window garden.'),
  (19, 'SE-00133', 'wind', 387.56, 'Signed delayed gate morning moved review moved weekly repair.'),
  (20, 'SE-00140', 'wind', 171.03, 'Window delayed urgent review.'),
  (21, 'SE-00147', 'brass', 128.21, 'Checked window paper shared paper weekly outer.'),
  (22, 'SE-00154', 'string', 49.39, 'Window spare outer delayed early stored copper copper copper second signed small.'),
  (23, 'SE-00161', 'brass', 111.7, 'Return green spare urgent.'),
  (24, 'SE-00168', 'brass', 73.59, 'Checked review urgent batch.'),
  (25, 'SE-00175', 'brass', 243.8, 'Delayed weekly second checked return.'),
  (26, 'SE-00182', 'string', 369.48, NULL),
  (27, 'SE-00189', 'brass', 275.88, NULL),
  (28, 'SE-00196', 'wind', 393.37, 'Weekly manual early stored paper upper winter.'),
  (29, 'SE-00203', 'string', 245.74, NULL),
  (30, 'SE-00210', 'string', 201.31, 'Repair river delayed manual checked copper.'),
  (31, 'SE-00217', 'string', 396.33, 'Repair early delayed gate batch north moved morning.'),
  (32, 'SE-00224', 'wind', 104.2, 'Outer batch upper shared river garden shared second return repair north shared.'),
  (33, 'SE-00231', 'wind', 52.62, 'Winter review checked green.'),
  (34, 'SE-00238', 'string', 25.91, 'Manual second shared urgent.'),
  (35, 'SE-00245', 'string', 30.61, 'Shared delayed signed window checked paper gate.'),
  (36, 'SE-00252', 'brass', 237.71, 'Early stored signed shared upper small.'),
  (37, 'SE-00259', 'brass', 72.28, NULL),
  (38, 'SE-00266', 'string', 40.78, 'North copper review outer return weekly morning small weekly moved second gate checked.'),
  (39, 'SE-00273', 'brass', 168.04, 'Outer morning spare outer shared morning green window weekly moved weekly batch upper window.'),
  (40, 'SE-00280', 'wind', 12.94, 'Morning spare second weekly repair.');
CREATE TABLE hire (
  id INTEGER PRIMARY KEY,
  pupil_id INTEGER NOT NULL REFERENCES pupil(id),
  instrument_id INTEGER NOT NULL REFERENCES instrument(id),
  starts_on TEXT NOT NULL,
  fee REAL NOT NULL,
  returned BOOLEAN NOT NULL
);
INSERT INTO hire (id, pupil_id, instrument_id, starts_on, fee, returned) VALUES
  (1, 8, 11, '2021-01-07', 389.8, 0),
  (2, 25, 3, '2021-02-09', 234.55, 1),
  (3, 4, 40, '2021-03-28', 72.42, 1),
  (4, 30, 12, '2021-04-23', 340.56, 0),
  (5, 6, 38, '2021-07-17', 233.79, 0),
  (6, 30, 25, '2021-12-07', 396.18, 1),
  (7, 2, 21, '2021-11-24', 355.58, 1),
  (8, 26, 9, '2021-04-11', 386.24, 1),
  (9, 15, 13, '2021-02-14', 333.08, 1),
  (10, 25, 28, '2021-08-24', 152.03, 1),
  (11, 15, 36, '2021-09-15', 119.49, 1),
  (12, 29, 1, '2021-12-27', 293.34, 0),
  (13, 35, 29, '2021-02-24', 102.13, 0),
  (14, 5, 16, '2021-03-07', 113.35, 0),
  (15, 10, 1, '2021-06-02', 112.19, 0),
  (16, 2, 27, '2021-06-21', 94.6, 0),
  (17, 27, 11, '2021-12-03', 331.8, 1),
  (18, 22, 30, '2021-09-24', 21.55, 1),
  (19, 4, 6, '2021-03-23', 288.8, 0),
  (20, 30, 7, '2021-10-16', 348.5, 1),
  (21, 6, 1, '2021-06-20', 349.24, 0),
  (22, 25, 28, '2021-01-14', 207.3, 1),
  (23, 32, 8, '2021-12-08', 149.18, 0),
  (24, 23, 39, '2021-07-26', 329.47, 1),
  (25, 15, 15, '2021-01-05', 287.66, 0),
  (26, 15, 22, '2021-11-28', 132.28, 1),
  (27, 16, 35, '2021-10-04', 188.14, 0),
  (28, 9, 22, '2021-06-10', 358.11, 0),
  (29, 22, 21, '2021-10-12', 93.37, 0),
  (30, 2, 39, '2021-04-21', 193.71, 0),
  (31, 7, 27, '2021-07-17', 69.32, 1),
  (32, 2, 4, '2021-07-11', 94.29, 0),
  (33, 6, 30, '2021-01-25', 223.74, 1),
  (34, 21, 36, '2021-08-10', 120.97, 0),
  (35, 35, 13, '2021-10-06', 180.85, 1),
  (36, 32, 28, '2021-06-19', 140.14, 1),
  (37, 24, 7, '2021-01-10', 253.69, 1),
  (38, 9, 24, '2021-10-16', 230.16, 0),
  (39, 5, 14, '2021-05-13', 262.85, 1),
  (40, 34, 10, '2021-09-06', 196.62, 0);
INSERT INTO hire (id, pupil_id, instrument_id, starts_on, fee, returned) VALUES
  (41, 23, 35, '2021-04-16', 372.0, 1),
  (42, 13, 13, '2021-09-23', 328.01, 1),
  (43, 2, 24, '2021-06-19', 319.73, 0),
  (44, 15, 37, '2021-10-01', 205.52, 1),
  (45, 27, 26, '2021-03-04', 13.62, 1),
  (46, 3, 39, '2021-02-08', 153.52, 0),
  (47, 30, 2, '2021-03-27', 299.23, 1),
  (48, 22, 4, '2021-03-27', 319.55, 0),
  (49, 30, 31, '2021-01-26', 265.39, 0),
  (50, 23, 18, '2021-09-10', 373.9, 1),
  (51, 13, 26, '2021-05-08', 53.69, 0),
  (52, 5, 13, '2021-09-19', 160.15, 0),
  (53, 14, 3, '2021-02-05', 237.26, 0),
  (54, 14, 4, '2021-07-12', 61.38, 0),
  (55, 23, 1, '2021-01-02', 278.03, 0),
  (56, 34, 9, '2021-11-11', 283.3, 1),
  (57, 35, 15, '2021-07-26', 145.79, 1),
  (58, 34, 7, '2021-04-11', 129.52, 0),
  (59, 26, 14, '2021-05-21', 173.29, 1),
  (60, 13, 24, '2021-02-10', 181.97, 0),
  (61, 19, 11, '2021-11-06', 381.0, 0),
  (62, 35, 39, '2021-12-17', 22.41, 0),
  (63, 24, 7, '2021-03-02', 205.4, 0),
  (64, 7, 39, '2021-09-12', 116.74, 1),
  (65, 16, 2, '2021-07-05', 274.04, 1),
  (66, 12, 35, '2021-03-03', 378.49, 0),
  (67, 19, 19, '2021-01-25', 142.11, 0),
  (68, 24, 10, '2021-09-07', 181.5, 1),
  (69, 33, 4, '2021-02-16', 207.69, 0),
  (70, 34, 22, '2021-08-02', 105.59, 0),
  (71, 21, 1, '2021-10-14', 379.61, 0),
  (72, 29, 9, '2021-05-03', 389.38, 0),
  (73, 14, 22, '2021-02-05', 15.3, 0),
  (74, 14, 27, '2021-07-04', 330.23, 1),
  (75, 13, 24, '2021-10-11', 276.09, 0),
  (76, 17, 30, '2021-05-09', 86.41, 0),
  (77, 35, 12, '2021-04-01', 317.38, 0),
  (78, 33, 25, '2021-09-25', 84.28, 0),
  (79, 33, 2, '2021-09-06', 253.71, 1),
  (80, 23, 5, '2021-12-27', 356.89, 1);
INSERT INTO hire (id, pupil_id, instrument_id, starts_on, fee, returned) VALUES
  (81, 11, 31, '2021-10-12', 253.26, 0),
  (82, 10, 22, '2021-08-09', 398.72, 1),
  (83, 28, 7, '2021-12-11', 112.14, 1),
  (84, 10, 32, '2021-10-04', 47.55, 1),
  (85, 7, 21, '2021-09-02', 251.31, 0),
  (86, 33, 19, '2021-10-26', 287.51, 1),
  (87, 22, 35, '2021-01-09', 369.04, 0),
  (88, 3, 16, '2021-04-02', 18.2, 1),
  (89, 8, 38, '2021-03-07', 42.43, 1),
  (90, 35, 16, '2021-09-25', 315.6, 0);
-- ---------------------------------------------
-- 0002: Fees in cents, rebuild hire
-- ---------------------------------------------
INSERT INTO schema_migrations VALUES (2, 'Fees in cents, rebuild hire');
PRAGMA foreign_keys = OFF;
BEGIN;
CREATE TABLE new_hire (
  id INTEGER PRIMARY KEY,
  pupil_id INTEGER NOT NULL REFERENCES pupil(id) ON DELETE CASCADE,
  instrument_id INTEGER NOT NULL REFERENCES instrument(id),
  starts_on TEXT NOT NULL,
  fee_cents INTEGER NOT NULL CHECK (fee_cents >= 0),
  state TEXT NOT NULL DEFAULT 'out'
);
INSERT INTO new_hire SELECT id, pupil_id, instrument_id, starts_on, CAST(fee * 100 AS INTEGER), CASE WHEN returned THEN 'back' ELSE 'out' END FROM hire;
DROP TABLE hire;
ALTER TABLE new_hire RENAME TO hire;
CREATE INDEX hire_pupil ON hire (pupil_id, starts_on);
COMMIT;
PRAGMA foreign_keys = ON;
-- ---------------------------------------------
-- 0003: History
-- ---------------------------------------------
INSERT INTO schema_migrations VALUES (3, 'History');
CREATE TABLE hire_history (
  seq INTEGER PRIMARY KEY,
  hire_id INTEGER NOT NULL,
  old_state,
  new_state
);
CREATE TRIGGER hire_state_changed AFTER UPDATE OF state ON hire WHEN old.state IS NOT new.state
BEGIN
  INSERT INTO hire_history (hire_id, old_state, new_state) VALUES (new.rowid, old.state, new.state);
END;
ALTER TABLE hire RENAME COLUMN starts_on TO out_on;
-- ---------------------------------------------
-- 0004: Return dates and insurance
-- ---------------------------------------------
INSERT INTO schema_migrations VALUES (4, 'Return dates and insurance');
ALTER TABLE instrument ADD COLUMN insured INTEGER NOT NULL DEFAULT 0 CHECK (insured IN (0, 1));
ALTER TABLE hire ADD COLUMN back_on TEXT CHECK (state <> 'back' OR back_on IS NOT NULL);
UPDATE instrument SET insured = 1 WHERE worth > 200;
-- ---------------------------------------------
-- 0005: Overview
-- ---------------------------------------------
INSERT INTO schema_migrations VALUES (5, 'Overview');
CREATE VIEW on_hire AS SELECT p.full_name, i.serial, h.out_on FROM hire h JOIN pupil p ON p.id = h.pupil_id JOIN instrument i ON i.id = h.instrument_id WHERE h.state = 'out';
SELECT count(*) FROM on_hire;
