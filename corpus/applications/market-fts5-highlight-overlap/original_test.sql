-- Second-hand market: substring search.
CREATE TABLE seller (
  id INTEGER PRIMARY KEY,
  email TEXT NOT NULL UNIQUE,
  full_name TEXT NOT NULL,
  phone TEXT,
  city TEXT,
  role TEXT NOT NULL CHECK (role IN ('staff','lead','guest')),
  active BOOLEAN NOT NULL DEFAULT 1,
  created_at TEXT NOT NULL
);
INSERT INTO seller (id, email, full_name, phone, city, role, active, created_at) VALUES
  (1, 'rosa1@example.org', 'Quinn Costa', '555-0147', 'Brno', 'guest', 1, '2021-08-27 18:16:00'),
  (2, 'ines2@example.org', 'Jonas Moreau', '555-0188', 'Tartu', 'lead', 0, '2021-12-03 16:08:00'),
  (3, 'quinn3@example.org', 'Jonas Jansen', '555-0174', 'Bergen', 'guest', 0, '2021-08-09 19:42:00'),
  (4, 'greta4@example.org', 'Jonas Jansen', '555-0199', 'Bergen', 'lead', 0, '2021-10-26 09:21:00'),
  (5, 'ines5@example.org', 'Ines Novak', '555-0172', 'Porto', 'guest', 0, '2021-12-22 08:42:00'),
  (6, 'lars6@example.org', 'Farid Silva', '555-0175', 'Turku', 'guest', 0, '2021-03-04 17:48:00'),
  (7, 'rosa7@example.org', 'Sami Fontaine', '555-0140', 'Cork', 'lead', 0, '2021-04-06 19:32:00'),
  (8, 'farid8@example.org', 'Keiko Fontaine', '555-0115', NULL, 'lead', 0, '2021-02-15 10:25:00'),
  (9, 'dev9@example.org', 'Rosa Jansen', '555-0167', 'Leeds', 'staff', 1, '2021-04-03 06:47:00'),
  (10, 'priya10@example.org', 'Farid Adler', '555-0160', 'Bergen', 'staff', 0, '2021-03-10 10:09:00'),
  (11, 'jonas11@example.org', 'Ada Fontaine', '555-0153', 'Cork', 'staff', 0, '2021-05-27 12:58:00'),
  (12, 'keiko12@example.org', 'Tove Lund', '555-0166', 'Tartu', 'staff', 0, '2021-10-22 09:46:00'),
  (13, 'ines13@example.org', 'Tove Petrov', '555-0191', 'Brno', 'lead', 0, '2021-07-08 15:34:00'),
  (14, 'oskar14@example.org', 'Priya Lund', '555-0101', 'Graz', 'staff', 1, '2021-08-22 10:48:00'),
  (15, 'greta15@example.org', 'Noor Petrov', NULL, NULL, 'guest', 1, '2021-01-22 13:11:00'),
  (16, 'mina16@example.org', 'Keiko Lund', '555-0112', 'Brno', 'lead', 1, '2021-06-14 21:18:00'),
  (17, 'priya17@example.org', 'Elif Gupta', '555-0149', 'Lyon', 'staff', 1, '2021-11-19 10:22:00'),
  (18, 'tove18@example.org', 'Mina Jansen', '555-0106', 'Lyon', 'lead', 0, '2021-01-17 14:46:00'),
  (19, 'noor19@example.org', 'Greta Brandt', '555-0110', NULL, 'guest', 1, '2021-01-20 16:21:00'),
  (20, 'elif20@example.org', 'Jonas Costa', '555-0113', 'Leeds', 'lead', 0, '2021-03-16 16:01:00');
CREATE TABLE category (
  id INTEGER PRIMARY KEY,
  slug TEXT NOT NULL UNIQUE,
  name TEXT NOT NULL,
  fee REAL
);
INSERT INTO category (id, slug, name, fee) VALUES
  (1, 'SL-00007', 'Checked', 91.26),
  (2, 'SL-00014', 'Manual Weekly', 154.81),
  (3, 'SL-00021', 'Pending', 125.27),
  (4, 'SL-00028', 'Green', NULL),
  (5, 'SL-00035', 'Early', 27.08),
  (6, 'SL-00042', 'Garden Copper', NULL),
  (7, 'SL-00049', 'Garden River', 99.51),
  (8, 'SL-00056', 'Urgent Small', 288.34);
