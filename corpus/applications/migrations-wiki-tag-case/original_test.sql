-- 001: pages keep their tags as a comma-separated list
CREATE TABLE page (id INTEGER PRIMARY KEY, title TEXT NOT NULL, author TEXT, tags TEXT NOT NULL DEFAULT '', edited TEXT);
INSERT INTO page (title, author, tags, edited) VALUES ('blue blue valve', 'Edith Moreau', 'howto,linux', '2022-06-04'),
  ('small blue repair', 'Ada Reyes', 'howto,linux', '2022-08-13'),
  ('sealed repair late', 'Cleo Haas', 'network, vpn', '2022-10-02'),
  ('checked winter late', 'Dev Moreau', 'policy', '2022-05-06'),
  ('order valve checked', 'Edith Lind', 'network, vpn', '2022-09-12'),
  ('repair north weekly', 'Ada Silva', 'policy', '2022-07-19'),
  ('yard repair valve', 'Bram Okafor', 'policy', '2022-09-06'),
  ('paper repair small', 'Femi Lind', 'network, vpn', '2022-08-21'),
  ('winter checked label', 'Bram Silva', 'disk,backup, linux', '2022-11-10'),
  ('blue small small', 'Hana Novak', 'network, vpn', '2022-01-13'),
  ('blue label repair', 'Dev Haas', 'policy', '2022-12-22'),
  ('yard valve return', 'Cleo Reyes', 'disk,backup, linux', '2022-03-23'),
  ('north label small', 'Edith Haas', 'network, vpn', '2022-01-28'),
  ('checked paper paper', 'Kirsa Moreau', 'network, vpn', '2022-06-20'),
  ('small yard label', 'Edith Okafor', 'disk,backup, linux', '2022-09-17'),
  ('order yard north', 'Bram Moreau', 'policy', '2022-12-28'),
  ('repair order label', 'Ivo Silva', 'howto,linux', '2022-09-11'),
  ('blue north weekly', 'Edith Reyes', 'howto,linux', '2022-11-24'),
  ('checked order checked', 'Bram Moreau', 'network, vpn', '2022-02-28'),
  ('late yard late', 'Kirsa Reyes', 'howto,linux', '2022-03-15'),
  ('paper spare paper', 'Edith Haas', 'network, vpn', '2022-10-02'),
  ('weekly winter north', 'Goran Moreau', 'network, vpn', '2022-08-11'),
  ('sealed checked blue', 'Femi Haas', 'disk,backup, linux', '2022-07-07'),
  ('order yard small', 'Cleo Lind', 'howto,linux', '2022-01-23'),
  ('weekly spare late', 'Femi Lind', 'network, vpn', '2022-03-04'),
  ('valve sealed small', 'Cleo Tanaka', 'network, vpn', '2022-12-03'),
  ('winter label late', 'Cleo Silva', 'policy', '2022-08-04'),
  ('sealed north order', 'Dev Moreau', 'howto,linux', '2022-05-24'),
  ('spare repair yard', 'Bram Haas', 'howto,linux', '2022-10-13'),
  ('blue paper small', 'Ada Tanaka', 'policy', '2022-04-10'),
  ('winter late checked', 'Bram Okafor', 'policy', '2022-08-04'),
  ('winter checked order', 'Goran Silva', 'network, vpn', '2022-06-03'),
  ('yard spare yard', 'Hana Haas', 'network, vpn', '2022-11-24'),
  ('checked spare repair', 'Dev Lind', 'policy', '2022-11-08'),
  ('late order blue', 'Edith Novak', 'network, vpn', '2022-01-23'),
  ('sealed winter label', 'Ada Novak', 'disk,backup, linux', '2022-07-14'),
  ('weekly late small', 'Kirsa Haas', 'howto,linux', '2022-06-04'),
  ('label paper yard', 'Jun Silva', 'network, vpn', '2022-09-14'),
  ('weekly sealed sealed', 'Bram Haas', 'disk,backup, linux', '2022-04-04'),
  ('small yard blue', 'Bram Silva', 'policy', '2022-11-02'),
  ('winter yard north', 'Hana Tanaka', 'policy', '2022-09-20'),
  ('small sealed weekly', 'Cleo Moreau', 'howto,linux', '2022-06-16'),
  ('sealed repair label', 'Hana Reyes', 'howto,linux', '2022-11-16'),
  ('paper paper sealed', 'Jun Lind', 'disk,backup, linux', '2022-07-14'),
  ('label winter small', 'Dev Moreau', 'policy', '2022-09-25'),
  ('checked sealed yard', 'Femi Okafor', 'howto,linux', '2022-06-24'),
  ('valve spare spare', 'Jun Haas', 'howto,linux', '2022-11-03'),
  ('order winter small', 'Kirsa Okafor', 'network, vpn', '2022-04-28'),
  ('late small repair', 'Kirsa Lind', 'network, vpn', '2022-01-14'),
  ('yard late return', 'Hana Reyes', 'policy', '2022-06-19'),
  ('weekly north valve', 'Kirsa Novak', 'policy', '2022-04-19'),
  ('order yard spare', 'Cleo Novak', 'network, vpn', '2022-12-20'),
  ('winter checked repair', 'Edith Okafor', 'disk,backup, linux', '2022-01-25'),
  ('order blue weekly', 'Jun Tanaka', 'network, vpn', '2022-02-06'),
  ('late checked checked', 'Ada Tanaka', 'network, vpn', '2022-01-03'),
  ('yard return paper', 'Dev Tanaka', 'network, vpn', '2022-10-11'),
  ('spare return spare', 'Femi Tanaka', 'policy', '2022-06-27'),
  ('winter late label', 'Dev Lind', 'howto,linux', '2022-09-28'),
  ('order label label', 'Cleo Silva', 'policy', '2022-02-25'),
  ('late label return', 'Femi Haas', 'network, vpn', '2022-06-18'),
  ('order weekly small', 'Ivo Reyes', 'disk,backup, linux', '2022-09-07'),
  ('small yard north', 'Cleo Moreau', 'policy', '2022-08-08'),
  ('return small north', 'Femi Silva', 'policy', '2022-09-05'),
  ('late late weekly', 'Bram Moreau', 'network, vpn', '2022-01-01'),
  ('repair valve late', 'Hana Novak', 'howto,linux', '2022-08-20'),
  ('repair weekly weekly', 'Ivo Silva', 'network, vpn', '2022-08-17'),
  ('weekly order weekly', 'Bram Okafor', 'howto,linux', '2022-08-08'),
  ('yard late valve', 'Goran Tanaka', 'disk,backup, linux', '2022-11-19'),
  ('yard sealed north', 'Hana Silva', 'howto,linux', '2022-05-08'),
  ('valve small weekly', 'Bram Moreau', 'howto,linux', '2022-11-17');
