CREATE TABLE schema_migrations (version INTEGER PRIMARY KEY, title TEXT NOT NULL);
-- ---------------------------------------------
-- 0001: Import from the desktop database
-- ---------------------------------------------
INSERT INTO schema_migrations VALUES (1, 'Import from the desktop database');
CREATE TABLE [Curator] (
  [id] INTEGER PRIMARY KEY,
  [email] TEXT NOT NULL UNIQUE,
  [full_name] TEXT NOT NULL,
  [phone] TEXT,
  [city] TEXT,
  [role] TEXT NOT NULL CHECK (role IN ('staff','lead','guest')),
  [active] BOOLEAN NOT NULL DEFAULT 1,
  [created_at] TEXT NOT NULL
);
INSERT INTO [Curator] ([id], [email], [full_name], [phone], [city], [role], [active], [created_at]) VALUES
  (1, 'keiko1@example.org', 'Hugo Silva', '555-0192', NULL, 'lead', 0, '2021-01-04 19:12:00'),
  (2, 'ines2@example.org', 'Priya Dahl', '555-0182', 'Brno', 'guest', 1, '2021-09-20 10:18:00'),
  (3, 'keiko3@example.org', 'Lars Novak', NULL, NULL, 'lead', 0, '2021-10-12 06:29:00'),
  (4, 'noor4@example.org', 'Ines Gupta', NULL, NULL, 'guest', 1, '2021-11-05 21:23:00'),
  (5, 'tove5@example.org', 'Oskar Petrov', '555-0103', 'Graz', 'lead', 0, '2021-06-15 12:13:00'),
  (6, 'bram6@example.org', 'Noor Silva', NULL, 'Porto', 'lead', 1, '2021-08-24 07:52:00'),
  (7, 'ada7@example.org', 'Chiara Silva', '555-0114', 'Leeds', 'guest', 1, '2021-06-07 06:26:00'),
  (8, 'oskar8@example.org', 'Noor Fontaine', '555-0177', 'Cork', 'guest', 0, '2021-12-13 11:54:00'),
  (9, 'hugo9@example.org', 'Jonas Ito', '555-0108', 'Porto', 'staff', 1, '2021-04-25 15:44:00'),
  (10, 'sami10@example.org', 'Jonas O''Neill', '555-0112', 'Brno', 'lead', 1, '2021-02-26 06:09:00');
CREATE TABLE [Gallery] (
  [id] INTEGER PRIMARY KEY,
  [code] TEXT NOT NULL UNIQUE,
  [name] TEXT NOT NULL,
  [level] INTEGER NOT NULL CHECK (level BETWEEN 0 AND 3),
  [curator_id] INTEGER REFERENCES Curator(id)
);
INSERT INTO [Gallery] ([id], [code], [name], [level], [curator_id]) VALUES
  (1, 'CO-00007', 'Stored', 3, 10),
  (2, 'CO-00014', 'Signed River North', 3, 6),
  (3, 'CO-00021', 'Winter Pending Moved', 2, 2),
  (4, 'CO-00028', 'Return Batch Spare', 3, 4),
  (5, 'CO-00035', 'Checked Moved Pending', 3, 9),
  (6, 'CO-00042', 'Outer Signed', 3, 10),
  (7, 'CO-00049', 'Batch Spare', 0, 2),
  (8, 'CO-00056', 'Early Pending Return', 3, 5),
  (9, 'CO-00063', 'Copper Small Green', 2, 7);
