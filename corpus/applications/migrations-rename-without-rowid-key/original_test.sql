-- 0001_members: first schema of the rowing club
BEGIN;
CREATE TABLE schema_migrations (
  version INTEGER PRIMARY KEY,
  applied_at TEXT NOT NULL
);
INSERT INTO schema_migrations (version, applied_at) VALUES
  (1, '2021-01-14 11:36:00');
CREATE TABLE squad (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  contact TEXT,
  annual_fee NUMERIC NOT NULL CHECK (annual_fee > 0)
);
INSERT INTO squad (id, name, contact, annual_fee) VALUES
  (1, 'Review', 'Mina Rossi', 71.09),
  (2, 'Weekly Garden Signed', NULL, 347.45),
  (3, 'Pending Outer', NULL, 334.35),
  (4, 'Small Shared Upper', 'Bram Novak', 376.03),
  (5, 'Spare Moved Shared', NULL, 32.56),
  (6, 'Window River', 'Rosa Jansen', 60.36);
CREATE TABLE member (
  member_no INTEGER NOT NULL,
  full_name TEXT NOT NULL COLLATE NOCASE,
  email TEXT NOT NULL UNIQUE,
  squad_id INTEGER REFERENCES squad(id) ON DELETE SET NULL,
  side TEXT CHECK (side IN ('bow','stroke','both')),
  weight_kg INTEGER CHECK (weight_kg BETWEEN 45 AND 120),
  joined_on TEXT NOT NULL DEFAULT CURRENT_DATE,
  CONSTRAINT pk_member PRIMARY KEY (member_no)
) WITHOUT ROWID;
INSERT INTO member (member_no, full_name, email, squad_id, side, weight_kg, joined_on) VALUES
  (1, 'Elif Fontaine', 'noor1@example.org', 2, NULL, 92, '2021-11-27'),
  (2, 'Tove Holm', 'priya2@example.org', 5, 'stroke', 96, '2021-12-24'),
  (3, 'Greta Kovac', 'priya3@example.org', 3, 'both', NULL, '2021-03-04'),
  (4, 'Dev Silva', 'chiara4@example.org', NULL, 'stroke', 90, '2021-12-13'),
  (5, 'Elif Petrov', 'hugo5@example.org', NULL, 'both', 110, '2021-12-18'),
  (6, 'Sami Lund', 'keiko6@example.org', 5, NULL, 86, '2021-02-27'),
  (7, 'Mina Rossi', 'ada7@example.org', 2, 'bow', 93, '2021-04-11'),
  (8, 'Lars Lund', 'ada8@example.org', 3, 'both', 104, '2021-11-04'),
  (9, 'Noor Silva', 'greta9@example.org', 3, 'stroke', 47, '2021-10-08'),
  (10, 'Ines Novak', 'ada10@example.org', 2, 'bow', NULL, '2021-01-07'),
  (11, 'Sami Fontaine', 'quinn11@example.org', NULL, 'stroke', 100, '2021-05-07'),
  (12, 'Sami Novak', 'hugo12@example.org', 5, 'bow', 61, '2021-09-09'),
  (13, 'Ines O''Neill', 'greta13@example.org', NULL, 'both', 51, '2021-06-22'),
  (14, 'Bram Moreau', 'sami14@example.org', 3, 'bow', 111, '2021-05-14'),
  (15, 'Quinn Jansen', 'farid15@example.org', 1, 'both', 103, '2021-12-10'),
  (16, 'Mina Ito', 'sami16@example.org', NULL, 'stroke', 54, '2021-02-19'),
  (17, 'Dev Jansen', 'ines17@example.org', 5, 'bow', 54, '2021-04-08'),
  (18, 'Chiara Lund', 'farid18@example.org', 6, NULL, 120, '2021-08-28'),
  (19, 'Dev Rossi', 'bram19@example.org', 5, 'stroke', 86, '2021-09-11'),
  (20, 'Chiara Holm', 'quinn20@example.org', 5, 'stroke', 109, '2021-06-06'),
  (21, 'Bram Holm', 'farid21@example.org', 2, 'bow', 59, '2021-01-05'),
  (22, 'Chiara Dahl', 'elif22@example.org', 6, NULL, NULL, '2021-12-22'),
  (23, 'Priya Eze', 'chiara23@example.org', NULL, 'stroke', 67, '2021-10-04'),
  (24, 'Lars Eze', 'bram24@example.org', NULL, NULL, 79, '2021-08-05'),
  (25, 'Rosa Dahl', 'noor25@example.org', 4, 'bow', 114, '2021-06-24'),
  (26, 'Ada Moreau', 'sami26@example.org', 4, NULL, 103, '2021-08-16'),
  (27, 'Ada Brandt', 'elif27@example.org', NULL, NULL, 120, '2021-12-10'),
  (28, 'Bram Gupta', 'quinn28@example.org', 4, 'bow', 120, '2021-05-24'),
  (29, 'Sami Dahl', 'noor29@example.org', NULL, 'both', 115, '2021-04-07'),
  (30, 'Mina Petrov', 'sami30@example.org', 4, 'bow', 51, '2021-04-07'),
  (31, 'Mina O''Neill', 'farid31@example.org', 2, 'stroke', 92, '2021-11-26'),
  (32, 'Dev Petrov', 'tove32@example.org', 4, 'bow', 62, '2021-10-08'),
  (33, 'Bram Jansen', 'farid33@example.org', 5, 'stroke', 98, '2021-01-19'),
  (34, 'Noor Kovac', 'mina34@example.org', 3, 'bow', 98, '2021-12-27'),
  (35, 'Farid Holm', 'farid35@example.org', 3, 'stroke', 96, '2021-08-12'),
  (36, 'Mina Holm', 'bram36@example.org', 4, 'stroke', 94, '2021-04-10'),
  (37, 'Sami Novak', 'quinn37@example.org', 1, 'both', 99, '2021-11-28'),
  (38, 'Priya Novak', 'ines38@example.org', 2, 'both', 99, '2021-02-26'),
  (39, 'Quinn Brandt', 'ines39@example.org', NULL, 'both', 72, '2021-06-10'),
  (40, 'Chiara Ito', 'priya40@example.org', NULL, 'both', 65, '2021-10-11');