PRAGMA user_version = 1;
-- 002: proper tag tables
BEGIN;
CREATE TABLE tag (label TEXT NOT NULL, uses INTEGER NOT NULL DEFAULT 1, first_seen TEXT, PRIMARY KEY (label)) WITHOUT ROWID;
CREATE TABLE page_tag (page_id INTEGER NOT NULL REFERENCES page ON DELETE CASCADE, label TEXT NOT NULL, position INTEGER NOT NULL);
CREATE TRIGGER page_tag_count AFTER INSERT ON page_tag BEGIN
  UPDATE tag SET uses = uses + 1 WHERE label = NEW.label;
  INSERT OR IGNORE INTO tag (label, first_seen) SELECT NEW.label, date(p.edited, 'start of month') FROM page p WHERE p.id = NEW.page_id;
END;
WITH RECURSIVE split (page_id, n, head, rest) AS (
  SELECT id, 0, NULL, tags || ',' FROM page
  UNION ALL
  SELECT page_id, n + 1, trim(substr(rest, 1, instr(rest, ',') - 1)), substr(rest, instr(rest, ',') + 1) FROM split WHERE rest <> ''
)
INSERT INTO page_tag SELECT page_id, head, n FROM split WHERE length(head) > 0;
COMMIT;
/* 003: "label" clashes with the form builder; autocomplete ignores case */
ALTER TABLE tag RENAME COLUMN label TO name;
ALTER TABLE tag ADD COLUMN colour TEXT DEFAULT 'grey';
CREATE INDEX tag_autocomplete ON tag (name COLLATE NOCASE);
-- 004: every page is also tagged with its capitalised first tag, as a section
INSERT INTO page_tag SELECT pt.page_id, upper(substr(pt.label, 1, 1)) || substr(pt.label, 2), 0 FROM page_tag pt WHERE pt.position = 1;
PRAGMA user_version = 3;
SELECT p.author, count(DISTINCT pt.label) FROM page p JOIN page_tag pt ON pt.page_id = p.id GROUP BY p.author;
