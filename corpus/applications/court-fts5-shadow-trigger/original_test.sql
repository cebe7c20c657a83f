-- Court archive with full-text search.
PRAGMA foreign_keys = ON;
CREATE TABLE clerk (
  id INTEGER PRIMARY KEY,
  email TEXT NOT NULL UNIQUE,
  full_name TEXT NOT NULL,
  phone TEXT,
  city TEXT,
  role TEXT NOT NULL CHECK (role IN ('staff','lead','guest')),
  active BOOLEAN NOT NULL DEFAULT 1,
  created_at TEXT NOT NULL
);
INSERT INTO clerk (id, email, full_name, phone, city, role, active, created_at) VALUES
  (1, 'sami1@example.org', 'Bram Silva', '555-0125', 'Porto', 'lead', 1, '2021-04-28 10:43:00'),
  (2, 'chiara2@example.org', 'Keiko Lund', '555-0144', 'Turku', 'staff', 1, '2021-11-11 21:32:00'),
  (3, 'lars3@example.org', 'Hugo Lund', NULL, 'Lyon', 'lead', 1, '2021-10-25 15:59:00'),
  (4, 'farid4@example.org', 'Elif Jansen', '555-0173', 'Leeds', 'guest', 0, '2021-10-06 15:37:00'),
  (5, 'lars5@example.org', 'Noor Costa', '555-0135', 'Tartu', 'guest', 1, '2021-04-23 06:13:00'),
  (6, 'bram6@example.org', 'Greta Jansen', '555-0125', 'Bergen', 'staff', 0, '2021-02-26 16:46:00'),
  (7, 'elif7@example.org', 'Ines Silva', '555-0141', 'Turku', 'guest', 0, '2021-11-16 18:39:00'),
  (8, 'keiko8@example.org', 'Noor Brandt', NULL, 'Lyon', 'lead', 1, '2021-01-01 16:36:00'),
  (9, 'keiko9@example.org', 'Tove Kovac', NULL, NULL, 'staff', 0, '2021-09-25 08:22:00'),
  (10, 'lars10@example.org', 'Rosa Silva', NULL, 'Leeds', 'guest', 1, '2021-12-16 07:49:00'),
  (11, 'jonas11@example.org', 'Rosa O''Neill', '555-0167', 'Ghent', 'guest', 1, '2021-02-21 17:09:00'),
  (12, 'hugo12@example.org', 'Chiara Adler', '555-0169', 'Tartu', 'lead', 1, '2021-12-05 11:55:00'),
  (13, 'farid13@example.org', 'Lars Holm', '555-0181', 'Leeds', 'lead', 0, '2021-02-22 06:04:00'),
  (14, 'mina14@example.org', 'Lars Brandt', '555-0148', 'Leeds', 'staff', 1, '2021-01-09 19:15:00'),
  (15, 'hugo15@example.org', 'Keiko Novak', '555-0127', 'Graz', 'staff', 1, '2021-05-03 16:00:00');