INSERT INTO member (member_no, full_name, email, squad_id, side, weight_kg, joined_on) VALUES
  (41, 'Hugo Brandt', 'tove41@example.org', 3, 'both', 45, '2021-10-17'),
  (42, 'Greta Moreau', 'ada42@example.org', 4, 'both', 45, '2021-08-12'),
  (43, 'Mina Gupta', 'tove43@example.org', 1, NULL, NULL, '2021-08-10'),
  (44, 'Quinn Eze', 'greta44@example.org', 5, 'stroke', 60, '2021-07-06'),
  (45, 'Ada Ito', 'farid45@example.org', 1, 'both', 47, '2021-04-04'),
  (46, 'Ada Holm', 'jonas46@example.org', 2, 'both', NULL, '2021-06-03'),
  (47, 'Farid Kovac', 'mina47@example.org', 3, 'stroke', 70, '2021-02-24'),
  (48, 'Noor Moreau', 'rosa48@example.org', NULL, 'stroke', 102, '2021-12-01'),
  (49, 'Tove Adler', 'hugo49@example.org', 4, 'both', 51, '2021-11-05'),
  (50, 'Bram Gupta', 'rosa50@example.org', 6, 'both', 66, '2021-07-14'),
  (51, 'Dev Gupta', 'ada51@example.org', 3, 'bow', 48, '2021-07-23'),
  (52, 'Noor O''Neill', 'oskar52@example.org', 3, 'both', 117, '2021-08-02'),
  (53, 'Hugo Novak', 'chiara53@example.org', 6, 'stroke', NULL, '2021-12-18'),
  (54, 'Greta Fontaine', 'hugo54@example.org', 3, 'bow', NULL, '2021-05-08'),
  (55, 'Mina Brandt', 'keiko55@example.org', 6, 'both', NULL, '2021-03-09'),
  (56, 'Lars Gupta', 'noor56@example.org', 1, 'stroke', 96, '2021-04-05'),
  (57, 'Oskar Eze', 'farid57@example.org', 1, 'stroke', 110, '2021-01-28'),
  (58, 'Tove Silva', 'lars58@example.org', NULL, 'bow', NULL, '2021-11-19'),
  (59, 'Greta Jansen', 'ada59@example.org', 6, 'bow', 84, '2021-01-12'),
  (60, 'Mina Dahl', 'tove60@example.org', 6, 'bow', 105, '2021-12-21'),
  (61, 'Keiko Jansen', 'bram61@example.org', 4, 'both', NULL, '2021-12-01'),
  (62, 'Ines Holm', 'sami62@example.org', NULL, 'both', 93, '2021-12-06'),
  (63, 'Chiara Brandt', 'noor63@example.org', 5, 'bow', NULL, '2021-02-20'),
  (64, 'Farid Jansen', 'noor64@example.org', 3, 'bow', 80, '2021-09-25'),
  (65, 'Tove Lund', 'greta65@example.org', 4, 'both', 111, '2021-12-06'),
  (66, 'Noor Rossi', 'quinn66@example.org', NULL, NULL, 105, '2021-01-05'),
  (67, 'Oskar Silva', 'keiko67@example.org', 5, NULL, 55, '2021-08-08'),
  (68, 'Greta Rossi', 'jonas68@example.org', 4, 'both', NULL, '2021-06-15'),
  (69, 'Ines Moreau', 'jonas69@example.org', 2, 'both', NULL, '2021-06-11'),
  (70, 'Greta Rossi', 'keiko70@example.org', 1, 'both', NULL, '2021-07-22');
