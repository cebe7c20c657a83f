BEGIN;
CREATE TABLE accounts (id INTEGER PRIMARY KEY, email VARCHAR(120) NOT NULL UNIQUE, full_name VARCHAR(80) NOT NULL, is_bot BOOLEAN NOT NULL, created_at DATETIME NOT NULL);
INSERT INTO accounts (id, email, full_name, is_bot, created_at) VALUES (1, 'ada1@example.org', 'Dev Ito', 1, '2021-12-05 16:38:00');
INSERT INTO accounts (id, email, full_name, is_bot, created_at) VALUES (2, 'greta2@example.org', 'Bram Ito', 1, '2021-06-13 11:22:00');
INSERT INTO accounts (id, email, full_name, is_bot, created_at) VALUES (3, 'sami3@example.org', 'Quinn Gupta', 0, '2021-11-23 13:43:00');
INSERT INTO accounts (id, email, full_name, is_bot, created_at) VALUES (4, 'jonas4@example.org', 'Lars Gupta', 1, '2021-05-21 15:45:00');
INSERT INTO accounts (id, email, full_name, is_bot, created_at) VALUES (5, 'sami5@example.org', 'Chiara Lund', 0, '2021-10-15 18:52:00');
INSERT INTO accounts (id, email, full_name, is_bot, created_at) VALUES (6, 'noor6@example.org', 'Mina Rossi', 1, '2021-12-04 07:39:00');
INSERT INTO accounts (id, email, full_name, is_bot, created_at) VALUES (7, 'hugo7@example.org', 'Elif O''Neill', 1, '2021-01-20 20:10:00');
INSERT INTO accounts (id, email, full_name, is_bot, created_at) VALUES (8, 'quinn8@example.org', 'Keiko Moreau', 0, '2021-02-18 09:00:00');
INSERT INTO accounts (id, email, full_name, is_bot, created_at) VALUES (9, 'jonas9@example.org', 'Bram O''Neill', 0, '2021-03-17 18:02:00');
INSERT INTO accounts (id, email, full_name, is_bot, created_at) VALUES (10, 'keiko10@example.org', 'Lars Lund', 0, '2021-12-27 20:41:00');
INSERT INTO accounts (id, email, full_name, is_bot, created_at) VALUES (11, 'ines11@example.org', 'Ada Ito', 0, '2021-01-03 11:10:00');
INSERT INTO accounts (id, email, full_name, is_bot, created_at) VALUES (12, 'priya12@example.org', 'Mina Lund', 1, '2021-08-03 15:56:00');
INSERT INTO accounts (id, email, full_name, is_bot, created_at) VALUES (13, 'ines13@example.org', 'Lars Costa', 0, '2021-11-05 06:59:00');
INSERT INTO accounts (id, email, full_name, is_bot, created_at) VALUES (14, 'jonas14@example.org', 'Noor Adler', 0, '2021-07-21 10:39:00');
INSERT INTO accounts (id, email, full_name, is_bot, created_at) VALUES (15, 'jonas15@example.org', 'Tove Novak', 1, '2021-03-11 16:23:00');
INSERT INTO accounts (id, email, full_name, is_bot, created_at) VALUES (16, 'chiara16@example.org', 'Oskar Petrov', 0, '2021-05-09 14:07:00');
INSERT INTO accounts (id, email, full_name, is_bot, created_at) VALUES (17, 'mina17@example.org', 'Chiara Ito', 1, '2021-08-05 10:26:00');
INSERT INTO accounts (id, email, full_name, is_bot, created_at) VALUES (18, 'ada18@example.org', 'Jonas Adler', 0, '2021-09-21 15:57:00');
INSERT INTO accounts (id, email, full_name, is_bot, created_at) VALUES (19, 'priya19@example.org', 'Elif Eze', 0, '2021-08-27 20:54:00');
INSERT INTO accounts (id, email, full_name, is_bot, created_at) VALUES (20, 'priya20@example.org', 'Greta Ito', 0, '2021-05-04 12:34:00');
CREATE TABLE channels (id INTEGER PRIMARY KEY, slug VARCHAR(40) NOT NULL UNIQUE, topic VARCHAR(200), owner_id INTEGER NOT NULL REFERENCES accounts (id), archived BOOLEAN NOT NULL);
INSERT INTO channels (id, slug, topic, owner_id, archived) VALUES (1, 'SL-00007', NULL, 17, 1);
INSERT INTO channels (id, slug, topic, owner_id, archived) VALUES (2, 'SL-00014', 'Moved Urgent Review', 4, 1);
INSERT INTO channels (id, slug, topic, owner_id, archived) VALUES (3, 'SL-00021', 'Small', 17, 0);
INSERT INTO channels (id, slug, topic, owner_id, archived) VALUES (4, 'SL-00028', NULL, 5, 0);
INSERT INTO channels (id, slug, topic, owner_id, archived) VALUES (5, 'SL-00035', 'Signed', 8, 1);
CREATE TABLE posts (id INTEGER PRIMARY KEY, channel_id INTEGER NOT NULL REFERENCES channels (id), account_id INTEGER NOT NULL REFERENCES accounts (id), body TEXT NOT NULL, pinned BOOLEAN NOT NULL, edited_at DATETIME, sent_at DATETIME NOT NULL);
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (1, 3, 12, 'Upper paper morning early delayed spare repair signed second signed morning signed.', 1, '2021-10-13 11:41:00', '2021-09-06 19:09:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (2, 4, 18, 'Repair signed upper gate batch small winter review winter weekly weekly.', 0, NULL, '2021-12-11 12:05:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (3, 1, 17, 'Weekly weekly morning copper repair upper copper checked shared winter.', 1, '2021-07-17 14:56:00', '2021-07-22 12:56:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (4, 4, 6, 'Paper weekly small gate pending stored small garden pending signed river checked.', 1, '2021-01-17 17:14:00', '2021-06-16 18:49:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (5, 3, 6, 'Delayed urgent weekly winter urgent copper stored upper north window batch manual small.', 0, '2021-11-05 17:41:00', '2021-11-28 14:04:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (6, 3, 10, 'Shared paper repair delayed weekly manual checked weekly morning stored weekly delayed checked.', 1, '2021-07-23 13:02:00', '2021-12-10 08:31:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (7, 2, 10, 'Signed garden urgent repair window review signed manual stored delayed river green weekly.', 0, NULL, '2021-11-13 20:13:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (8, 1, 3, 'Gate review urgent spare.', 1, '2021-09-10 15:43:00', '2021-04-07 15:56:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (9, 3, 14, 'Manual batch early north shared review winter paper manual pending.', 0, '2021-09-10 10:45:00', '2021-03-17 17:49:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (10, 4, 13, 'Signed winter winter second moved outer manual second early river pending garden stored.', 1, '2021-03-17 07:23:00', '2021-05-27 16:09:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (11, 3, 6, 'Review batch review small urgent manual window garden paper north.', 0, NULL, '2021-07-03 17:49:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (12, 1, 1, 'Window signed pending early upper manual batch signed stored green delayed garden.', 0, '2021-10-20 09:26:00', '2021-10-04 15:46:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (13, 5, 12, 'Spare pending green pending north river.', 1, '2021-10-15 09:14:00', '2021-10-05 13:04:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (14, 3, 8, 'Window stored gate return morning second second pending paper.', 1, '2021-07-17 20:31:00', '2021-12-23 06:00:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (15, 5, 9, 'Urgent pending green moved delayed stored paper urgent repair stored winter.', 0, '2021-01-04 08:24:00', '2021-02-22 11:00:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (16, 1, 5, 'Copper batch batch shared winter north manual second shared checked stored.', 1, NULL, '2021-09-01 09:51:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (17, 5, 8, 'Repair signed weekly shared north.', 0, '2021-06-27 21:32:00', '2021-11-28 18:56:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (18, 1, 17, 'Window repair manual manual upper morning small second spare.', 0, NULL, '2021-12-22 09:56:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (19, 5, 16, 'Checked second urgent north spare.', 1, '2021-09-25 15:56:00', '2021-04-12 19:45:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (20, 1, 16, 'Gate window river paper north north review stored signed.', 0, '2021-12-04 18:16:00', '2021-09-25 06:06:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (21, 4, 1, 'Urgent checked early garden.', 0, '2021-09-17 08:08:00', '2021-04-25 12:23:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (22, 2, 17, 'Weekly paper weekly upper early signed delayed shared morning river batch stored.', 1, '2021-07-19 06:25:00', '2021-10-16 11:18:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (23, 5, 14, 'Gate weekly second garden moved second early review upper stored river manual gate.', 1, '2021-10-19 09:10:00', '2021-04-14 06:48:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (24, 3, 17, 'Second stored checked window moved.', 0, '2021-05-16 20:13:00', '2021-10-07 19:47:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (25, 2, 15, 'Manual signed repair small signed winter green winter second.', 0, '2021-04-04 08:34:00', '2021-07-19 17:43:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (26, 4, 10, 'Shared winter north batch manual delayed stored shared gate gate gate moved river.', 1, NULL, '2021-02-06 18:58:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (27, 4, 4, 'Morning moved urgent window window pending spare garden garden stored morning.', 1, '2021-02-28 17:17:00', '2021-08-15 06:54:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (28, 1, 17, 'Morning small gate review review spare winter checked paper garden garden spare river manual.', 1, '2021-03-12 16:02:00', '2021-10-23 10:02:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (29, 4, 4, 'Winter delayed spare return.', 1, '2021-03-01 18:21:00', '2021-02-28 08:15:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (30, 3, 9, 'Spare winter winter manual small stored checked green outer delayed stored delayed morning.', 1, '2021-08-19 10:12:00', '2021-08-05 13:10:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (31, 2, 17, 'Spare small weekly outer.', 1, '2021-12-23 14:54:00', '2021-11-10 08:35:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (32, 1, 19, 'Spare outer signed checked checked gate signed return paper small repair copper.', 0, '2021-06-08 16:01:00', '2021-08-16 17:09:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (33, 5, 4, 'Gate copper repair garden garden.', 1, '2021-09-14 06:27:00', '2021-08-22 09:09:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (34, 3, 5, 'Spare small signed stored batch signed gate upper weekly moved.', 1, '2021-04-23 12:36:00', '2021-05-22 08:55:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (35, 3, 2, 'Paper urgent morning copper shared moved shared small return.', 0, '2021-07-15 11:00:00', '2021-10-28 10:34:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (36, 2, 2, 'Paper second early green copper shared morning review stored signed stored.', 0, '2021-05-28 17:52:00', '2021-10-23 09:48:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (37, 1, 12, 'Winter river outer morning stored urgent repair repair review green stored copper.', 1, '2021-07-28 16:40:00', '2021-01-11 14:54:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (38, 2, 12, 'Early manual signed green review shared review shared return shared.', 1, '2021-05-20 19:28:00', '2021-02-09 06:15:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (39, 4, 11, 'Review shared upper batch signed repair.', 0, NULL, '2021-04-19 12:17:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (40, 4, 8, 'River weekly outer small spare.', 1, '2021-07-19 18:28:00', '2021-03-19 15:25:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (41, 4, 20, 'Small urgent second outer urgent batch batch repair green green upper paper.', 1, NULL, '2021-10-09 19:51:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (42, 3, 20, 'Green winter shared review garden.', 1, NULL, '2021-02-03 17:01:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (43, 5, 19, 'Checked outer manual return.', 1, NULL, '2021-04-17 09:51:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (44, 3, 8, 'Manual copper stored weekly small small paper signed manual copper early shared urgent.', 0, '2021-06-21 19:51:00', '2021-12-19 07:21:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (45, 1, 18, 'Garden north batch review second shared repair gate urgent.', 1, NULL, '2021-07-03 10:08:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (46, 4, 12, 'Early north signed green window spare delayed shared garden winter early green.', 1, '2021-12-16 14:52:00', '2021-04-25 21:34:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (47, 4, 5, 'River gate upper winter.', 0, '2021-06-20 18:12:00', '2021-10-09 17:12:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (48, 3, 10, 'Green spare batch review checked.', 1, '2021-12-04 06:05:00', '2021-07-17 17:43:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (49, 2, 15, 'Second checked review garden outer shared.', 1, '2021-11-19 12:20:00', '2021-06-27 07:26:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (50, 5, 8, 'Pending urgent return checked window north batch winter early.', 0, NULL, '2021-03-09 16:01:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (51, 5, 8, 'Early return outer morning review green paper shared urgent repair.', 1, '2021-12-15 10:11:00', '2021-02-14 16:04:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (52, 3, 18, 'Review river repair north urgent.', 0, '2021-07-23 20:07:00', '2021-07-28 17:02:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (53, 1, 17, 'Winter window small upper outer.', 1, NULL, '2021-02-24 06:48:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (54, 4, 19, 'River delayed winter review small moved gate manual moved repair.', 1, '2021-05-11 07:24:00', '2021-02-25 13:21:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (55, 5, 2, 'Second stored shared checked upper winter outer.', 1, NULL, '2021-04-09 10:06:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (56, 2, 11, 'Shared delayed second stored signed green early copper signed gate.', 1, '2021-01-21 11:10:00', '2021-01-28 12:13:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (57, 2, 17, 'Morning stored morning delayed shared winter morning checked moved copper signed.', 0, NULL, '2021-09-17 18:03:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (58, 4, 6, 'Moved small shared river early signed repair review pending.', 1, '2021-08-16 19:11:00', '2021-12-22 16:45:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (59, 3, 5, 'Return repair delayed stored.', 1, '2021-08-02 16:16:00', '2021-10-04 13:15:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (60, 1, 18, 'River return signed return pending manual spare paper urgent shared.', 1, '2021-11-18 06:54:00', '2021-11-28 17:13:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (61, 4, 7, 'Morning river repair spare window stored outer urgent.', 1, NULL, '2021-01-28 07:56:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (62, 1, 20, 'North signed urgent weekly garden weekly window second.', 0, NULL, '2021-12-19 06:38:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (63, 2, 16, 'Shared green north winter shared small stored signed moved batch.', 0, '2021-09-01 08:20:00', '2021-08-20 08:51:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (64, 5, 1, 'Repair green spare shared repair pending.', 1, '2021-10-12 16:20:00', '2021-01-18 15:32:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (65, 2, 4, 'Early paper second spare.', 1, '2021-10-16 20:55:00', '2021-09-21 17:18:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (66, 2, 10, 'Weekly river pending moved return stored paper.', 1, '2021-10-21 18:39:00', '2021-07-19 17:08:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (67, 3, 13, 'River urgent morning green morning checked shared.', 1, '2021-05-18 14:41:00', '2021-01-27 18:54:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (68, 4, 15, 'Upper garden urgent north early.', 1, '2021-03-02 06:21:00', '2021-09-28 18:17:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (69, 4, 17, 'Upper urgent river green repair.', 0, '2021-06-04 10:23:00', '2021-09-20 08:49:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (70, 2, 7, 'Gate urgent pending signed weekly review checked.', 0, '2021-09-08 10:31:00', '2021-05-02 17:16:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (71, 4, 20, 'Small small north small delayed morning window winter second.', 1, '2021-02-28 07:49:00', '2021-10-19 10:27:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (72, 5, 9, 'Signed window signed delayed gate upper weekly north window manual batch checked window.', 1, NULL, '2021-01-14 07:54:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (73, 4, 3, 'Batch pending green weekly weekly copper signed review manual small.', 0, '2021-03-05 17:02:00', '2021-11-08 16:58:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (74, 2, 15, 'Green spare delayed signed batch green river urgent winter.', 0, '2021-03-14 18:27:00', '2021-08-27 14:15:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (75, 1, 10, 'Small manual stored early stored gate checked moved repair repair.', 0, '2021-06-25 16:09:00', '2021-09-24 14:59:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (76, 1, 5, 'Pending winter upper moved copper spare manual second shared delayed stored window second.', 0, '2021-09-02 10:01:00', '2021-04-28 21:06:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (77, 2, 17, 'Batch review upper spare second pending moved spare manual spare copper morning outer batch.', 0, '2021-03-06 17:48:00', '2021-06-07 16:16:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (78, 3, 18, 'Moved delayed winter paper upper small copper return winter river delayed second stored.', 1, NULL, '2021-10-18 08:35:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (79, 2, 20, 'Manual return weekly copper small early.', 0, NULL, '2021-01-24 17:26:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (80, 3, 11, 'Review batch green pending small window.', 1, '2021-02-26 19:52:00', '2021-03-03 07:10:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (81, 2, 7, 'Morning urgent upper copper outer second green early signed winter urgent spare gate.', 0, NULL, '2021-04-17 11:28:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (82, 4, 10, 'Manual small winter batch morning repair batch moved gate shared signed early north copper.', 0, NULL, '2021-05-26 07:58:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (83, 3, 20, 'Green moved paper checked weekly.', 1, '2021-09-15 08:01:00', '2021-02-26 13:36:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (84, 2, 7, 'Shared window early garden return morning early checked gate shared river repair.', 1, NULL, '2021-06-02 13:02:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (85, 2, 6, 'Return review second stored.', 1, '2021-12-21 15:51:00', '2021-04-12 17:34:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (86, 2, 17, 'River gate moved review morning north stored.', 1, NULL, '2021-08-24 18:45:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (87, 5, 11, 'Weekly green shared copper garden pending garden return paper moved upper copper.', 0, NULL, '2021-05-10 20:43:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (88, 1, 20, 'Small return urgent manual garden signed small repair batch copper checked.', 0, NULL, '2021-10-20 06:42:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (89, 5, 15, 'Signed winter urgent checked early manual signed moved batch copper.', 1, '2021-01-19 11:40:00', '2021-10-28 07:25:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (90, 5, 6, 'Checked copper manual checked checked copper copper paper.', 0, NULL, '2021-11-10 14:16:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (91, 2, 12, 'Weekly morning winter paper second moved stored north window urgent upper garden review.', 1, NULL, '2021-07-03 08:08:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (92, 1, 16, 'Review north outer river.', 0, NULL, '2021-11-17 12:11:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (93, 2, 6, 'Green repair weekly second winter delayed garden batch green repair.', 0, '2021-03-17 20:08:00', '2021-10-04 14:00:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (94, 1, 1, 'Repair morning pending pending signed.', 0, '2021-12-03 20:19:00', '2021-05-16 13:26:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (95, 3, 5, 'Outer stored morning spare spare.', 1, NULL, '2021-03-16 14:10:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (96, 2, 4, 'Garden paper paper morning urgent paper repair winter river checked batch window.', 0, '2021-05-25 09:54:00', '2021-07-05 11:04:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (97, 1, 6, 'Winter pending second early winter manual pending signed spare winter.', 1, '2021-12-10 20:49:00', '2021-05-07 20:15:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (98, 5, 12, 'Batch garden copper north checked pending moved paper.', 0, '2021-02-12 17:54:00', '2021-01-09 07:37:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (99, 2, 1, 'Winter morning paper window river outer north second copper garden review stored review.', 0, '2021-11-25 13:17:00', '2021-07-02 17:52:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (100, 5, 12, 'Delayed manual small review small.', 1, '2021-06-08 11:46:00', '2021-07-23 07:04:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (101, 5, 17, 'Stored winter outer checked upper signed moved early moved manual green checked garden repair.', 0, '2021-01-26 13:53:00', '2021-07-18 20:30:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (102, 2, 1, 'Delayed second manual river upper pending small second.', 0, '2021-02-25 15:59:00', '2021-04-10 06:58:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (103, 2, 5, 'Upper outer winter shared stored morning gate checked review delayed early signed manual.', 1, '2021-12-14 12:35:00', '2021-04-02 14:05:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (104, 5, 19, 'Manual signed river pending signed outer urgent repair garden signed.', 1, '2021-03-17 08:50:00', '2021-12-07 09:09:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (105, 3, 4, 'Stored winter moved outer window pending moved spare green morning shared pending.', 1, '2021-05-17 18:02:00', '2021-09-23 10:21:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (106, 4, 15, 'Gate small morning review checked.', 0, NULL, '2021-10-18 15:26:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (107, 4, 10, 'Second winter repair moved spare small outer winter window batch upper return morning green.', 0, '2021-05-09 10:10:00', '2021-07-03 20:20:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (108, 4, 13, 'Checked shared repair small paper manual window outer second manual signed upper.', 1, '2021-04-27 19:56:00', '2021-12-18 15:06:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (109, 1, 7, 'Window garden copper early signed outer manual morning signed checked stored checked repair signed.', 1, '2021-10-15 18:16:00', '2021-10-16 08:05:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (110, 2, 8, 'Morning morning morning second gate copper morning copper repair outer signed.', 0, '2021-05-01 11:26:00', '2021-03-07 16:35:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (111, 5, 5, 'Repair window river moved outer review copper river copper review upper river batch.', 1, '2021-07-02 18:48:00', '2021-12-14 08:28:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (112, 3, 14, 'Gate river small window weekly green.', 1, '2021-03-04 12:09:00', '2021-11-10 16:27:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (113, 4, 5, 'Upper spare green urgent north green small river morning.', 0, '2021-08-06 16:48:00', '2021-12-12 12:22:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (114, 1, 2, 'Signed paper stored second repair upper moved outer upper green gate river.', 0, '2021-04-05 18:14:00', '2021-11-23 14:45:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (115, 4, 12, 'Garden batch checked north winter pending manual.', 0, '2021-03-13 19:11:00', '2021-10-24 21:31:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (116, 2, 18, 'Moved manual gate repair early signed paper green winter garden.', 1, '2021-08-05 10:19:00', '2021-03-20 14:45:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (117, 5, 17, 'Green copper urgent spare river urgent batch stored winter outer review morning green.', 0, '2021-04-06 20:11:00', '2021-07-02 17:21:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (118, 5, 9, 'Return small morning checked shared morning repair manual winter paper garden stored spare.', 0, '2021-10-09 07:53:00', '2021-07-12 07:29:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (119, 2, 9, 'Gate north winter batch checked signed urgent north upper garden spare manual.', 1, '2021-10-19 18:29:00', '2021-01-24 12:53:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (120, 5, 13, 'Garden stored shared repair paper.', 1, '2021-09-02 10:45:00', '2021-11-02 17:58:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (121, 5, 11, 'Copper morning second north small review.', 0, '2021-02-04 10:24:00', '2021-11-07 18:41:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (122, 5, 6, 'Outer weekly morning pending checked.', 0, NULL, '2021-10-16 20:19:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (123, 5, 4, 'Gate second batch manual urgent delayed stored window.', 1, '2021-03-08 17:23:00', '2021-05-23 12:55:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (124, 1, 6, 'Garden shared pending green spare pending green river gate.', 1, '2021-10-07 11:07:00', '2021-08-04 06:31:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (125, 2, 9, 'Urgent checked delayed small winter pending upper.', 0, '2021-02-08 07:03:00', '2021-10-19 15:17:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (126, 1, 20, 'Signed outer weekly copper upper copper.', 1, '2021-11-21 20:33:00', '2021-07-28 19:23:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (127, 3, 6, 'River green early copper garden manual pending review small delayed checked checked small.', 1, '2021-12-05 07:20:00', '2021-05-13 21:55:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (128, 5, 16, 'Review small urgent batch outer shared early return.', 0, '2021-05-08 08:06:00', '2021-09-27 12:28:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (129, 5, 20, 'Return signed river early stored stored morning repair garden small early early manual.', 1, '2021-06-06 12:02:00', '2021-05-21 06:07:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (130, 3, 1, 'Early urgent stored paper checked review return.', 0, '2021-12-03 09:35:00', '2021-01-28 16:21:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (131, 5, 14, 'Weekly paper morning urgent small spare river repair urgent stored weekly checked.', 0, '2021-12-24 20:37:00', '2021-11-12 15:35:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (132, 1, 10, 'Pending outer review shared return outer early review paper shared river gate shared.', 0, '2021-10-26 11:43:00', '2021-06-26 12:28:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (133, 4, 4, 'Delayed shared second review weekly signed signed return urgent north checked stored weekly.', 0, '2021-05-10 11:51:00', '2021-12-01 07:08:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (134, 3, 7, 'Second spare green return window pending morning garden batch weekly.', 1, NULL, '2021-06-07 19:33:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (135, 5, 2, 'Moved early repair manual garden window batch copper pending.', 0, '2021-02-27 12:19:00', '2021-06-18 13:45:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (136, 4, 1, 'Return moved garden batch batch paper signed north small winter shared early.', 0, '2021-01-27 07:50:00', '2021-01-28 07:43:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (137, 4, 18, 'Garden green manual moved winter early gate gate upper outer weekly signed.', 1, '2021-11-16 09:16:00', '2021-09-01 13:12:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (138, 2, 20, 'Morning manual second moved copper garden north spare return copper checked morning pending north.', 1, NULL, '2021-07-14 10:34:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (139, 1, 6, 'Window north north early spare gate stored.', 0, '2021-03-23 15:19:00', '2021-09-11 14:08:00');
INSERT INTO posts (id, channel_id, account_id, body, pinned, edited_at, sent_at) VALUES (140, 5, 7, 'Weekly outer north weekly checked delayed outer weekly small gate return outer north.', 1, '2021-06-19 16:17:00', '2021-10-06 19:45:00');
CREATE TABLE reactions (id INTEGER PRIMARY KEY, post_id INTEGER NOT NULL REFERENCES posts (id), account_id INTEGER NOT NULL REFERENCES accounts (id), emoji VARCHAR(16) NOT NULL CHECK (emoji IN ('up','eyes','tada')));
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (1, 25, 7, 'up');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (2, 65, 4, 'eyes');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (3, 44, 17, 'up');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (4, 27, 11, 'up');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (5, 15, 4, 'up');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (6, 136, 19, 'up');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (7, 9, 7, 'tada');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (8, 33, 2, 'tada');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (9, 102, 6, 'up');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (10, 134, 11, 'eyes');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (11, 136, 5, 'eyes');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (12, 42, 4, 'up');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (13, 80, 5, 'eyes');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (14, 121, 8, 'eyes');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (15, 101, 13, 'up');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (16, 112, 15, 'eyes');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (17, 19, 18, 'up');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (18, 34, 20, 'eyes');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (19, 39, 5, 'tada');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (20, 47, 11, 'tada');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (21, 30, 13, 'eyes');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (22, 13, 20, 'tada');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (23, 42, 18, 'tada');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (24, 100, 20, 'up');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (25, 120, 14, 'eyes');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (26, 28, 13, 'up');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (27, 47, 11, 'tada');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (28, 102, 12, 'up');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (29, 120, 11, 'eyes');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (30, 123, 16, 'tada');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (31, 14, 19, 'tada');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (32, 59, 16, 'tada');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (33, 59, 10, 'up');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (34, 90, 16, 'up');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (35, 123, 11, 'eyes');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (36, 59, 15, 'up');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (37, 29, 12, 'eyes');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (38, 18, 4, 'tada');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (39, 108, 6, 'up');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (40, 101, 7, 'tada');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (41, 90, 4, 'up');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (42, 124, 20, 'up');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (43, 132, 1, 'tada');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (44, 108, 9, 'tada');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (45, 26, 7, 'up');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (46, 31, 11, 'up');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (47, 11, 2, 'eyes');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (48, 72, 15, 'tada');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (49, 77, 19, 'tada');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (50, 89, 10, 'eyes');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (51, 16, 11, 'tada');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (52, 118, 2, 'eyes');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (53, 127, 16, 'eyes');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (54, 133, 17, 'eyes');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (55, 64, 1, 'up');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (56, 54, 6, 'tada');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (57, 86, 1, 'tada');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (58, 125, 16, 'eyes');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (59, 107, 18, 'eyes');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (60, 111, 18, 'eyes');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (61, 134, 14, 'up');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (62, 62, 3, 'up');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (63, 46, 15, 'tada');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (64, 129, 15, 'eyes');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (65, 46, 20, 'eyes');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (66, 86, 1, 'tada');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (67, 17, 1, 'tada');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (68, 139, 7, 'eyes');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (69, 49, 17, 'up');
INSERT INTO reactions (id, post_id, account_id, emoji) VALUES (70, 85, 11, 'eyes');
CREATE INDEX ix_reactions_post_id ON reactions (post_id);
COMMIT;
-- GET /api/posts?before=120
SELECT anon_1.posts_id AS anon_1_posts_id, anon_1.posts_body AS anon_1_posts_body, accounts_1.full_name AS accounts_1_full_name, reactions_1.emoji AS reactions_1_emoji
FROM (SELECT posts.id AS posts_id, posts.account_id AS posts_account_id, posts.body AS posts_body, posts.sent_at AS posts_sent_at
FROM posts
WHERE posts.id < '120' AND posts.channel_id IN (1, 2, 4) ORDER BY posts.id DESC
 LIMIT 10 OFFSET 0) AS anon_1 LEFT OUTER JOIN accounts AS accounts_1 ON accounts_1.id = anon_1.posts_account_id LEFT OUTER JOIN reactions AS reactions_1 ON anon_1.posts_id = reactions_1.post_id ORDER BY anon_1.posts_id DESC;
-- GET /api/posts?before=100
SELECT anon_1.posts_id AS anon_1_posts_id, anon_1.posts_body AS anon_1_posts_body, accounts_1.full_name AS accounts_1_full_name, reactions_1.emoji AS reactions_1_emoji
FROM (SELECT posts.id AS posts_id, posts.account_id AS posts_account_id, posts.body AS posts_body, posts.sent_at AS posts_sent_at
FROM posts
WHERE posts.id < '100' AND posts.channel_id IN (1, 2, 4) ORDER BY posts.id DESC
 LIMIT 10 OFFSET 0) AS anon_1 LEFT OUTER JOIN accounts AS accounts_1 ON accounts_1.id = anon_1.posts_account_id LEFT OUTER JOIN reactions AS reactions_1 ON anon_1.posts_id = reactions_1.post_id ORDER BY anon_1.posts_id DESC;
-- GET /api/posts?before=80
SELECT anon_1.posts_id AS anon_1_posts_id, anon_1.posts_body AS anon_1_posts_body, accounts_1.full_name AS accounts_1_full_name, reactions_1.emoji AS reactions_1_emoji
FROM (SELECT posts.id AS posts_id, posts.account_id AS posts_account_id, posts.body AS posts_body, posts.sent_at AS posts_sent_at
FROM posts
WHERE posts.id < '80' AND posts.channel_id IN (1, 2, 4) ORDER BY posts.id DESC
 LIMIT 10 OFFSET 0) AS anon_1 LEFT OUTER JOIN accounts AS accounts_1 ON accounts_1.id = anon_1.posts_account_id LEFT OUTER JOIN reactions AS reactions_1 ON anon_1.posts_id = reactions_1.post_id ORDER BY anon_1.posts_id DESC;
-- GET /api/posts?before=Infinity
SELECT anon_1.posts_id AS anon_1_posts_id, anon_1.posts_body AS anon_1_posts_body, accounts_1.full_name AS accounts_1_full_name, reactions_1.emoji AS reactions_1_emoji
FROM (SELECT posts.id AS posts_id, posts.account_id AS posts_account_id, posts.body AS posts_body, posts.sent_at AS posts_sent_at
FROM posts
WHERE posts.id < 'Infinity' AND posts.channel_id IN (1, 2, 4) ORDER BY posts.id DESC
 LIMIT 10 OFFSET 0) AS anon_1 LEFT OUTER JOIN accounts AS accounts_1 ON accounts_1.id = anon_1.posts_account_id LEFT OUTER JOIN reactions AS reactions_1 ON anon_1.posts_id = reactions_1.post_id ORDER BY anon_1.posts_id DESC;
-- GET /api/posts?before=60
SELECT anon_1.posts_id AS anon_1_posts_id, anon_1.posts_body AS anon_1_posts_body, accounts_1.full_name AS accounts_1_full_name, reactions_1.emoji AS reactions_1_emoji
FROM (SELECT posts.id AS posts_id, posts.account_id AS posts_account_id, posts.body AS posts_body, posts.sent_at AS posts_sent_at
FROM posts
WHERE posts.id < '60' AND posts.channel_id IN (1, 2, 4) ORDER BY posts.id DESC
 LIMIT 10 OFFSET 0) AS anon_1 LEFT OUTER JOIN accounts AS accounts_1 ON accounts_1.id = anon_1.posts_account_id LEFT OUTER JOIN reactions AS reactions_1 ON anon_1.posts_id = reactions_1.post_id ORDER BY anon_1.posts_id DESC;
-- GET /api/posts?before=40
SELECT anon_1.posts_id AS anon_1_posts_id, anon_1.posts_body AS anon_1_posts_body, accounts_1.full_name AS accounts_1_full_name, reactions_1.emoji AS reactions_1_emoji
FROM (SELECT posts.id AS posts_id, posts.account_id AS posts_account_id, posts.body AS posts_body, posts.sent_at AS posts_sent_at
FROM posts
WHERE posts.id < '40' AND posts.channel_id IN (1, 2, 4) ORDER BY posts.id DESC
 LIMIT 10 OFFSET 0) AS anon_1 LEFT OUTER JOIN accounts AS accounts_1 ON accounts_1.id = anon_1.posts_account_id LEFT OUTER JOIN reactions AS reactions_1 ON anon_1.posts_id = reactions_1.post_id ORDER BY anon_1.posts_id DESC;
-- GET /api/posts?before=20
SELECT anon_1.posts_id AS anon_1_posts_id, anon_1.posts_body AS anon_1_posts_body, accounts_1.full_name AS accounts_1_full_name, reactions_1.emoji AS reactions_1_emoji
FROM (SELECT posts.id AS posts_id, posts.account_id AS posts_account_id, posts.body AS posts_body, posts.sent_at AS posts_sent_at
FROM posts
WHERE posts.id < '20' AND posts.channel_id IN (1, 2, 4) ORDER BY posts.id DESC
 LIMIT 10 OFFSET 0) AS anon_1 LEFT OUTER JOIN accounts AS accounts_1 ON accounts_1.id = anon_1.posts_account_id LEFT OUTER JOIN reactions AS reactions_1 ON anon_1.posts_id = reactions_1.post_id ORDER BY anon_1.posts_id DESC;