CREATE TABLE docket (
  id INTEGER PRIMARY KEY,
  case_no TEXT NOT NULL UNIQUE,
  clerk_id INTEGER NOT NULL REFERENCES clerk(id),
  title TEXT NOT NULL,
  opened_on TEXT NOT NULL,
  sealed BOOLEAN NOT NULL
);
INSERT INTO docket (id, case_no, clerk_id, title, opened_on, sealed) VALUES
  (1, 'CA-00007', 8, 'Early Paper', '2021-10-15', 0),
  (2, 'CA-00014', 10, 'Pending', '2021-12-12', 0),
  (3, 'CA-00021', 13, 'Pending Checked', '2021-05-22', 0),
  (4, 'CA-00028', 13, 'Checked', '2021-05-05', 1),
  (5, 'CA-00035', 2, 'Signed North Outer', '2021-06-21', 1),
  (6, 'CA-00042', 15, 'Window Second Stored', '2021-11-23', 0),
  (7, 'CA-00049', 1, 'Window Gate Outer', '2021-12-04', 0),
  (8, 'CA-00056', 1, 'Weekly', '2021-08-05', 1),
  (9, 'CA-00063', 1, 'Review Checked River', '2021-12-18', 0),
  (10, 'CA-00070', 9, 'Upper North', '2021-06-07', 0),
  (11, 'CA-00077', 12, 'Moved Spare Delayed', '2021-05-03', 0),
  (12, 'CA-00084', 4, 'Stored Review', '2021-06-09', 0),
  (13, 'CA-00091', 6, 'Repair Review Morning', '2021-09-11', 1),
  (14, 'CA-00098', 14, 'Signed Outer', '2021-06-18', 1),
  (15, 'CA-00105', 7, 'Garden Outer', '2021-03-21', 0),
  (16, 'CA-00112', 4, 'Shared Paper', '2021-12-13', 0),
  (17, 'CA-00119', 14, 'North', '2021-10-26', 0),
  (18, 'CA-00126', 15, 'Shared Review', '2021-06-22', 1),
  (19, 'CA-00133', 9, 'Gate Spare', '2021-08-24', 1),
  (20, 'CA-00140', 9, 'Signed Window Return', '2021-11-26', 1),
  (21, 'CA-00147', 6, 'Small Delayed', '2021-10-22', 1),
  (22, 'CA-00154', 2, 'Early Window Upper', '2021-10-25', 1),
  (23, 'CA-00161', 5, 'Copper Small Gate', '2021-08-19', 0),
  (24, 'CA-00168', 3, 'Copper Small Second', '2021-09-06', 1),
  (25, 'CA-00175', 4, 'Return', '2021-11-15', 0),
  (26, 'CA-00182', 11, 'Batch', '2021-07-12', 1),
  (27, 'CA-00189', 2, 'Delayed Signed Weekly', '2021-06-12', 1),
  (28, 'CA-00196', 8, 'Signed Morning', '2021-08-23', 0),
  (29, 'CA-00203', 8, 'Stored Moved Green', '2021-09-05', 0),
  (30, 'CA-00210', 11, 'Small Early', '2021-04-20', 1),
  (31, 'CA-00217', 9, 'Delayed Spare', '2021-09-07', 0),
  (32, 'CA-00224', 10, 'Moved Morning Shared', '2021-09-09', 1),
  (33, 'CA-00231', 5, 'North Small', '2021-11-16', 0),
  (34, 'CA-00238', 4, 'Paper Green', '2021-06-02', 1),
  (35, 'CA-00245', 7, 'Green Morning Outer', '2021-07-21', 1),
  (36, 'CA-00252', 6, 'Checked Upper Paper', '2021-04-28', 1),
  (37, 'CA-00259', 2, 'Pending North', '2021-02-25', 1),
  (38, 'CA-00266', 7, 'Winter Upper', '2021-11-25', 0),
  (39, 'CA-00273', 2, 'Upper Repair', '2021-12-27', 1),
  (40, 'CA-00280', 7, 'Repair', '2021-07-16', 0);