INSERT INTO schema_migrations VALUES (2, '2022-02-01');
COMMIT;

/* 0002: boats and the outing log; the paper book's entries are typed in */
BEGIN;
CREATE TABLE boat (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  seats INTEGER NOT NULL CHECK (seats IN (1,2,4,8)),
  bought_on TEXT,
  insured_for NUMERIC
);
INSERT INTO boat (id, name, seats, bought_on, insured_for) VALUES
  (1, 'Shared', 4, '2021-08-23', NULL),
  (2, 'Garden Urgent', 1, '2021-04-12', 372.29),
  (3, 'Copper Paper', 8, '2021-02-08', 268.6),
  (4, 'Weekly Stored', 4, '2021-12-07', 180.61),
  (5, 'Small Repair', 8, '2021-01-16', NULL),
  (6, 'Checked', 2, '2021-03-19', 274.2),
  (7, 'Small Small Batch', 8, NULL, 393.25),
  (8, 'Signed Checked', 4, '2021-06-25', 239.16),
  (9, 'Shared Pending Outer', 8, NULL, NULL),
  (10, 'River', 4, NULL, NULL),
  (11, 'North Shared Pending', 2, '2021-02-28', NULL),
  (12, 'Winter Checked Copper', 4, '2021-08-01', 344.74),
  (13, 'Outer Delayed Signed', 4, '2021-01-24', 253.75),
  (14, 'Batch', 4, '2021-02-01', NULL);
