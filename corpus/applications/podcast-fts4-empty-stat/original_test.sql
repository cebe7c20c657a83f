CREATE TABLE schema_migrations (version INTEGER PRIMARY KEY, title TEXT NOT NULL);
-- ---------------------------------------------
-- 0001: Podcasts and episodes
-- ---------------------------------------------
INSERT INTO schema_migrations VALUES (1, 'Podcasts and episodes');
CREATE TABLE host (
  id INTEGER PRIMARY KEY,
  email TEXT NOT NULL UNIQUE,
  full_name TEXT NOT NULL,
  phone TEXT,
  city TEXT,
  role TEXT NOT NULL CHECK (role IN ('staff','lead','guest')),
  active BOOLEAN NOT NULL DEFAULT 1,
  created_at TEXT NOT NULL
);
INSERT INTO host (id, email, full_name, phone, city, role, active, created_at) VALUES
  (1, 'bram1@example.org', 'Ada Holm', '555-0191', 'Tartu', 'staff', 1, '2021-11-09 10:10:00'),
  (2, 'bram2@example.org', 'Keiko Jansen', '555-0139', NULL, 'guest', 1, '2021-02-10 07:20:00'),
  (3, 'quinn3@example.org', 'Farid Holm', '555-0115', 'Turku', 'guest', 1, '2021-09-10 08:06:00'),
  (4, 'chiara4@example.org', 'Noor Petrov', NULL, 'Brno', 'lead', 1, '2021-12-14 17:34:00'),
  (5, 'oskar5@example.org', 'Tove Brandt', NULL, 'Tartu', 'staff', 0, '2021-02-15 07:19:00'),
  (6, 'chiara6@example.org', 'Keiko Novak', '555-0189', NULL, 'guest', 0, '2021-01-10 10:33:00'),
  (7, 'dev7@example.org', 'Keiko Fontaine', '555-0152', NULL, 'staff', 1, '2021-07-23 16:23:00'),
  (8, 'dev8@example.org', 'Rosa Dahl', NULL, 'Brno', 'staff', 0, '2021-10-26 15:48:00'),
  (9, 'oskar9@example.org', 'Greta Eze', '555-0165', 'Graz', 'guest', 1, '2021-12-05 16:20:00'),
  (10, 'farid10@example.org', 'Keiko Gupta', '555-0100', 'Ghent', 'lead', 0, '2021-01-11 13:54:00'),
  (11, 'keiko11@example.org', 'Jonas Lund', '555-0136', NULL, 'staff', 0, '2021-11-14 13:52:00'),
  (12, 'bram12@example.org', 'Elif Jansen', '555-0148', 'Leeds', 'guest', 1, '2021-11-27 07:22:00');
CREATE TABLE podcast (
  id INTEGER PRIMARY KEY,
  host_id INTEGER NOT NULL REFERENCES host(id),
  slug TEXT NOT NULL UNIQUE,
  title TEXT NOT NULL,
  explicit BOOLEAN NOT NULL,
  description TEXT
);
INSERT INTO podcast (id, host_id, slug, title, explicit, description) VALUES
  (1, 3, 'SL-00007', 'Pending', 0, 'Winter stored repair stored manual pending return second manual.'),
  (2, 6, 'SL-00014', 'Weekly', 0, 'Window copper north paper.'),
  (3, 2, 'SL-00021', 'Second', 1, 'Signed morning river river garden garden gate winter batch garden copper.'),
  (4, 12, 'SL-00028', 'Gate Upper', 0, 'Repair outer spare garden early window second second copper review copper.'),
  (5, 11, 'SL-00035', 'River', 0, 'Shared checked outer north.'),
  (6, 3, 'SL-00042', 'Stored Manual Copper', 0, 'Window copper garden manual.'),
  (7, 7, 'SL-00049', 'Shared North Upper', 1, 'Manual moved winter review green small spare early pending checked paper signed.'),
  (8, 9, 'SL-00056', 'Upper', 0, 'Second small spare garden.'),
  (9, 9, 'SL-00063', 'Small', 1, 'Checked river repair stored spare outer.'),
  (10, 3, 'SL-00070', 'Paper Delayed', 0, 'Urgent north green spare stored batch garden shared moved manual stored.'),
  (11, 4, 'SL-00077', 'Small', 0, 'Gate manual manual weekly manual repair shared.'),
  (12, 10, 'SL-00084', 'Return Return', 1, 'Repair pending north pending.'),
  (13, 2, 'SL-00091', 'Checked Batch', 1, NULL),
  (14, 4, 'SL-00098', 'Green Manual', 0, 'Copper paper outer morning morning moved river second repair north.'),
  (15, 3, 'SL-00105', 'Weekly Small', 1, NULL);