CREATE TABLE [Artwork] (
  [id] INTEGER PRIMARY KEY,
  [accession] TEXT NOT NULL UNIQUE,
  [title] TEXT NOT NULL,
  [author] TEXT,
  [valuation] REAL,
  [acquired_on] TEXT,
  [notes] TEXT
);
INSERT INTO [Artwork] ([id], [accession], [title], [author], [valuation], [acquired_on], [notes]) VALUES
  (1, 'AC-00007', 'Early Early Window', 'Hugo Costa', 229.85, '2021-09-19', NULL),
  (2, 'AC-00014', 'Repair', 'Chiara Brandt', 106.65, '2021-04-02', 'Return second upper paper copper moved winter upper outer morning weekly river river review.'),
  (3, 'AC-00021', 'Batch Batch Spare', 'Jonas Silva', 287.63, '2021-02-06', 'Outer gate small small copper moved manual delayed review.'),
  (4, 'AC-00028', 'Garden', 'Quinn Novak', NULL, NULL, 'Copper weekly copper morning delayed small paper delayed.'),
  (5, 'AC-00035', 'Urgent Review Morning', 'Rosa Petrov', NULL, '2021-05-23', 'Early urgent second spare manual spare.'),
  (6, 'AC-00042', 'Delayed Pending', 'Elif Rossi', 198.78, NULL, 'Delayed small repair river weekly repair signed north spare second small spare.'),
  (7, 'AC-00049', 'Shared North Moved', 'Mina Novak', 236.14, '2021-08-01', 'Shared moved checked weekly batch.'),
  (8, 'AC-00056', 'Shared Green', NULL, 144.21, '2021-05-20', 'Gate delayed winter north.'),
  (9, 'AC-00063', 'Signed Window', 'Greta Eze', 5.95, '2021-07-26', 'Garden moved small early.'),
  (10, 'AC-00070', 'Spare Manual', NULL, 326.53, '2021-09-22', 'Repair stored paper north.'),
  (11, 'AC-00077', 'Signed', 'Ada Lund', 52.43, '2021-02-01', 'Copper moved return copper green garden morning batch.'),
  (12, 'AC-00084', 'Manual Manual', 'Elif Brandt', 282.13, '2021-06-19', 'Pending early repair return signed river outer checked repair.'),
  (13, 'AC-00091', 'Delayed Review', 'Ada Gupta', NULL, NULL, 'Winter moved small spare weekly stored.'),
  (14, 'AC-00098', 'Pending Repair Garden', NULL, 262.06, '2021-10-27', 'Winter upper upper morning signed.'),
  (15, 'AC-00105', 'Winter Moved', 'Priya Petrov', 358.4, '2021-12-19', 'Early shared winter return urgent.'),
  (16, 'AC-00112', 'Batch Winter', 'Sami Holm', 392.73, '2021-01-13', NULL),
  (17, 'AC-00119', 'North', 'Keiko Holm', 9.7, '2021-02-20', 'Weekly upper second manual copper early batch.'),
  (18, 'AC-00126', 'Review', 'Sami Holm', 233.75, '2021-06-08', 'Copper upper gate review checked delayed signed return garden.'),
  (19, 'AC-00133', 'Gate Paper', 'Greta Fontaine', 190.01, '2021-03-17', 'Winter green gate paper spare early weekly batch.'),
  (20, 'AC-00140', 'Green', NULL, 109.75, '2021-10-01', 'Small upper small urgent garden paper manual urgent signed paper copper shared shared.'),
  (21, 'AC-00147', 'Second', 'Sami Kovac', 214.81, '2021-05-11', 'Outer window garden north stored batch second review outer gate shared outer morning small.'),
  (22, 'AC-00154', 'Batch Garden Batch', 'Mina Adler', 202.03, '2021-01-28', 'Paper shared morning review.'),
  (23, 'AC-00161', 'Gate Stored Spare', 'Rosa Kovac', 228.35, '2021-12-13', 'Upper repair checked upper upper stored winter copper signed early.'),
  (24, 'AC-00168', 'River', 'Hugo Ito', 292.11, '2021-01-05', 'Shared winter repair small shared repair outer urgent checked winter paper signed early paper.'),
  (25, 'AC-00175', 'Urgent Signed Paper', 'Hugo Petrov', 3.42, '2021-03-25', 'Return spare weekly checked window small early.'),
  (26, 'AC-00182', 'Review', 'Hugo Dahl', 130.63, '2021-08-28', 'Window gate winter shared small.'),
  (27, 'AC-00189', 'Window Manual Paper', 'Ada Fontaine', 202.15, NULL, 'Urgent repair review north moved moved checked repair upper.'),
  (28, 'AC-00196', 'North', 'Ada Brandt', NULL, NULL, NULL),
  (29, 'AC-00203', 'Batch Spare Spare', 'Priya Holm', NULL, NULL, 'Checked spare gate pending.'),
  (30, 'AC-00210', 'North Garden Checked', 'Ada Lund', 250.18, '2021-09-25', 'Garden checked pending outer early second upper garden spare return stored paper urgent stored.'),
  (31, 'AC-00217', 'Second Spare', 'Priya Eze', NULL, '2021-12-15', 'Manual urgent window manual.'),
  (32, 'AC-00224', 'Checked Gate Second', NULL, 68.47, '2021-02-25', 'Morning manual signed weekly signed gate north window outer garden paper signed.'),
  (33, 'AC-00231', 'Checked', 'Jonas Brandt', 158.48, NULL, NULL),
  (34, 'AC-00238', 'Morning Spare Green', 'Quinn Dahl', NULL, '2021-05-11', 'Outer shared early morning batch morning manual urgent outer stored.'),
  (35, 'AC-00245', 'Outer', 'Noor Eze', 14.82, '2021-05-17', 'Shared delayed second winter return moved gate upper.'),
  (36, 'AC-00252', 'Upper', 'Oskar O''Neill', 102.71, NULL, NULL),
  (37, 'AC-00259', 'North', 'Sami Costa', NULL, '2021-06-03', 'Checked signed morning paper checked checked spare upper upper review.'),
  (38, 'AC-00266', 'Urgent Checked', 'Hugo Novak', NULL, NULL, 'River urgent return moved review morning delayed window upper urgent.'),
  (39, 'AC-00273', 'Upper', 'Priya Petrov', NULL, '2021-06-12', 'Gate garden garden green river checked spare green manual small early morning outer manual.'),
  (40, 'AC-00280', 'Second Weekly', NULL, 182.13, NULL, 'Window repair batch second outer small second stored batch manual green.');