CREATE TABLE listing (
  id INTEGER PRIMARY KEY,
  seller_id INTEGER NOT NULL REFERENCES seller(id),
  category_id INTEGER NOT NULL REFERENCES category(id),
  title TEXT NOT NULL,
  description TEXT NOT NULL,
  price REAL NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('draft','live')),
  posted_on TEXT NOT NULL
);
INSERT INTO listing (id, seller_id, category_id, title, description, price, state, posted_on) VALUES
  (1, 5, 8, 'Moved Shared Stored', 'checked outer window batch checked', 72.63, 'live', '2021-02-28'),
  (2, 13, 6, 'Urgent Window', 'copper small outer pending', 96.22, 'live', '2021-12-25'),
  (3, 19, 4, 'Window Window Moved', 'outer small manual window river window return', 15.04, 'draft', '2021-10-17'),
  (4, 15, 8, 'Window Paper Early', 'winter window return small signed north small pending window morning', 198.64, 'live', '2021-07-03'),
  (5, 5, 3, 'Early Copper', 'upper review north gate green', 294.83, 'live', '2021-07-10'),
  (6, 8, 1, 'Garden Moved Second', 'small review stored window', 337.14, 'draft', '2021-05-03'),
  (7, 9, 6, 'Signed Urgent Urgent', 'delayed small gate delayed weekly early second weekly paper green', 223.56, 'live', '2021-02-22'),
  (8, 9, 3, 'Stored Pending Manual', 'window winter small repair review outer moved green', 244.48, 'live', '2021-09-14'),
  (9, 17, 8, 'Green', 'review early river copper green spare weekly', 119.65, 'draft', '2021-07-11'),
  (10, 4, 2, 'Manual Winter', 'batch upper window moved second signed urgent winter green', 218.9, 'live', '2021-08-09'),
  (11, 9, 2, 'Urgent Winter Repair', 'gate second window spare morning', 214.51, 'live', '2021-12-16'),
  (12, 16, 1, 'Pending', 'signed north urgent outer', 219.61, 'draft', '2021-08-25'),
  (13, 9, 1, 'Pending', 'river winter early garden north', 316.31, 'live', '2021-04-24'),
  (14, 1, 6, 'River Copper', 'checked second signed paper urgent stored', 153.78, 'live', '2021-07-14'),
  (15, 20, 1, 'Stored Pending', 'gate stored copper winter early morning second second', 112.11, 'draft', '2021-01-15'),
  (16, 20, 4, 'Small', 'small moved signed outer river outer repair', 42.2, 'live', '2021-10-13'),
  (17, 14, 3, 'Early Spare', 'morning paper early copper', 247.47, 'live', '2021-04-19'),
  (18, 20, 7, 'River Gate North', 'north manual copper pending weekly north weekly manual manual', 297.78, 'draft', '2021-04-11'),
  (19, 3, 6, 'Copper', 'outer river winter batch morning', 158.87, 'live', '2021-05-28'),
  (20, 1, 7, 'Return Gate', 'gate batch signed delayed spare moved', 289.08, 'live', '2021-07-15'),
  (21, 5, 3, 'Early Repair', 'river signed river second upper copper', 114.1, 'draft', '2021-10-28'),
  (22, 19, 1, 'Small Weekly', 'urgent pending review small morning batch', 362.7, 'live', '2021-02-23'),
  (23, 17, 1, 'Batch Window', 'delayed shared batch green outer small', 155.93, 'live', '2021-11-14'),
  (24, 14, 7, 'Batch Shared', 'small early window upper', 155.66, 'draft', '2021-06-22'),
  (25, 9, 8, 'Moved', 'early gate river gate weekly', 128.36, 'live', '2021-06-15'),
  (26, 5, 5, 'Small', 'garden pending spare urgent checked spare north return morning', 133.55, 'live', '2021-01-10'),
  (27, 13, 4, 'Gate Signed Copper', 'checked shared gate signed outer', 162.78, 'draft', '2021-10-17'),
  (28, 14, 8, 'Gate Garden', 'pending small river stored early second green early paper second', 11.02, 'live', '2021-11-26'),
  (29, 5, 7, 'Shared Upper Green', 'spare gate copper checked', 394.71, 'live', '2021-02-10'),
  (30, 17, 4, 'Shared Weekly Weekly', 'upper green review copper north', 218.21, 'draft', '2021-01-07'),
  (31, 20, 8, 'Manual Checked River', 'garden winter moved urgent pending', 143.54, 'live', '2021-05-05'),
  (32, 2, 1, 'River Moved', 'pending stored moved spare second winter review manual manual', 73.16, 'live', '2021-03-06'),
  (33, 1, 7, 'Garden River Review', 'window signed shared gate winter second window garden spare early', 356.46, 'draft', '2021-09-17'),
  (34, 5, 8, 'River', 'spare delayed signed repair moved', 35.68, 'live', '2021-11-04'),
  (35, 2, 6, 'Second', 'signed weekly weekly delayed moved stored window outer', 78.41, 'live', '2021-02-01'),
  (36, 2, 5, 'Upper Stored', 'spare morning moved delayed', 10.44, 'draft', '2021-04-25'),
  (37, 16, 3, 'Repair', 'north repair return weekly window', 375.39, 'live', '2021-10-16'),
  (38, 2, 5, 'Urgent', 'weekly manual upper delayed repair', 41.22, 'live', '2021-03-24'),
  (39, 7, 2, 'Morning Winter', 'delayed window moved small', 316.77, 'draft', '2021-08-03'),
  (40, 17, 2, 'Signed Garden Urgent', 'shared window urgent spare gate', 14.07, 'live', '2021-03-23');