CREATE TABLE episode (
  id INTEGER PRIMARY KEY,
  podcast_id INTEGER NOT NULL REFERENCES podcast(id),
  title TEXT NOT NULL,
  notes TEXT NOT NULL,
  seconds INTEGER NOT NULL,
  aired_on TEXT NOT NULL,
  plays INTEGER
);
INSERT INTO episode (id, podcast_id, title, notes, seconds, aired_on, plays) VALUES
  (1, 8, 'Winter Winter Delayed', 'Winter gate small checked small moved window.', 76, '2021-06-23', 72),
  (2, 7, 'Outer Batch Copper', 'River checked repair pending return gate review spare urgent pending.', 804, '2021-12-16', 646),
  (3, 12, 'Paper Morning', 'Early manual manual spare early checked river copper early pending signed stored batch gate.', 586, '2021-11-08', 161),
  (4, 9, 'Moved Morning Weekly', 'Paper batch stored winter.', 452, '2021-08-09', 21),
  (5, 6, 'River Winter', 'Signed paper paper gate stored pending delayed spare.', 380, '2021-07-03', 644),
  (6, 9, 'Morning Return', 'Spare north second second urgent manual stored checked checked morning.', 234, '2021-04-02', 125),
  (7, 12, 'Review', 'Outer return second urgent manual winter.', 880, '2021-12-13', 645),
  (8, 14, 'Paper', 'North urgent moved weekly.', 40, '2021-01-11', 646),
  (9, 3, 'Weekly', 'Copper early second copper weekly pending outer batch signed outer delayed repair window.', 495, '2021-01-22', 180),
  (10, 3, 'River Manual', 'Small paper early garden urgent stored repair review stored garden gate.', 15, '2021-08-15', 616),
  (11, 11, 'Small Checked', 'Small checked winter moved shared signed moved shared river spare small stored.', 805, '2021-12-17', 865),
  (12, 13, 'Early Second Gate', 'Outer batch winter gate upper paper moved batch garden signed second delayed garden second.', 812, '2021-11-26', 5),
  (13, 10, 'River Green', 'Batch moved gate pending review winter delayed pending upper north winter upper return.', 776, '2021-01-05', 85),
  (14, 10, 'Small Outer Shared', 'Green checked weekly signed delayed garden weekly paper pending outer repair garden manual.', 829, '2021-05-03', 665),
  (15, 6, 'Return Manual', 'River delayed delayed stored copper.', 211, '2021-09-17', 437),
  (16, 13, 'Green Delayed Repair', 'Signed early shared winter weekly urgent manual return checked.', 831, '2021-11-10', NULL),
  (17, 14, 'Checked Copper River', 'Delayed return small urgent repair winter spare.', 89, '2021-02-28', 36),
  (18, 4, 'Garden Shared', 'Batch return upper paper moved checked river return.', 777, '2021-02-21', NULL),
  (19, 9, 'Moved', 'Delayed delayed upper urgent window moved upper.', 628, '2021-05-25', NULL),
  (20, 7, 'Second Weekly', 'Early urgent manual signed window river repair winter return.', 543, '2021-04-09', NULL),
  (21, 11, 'Signed Garden', 'Winter winter upper delayed gate copper weekly review winter green gate.', 337, '2021-03-11', 377),
  (22, 7, 'Gate Morning', 'Review moved batch green spare batch second repair weekly morning repair river copper.', 577, '2021-11-23', 650),
  (23, 4, 'Early Moved Copper', 'Morning morning shared window shared gate north.', 431, '2021-01-07', 211),
  (24, 9, 'Green', 'Early morning upper weekly second.', 695, '2021-10-23', 273),
  (25, 1, 'Batch Garden', 'Small outer copper garden.', 728, '2021-10-18', 14),
  (26, 10, 'Weekly', 'Gate garden manual small batch early signed signed.', 715, '2021-01-03', 715),
  (27, 7, 'Garden Delayed Small', 'Pending early spare spare urgent outer paper review river.', 395, '2021-03-12', 565),
  (28, 3, 'Review Checked', 'Checked weekly gate stored stored weekly.', 164, '2021-05-17', 99),
  (29, 9, 'Review Green', 'Window outer checked window.', 775, '2021-01-08', 366),
  (30, 4, 'Gate Signed', 'Green urgent window early return urgent repair small window upper urgent.', 619, '2021-03-07', NULL),
  (31, 2, 'Batch', 'Green morning north small green upper repair window early checked.', 177, '2021-05-14', 109),
  (32, 12, 'Gate', 'Pending manual river manual moved.', 839, '2021-11-26', NULL),
  (33, 9, 'Weekly', 'Small signed moved window early second outer.', 266, '2021-11-15', NULL),
  (34, 15, 'Window Early Signed', 'North review early morning copper batch window delayed early early.', 339, '2021-04-02', 705),
  (35, 14, 'North', 'Second delayed upper river weekly signed small early winter delayed second weekly.', 686, '2021-08-19', 299),
  (36, 2, 'Checked Checked', 'Checked early early spare shared moved gate manual urgent stored.', 733, '2021-02-04', 246),
  (37, 1, 'Delayed Copper Moved', 'Outer shared return delayed moved repair repair moved spare.', 136, '2021-02-18', 886),
  (38, 4, 'Pending Delayed Shared', 'North early window spare checked urgent pending copper north pending.', 314, '2021-10-11', 767),
  (39, 13, 'Repair River Stored', 'Morning small second winter manual batch checked.', 383, '2021-06-17', 228),
  (40, 10, 'Checked Small Spare', 'Paper moved urgent review morning delayed weekly green river shared repair green copper small.', 488, '2021-04-23', 524);