CREATE TABLE outing (
  id INTEGER PRIMARY KEY,
  boat_id INTEGER NOT NULL REFERENCES boat(id),
  captain INTEGER NOT NULL REFERENCES member(member_no),
  left_at TEXT NOT NULL,
  km INTEGER CHECK (km BETWEEN 2 AND 30),
  notes TEXT
);
INSERT INTO outing (id, boat_id, captain, left_at, km, notes) VALUES
  (1, 13, 12, '2021-05-20 19:39:00', 11, 'Upper second paper repair early winter signed garden.'),
  (2, 12, 56, '2021-01-15 18:38:00', 11, 'Review second urgent gate stored winter window moved copper stored urgent copper green.'),
  (3, 4, 28, '2021-05-27 14:45:00', 27, 'Spare paper outer spare.'),
  (4, 14, 67, '2021-06-25 10:21:00', 19, 'Paper signed moved upper checked small window paper upper green.'),
  (5, 1, 15, '2021-02-19 11:26:00', 10, NULL),
  (6, 11, 3, '2021-02-15 15:19:00', 22, NULL),
  (7, 3, 61, '2021-06-11 16:08:00', 13, 'Batch pending review outer weekly urgent gate window urgent.'),
  (8, 4, 17, '2021-06-17 16:10:00', 25, NULL),
  (9, 2, 19, '2021-05-27 13:11:00', 4, 'Repair urgent manual window signed garden shared river green.'),
  (10, 10, 26, '2021-06-11 17:09:00', 19, NULL),
  (11, 2, 55, '2021-07-07 16:37:00', 19, 'Green shared garden copper morning signed upper moved upper morning gate moved.'),
  (12, 5, 20, '2021-03-03 16:05:00', 22, NULL),
  (13, 8, 46, '2021-06-24 08:02:00', NULL, 'Signed second manual review morning window.'),
  (14, 14, 29, '2021-08-14 10:04:00', 14, 'Return shared signed north early stored weekly return copper upper urgent.'),
  (15, 1, 23, '2021-08-16 18:35:00', 20, 'Stored green morning manual river signed small weekly gate moved green.'),
  (16, 3, 30, '2021-01-02 07:44:00', 13, 'River window signed review paper pending early urgent batch.'),
  (17, 3, 56, '2021-09-18 13:24:00', 5, 'Window return shared outer gate signed window manual.'),
  (18, 6, 53, '2021-04-01 15:17:00', 23, 'Delayed outer urgent signed manual delayed signed shared.'),
  (19, 7, 48, '2021-09-24 19:21:00', NULL, 'Spare manual review urgent paper window morning upper outer north outer upper.'),
  (20, 6, 5, '2021-04-23 20:01:00', 21, 'Signed early morning signed outer gate gate.'),
  (21, 7, 27, '2021-09-10 08:12:00', 15, 'Morning garden stored batch outer.'),
  (22, 7, 15, '2021-06-19 14:16:00', 3, 'Early delayed morning checked repair gate return second north green.'),
  (23, 14, 29, '2021-10-25 21:21:00', 16, 'Copper signed upper small small signed.'),
  (24, 3, 50, '2021-10-01 06:03:00', NULL, 'Outer manual upper moved window shared spare checked shared copper.'),
  (25, 12, 14, '2021-03-10 18:34:00', 5, 'Manual batch morning north small stored small green second.'),
  (26, 1, 66, '2021-02-01 10:34:00', 3, 'Winter delayed pending garden spare garden morning paper window garden manual delayed.'),
  (27, 6, 7, '2021-06-23 10:12:00', 4, 'Weekly second weekly moved morning small garden repair return winter outer early shared.'),
  (28, 3, 51, '2021-01-19 08:53:00', 24, NULL),
  (29, 12, 43, '2021-07-10 10:26:00', 25, NULL),
  (30, 1, 29, '2021-09-21 20:45:00', 28, NULL),
  (31, 3, 30, '2021-02-03 18:26:00', NULL, 'Repair north checked repair review.'),
  (32, 10, 48, '2021-07-25 21:25:00', 24, 'Moved stored pending winter urgent repair second outer second north paper manual.'),
  (33, 10, 62, '2021-02-17 11:43:00', 6, 'Gate weekly second return urgent paper pending return return small.'),
  (34, 10, 15, '2021-04-13 08:06:00', 30, NULL),
  (35, 7, 53, '2021-01-25 19:02:00', 16, 'River weekly upper pending signed manual early review.'),
  (36, 13, 46, '2021-01-01 17:17:00', 18, 'Urgent paper return spare north upper shared window spare spare.'),
  (37, 4, 41, '2021-03-03 07:55:00', 14, 'Early signed winter repair manual second repair.'),
  (38, 1, 52, '2021-05-19 13:22:00', 14, NULL),
  (39, 2, 17, '2021-02-12 12:57:00', 8, 'Repair review signed north green signed river gate.'),
  (40, 5, 17, '2021-08-22 07:36:00', 7, NULL);