INSERT INTO listing (id, seller_id, category_id, title, description, price, state, posted_on) VALUES
  (41, 8, 8, 'Weekly', 'repair small green upper second', 44.55, 'live', '2021-01-27'),
  (42, 15, 7, 'Early Window Moved', 'upper winter pending morning spare paper morning pending', 71.13, 'draft', '2021-05-15'),
  (43, 9, 7, 'Urgent Weekly', 'outer small batch small signed early gate', 119.19, 'live', '2021-08-06'),
  (44, 10, 5, 'Gate', 'early batch window window batch', 254.13, 'live', '2021-06-28'),
  (45, 11, 1, 'Outer Urgent Repair', 'gate early morning gate winter signed batch delayed', 67.3, 'draft', '2021-01-22'),
  (46, 17, 4, 'Pending Morning Green', 'manual north return moved', 266.34, 'live', '2021-02-25'),
  (47, 11, 2, 'Second Green', 'outer garden shared window checked garden stored moved window', 322.9, 'live', '2021-03-05'),
  (48, 5, 5, 'Winter', 'review repair morning urgent', 270.55, 'draft', '2021-10-22'),
  (49, 13, 5, 'Window Return', 'stored moved review small spare review urgent paper pending', 88.35, 'live', '2021-02-20'),
  (50, 19, 4, 'Signed', 'gate moved winter morning stored manual', 231.5, 'live', '2021-07-21'),
  (51, 13, 4, 'Gate Shared Checked', 'garden copper garden gate repair morning small spare signed urgent', 303.41, 'draft', '2021-08-10'),
  (52, 8, 4, 'Signed North Copper', 'review repair green morning paper signed stored early', 276.9, 'live', '2021-08-25'),
  (53, 14, 2, 'Stored Repair Early', 'batch outer winter signed return manual batch second outer manual', 197.6, 'live', '2021-08-15'),
  (54, 12, 4, 'North', 'gate return garden urgent delayed garden', 177.62, 'draft', '2021-02-28'),
  (55, 19, 2, 'Checked', 'gate moved winter outer shared', 276.9, 'live', '2021-09-20'),
  (56, 15, 6, 'Urgent Signed Early', 'garden second checked gate', 216.75, 'live', '2021-07-25'),
  (57, 14, 8, 'Early', 'Barely used leather notebook', 122.3, 'draft', '2021-07-14'),
  (58, 6, 1, 'Winter Shared', 'north spare second review copper', 202.61, 'live', '2021-03-09'),
  (59, 2, 8, 'Review Garden', 'early spare delayed pending morning urgent', 318.73, 'live', '2021-12-08'),
  (60, 9, 2, 'Stored', 'second copper delayed pending batch copper repair small weekly weekly', 322.23, 'draft', '2021-04-20'),
  (61, 11, 8, 'Garden Pending', 'copper spare return garden paper delayed river upper morning moved', 226.22, 'live', '2021-02-25'),
  (62, 7, 5, 'Urgent Early Batch', 'outer return repair pending green river return copper', 34.73, 'live', '2021-10-22'),
  (63, 19, 8, 'Return', 'moved moved delayed copper spare signed paper delayed', 292.14, 'draft', '2021-10-06'),
  (64, 14, 7, 'Delayed Garden Window', 'batch stored paper urgent winter repair', 31.24, 'live', '2021-05-24'),
  (65, 11, 4, 'Copper', 'morning north manual weekly shared urgent shared manual shared spare', 310.79, 'live', '2021-09-16'),
  (66, 5, 7, 'Window Winter', 'outer copper manual second urgent urgent copper review small', 24.36, 'draft', '2021-07-15'),
  (67, 2, 4, 'Moved Stored Paper', 'copper outer weekly shared urgent upper outer batch', 189.09, 'live', '2021-03-12'),
  (68, 8, 8, 'Review Copper', 'second gate north north upper', 23.91, 'live', '2021-10-15'),
  (69, 16, 3, 'Signed Winter Pending', 'moved delayed batch north manual pending shared signed weekly', 280.29, 'draft', '2021-09-15'),
  (70, 2, 1, 'Batch', 'window signed morning morning', 180.22, 'live', '2021-10-01'),
  (71, 11, 7, 'Batch Batch', 'delayed batch return garden stored urgent moved repair spare second', 212.24, 'live', '2021-10-09'),
  (72, 6, 1, 'Delayed Review', 'early repair window garden', 193.74, 'draft', '2021-04-23'),
  (73, 16, 1, 'Batch', 'garden north delayed window delayed pending', 356.86, 'live', '2021-06-27'),
  (74, 20, 2, 'Spare', 'morning paper manual checked stored delayed', 232.77, 'live', '2021-03-19'),
  (75, 9, 3, 'North Batch', 'weekly shared paper batch copper gate', 258.17, 'draft', '2021-03-05'),
  (76, 3, 8, 'Shared Urgent Second', 'early review delayed batch small pending urgent', 272.67, 'live', '2021-11-09'),
  (77, 17, 6, 'Outer', 'stored north copper copper urgent copper small spare repair', 340.15, 'live', '2021-11-16'),
  (78, 15, 3, 'Return Urgent', 'return window checked pending garden window', 205.93, 'draft', '2021-08-08'),
  (79, 12, 4, 'North Green Moved', 'repair morning checked north weekly pending spare manual early', 65.79, 'live', '2021-02-11'),
  (80, 13, 1, 'Weekly', 'second checked manual gate early morning', 118.34, 'live', '2021-10-10');