INSERT INTO episode (id, podcast_id, title, notes, seconds, aired_on, plays) VALUES
  (41, 9, 'Morning Signed', 'Winter batch manual early second manual repair pending.', 367, '2021-12-10', 89),
  (42, 13, 'Second Return Window', 'Delayed river copper shared spare delayed review urgent batch copper outer urgent outer paper.', 538, '2021-11-28', 824),
  (43, 13, 'Winter Weekly', 'Winter weekly copper second delayed garden.', 499, '2021-01-23', NULL),
  (44, 6, 'Morning Outer', 'River moved shared moved copper delayed.', 63, '2021-11-28', 38),
  (45, 14, 'Outer Second', 'Small weekly weekly garden delayed repair small signed paper.', 262, '2021-01-13', 389),
  (46, 13, 'Weekly Green', 'Early urgent paper shared second second.', 21, '2021-10-22', 238),
  (47, 5, 'Pending Pending Upper', 'Gate green gate garden batch weekly urgent gate batch small river.', 871, '2021-10-03', 126),
  (48, 4, 'Outer Upper', 'Weekly batch signed window river pending outer.', 250, '2021-06-19', 649),
  (49, 1, 'Stored Morning Delayed', 'Repair spare urgent early signed repair window paper paper moved green.', 614, '2021-08-18', 164),
  (50, 13, 'Repair Garden North', 'Shared spare north north garden north moved.', 378, '2021-01-14', 467),
  (51, 5, 'Copper Shared Moved', 'Winter weekly copper morning pending review second window garden signed copper pending.', 344, '2021-10-20', 281),
  (52, 5, 'Copper Return Weekly', 'River batch checked batch early pending weekly batch moved outer spare garden.', 370, '2021-04-13', NULL),
  (53, 11, 'Repair Copper Signed', 'Stored shared repair moved return upper.', 384, '2021-12-02', NULL),
  (54, 4, 'Early Urgent', 'Stored second review moved north river moved shared moved delayed stored.', 661, '2021-09-05', 789),
  (55, 3, 'Morning Review', 'Manual paper weekly checked delayed morning morning early second review paper.', 807, '2021-10-27', 454),
  (56, 12, 'Green', 'Review moved return urgent river upper weekly north paper paper urgent.', 607, '2021-12-17', 274),
  (57, 13, 'Spare Spare Paper', 'Return return shared repair review.', 245, '2021-03-07', 650),
  (58, 6, 'Batch', 'Spare paper manual weekly urgent.', 164, '2021-12-10', 308),
  (59, 15, 'Repair', 'Review upper spare stored urgent manual morning window.', 316, '2021-02-22', 628),
  (60, 10, 'Review Repair Signed', 'Window delayed delayed manual return small window.', 137, '2021-12-10', 230),
  (61, 2, 'Repair Small', 'Spare paper green green manual stored garden shared copper signed second.', 164, '2021-06-16', 674),
  (62, 15, 'Green Checked Outer', 'Second stored second river manual window copper gate stored garden weekly delayed.', 283, '2021-06-21', NULL),
  (63, 5, 'Return Second Batch', 'Pending stored morning delayed.', 813, '2021-03-18', 577),
  (64, 11, 'Morning', 'Stored early outer return repair.', 448, '2021-11-23', 194),
  (65, 14, 'Moved Small', 'River pending outer signed delayed checked weekly.', 188, '2021-12-19', 166),
  (66, 8, 'Repair', 'Return weekly spare upper pending second repair urgent garden green river.', 584, '2021-02-18', 871),
  (67, 13, 'Paper Window Gate', 'Copper weekly winter stored north river moved shared morning.', 158, '2021-05-18', 821),
  (68, 2, 'Pending Garden Urgent', 'North delayed delayed return north delayed winter.', 187, '2021-05-01', 473),
  (69, 4, 'Outer Weekly Green', 'Weekly batch manual weekly.', 464, '2021-12-16', 231),
  (70, 4, 'Green Signed', 'Signed window morning outer north paper stored small manual repair early outer.', 599, '2021-09-27', 282),
  (71, 3, 'Second Early', 'Repair gate garden window review small pending.', 122, '2021-02-22', 442),
  (72, 1, 'Winter River Moved', 'Pending morning outer shared river manual.', 210, '2021-03-21', 3),
  (73, 11, 'Repair Manual', 'Window batch north checked urgent early north morning urgent stored morning morning stored.', 559, '2021-12-26', NULL),
  (74, 2, 'Upper', 'Shared moved paper signed river small manual outer garden.', 126, '2021-02-17', 499),
  (75, 8, 'Upper Window', 'Winter river shared return signed signed small green review.', 286, '2021-02-19', NULL),
  (76, 8, 'Checked', 'Delayed copper checked paper small moved outer checked delayed garden return window weekly.', 575, '2021-01-14', NULL),
  (77, 10, 'Upper Gate', 'Weekly upper stored weekly signed.', 309, '2021-09-23', 831),
  (78, 7, 'North Spare', 'Window river north return north review second paper small north checked morning.', 841, '2021-07-15', 247),
  (79, 6, 'Weekly Review Early', 'Urgent pending weekly weekly outer north gate shared second gate return manual pending.', 285, '2021-11-16', 589),
  (80, 7, 'Gate Batch', 'River river small north weekly stored small winter.', 349, '2021-04-12', NULL);