INSERT INTO outing (id, boat_id, captain, left_at, km, notes) VALUES
  (41, 5, 53, '2021-08-01 11:37:00', 4, 'Shared early small garden pending batch shared window signed return small early signed weekly.'),
  (42, 14, 39, '2021-03-16 13:13:00', 27, 'Outer small garden upper pending.'),
  (43, 4, 17, '2021-03-02 08:19:00', 9, NULL),
  (44, 12, 67, '2021-10-14 10:37:00', 19, 'Paper paper morning signed second shared pending second weekly.'),
  (45, 3, 42, '2021-07-24 21:00:00', 25, 'Stored manual spare morning window spare manual weekly.'),
  (46, 14, 70, '2021-10-03 14:10:00', 27, NULL),
  (47, 10, 57, '2021-09-24 18:35:00', 26, NULL),
  (48, 6, 34, '2021-02-17 12:06:00', 15, NULL),
  (49, 5, 60, '2021-06-15 16:49:00', 30, 'Checked repair north outer garden upper green manual early upper paper signed north moved.'),
  (50, 10, 12, '2021-07-07 08:05:00', 13, NULL),
  (51, 4, 63, '2021-09-18 10:20:00', 15, NULL),
  (52, 4, 43, '2021-01-12 06:02:00', NULL, 'Winter urgent north morning checked shared manual morning manual paper window.'),
  (53, 8, 45, '2021-07-23 19:20:00', 6, 'Moved signed weekly early paper second review weekly small spare weekly batch moved stored.'),
  (54, 9, 24, '2021-04-21 21:56:00', 8, NULL),
  (55, 10, 69, '2021-08-21 15:46:00', NULL, 'Review second early pending second delayed repair garden checked outer outer.'),
  (56, 7, 32, '2021-09-04 17:38:00', NULL, 'Pending second winter spare morning delayed gate delayed urgent.'),
  (57, 8, 64, '2021-05-26 14:05:00', 14, 'Window checked return winter upper.'),
  (58, 13, 4, '2021-02-13 11:26:00', 9, NULL),
  (59, 13, 64, '2021-09-18 12:43:00', 16, 'North copper green delayed.'),
  (60, 8, 26, '2021-09-05 14:53:00', 11, 'Return winter urgent upper.'),
  (61, 3, 46, '2021-05-12 06:28:00', 29, 'Copper batch pending delayed shared paper small repair.'),
  (62, 10, 16, '2021-06-16 21:24:00', 24, NULL),
  (63, 2, 65, '2021-07-10 06:31:00', 22, 'Morning review copper weekly.'),
  (64, 8, 45, '2021-01-26 15:47:00', 12, 'Window early return morning winter urgent delayed north gate.'),
  (65, 9, 29, '2021-05-03 13:49:00', 7, 'Paper north review window early checked paper green winter upper pending delayed.'),
  (66, 3, 36, '2021-01-13 19:56:00', 11, 'Garden river batch early delayed green.'),
  (67, 7, 60, '2021-02-12 06:16:00', 17, 'Stored morning manual north stored manual manual stored urgent upper river.'),
  (68, 1, 37, '2021-03-22 16:23:00', 10, 'Repair weekly spare stored stored repair outer repair delayed.'),
  (69, 5, 33, '2021-06-20 09:45:00', 6, 'Green signed spare signed copper upper weekly review return spare.'),
  (70, 3, 44, '2021-01-05 11:30:00', 16, 'Early garden stored urgent paper outer outer weekly winter review copper return.'),
  (71, 14, 5, '2021-09-01 12:52:00', 19, 'Garden winter winter morning return small delayed urgent moved upper.'),
  (72, 14, 69, '2021-05-14 09:18:00', 10, 'Shared small gate pending.'),
  (73, 1, 18, '2021-09-22 16:25:00', 17, 'Morning outer green moved early shared small shared weekly.'),
  (74, 1, 67, '2021-12-02 13:54:00', 17, NULL),
  (75, 9, 55, '2021-09-05 16:50:00', 5, NULL),
  (76, 14, 4, '2021-04-18 21:25:00', 12, 'Signed review copper signed gate stored winter small moved copper review pending.'),
  (77, 14, 7, '2021-01-07 18:32:00', 3, 'River second north pending window stored delayed signed outer stored river.'),
  (78, 9, 24, '2021-11-09 13:03:00', 22, 'Signed window green green delayed small green garden pending second moved delayed manual delayed.'),
  (79, 5, 7, '2021-05-14 17:04:00', 22, 'Stored signed second batch pending spare small batch river second pending pending second.'),
  (80, 12, 60, '2021-01-23 06:15:00', 19, 'Return river weekly upper manual upper morning paper north shared repair.');