INSERT INTO listing (id, seller_id, category_id, title, description, price, state, posted_on) VALUES
  (81, 5, 5, 'Gate', 'batch green spare window signed signed window gate', 94.2, 'draft', '2021-11-16'),
  (82, 9, 5, 'Moved Batch Copper', 'small return spare second spare window', 288.38, 'live', '2021-01-12'),
  (83, 19, 2, 'Checked', 'signed repair small repair', 277.64, 'live', '2021-10-17'),
  (84, 12, 7, 'Batch', 'river urgent second manual paper upper copper second', 210.14, 'draft', '2021-02-05'),
  (85, 11, 4, 'Early Repair', 'green outer return winter morning', 256.95, 'live', '2021-07-13'),
  (86, 19, 3, 'Small Morning', 'outer upper return copper upper moved moved river', 318.23, 'live', '2021-10-05'),
  (87, 11, 8, 'Spare Stored Review', 'small second return moved paper north', 105.76, 'draft', '2021-12-17'),
  (88, 5, 6, 'Second', 'stored delayed small upper garden signed', 71.65, 'live', '2021-10-18'),
  (89, 11, 8, 'River Signed', 'batch green manual copper urgent copper paper', 111.17, 'live', '2021-06-26'),
  (90, 15, 4, 'Winter', 'stored north manual copper early review repair urgent spare second', 245.78, 'draft', '2021-09-19'),
  (91, 2, 2, 'Stored Outer Review', 'urgent batch repair pending review weekly manual', 6.85, 'live', '2021-05-12'),
  (92, 12, 1, 'River Return', 'north urgent early green batch repair', 125.58, 'live', '2021-02-19'),
  (93, 8, 7, 'Paper Repair', 'winter moved small paper second gate river weekly moved', 248.87, 'draft', '2021-12-05'),
  (94, 18, 7, 'Outer Repair', 'manual shared green morning urgent spare repair', 104.19, 'live', '2021-02-15'),
  (95, 5, 6, 'Urgent Paper Signed', 'window window urgent review second shared repair', 344.32, 'live', '2021-06-20'),
  (96, 8, 5, 'Upper Morning Spare', 'moved river outer shared signed signed window', 150.84, 'draft', '2021-01-28'),
  (97, 7, 8, 'Second', 'manual batch weekly stored winter moved shared', 325.89, 'live', '2021-01-17'),
  (98, 18, 8, 'Moved Copper', 'gate north garden green', 175.26, 'live', '2021-12-22'),
  (99, 13, 3, 'Morning Checked', 'gate pending delayed signed river signed north return batch return', 109.48, 'draft', '2021-04-05'),
  (100, 15, 4, 'Batch Outer Stored', 'signed paper outer checked checked', 247.23, 'live', '2021-04-11'),
  (101, 5, 7, 'Repair', 'stored pending manual garden urgent moved small green outer signed', 118.73, 'live', '2021-11-28'),
  (102, 6, 8, 'Upper Garden', 'winter window shared spare gate repair checked', 369.75, 'draft', '2021-01-20'),
  (103, 3, 7, 'Delayed Shared Weekly', 'garden north manual green morning upper second batch window', 302.15, 'live', '2021-10-10'),
  (104, 1, 8, 'Batch', 'copper shared shared shared repair', 358.33, 'live', '2021-11-07'),
  (105, 16, 5, 'Moved Signed Upper', 'shared return copper review early stored signed', 210.1, 'draft', '2021-11-18'),
  (106, 6, 8, 'Checked Small', 'outer delayed window garden', 156.97, 'live', '2021-01-16'),
  (107, 8, 6, 'Manual', 'batch delayed outer pending window window garden weekly pending', 269.9, 'live', '2021-04-09'),
  (108, 14, 5, 'Gate', 'checked early paper river moved small batch gate', 253.89, 'draft', '2021-05-20'),
  (109, 7, 2, 'Outer Gate', 'paper window urgent moved stored copper small signed', 76.81, 'live', '2021-11-18'),
  (110, 8, 2, 'Delayed Weekly Early', 'manual winter winter window checked spare', 290.77, 'live', '2021-05-02');