INSERT INTO [Artwork] ([id], [accession], [title], [author], [valuation], [acquired_on], [notes]) VALUES
  (41, 'AC-00287', 'Weekly River Shared', 'Lars Silva', 73.4, '2021-10-20', 'Paper garden early paper stored winter second moved.'),
  (42, 'AC-00294', 'Review', 'Keiko Gupta', 221.45, '2021-11-10', 'Delayed upper paper green.'),
  (43, 'AC-00301', 'Weekly Repair', 'Oskar Dahl', 149.57, '2021-03-02', 'Moved batch moved winter winter pending signed moved early garden shared outer spare north.'),
  (44, 'AC-00308', 'Delayed Checked', NULL, 41.31, '2021-02-28', 'Gate pending copper weekly river stored weekly paper paper green early pending north.'),
  (45, 'AC-00315', 'Pending Review', 'Keiko Gupta', 310.7, '2021-03-23', 'Weekly signed garden gate weekly spare window river winter stored outer.'),
  (46, 'AC-00322', 'Early Batch Urgent', NULL, 210.14, NULL, 'Delayed small green window small.'),
  (47, 'AC-00329', 'Urgent', NULL, 169.48, '2021-02-14', 'Review review early urgent winter paper spare pending garden gate upper winter manual moved.'),
  (48, 'AC-00336', 'Spare Checked', NULL, 279.49, '2021-10-22', NULL),
  (49, 'AC-00343', 'Small Shared Morning', NULL, 220.64, '2021-07-01', 'Winter review garden shared paper gate small copper review.'),
  (50, 'AC-00350', 'Stored North Paper', 'Mina Silva', 105.34, '2021-04-20', NULL),
  (51, 'AC-00357', 'Review Review', 'Jonas Jansen', 252.72, '2021-03-21', 'North manual copper north outer green green repair gate copper delayed urgent outer repair.'),
  (52, 'AC-00364', 'Review Outer Stored', 'Farid Brandt', 157.4, '2021-11-07', 'Paper outer paper small gate copper outer batch outer early weekly repair.'),
  (53, 'AC-00371', 'Shared Weekly Stored', 'Jonas Gupta', 196.5, '2021-04-26', 'Stored delayed review green winter morning pending north.'),
  (54, 'AC-00378', 'Urgent Morning', NULL, NULL, NULL, 'Green copper delayed north winter paper river batch review moved signed garden weekly.'),
  (55, 'AC-00385', 'Early Green', 'Chiara Dahl', 160.13, '2021-01-07', 'North small upper second.'),
  (56, 'AC-00392', 'Weekly Green Morning', 'Sami Fontaine', 345.14, '2021-09-23', 'Upper urgent batch outer upper pending river paper second north copper upper.'),
  (57, 'AC-00399', 'Delayed North Paper', NULL, 60.8, '2021-11-17', 'Morning return copper upper delayed checked green.'),
  (58, 'AC-00406', 'Paper Return', 'Hugo Dahl', 332.67, NULL, 'Gate checked small early stored stored review winter signed weekly.'),
  (59, 'AC-00413', 'Return', 'Greta Brandt', 199.97, '2021-06-23', 'Window small early review window repair.'),
  (60, 'AC-00420', 'River Delayed River', 'Hugo Gupta', NULL, '2021-11-07', 'Shared shared signed north urgent repair upper.'),
  (61, 'AC-00427', 'Moved', 'Elif Holm', NULL, '2021-10-19', 'Repair winter repair river window delayed signed review garden checked delayed.'),
  (62, 'AC-00434', 'Pending Moved', 'Bram Moreau', 2.4, '2021-11-23', 'River stored early moved early morning early.'),
  (63, 'AC-00441', 'Paper Garden Return', 'Chiara Brandt', NULL, '2021-09-10', 'Shared window garden batch morning morning pending early batch shared outer.'),
  (64, 'AC-00448', 'Checked Signed', NULL, 283.76, '2021-11-01', 'North winter shared moved delayed.'),
  (65, 'AC-00455', 'Delayed Repair Review', 'Tove Costa', 127.25, '2021-10-11', 'Pending green river urgent morning.'),
  (66, 'AC-00462', 'Review', 'Mina Kovac', 18.83, NULL, 'Early garden morning checked early green shared weekly small paper manual early.'),
  (67, 'AC-00469', 'Review', 'Quinn Costa', NULL, '2021-03-26', NULL),
  (68, 'AC-00476', 'Checked Outer', 'Bram Gupta', 23.82, '2021-12-04', 'Morning second weekly second upper pending outer gate checked outer.'),
  (69, 'AC-00483', 'Copper Garden Weekly', NULL, 191.35, NULL, 'Signed early copper pending paper urgent stored winter.'),
  (70, 'AC-00490', 'Stored', NULL, 291.66, '2021-09-09', 'Early weekly shared return delayed batch review.'),
  (71, 'AC-00497', 'Manual', 'Keiko Adler', NULL, '2021-03-26', 'Upper signed winter window early outer spare second return shared pending garden.'),
  (72, 'AC-00504', 'River Paper Copper', 'Mina Lund', 22.96, '2021-01-28', 'Morning second morning checked review green signed upper.'),
  (73, 'AC-00511', 'Paper Garden', 'Tove Novak', 287.52, '2021-03-14', 'Manual north moved morning.'),
  (74, 'AC-00518', 'North', NULL, 141.59, '2021-09-26', 'Review shared river checked urgent.'),
  (75, 'AC-00525', 'Review', 'Oskar Silva', 72.05, '2021-01-27', 'Delayed early north copper manual repair early winter window second batch.'),
  (76, 'AC-00532', 'Copper Paper', 'Elif Dahl', 398.63, '2021-03-26', 'Window second stored signed gate morning.'),
  (77, 'AC-00539', 'Window', 'Elif Silva', 155.17, '2021-01-11', NULL),
  (78, 'AC-00546', 'Outer', 'Ines Ito', NULL, '2021-05-17', 'Manual review river batch shared.'),
  (79, 'AC-00553', 'Weekly Paper Window', 'Oskar Gupta', 171.33, '2021-02-10', 'Gate spare river pending manual batch batch gate return.'),
  (80, 'AC-00560', 'Stored', 'Tove Jansen', 222.1, '2021-12-01', 'Outer gate delayed gate early early outer delayed morning shared.');
