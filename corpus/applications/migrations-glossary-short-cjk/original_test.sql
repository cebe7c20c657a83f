-- 0001 vocabulary, one row per character of a word
CREATE TABLE word (id INTEGER PRIMARY KEY, gloss TEXT NOT NULL, added TEXT NOT NULL);
CREATE TABLE glyph (word_id INTEGER NOT NULL REFERENCES word, pos INTEGER NOT NULL, codepoint INTEGER NOT NULL, PRIMARY KEY (word_id, pos)) WITHOUT ROWID;
INSERT INTO word (gloss, added) VALUES ('winter valve', '2022-07-21'),
  ('weekly return', '2022-02-15'),
  ('spare valve', '2022-09-05'),
  ('small yard', '2022-03-03'),
  ('winter return', '2022-09-05'),
  ('paper repair', '2022-07-08'),
  ('yard yard', '2022-06-25'),
  ('small yard', '2022-05-19'),
  ('repair checked', '2022-06-03'),
  ('late valve', '2022-07-05'),
  ('weekly order', '2022-07-09'),
  ('checked winter', '2022-04-12'),
  ('yard north', '2022-09-08'),
  ('label winter', '2022-08-25'),
  ('spare yard', '2022-03-18'),
  ('valve blue', '2022-07-10'),
  ('order yard', '2022-12-01'),
  ('order north', '2022-04-18'),
  ('order winter', '2022-04-03'),
  ('paper order', '2022-08-27'),
  ('late blue', '2022-08-10'),
  ('checked repair', '2022-09-16'),
  ('spare return', '2022-05-12'),
  ('winter sealed', '2022-05-06'),
  ('label sealed', '2022-04-20');
INSERT INTO glyph VALUES (1, 0, 24295),
  (1, 1, 21056),
  (1, 2, 24766),
  (2, 0, 27840),
  (2, 1, 29338),
  (2, 2, 22515),
  (3, 0, 24279),
  (3, 1, 23688),
  (3, 2, 26165),
  (4, 0, 26523),
  (4, 1, 22071),
  (4, 2, 25778),
  (5, 0, 21213),
  (5, 1, 24388),
  (5, 2, 25251),
  (6, 0, 20677),
  (6, 1, 22468),
  (6, 2, 23060),
  (7, 0, 20075),
  (7, 1, 25763),
  (7, 2, 26136),
  (8, 0, 23951),
  (8, 1, 24257),
  (8, 2, 20166),
  (9, 0, 24123),
  (9, 1, 28221),
  (9, 2, 25558),
  (10, 0, 21283),
  (10, 1, 28926),
  (10, 2, 29826),
  (11, 0, 28050),
  (11, 1, 23215),
  (11, 2, 27797),
  (12, 0, 20867),
  (12, 1, 21093),
  (12, 2, 25775),
  (13, 0, 22079),
  (13, 1, 25672),
  (13, 2, 24002),
  (14, 0, 24324),
  (14, 1, 25632),
  (14, 2, 27177),
  (15, 0, 25510),
  (15, 1, 21621),
  (15, 2, 23975),
  (16, 0, 26232),
  (16, 1, 24591),
  (16, 2, 25962),
  (17, 0, 23565),
  (17, 1, 20355),
  (17, 2, 20073),
  (18, 0, 27995),
  (18, 1, 26825),
  (18, 2, 29255),
  (19, 0, 29182),
  (19, 1, 20418),
  (19, 2, 25152),
  (20, 0, 25555),
  (20, 1, 23337),
  (20, 2, 29906),
  (21, 0, 27593),
  (21, 1, 28236),
  (21, 2, 20126),
  (22, 0, 22541),
  (22, 1, 27778),
  (22, 2, 22876),
  (23, 0, 22886),
  (23, 1, 20982),
  (23, 2, 24234),
  (24, 0, 28233),
  (24, 1, 29207),
  (24, 2, 20787),
  (25, 0, 29784),
  (25, 1, 26734),
  (25, 2, 29046);
-- 0002 spell words out and index them
ALTER TABLE word ADD COLUMN spelling TEXT NOT NULL DEFAULT '';
CREATE VIRTUAL TABLE word_fts USING fts5(spelling, gloss, content = 'word', content_rowid = 'id', tokenize = 'trigram');
INSERT INTO word_fts (word_fts) VALUES ('rebuild');
CREATE TRIGGER word_au AFTER UPDATE ON word BEGIN
  INSERT INTO word_fts (word_fts, rowid, spelling, gloss) VALUES ('delete', old.id, old.spelling, old.gloss);
  INSERT INTO word_fts (rowid, spelling, gloss) VALUES (new.id, new.spelling, new.gloss);
END;
UPDATE word SET spelling = s.text
FROM (SELECT word_id, group_concat(char(codepoint), '') AS text FROM glyph GROUP BY word_id) AS s
WHERE s.word_id = word.id;
DROP TABLE glyph;
-- 0003 related words share the first two characters of the word of the day
CREATE VIEW word_of_day AS SELECT id, substr(spelling, 1, 2) AS stem FROM word ORDER BY added DESC, id LIMIT 1;
CREATE TABLE related (word_id INTEGER NOT NULL, other_id INTEGER NOT NULL, UNIQUE (word_id, other_id));
INSERT OR IGNORE INTO related
SELECT d.id, f.rowid FROM word_of_day d CROSS JOIN word_fts f WHERE f.spelling LIKE printf('%%%s%%', d.stem);
-- verify
SELECT a.spelling, b.gloss, iif(a.id = b.id, 'self', 'other')
FROM related r JOIN word a ON a.id = r.word_id JOIN word b ON b.id = r.other_id;