CREATE TABLE listing_history (
  seq INTEGER PRIMARY KEY,
  listing_id INTEGER NOT NULL,
  old_price,
  new_price
);
CREATE TRIGGER listing_price_changed AFTER UPDATE OF price ON listing WHEN old.price IS NOT new.price
BEGIN
  INSERT INTO listing_history (listing_id, old_price, new_price) VALUES (new.rowid, old.price, new.price);
END;
CREATE VIRTUAL TABLE listing_fts USING fts5(title, description, content='listing', content_rowid='id', tokenize='trigram');
INSERT INTO listing_fts (rowid, title, description) SELECT id, title, description FROM listing WHERE state = 'live';
CREATE TRIGGER listing_published AFTER UPDATE OF state ON listing WHEN new.state = 'live' AND old.state = 'draft' BEGIN
  INSERT INTO listing_fts (rowid, title, description) VALUES (new.id, new.title, new.description);
END;
UPDATE listing SET state = 'live', price = round(price * 0.9, 2) WHERE state = 'draft' AND id < 90;
SELECT l.id, s.full_name, l.price, highlight(listing_fts, 1, '[', ']') AS excerpt
FROM listing_fts JOIN listing l ON l.id = listing_fts.rowid JOIN seller s ON s.id = l.seller_id
WHERE listing_fts MATCH 'copper' AND l.state = 'live' ORDER BY rank LIMIT 10;
SELECT l.id, s.full_name, l.price, highlight(listing_fts, 1, '[', ']') AS excerpt
FROM listing_fts JOIN listing l ON l.id = listing_fts.rowid JOIN seller s ON s.id = l.seller_id
WHERE listing_fts MATCH 'note OR ebook' AND l.state = 'live' ORDER BY rank LIMIT 10;
SELECT l.id, s.full_name, l.price, highlight(listing_fts, 1, '[', ']') AS excerpt
FROM listing_fts JOIN listing l ON l.id = listing_fts.rowid JOIN seller s ON s.id = l.seller_id
WHERE listing_fts MATCH 'gard AND wint' AND l.state = 'live' ORDER BY rank LIMIT 10;