INSERT INTO outing (id, boat_id, captain, left_at, km, notes) VALUES
  (81, 1, 17, '2021-05-15 08:10:00', NULL, 'River repair north paper review early return.'),
  (82, 3, 49, '2021-11-12 13:05:00', 25, 'Morning signed return upper pending return garden urgent outer signed review signed moved.'),
  (83, 2, 50, '2021-02-08 11:08:00', 2, 'Green upper checked gate manual checked winter small stored moved garden shared spare urgent.'),
  (84, 2, 5, '2021-04-21 18:04:00', 11, 'Window window garden stored signed early review small repair stored green.'),
  (85, 1, 46, '2021-10-17 13:21:00', 5, 'Checked river checked moved window river copper north paper pending paper green checked.'),
  (86, 10, 28, '2021-06-18 17:08:00', 4, 'Return second north moved north review weekly.'),
  (87, 3, 47, '2021-12-19 07:37:00', 9, NULL),
  (88, 13, 32, '2021-05-10 13:49:00', 20, 'Delayed copper spare upper gate river batch small second.'),
  (89, 6, 53, '2021-12-20 07:32:00', 24, 'Manual return spare north.'),
  (90, 13, 15, '2021-08-13 18:47:00', 3, 'Moved checked winter morning early urgent stored review outer north.'),
  (91, 6, 32, '2021-10-25 07:18:00', NULL, 'Upper manual window green moved winter upper upper delayed.'),
  (92, 6, 28, '2021-05-03 13:40:00', 5, NULL),
  (93, 14, 29, '2021-07-25 14:08:00', 12, 'Checked shared review pending.'),
  (94, 9, 67, '2021-11-08 19:19:00', 26, 'Winter manual spare delayed spare green review.'),
  (95, 8, 5, '2021-10-05 20:01:00', 16, 'Small batch pending spare morning copper morning paper urgent early delayed outer copper.'),
  (96, 12, 27, '2021-02-08 12:11:00', NULL, 'Outer upper second moved upper signed winter upper return.'),
  (97, 12, 33, '2021-02-20 18:47:00', 10, 'Outer batch second green batch gate batch early weekly weekly gate return checked.'),
  (98, 8, 28, '2021-12-12 13:52:00', 8, 'River gate review copper garden river early.'),
  (99, 8, 10, '2021-06-15 20:06:00', NULL, NULL),
  (100, 14, 61, '2021-11-02 14:39:00', NULL, 'Moved north early morning green.'),
  (101, 8, 26, '2021-06-23 17:34:00', 17, 'Second gate upper return checked window north copper paper.'),
  (102, 1, 29, '2021-10-28 09:59:00', 7, NULL),
  (103, 5, 50, '2021-06-24 18:37:00', 16, 'Review batch delayed morning moved garden second spare stored manual.'),
  (104, 1, 56, '2021-07-06 14:11:00', 21, 'Winter signed river shared moved early copper moved.'),
  (105, 8, 9, '2021-01-10 19:17:00', 12, 'Batch copper manual upper.'),
  (106, 2, 41, '2021-02-25 06:40:00', 24, 'Spare gate review moved window small spare early signed stored weekly.'),
  (107, 8, 30, '2021-03-01 13:26:00', 20, NULL),
  (108, 3, 70, '2021-11-26 13:12:00', 25, 'Small spare early river outer batch manual winter manual repair green.'),
  (109, 7, 30, '2021-03-16 11:48:00', 19, 'Review return second upper return outer.'),
  (110, 2, 66, '2021-06-18 12:53:00', NULL, 'Gate batch morning second urgent shared stored urgent garden river spare window outer.'),
  (111, 3, 6, '2021-10-08 18:45:00', NULL, NULL),
  (112, 13, 13, '2021-07-25 06:16:00', 21, 'Batch weekly early checked repair window signed window batch urgent river upper.'),
  (113, 12, 23, '2021-02-18 11:24:00', 10, 'Urgent outer garden checked.'),
  (114, 1, 17, '2021-02-23 10:22:00', 3, 'River checked shared winter.'),
  (115, 7, 45, '2021-08-03 17:53:00', 20, 'Small delayed gate delayed batch.'),
  (116, 14, 39, '2021-09-03 13:16:00', 26, 'Moved shared shared moved small garden small outer outer outer batch small.'),
  (117, 8, 17, '2021-03-04 11:53:00', 2, 'Signed copper copper garden delayed paper river.'),
  (118, 5, 66, '2021-05-01 17:28:00', 11, 'Small river signed urgent repair north return outer shared review shared green window.'),
  (119, 14, 70, '2021-09-05 09:29:00', 8, NULL),
  (120, 1, 18, '2021-12-19 18:24:00', 28, 'Garden second spare weekly.');
