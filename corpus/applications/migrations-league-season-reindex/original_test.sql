-- V1__results.sql
CREATE TABLE club (id INTEGER PRIMARY KEY, name TEXT NOT NULL, coach TEXT);
CREATE TABLE fixture (id INTEGER PRIMARY KEY, played TEXT NOT NULL, home INTEGER REFERENCES club, away INTEGER REFERENCES club, score TEXT NOT NULL);
CREATE TABLE round (starts TEXT PRIMARY KEY, games INTEGER NOT NULL, goals INTEGER NOT NULL);
INSERT INTO club (name, coach) VALUES ('Checked FC 1', 'Dev Lind'),
  ('Yard FC 2', 'Bram Reyes'),
  ('Label FC 3', 'Kirsa Haas'),
  ('Return FC 4', 'Ivo Novak'),
  ('Label FC 5', 'Jun Novak'),
  ('Small FC 6', 'Hana Moreau'),
  ('Valve FC 7', 'Edith Okafor'),
  ('Paper FC 8', 'Hana Okafor');
CREATE TRIGGER fixture_round AFTER INSERT ON fixture BEGIN
  INSERT INTO round VALUES (date(NEW.played, 'start of month'), 1, substr(NEW.score, 1, 1) + substr(NEW.score, -1))
  ON CONFLICT (starts) DO UPDATE SET games = games + 1, goals = goals + excluded.goals;
END;
INSERT INTO fixture (played, home, away, score) VALUES ('2022-12-05', 2, 8, '3:1'),
  ('2022-01-13', 4, 5, '4:0'),
  ('2022-09-11', 2, 6, '1:1'),
  ('2022-03-23', 2, 8, '4:3'),
  ('2022-03-07', 4, 8, '3:1'),
  ('2022-12-25', 4, 7, '1:1'),
  ('2022-03-16', 1, 6, '4:0'),
  ('2022-04-15', 2, 7, '3:0'),
  ('2022-09-23', 2, 8, '4:3'),
  ('2022-05-23', 4, 8, '3:0'),
  ('2022-06-01', 1, 5, '3:3'),
  ('2022-03-23', 1, 7, '3:2'),
  ('2022-11-18', 4, 7, '0:0'),
  ('2022-08-18', 3, 8, '4:1'),
  ('2022-02-11', 1, 8, '3:1'),
  ('2022-03-04', 2, 5, '2:0'),
  ('2022-09-01', 4, 7, '2:0'),
  ('2022-05-27', 1, 5, '0:3'),
  ('2022-07-05', 1, 6, '2:3'),
  ('2022-01-22', 4, 8, '4:3'),
  ('2022-01-11', 1, 7, '4:1'),
  ('2022-04-26', 3, 7, '1:2'),
  ('2022-04-25', 4, 7, '2:1'),
  ('2022-11-08', 3, 8, '1:1'),
  ('2022-03-18', 2, 7, '1:3'),
  ('2022-04-07', 3, 6, '4:1'),
  ('2022-10-15', 1, 7, '2:3'),
  ('2022-11-24', 4, 6, '4:1'),
  ('2022-09-27', 2, 8, '3:1'),
  ('2022-05-16', 1, 6, '1:3'),
  ('2022-02-23', 1, 6, '3:3'),
  ('2022-07-08', 1, 5, '3:3'),
  ('2022-12-04', 2, 7, '0:0'),
  ('2022-04-23', 4, 6, '1:1'),
  ('2022-06-21', 3, 8, '4:0'),
  ('2022-09-06', 1, 7, '4:1'),
  ('2022-11-18', 3, 5, '0:1'),
  ('2022-10-27', 4, 8, '3:0'),
  ('2022-09-03', 4, 6, '3:1'),
  ('2022-02-21', 1, 8, '4:1'),
  ('2022-01-27', 3, 8, '4:1'),
  ('2022-04-15', 3, 6, '0:2'),
  ('2022-02-08', 3, 6, '3:3'),
  ('2022-11-25', 3, 7, '3:2'),
  ('2022-12-03', 4, 5, '1:1'),
  ('2022-10-24', 1, 8, '3:3'),
  ('2022-05-25', 2, 6, '3:0'),
  ('2022-03-24', 2, 8, '4:2'),
  ('2022-09-13', 3, 5, '3:3'),
  ('2022-06-16', 4, 8, '0:2'),
  ('2022-05-25', 1, 7, '4:2'),
  ('2022-01-22', 2, 6, '4:1'),
  ('2022-01-10', 4, 5, '3:2'),
  ('2022-03-05', 1, 8, '4:3'),
  ('2022-05-01', 4, 8, '1:0'),
  ('2022-04-06', 4, 8, '0:1'),
  ('2022-04-18', 2, 7, '3:2'),
  ('2022-09-27', 3, 6, '3:1'),
  ('2022-07-08', 2, 8, '1:0'),
  ('2022-01-13', 3, 5, '1:3'),
  ('2022-09-03', 4, 5, '1:0'),
  ('2022-11-04', 4, 8, '2:2'),
  ('2022-03-27', 4, 8, '4:2'),
  ('2022-01-15', 2, 6, '4:2'),
  ('2022-11-17', 4, 8, '1:3'),
  ('2022-01-22', 2, 8, '0:2'),
  ('2022-06-16', 3, 7, '3:0'),
  ('2022-12-15', 4, 5, '1:3'),
  ('2022-02-26', 3, 8, '0:1'),
  ('2022-03-05', 1, 5, '1:2');
-- V2__newest_round_first.sql
-- The slug is given out when a round is published, so most rounds have none.
BEGIN;
DROP TRIGGER fixture_round;
CREATE TABLE round_v2 (
  starts TEXT NOT NULL,
  slug TEXT,
  games INTEGER NOT NULL CHECK (games > 0),
  goals_per_game REAL,
  CONSTRAINT pk_round PRIMARY KEY (starts DESC),
  CONSTRAINT uq_round_slug UNIQUE (slug)
) WITHOUT ROWID;
INSERT INTO round_v2 (starts, slug, games, goals_per_game)
SELECT r.starts,
       CASE WHEN EXISTS (SELECT 1 FROM fixture f WHERE f.played > date(r.starts, '+3 months')) THEN 'round-' || strftime('%Y%m', r.starts) END,
       r.games, round(1.0 * r.goals / r.games, 2)
FROM round r;
DROP TABLE round;
ALTER TABLE round_v2 RENAME TO round;
COMMIT;
-- V3__housekeeping.sql
ALTER TABLE round ADD COLUMN note TEXT;
REINDEX round;
SELECT c.name, count(*) FROM club c JOIN fixture f ON c.id IN (f.home, f.away) GROUP BY c.id;