CREATE TABLE filing (
  id INTEGER PRIMARY KEY,
  docket_id INTEGER NOT NULL REFERENCES docket(id),
  title TEXT NOT NULL,
  body TEXT NOT NULL,
  pages INTEGER NOT NULL,
  filed_at TEXT NOT NULL
);
INSERT INTO filing (id, docket_id, title, body, pages, filed_at) VALUES
  (1, 33, 'Manual', 'Urgent upper early morning review batch green signed green repair weekly north.', 227, '2021-02-19 06:06:00'),
  (2, 32, 'Gate', 'Second shared batch winter pending urgent review shared manual outer return gate checked outer.', 837, '2021-01-28 10:20:00'),
  (3, 22, 'Moved', 'Delayed north batch signed delayed early pending morning review signed small garden.', 431, '2021-11-02 15:19:00'),
  (4, 16, 'Pending Review', 'Checked urgent second review river copper upper.', 476, '2021-11-16 10:23:00'),
  (5, 22, 'Review Early Urgent', 'Review north outer gate.', 844, '2021-06-02 14:14:00'),
  (6, 29, 'Second Stored Gate', 'Upper manual repair second garden second urgent moved outer pending.', 655, '2021-02-02 10:55:00'),
  (7, 5, 'Spare', 'Winter window early manual early manual.', 302, '2021-04-18 11:09:00'),
  (8, 14, 'Weekly Second', 'Window early return delayed shared garden repair early outer checked.', 890, '2021-01-23 10:02:00'),
  (9, 11, 'Pending', 'Shared review manual checked morning upper delayed batch review.', 862, '2021-04-05 13:25:00'),
  (10, 3, 'River', 'Review shared north second repair checked manual moved outer batch early signed weekly urgent.', 849, '2021-06-04 12:41:00'),
  (11, 34, 'Winter Copper', 'Garden upper upper north second winter delayed pending morning paper gate.', 554, '2021-02-07 10:30:00'),
  (12, 18, 'Urgent Gate', 'Copper second checked early.', 308, '2021-01-06 16:22:00'),
  (13, 29, 'Manual Copper', 'Stored north manual review repair weekly manual review.', 116, '2021-03-20 18:29:00'),
  (14, 3, 'Gate Weekly Outer', 'Outer gate return copper north copper.', 746, '2021-11-24 11:23:00'),
  (15, 11, 'Spare Return', 'Morning checked delayed weekly weekly garden window weekly checked winter delayed.', 549, '2021-09-04 16:29:00'),
  (16, 16, 'Urgent Small Delayed', 'Signed review second checked upper window manual pending.', 548, '2021-09-08 09:00:00'),
  (17, 7, 'Gate Second Shared', 'Green moved checked return delayed.', 32, '2021-07-13 09:18:00'),
  (18, 37, 'Gate Second Window', 'Shared return urgent return window north paper batch weekly urgent second paper.', 792, '2021-12-06 15:21:00'),
  (19, 6, 'Spare', 'Urgent north stored window checked manual small early moved checked.', 817, '2021-06-25 10:13:00'),
  (20, 13, 'Shared North', 'Urgent winter small green batch upper north green paper river north.', 204, '2021-11-02 17:50:00'),
  (21, 27, 'Copper Gate Moved', 'Checked delayed return shared upper morning garden urgent manual repair return.', 808, '2021-11-19 11:27:00'),
  (22, 25, 'Morning Manual Gate', 'Weekly north stored stored stored delayed green return pending window window second gate repair.', 576, '2021-04-16 07:25:00'),
  (23, 26, 'Return Signed', 'River early return stored batch early paper.', 857, '2021-07-26 15:00:00'),
  (24, 20, 'Weekly', 'Paper morning repair checked batch review second north copper signed.', 865, '2021-08-20 07:18:00'),
  (25, 22, 'Shared', 'Review stored window weekly second early river urgent signed return garden moved signed delayed.', 341, '2021-03-12 11:14:00'),
  (26, 23, 'Winter Batch', 'Second pending return moved signed small spare spare pending moved weekly window repair.', 579, '2021-11-09 17:43:00'),
  (27, 7, 'Early Signed Checked', 'North small paper batch repair delayed morning copper morning early.', 727, '2021-11-22 18:33:00'),
  (28, 4, 'Copper Shared', 'Weekly review signed repair morning green small garden checked manual paper manual repair urgent.', 334, '2021-08-05 06:59:00'),
  (29, 18, 'Upper Gate Small', 'Manual gate river delayed river green.', 248, '2021-05-25 06:26:00'),
  (30, 36, 'Stored', 'Winter shared copper shared garden delayed batch moved return gate.', 508, '2021-01-26 17:57:00'),
  (31, 9, 'Moved', 'Moved early morning upper urgent gate morning signed green copper shared moved.', 279, '2021-05-16 12:39:00'),
  (32, 21, 'Early', 'Batch signed stored winter delayed weekly second upper upper paper.', 462, '2021-09-27 19:40:00'),
  (33, 11, 'Delayed', 'Review pending early outer green north delayed signed copper shared upper signed small stored.', 296, '2021-11-04 14:28:00'),
  (34, 1, 'Gate Morning Copper', 'Window garden north garden review weekly green paper.', 695, '2021-07-27 09:59:00'),
  (35, 20, 'Manual', 'Green signed signed return stored.', 761, '2021-06-13 18:31:00'),
  (36, 22, 'Shared', 'Outer early upper garden morning checked second batch early north upper outer.', 69, '2021-09-01 13:36:00'),
  (37, 28, 'Manual Delayed Stored', 'Checked window early pending green window.', 513, '2021-02-10 07:47:00'),
  (38, 25, 'Shared Garden Shared', 'Shared north green paper paper return small delayed.', 623, '2021-04-08 15:06:00'),
  (39, 24, 'Copper', 'North weekly return batch second spare repair river green checked repair delayed.', 516, '2021-01-15 07:02:00'),
  (40, 35, 'Window Morning', 'Small gate window second review stored return second morning.', 860, '2021-10-18 06:14:00');