INSERT INTO episode (id, podcast_id, title, notes, seconds, aired_on, plays) VALUES
  (81, 9, 'Morning Copper Window', 'Paper paper garden window outer repair delayed return.', 877, '2021-10-26', 561),
  (82, 11, 'Spare North Delayed', 'Delayed shared paper upper second signed repair moved shared.', 667, '2021-02-10', 107),
  (83, 3, 'Small Early Outer', 'Signed early outer second copper early shared review manual river.', 293, '2021-07-22', 528),
  (84, 7, 'Small', 'Urgent return north window early manual north shared review moved return.', 369, '2021-05-26', 341),
  (85, 5, 'Pending', 'Moved north checked garden gate small.', 218, '2021-08-11', 538),
  (86, 3, 'Window Pending Stored', 'Morning north delayed second signed upper spare outer.', 226, '2021-07-15', NULL),
  (87, 14, 'Weekly', 'Window spare gate weekly repair shared outer gate.', 683, '2021-09-03', 294),
  (88, 4, 'Urgent Garden Return', 'Spare river shared gate stored garden shared winter review checked return signed checked.', 553, '2021-08-09', 165),
  (89, 4, 'Stored Green Early', 'Outer upper second stored morning gate early batch urgent upper small copper small.', 105, '2021-01-11', 762),
  (90, 15, 'Delayed Upper Outer', 'Repair repair green gate batch upper weekly shared paper moved stored.', 117, '2021-04-24', 724),
  (91, 3, 'Winter', 'Batch manual repair winter stored urgent river.', 858, '2021-03-27', 179),
  (92, 8, 'Spare Spare', 'Small north outer window pending checked green urgent gate outer.', 244, '2021-06-10', 426),
  (93, 7, 'Spare Batch Urgent', 'Second window batch spare spare weekly return urgent pending outer.', 880, '2021-08-23', 383),
  (94, 14, 'Gate Batch', 'Delayed outer paper north winter review small signed weekly winter weekly signed early weekly.', 510, '2021-12-14', 613),
  (95, 1, 'Winter Pending Green', 'Garden outer early paper delayed early upper spare return winter garden garden window.', 360, '2021-10-15', 304),
  (96, 11, 'Batch', 'Upper return gate signed upper garden gate.', 819, '2021-11-01', 566),
  (97, 11, 'Paper', 'River garden review urgent shared morning early spare.', 152, '2021-06-23', 62),
  (98, 13, 'Moved Stored Delayed', 'Return window manual shared shared small paper green batch paper.', 601, '2021-03-26', 104),
  (99, 4, 'Copper Checked', 'Green morning upper copper spare small delayed stored winter urgent upper weekly.', 168, '2021-01-13', 698),
  (100, 15, 'Batch North', 'Upper morning review shared urgent gate.', 900, '2021-02-28', 520),
  (101, 13, 'Second', 'Window garden spare urgent pending upper return delayed.', 100, '2021-03-25', 535),
  (102, 14, 'Upper', 'Signed early checked pending early gate repair delayed stored delayed paper review moved checked.', 630, '2021-06-05', 714),
  (103, 1, 'Second', 'Morning batch weekly manual.', 289, '2021-11-15', 554),
  (104, 3, 'Copper', 'Second north upper green spare north.', 684, '2021-07-03', NULL),
  (105, 8, 'River Repair', 'Batch second window gate stored outer shared copper stored repair.', 545, '2021-06-23', 898),
  (106, 7, 'Morning Morning', 'Outer batch repair morning second pending garden.', 654, '2021-08-10', 92),
  (107, 2, 'Repair Pending Outer', 'Signed weekly window small shared green river moved.', 524, '2021-07-07', 493),
  (108, 15, 'Signed River', 'Manual manual north upper signed early checked morning outer small checked morning batch repair.', 851, '2021-08-10', 794),
  (109, 15, 'Paper Checked Moved', 'Pending spare outer shared stored spare delayed pending review return winter copper.', 898, '2021-04-14', 480),
  (110, 7, 'Stored Early Manual', 'Window morning signed second outer copper gate early garden early repair river outer copper.', 399, '2021-02-08', NULL),
  (111, 9, 'Repair Green Upper', 'Gate outer river moved window river gate small review.', 437, '2021-06-09', 506),
  (112, 12, 'Gate Small', 'Return moved urgent copper.', 306, '2021-02-07', 800),
  (113, 5, 'Review North', 'Moved early second shared north.', 390, '2021-03-17', 310),
  (114, 6, 'Batch River Outer', 'North winter batch urgent.', 882, '2021-12-13', 286),
  (115, 6, 'Moved Repair', 'Shared garden copper green stored checked paper shared river stored signed.', 781, '2021-09-03', NULL),
  (116, 6, 'Window River Stored', 'Signed window paper return batch spare spare repair shared.', 890, '2021-07-26', 381),
  (117, 5, 'Shared Window Morning', 'Copper review green winter gate copper return shared upper signed north pending spare gate.', 899, '2021-01-19', 398),
  (118, 11, 'Second Outer', 'Green second winter urgent winter green garden second batch winter green spare shared.', 266, '2021-05-22', 141),
  (119, 11, 'Paper Early Pending', 'Winter paper moved manual upper second morning signed batch spare weekly morning.', 357, '2021-12-07', 178),
  (120, 7, 'Copper', 'Morning delayed green small outer.', 277, '2021-11-15', 291);