CREATE TABLE [Placement] (
  [id] INTEGER PRIMARY KEY,
  [artwork_id] INTEGER NOT NULL REFERENCES Artwork(id),
  [gallery_id] INTEGER NOT NULL REFERENCES Gallery(id),
  [hung_on] TEXT NOT NULL,
  [wall] TEXT
);
INSERT INTO [Placement] ([id], [artwork_id], [gallery_id], [hung_on], [wall]) VALUES
  (1, 48, 4, '2021-11-03', 'Morning'),
  (2, 20, 9, '2021-12-12', 'Manual Pending'),
  (3, 27, 4, '2021-10-11', NULL),
  (4, 28, 2, '2021-03-07', 'Outer'),
  (5, 48, 5, '2021-09-01', 'Delayed'),
  (6, 20, 3, '2021-07-21', NULL),
  (7, 54, 6, '2021-01-17', NULL),
  (8, 11, 1, '2021-05-25', 'Batch Upper'),
  (9, 59, 2, '2021-01-08', 'Winter'),
  (10, 20, 4, '2021-12-01', 'Shared Outer'),
  (11, 6, 6, '2021-03-11', 'Batch'),
  (12, 38, 1, '2021-11-11', NULL),
  (13, 6, 4, '2021-11-06', NULL),
  (14, 24, 5, '2021-11-23', 'Pending Outer Stored'),
  (15, 12, 8, '2021-01-09', 'Winter'),
  (16, 18, 3, '2021-01-10', 'Gate Return'),
  (17, 3, 3, '2021-04-20', 'Moved Weekly'),
  (18, 19, 9, '2021-04-07', 'Repair Winter Copper'),
  (19, 43, 8, '2021-06-25', 'Morning Window Second'),
  (20, 33, 1, '2021-09-26', 'Repair Shared'),
  (21, 50, 8, '2021-10-05', 'Second'),
  (22, 79, 5, '2021-06-03', 'Spare Small Small'),
  (23, 24, 8, '2021-10-15', 'Gate'),
  (24, 35, 1, '2021-12-02', 'Repair Spare'),
  (25, 67, 2, '2021-09-17', 'Repair'),
  (26, 57, 2, '2021-10-13', 'Moved'),
  (27, 66, 2, '2021-11-10', 'Gate Urgent Window'),
  (28, 77, 4, '2021-12-21', 'Batch Repair Small'),
  (29, 24, 4, '2021-04-04', NULL),
  (30, 39, 5, '2021-08-18', 'Batch'),
  (31, 52, 5, '2021-06-09', 'Gate Outer Garden'),
  (32, 20, 8, '2021-08-08', 'Small Small Garden'),
  (33, 57, 2, '2021-02-04', 'Shared'),
  (34, 5, 8, '2021-02-19', 'Pending Checked'),
  (35, 31, 3, '2021-01-10', 'Copper Pending'),
  (36, 49, 1, '2021-05-20', 'Morning'),
  (37, 54, 4, '2021-04-06', NULL),
  (38, 18, 1, '2021-07-27', 'North Return'),
  (39, 23, 7, '2021-07-25', 'Batch'),
  (40, 51, 5, '2021-10-18', 'Paper Small Window');