INSERT INTO filing (id, docket_id, title, body, pages, filed_at) VALUES
  (41, 12, 'Delayed Outer Copper', 'Manual north gate weekly signed signed small gate.', 419, '2021-04-22 07:51:00'),
  (42, 24, 'Delayed North River', 'Outer repair early garden shared paper.', 466, '2021-04-11 12:07:00'),
  (43, 26, 'North', 'Repair green second stored.', 721, '2021-12-07 14:12:00'),
  (44, 36, 'Manual Stored', 'Manual spare north copper second outer spare return pending river manual manual river.', 551, '2021-05-18 17:40:00'),
  (45, 11, 'Copper Morning', 'Shared copper outer garden spare stored.', 731, '2021-08-25 09:21:00'),
  (46, 7, 'Winter North', 'Winter garden return checked pending weekly small gate delayed.', 521, '2021-07-07 17:16:00'),
  (47, 2, 'Return Small', 'Moved stored garden return outer checked checked spare weekly second.', 746, '2021-10-18 18:01:00'),
  (48, 1, 'Second', 'Pending batch batch paper review.', 473, '2021-08-25 12:00:00'),
  (49, 16, 'Garden Weekly', 'Second repair repair gate gate upper.', 652, '2021-11-23 20:48:00'),
  (50, 5, 'Urgent Pending Winter', 'Early pending shared window shared river winter shared garden winter paper checked weekly upper.', 510, '2021-10-13 08:44:00'),
  (51, 16, 'Gate Stored', 'River manual manual river urgent window weekly.', 205, '2021-01-02 20:03:00'),
  (52, 26, 'Urgent Upper Review', 'Delayed urgent checked repair spare winter green weekly green garden.', 728, '2021-02-06 10:51:00'),
  (53, 34, 'Batch Weekly Small', 'Pending spare review river return.', 88, '2021-09-18 08:45:00'),
  (54, 4, 'Morning Repair Signed', 'Manual second spare moved return small stored return repair second weekly shared.', 666, '2021-12-07 19:07:00'),
  (55, 40, 'Copper Early Weekly', 'Pending garden pending weekly north copper delayed.', 310, '2021-05-25 15:09:00'),
  (56, 32, 'Green Second', 'Urgent weekly early shared green.', 614, '2021-04-17 18:29:00'),
  (57, 27, 'Second Upper Green', 'Upper spare return urgent shared.', 747, '2021-01-22 10:54:00'),
  (58, 28, 'Morning Repair Delayed', 'Stored morning pending copper spare batch signed weekly.', 167, '2021-08-06 21:48:00'),
  (59, 40, 'Spare', 'Batch window review garden.', 366, '2021-06-01 13:56:00'),
  (60, 22, 'Weekly', 'Outer river batch copper north review weekly repair moved.', 217, '2021-09-02 13:58:00'),
  (61, 27, 'North River Second', 'Shared delayed outer shared.', 122, '2021-03-20 20:39:00'),
  (62, 11, 'Green Signed', 'Spare north shared pending second river delayed paper.', 672, '2021-11-24 10:41:00'),
  (63, 5, 'Signed Morning North', 'Review spare north copper north.', 146, '2021-09-04 21:41:00'),
  (64, 33, 'Moved Garden', 'Signed outer shared shared moved repair manual garden.', 98, '2021-08-11 16:53:00'),
  (65, 14, 'Weekly', 'Early batch delayed paper spare pending second north garden.', 92, '2021-03-26 15:42:00'),
  (66, 17, 'Winter', 'Signed delayed river north.', 584, '2021-10-08 07:04:00'),
  (67, 19, 'Upper', 'Manual moved checked copper stored manual delayed copper copper moved small early.', 115, '2021-04-26 11:18:00'),
  (68, 25, 'Second Garden Window', 'Window river garden winter delayed pending spare urgent weekly.', 680, '2021-07-27 17:15:00'),
  (69, 19, 'Winter Weekly', 'Shared winter north signed weekly winter winter upper moved upper window outer.', 451, '2021-01-04 12:04:00'),
  (70, 18, 'Window Upper', 'North small window winter.', 763, '2021-04-19 18:07:00'),
  (71, 4, 'Window', 'Pending batch second weekly north winter delayed repair upper repair stored manual.', 135, '2021-02-26 20:40:00'),
  (72, 21, 'Early Stored', 'Shared winter winter delayed moved.', 522, '2021-01-21 06:41:00'),
  (73, 31, 'Review', 'Early paper checked river copper checked signed stored garden batch manual.', 43, '2021-06-22 11:44:00'),
  (74, 15, 'Garden Manual', 'Pending urgent morning repair checked return second.', 312, '2021-12-11 12:04:00'),
  (75, 26, 'Spare', 'North winter copper small pending manual winter.', 689, '2021-04-20 12:12:00'),
  (76, 31, 'Delayed Window', 'Moved batch outer early shared spare gate copper green moved.', 245, '2021-01-05 14:38:00'),
  (77, 30, 'Shared Signed Checked', 'Weekly delayed outer checked upper checked small checked gate batch garden green.', 59, '2021-03-08 19:10:00'),
  (78, 6, 'Stored Outer', 'Window pending checked manual delayed shared outer weekly urgent outer upper return weekly spare.', 297, '2021-02-10 11:55:00'),
  (79, 9, 'Signed Pending Morning', 'Gate weekly repair window winter early small gate early stored copper garden.', 535, '2021-09-07 19:04:00'),
  (80, 38, 'Moved Pending', 'Window outer copper small delayed early return north shared manual urgent paper early winter.', 218, '2021-11-11 06:28:00');