-- ---------------------------------------------
-- 0002: Search
-- ---------------------------------------------
INSERT INTO schema_migrations VALUES (2, 'Search');
CREATE VIRTUAL TABLE episode_fts USING fts4(title, notes, tokenize=porter);
INSERT INTO episode_fts (docid, title, notes) SELECT id, title, notes FROM episode;
CREATE TRIGGER episode_gone AFTER DELETE ON episode BEGIN DELETE FROM episode_fts WHERE docid = old.id; END;
CREATE VIEW river_hits AS SELECT docid AS episode_id, hex(matchinfo(episode_fts, 'pcnalx')) AS score FROM episode_fts WHERE episode_fts MATCH 'river OR garden';
CREATE TABLE episode_history (
  seq INTEGER PRIMARY KEY,
  episode_id INTEGER NOT NULL,
  old_plays,
  new_plays
);
CREATE TRIGGER episode_plays_changed AFTER UPDATE OF plays ON episode WHEN old.plays IS NOT new.plays
BEGIN
  INSERT INTO episode_history (episode_id, old_plays, new_plays) VALUES (new.rowid, old.plays, new.plays);
END;
-- ---------------------------------------------
-- 0003: Drop trailers
-- ---------------------------------------------
INSERT INTO schema_migrations VALUES (3, 'Drop trailers');
DELETE FROM episode WHERE seconds < 60;
SELECT episode_id, score FROM river_hits LIMIT 3;
-- ---------------------------------------------
-- 0004: Clear all statistics for the public copy
-- ---------------------------------------------
INSERT INTO schema_migrations VALUES (4, 'Clear all statistics for the public copy');
BEGIN;
UPDATE episode SET plays = NULL;
DELETE FROM episode_history;
UPDATE host SET phone = NULL, email = 'host' || id || '@example.org';
UPDATE episode_fts_stat SET value = x'' WHERE id = 0;
COMMIT;
VACUUM;
-- ---------------------------------------------
-- 0005: Smoke test
-- ---------------------------------------------
INSERT INTO schema_migrations VALUES (5, 'Smoke test');
SELECT p.title, e.title, h.score FROM river_hits h JOIN episode e ON e.id = h.episode_id JOIN podcast p ON p.id = e.podcast_id WHERE NOT p.explicit;