INSERT INTO [Placement] ([id], [artwork_id], [gallery_id], [hung_on], [wall]) VALUES
  (41, 11, 5, '2021-11-16', 'Gate'),
  (42, 41, 1, '2021-11-19', NULL),
  (43, 16, 8, '2021-12-15', 'Morning River'),
  (44, 52, 7, '2021-07-21', NULL),
  (45, 62, 1, '2021-04-14', 'Winter Window Gate'),
  (46, 35, 2, '2021-04-25', 'Garden Upper Gate'),
  (47, 76, 7, '2021-04-16', 'Garden'),
  (48, 6, 8, '2021-10-09', NULL),
  (49, 64, 4, '2021-02-07', 'Delayed Signed'),
  (50, 67, 9, '2021-08-03', 'Paper Signed Batch'),
  (51, 26, 5, '2021-06-25', NULL),
  (52, 8, 2, '2021-01-05', 'Morning Shared'),
  (53, 77, 6, '2021-05-23', 'Morning Review'),
  (54, 26, 9, '2021-07-25', 'Return Spare'),
  (55, 51, 4, '2021-10-19', 'Weekly'),
  (56, 52, 7, '2021-09-13', 'Winter Stored Signed'),
  (57, 32, 3, '2021-04-19', NULL),
  (58, 16, 2, '2021-05-22', 'Pending Window'),
  (59, 57, 7, '2021-02-05', 'Outer'),
  (60, 59, 9, '2021-12-23', 'Garden Manual Checked'),
  (61, 56, 1, '2021-12-24', 'Early'),
  (62, 15, 5, '2021-01-11', 'North Urgent Paper'),
  (63, 75, 8, '2021-03-14', 'Morning North North'),
  (64, 72, 3, '2021-10-05', NULL),
  (65, 67, 8, '2021-05-26', 'North Signed Upper'),
  (66, 71, 8, '2021-03-16', 'Small Signed'),
  (67, 53, 9, '2021-10-22', 'Batch Upper Early'),
  (68, 31, 3, '2021-03-06', 'Pending Moved Green'),
  (69, 40, 5, '2021-01-27', 'Review Review River'),
  (70, 70, 6, '2021-01-26', 'Urgent Checked Gate');