INSERT INTO filing (id, docket_id, title, body, pages, filed_at) VALUES
  (81, 31, 'River Garden Moved', 'Outer north second review outer signed checked.', 766, '2021-04-12 17:24:00'),
  (82, 32, 'River', 'Urgent small checked garden signed.', 631, '2021-07-21 08:30:00'),
  (83, 38, 'Review Copper Copper', 'Batch moved stored winter shared spare early early green moved.', 404, '2021-06-04 15:53:00'),
  (84, 36, 'Window Shared Gate', 'River delayed moved return north paper repair pending.', 682, '2021-10-02 12:57:00'),
  (85, 1, 'Manual Review', 'Stored spare return moved north.', 713, '2021-04-01 11:14:00'),
  (86, 12, 'Spare', 'Upper north second checked winter.', 344, '2021-02-17 17:20:00'),
  (87, 19, 'Pending Delayed', 'Delayed moved delayed north north.', 640, '2021-01-23 14:08:00'),
  (88, 22, 'Checked Second', 'Green checked return shared.', 433, '2021-07-10 06:14:00'),
  (89, 20, 'Weekly North', 'Stored shared repair stored repair stored return.', 237, '2021-10-03 21:36:00'),
  (90, 28, 'Upper', 'Return river repair window green.', 265, '2021-09-14 16:46:00');
CREATE TABLE docket_history (
  seq INTEGER PRIMARY KEY,
  docket_id INTEGER NOT NULL,
  old_sealed,
  new_sealed
);
CREATE TRIGGER docket_sealed_changed AFTER UPDATE OF sealed ON docket WHEN old.sealed IS NOT new.sealed
BEGIN
  INSERT INTO docket_history (docket_id, old_sealed, new_sealed) VALUES (new.rowid, old.sealed, new.sealed);
END;
CREATE VIRTUAL TABLE filing_search USING fts5(title, body, origin UNINDEXED, tokenize = 'porter unicode61', prefix = '2 3');
INSERT INTO filing_search (title, body, origin) SELECT title, body, 'filing' FROM filing;
CREATE TRIGGER filing_indexed AFTER INSERT ON filing BEGIN
  INSERT INTO filing_search (title, body, origin) VALUES (new.title, new.body, 'filing');
END;
SELECT rowid, snippet(filing_search, 1, '[', ']', '...', 6) FROM filing_search('copper') ORDER BY rank LIMIT 5;
-- A virtual table takes no triggers, so hook its content table: every entry gets a searchable receipt.
CREATE TABLE index_receipt (entry INTEGER NOT NULL, title TEXT, bytes INTEGER);
CREATE TRIGGER search_receipt AFTER INSERT ON filing_search_content BEGIN
  INSERT INTO index_receipt VALUES (new.id, new.c0, length(new.c1));
  INSERT INTO filing_search (title, body, origin) VALUES ('Receipt', 'indexed ' || new.c0, 'receipt');
END;
UPDATE docket SET sealed = 1 WHERE opened_on < '2021-03-01';
INSERT INTO filing (docket_id, title, body, pages, filed_at) SELECT id, 'Order to seal', 'Sealed: ' || title, 1, '2022-01-04 10:00:00' FROM docket WHERE sealed;
SELECT count(*) FROM filing_search WHERE filing_search MATCH 'seal*';