INSERT INTO schema_migrations VALUES (3, '2022-03-01');
COMMIT;

/* 0003: league table */
BEGIN;
CREATE INDEX outing_captain ON outing(captain, left_at DESC);
CREATE VIEW mileage AS SELECT m.member_no AS who, m.full_name, sum(o.km) AS km FROM member m JOIN outing o ON o.captain = m.member_no GROUP BY 1;
ALTER TABLE member ADD COLUMN can_steer INTEGER NOT NULL DEFAULT 0;
UPDATE member SET can_steer = 1 WHERE member_no IN (SELECT who FROM mileage WHERE km > 40);
INSERT INTO schema_migrations VALUES (4, '2022-04-01');
COMMIT;

/* 0004: use the federation's names; needs SQLite 3.25 */
BEGIN;
ALTER TABLE boat RENAME COLUMN insured_for TO insured_value;
ALTER TABLE member RENAME COLUMN member_no TO licence_id; -- printed on the card
ALTER TABLE outing RENAME TO trip;
INSERT INTO schema_migrations VALUES (5, '2022-05-01');
COMMIT;

/* 0005: damage reports */
BEGIN;
CREATE TABLE damage (
  id INTEGER PRIMARY KEY,
  boat_id INTEGER NOT NULL REFERENCES boat(id),
  reported_by INTEGER REFERENCES member(licence_id),
  description TEXT NOT NULL,
  fixed_on TEXT
);
INSERT INTO damage (id, boat_id, reported_by, description, fixed_on) VALUES
  (1, 8, 47, 'Delayed signed north second delayed upper moved early north weekly signed checked return.', '2021-08-15'),
  (2, 7, 37, 'North garden delayed copper moved window pending manual garden paper signed signed winter spare.', '2021-12-23'),
  (3, 3, NULL, 'Copper pending checked early return early.', '2021-11-02'),
  (4, 6, NULL, 'Window small copper return upper manual pending moved outer.', '2021-03-11'),
  (5, 6, 40, 'Spare manual pending return batch gate return green pending upper pending manual manual.', '2021-06-27'),
  (6, 9, 33, 'Early moved moved pending river.', '2021-08-11'),
  (7, 10, NULL, 'Morning river urgent window upper morning morning morning second signed.', '2021-08-19'),
  (8, 8, 44, 'Batch urgent signed garden garden signed.', '2021-12-09'),
  (9, 13, NULL, 'Small river pending manual moved early shared window winter.', '2021-09-23'),
  (10, 9, 53, 'Copper second garden batch small second shared.', '2021-10-28'),
  (11, 12, NULL, 'Paper shared small review winter review batch stored morning early batch small.', '2021-12-18'),
  (12, 9, 41, 'North repair pending repair return window gate small north pending stored pending winter.', '2021-07-10'),
  (13, 1, 43, 'Outer batch early river review gate review delayed weekly stored spare river.', '2021-02-17'),
  (14, 10, 13, 'Early moved delayed batch.', '2021-06-23'),
  (15, 14, 12, 'Shared early paper copper.', NULL);
COMMIT;
SELECT * FROM mileage ORDER BY km DESC LIMIT 5;