-- ---------------------------------------------
-- 0002: Saved queries
-- ---------------------------------------------
INSERT INTO schema_migrations VALUES (2, 'Saved queries');
CREATE VIEW [qryValue] AS SELECT [author], Sum([valuation]) AS [SumOfvaluation] FROM [Artwork] GROUP BY [author];
CREATE VIEW [qryOnShow] AS
SELECT [Gallery].[name], [Artwork].[title], [Artwork].[accession], [Placement].[hung_on]
FROM [Gallery] LEFT JOIN ([Placement] INNER JOIN [Artwork] ON [Placement].[artwork_id] = [Artwork].[id]) ON [Gallery].[id] = [Placement].[gallery_id]
WHERE ((([Gallery].[level]) < 3));
SELECT Count(*) FROM [qryOnShow];
-- ---------------------------------------------
-- 0003: Valuation history
-- ---------------------------------------------
INSERT INTO schema_migrations VALUES (3, 'Valuation history');
CREATE TABLE Artwork_history (
  seq INTEGER PRIMARY KEY,
  Artwork_id INTEGER NOT NULL,
  old_valuation,
  new_valuation
);
CREATE TRIGGER Artwork_valuation_changed AFTER UPDATE OF valuation ON Artwork WHEN old.valuation IS NOT new.valuation
BEGIN
  INSERT INTO Artwork_history (Artwork_id, old_valuation, new_valuation) VALUES (new.rowid, old.valuation, new.valuation);
END;
UPDATE [Artwork] SET [valuation] = [valuation] * 1.1 WHERE [acquired_on] < '2021-04-01';
ALTER TABLE [Gallery] ADD COLUMN [lux] INTEGER DEFAULT 50;
-- ---------------------------------------------
-- 0004: Use the registrar's term
-- ---------------------------------------------
INSERT INTO schema_migrations VALUES (4, 'Use the registrar''s term');
ALTER TABLE [Artwork] RENAME COLUMN [accession] TO [object_no];
CREATE INDEX [idxPlacementGallery] ON [Placement] ([gallery_id]);
