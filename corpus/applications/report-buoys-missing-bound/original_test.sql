.headers on
-- Sensors inside each survey's depth band. Positions are mirrored into an R-Tree.
CREATE TABLE buoy (id INTEGER PRIMARY KEY, name TEXT NOT NULL, keeper TEXT, depth REAL, swing REAL NOT NULL DEFAULT 1.5);
CREATE VIRTUAL TABLE buoy_span USING rtree(id, top, bottom);
CREATE TABLE ping (buoy_id INTEGER NOT NULL REFERENCES buoy, day TEXT NOT NULL, sentence TEXT NOT NULL);
CREATE TABLE survey (code TEXT PRIMARY KEY, options TEXT NOT NULL DEFAULT '{}');
CREATE TRIGGER ping_depth AFTER INSERT ON ping WHEN new.sentence GLOB '$DPT,*' BEGIN
  UPDATE buoy SET depth = substr(new.sentence, 6) / 10.0 WHERE id = new.buoy_id;
END;
CREATE TRIGGER buoy_moved AFTER UPDATE OF depth ON buoy BEGIN
  DELETE FROM buoy_span WHERE id = new.id;
  INSERT INTO buoy_span VALUES (new.id, new.depth - new.swing, new.depth + new.swing);
END;
INSERT INTO buoy (name, keeper) VALUES ('spare-1', 'Cleo Tanaka'),
  ('sealed-2', 'Hana Silva'),
  ('checked-3', 'Bram Okafor'),
  ('late-4', 'Femi Reyes'),
  ('paper-5', 'Dev Okafor'),
  ('order-6', 'Edith Silva'),
  ('checked-7', 'Edith Haas'),
  ('winter-8', 'Goran Reyes'),
  ('winter-9', 'Jun Moreau'),
  ('north-10', 'Kirsa Novak'),
  ('weekly-11', 'Bram Silva'),
  ('order-12', 'Dev Haas');
INSERT INTO ping VALUES (4, '2022-03-16', '$DPT,190'),
  (6, '2022-04-21', '$DPT,610'),
  (4, '2022-07-20', '$DPT,725'),
  (12, '2022-11-20', '$DPT,88'),
  (3, '2022-11-10', '$DPT,313'),
  (3, '2022-04-24', '$TMP,631'),
  (8, '2022-10-27', '$TMP,208'),
  (4, '2022-06-08', '$DPT,458'),
  (12, '2022-10-01', '$DPT,512'),
  (1, '2022-09-06', '$DPT,329'),
  (8, '2022-06-02', '$TMP,835'),
  (2, '2022-10-08', '$TMP,337'),
  (9, '2022-07-23', '$DPT,230'),
  (9, '2022-07-05', '$DPT,423'),
  (6, '2022-09-03', '$TMP,417'),
  (2, '2022-01-24', '$DPT,664'),
  (6, '2022-09-11', '$DPT,550'),
  (12, '2022-08-24', '$DPT,698'),
  (10, '2022-04-09', '$DPT,181'),
  (10, '2022-01-12', '$TMP,335'),
  (7, '2022-11-13', '$TMP,460'),
  (7, '2022-12-11', '$DPT,277'),
  (6, '2022-03-11', '$TMP,423'),
  (8, '2022-02-23', '$DPT,718'),
  (5, '2022-09-08', '$DPT,309'),
  (1, '2022-03-01', '$DPT,713'),
  (6, '2022-08-15', '$DPT,538'),
  (9, '2022-08-02', '$TMP,369'),
  (5, '2022-02-25', '$DPT,138'),
  (1, '2022-07-09', '$TMP,460'),
  (12, '2022-07-05', '$DPT,74'),
  (6, '2022-08-25', '$DPT,243'),
  (4, '2022-03-15', '$DPT,146'),
  (1, '2022-04-01', '$DPT,696'),
  (9, '2022-10-24', '$DPT,848'),
  (2, '2022-11-03', '$DPT,486'),
  (12, '2022-06-13', '$DPT,150'),
  (1, '2022-05-01', '$DPT,804'),
  (5, '2022-06-22', '$DPT,527'),
  (3, '2022-03-03', '$TMP,359'),
  (9, '2022-01-13', '$DPT,359'),
  (10, '2022-12-26', '$DPT,208'),
  (2, '2022-09-12', '$DPT,75'),
  (12, '2022-01-25', '$DPT,167'),
  (2, '2022-11-07', '$DPT,306'),
  (7, '2022-01-16', '$DPT,787'),
  (9, '2022-12-08', '$DPT,576'),
  (12, '2022-11-26', '$DPT,527'),
  (10, '2022-04-07', '$DPT,335'),
  (1, '2022-11-10', '$TMP,641'),
  (5, '2022-12-17', '$TMP,224'),
  (1, '2022-11-08', '$TMP,711'),
  (9, '2022-10-10', '$DPT,766'),
  (2, '2022-01-27', '$DPT,561'),
  (4, '2022-05-16', '$TMP,878'),
  (5, '2022-05-22', '$DPT,708'),
  (5, '2022-12-24', '$DPT,175'),
  (1, '2022-01-07', '$DPT,891'),
  (10, '2022-06-06', '$DPT,760'),
  (12, '2022-07-25', '$DPT,788'),
  (2, '2022-09-20', '$DPT,340'),
  (10, '2022-07-15', '$TMP,688'),
  (5, '2022-02-26', '$DPT,223'),
  (12, '2022-10-16', '$DPT,853'),
  (8, '2022-06-19', '$TMP,269'),
  (5, '2022-12-16', '$TMP,173'),
  (9, '2022-11-22', '$DPT,192'),
  (4, '2022-05-04', '$TMP,58'),
  (10, '2022-07-15', '$DPT,102'),
  (2, '2022-09-15', '$TMP,641'),
  (7, '2022-02-13', '$DPT,506'),
  (2, '2022-05-20', '$DPT,408'),
  (12, '2022-04-24', '$TMP,126'),
  (10, '2022-12-19', '$DPT,599'),
  (10, '2022-09-06', '$TMP,108'),
  (5, '2022-08-20', '$TMP,381'),
  (7, '2022-05-07', '$DPT,138'),
  (5, '2022-09-24', '$TMP,534'),
  (5, '2022-06-26', '$TMP,736'),
  (4, '2022-02-03', '$TMP,780');
INSERT INTO survey VALUES ('shelf', '{"band":{"from":20,"to":60}}'), ('inshore', '{"band":{"from":2,"to":15}}');
UPDATE survey SET options = json_remove(options, '$.band.from') WHERE code = 'shelf';
CREATE VIEW band AS SELECT code, json_extract(options, '$.band.from') AS lo, json_extract(options, '$.band.to') AS hi FROM survey;
WITH inside AS (
  SELECT band.code, s.id FROM band CROSS JOIN buoy_span s WHERE s.top >= band.lo AND s.bottom <= band.hi
)
SELECT i.code, count(DISTINCT b.id) AS buoys, count(p.day) AS pings, max(p.day) AS latest
FROM inside i JOIN buoy b ON b.id = i.id LEFT JOIN ping p ON p.buoy_id = b.id
GROUP BY i.code;
