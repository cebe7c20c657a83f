.mode csv
SET preserve_insertion_order = false;
CREATE SCHEMA apiary;
CREATE TYPE apiary.temper AS ENUM ('calm', 'lively', 'fierce');
CREATE SEQUENCE apiary.hive_ids START 1;
CREATE TABLE apiary.sites (site VARCHAR PRIMARY KEY, position STRUCT(lat DOUBLE, lon DOUBLE), forage VARCHAR[]);
INSERT INTO apiary.sites VALUES
  ('Ashby', {'lat': 52.43, 'lon': -1.47}, ['clover', 'ivy', 'heather']),
  ('Birchen', {'lat': 52.28, 'lon': -1.38}, ['clover', 'ivy', 'lime']),
  ('Corve', {'lat': 52.78, 'lon': -1.37}, ['heather', 'lime', 'clover']),
  ('Dunmere', {'lat': 52.26, 'lon': -1.97}, ['lime', 'heather', 'ivy']),
  ('Elstow', {'lat': 52.20, 'lon': -1.43}, ['rape', 'clover']),
  ('Fenby', {'lat': 52.42, 'lon': -1.55}, ['rape']);
CREATE TABLE apiary.hives (
  id INTEGER DEFAULT nextval('apiary.hive_ids'), site VARCHAR, frames UTINYINT CHECK (frames <= 24),
  temper apiary.temper, queen_marked DATE
);
INSERT INTO apiary.hives (site, frames, temper, queen_marked) VALUES
  ('Elstow', 19, 'fierce', DATE '2030-06-14'),
  ('Fenby', 16, 'fierce', DATE '2030-02-12'),
  ('Elstow', 14, 'fierce', DATE '2030-08-18'),
  ('Elstow', 10, 'lively', DATE '2030-11-24'),
  ('Dunmere', 11, 'lively', DATE '2030-04-06'),
  ('Elstow', 17, 'lively', DATE '2030-06-15'),
  ('Corve', 14, 'lively', DATE '2030-03-19'),
  ('Dunmere', 13, 'fierce', DATE '2030-04-07'),
  ('Fenby', 17, 'calm', DATE '2030-02-14'),
  ('Fenby', 20, 'lively', DATE '2030-01-24'),
  ('Dunmere', 7, 'calm', DATE '2030-03-16'),
  ('Fenby', 20, 'fierce', DATE '2030-05-06'),
  ('Fenby', 19, 'fierce', DATE '2030-05-25'),
  ('Corve', 12, 'fierce', DATE '2030-11-12'),
  ('Elstow', 10, 'fierce', DATE '2030-10-08'),
  ('Fenby', 21, 'calm', DATE '2030-10-02'),
  ('Elstow', 7, 'lively', DATE '2030-10-24'),
  ('Elstow', 16, 'calm', DATE '2030-05-07'),
  ('Birchen', 9, 'calm', DATE '2030-03-03'),
  ('Dunmere', 7, 'lively', DATE '2030-06-21'),
  ('Ashby', 22, 'calm', DATE '2030-03-10'),
  ('Ashby', 19, 'lively', DATE '2030-05-19'),
  ('Elstow', 8, 'lively', DATE '2030-09-12'),
  ('Ashby', 6, 'lively', DATE '2030-06-05'),
  ('Dunmere', 22, 'lively', DATE '2030-04-22'),
  ('Birchen', 15, 'calm', DATE '2030-07-17'),
  ('Fenby', 11, 'fierce', DATE '2030-03-09'),
  ('Dunmere', 12, 'lively', DATE '2030-07-19'),
  ('Birchen', 17, 'calm', DATE '2030-10-10'),
  ('Dunmere', 12, 'fierce', DATE '2030-06-14');
CREATE TABLE apiary.weighings AS
  SELECT 1 + i % 30 AS hive, TIMESTAMP '2030-04-01' + INTERVAL (i * 5) HOUR AS taken, (18 + i % 23 * 0.7)::DECIMAL(5, 1) AS kg,
         CASE WHEN i % 17 = 0 THEN 'n/a' ELSE (i % 9)::VARCHAR END AS mites
  FROM range(400) AS r(i);
CREATE MACRO apiary.per_frame(amount, frames) AS round(amount / nullif(frames, 0), 2);
CREATE VIEW apiary.latest AS
  SELECT DISTINCT ON (hive) w.* EXCLUDE (mites), TRY_CAST(mites AS INTEGER) AS mites, h.site, h.frames, h.temper
  FROM apiary.weighings w JOIN apiary.hives h ON h.id = w.hive
  ORDER BY hive, taken DESC;
FROM apiary.latest SELECT temper, quantile_cont(kg, [0.25, 0.75]) AS spread GROUP BY ALL ORDER BY ALL;
SELECT l.site, l.frames, count(*) FILTER (l.temper = 'fierce') AS fierce, apiary.per_frame(sum(l.kg), l.frames) AS load,
       list(l.hive ORDER BY l.kg DESC)[1:3] AS heaviest, any_value(s.position.lat) AS lat
FROM apiary.latest l LEFT JOIN apiary.sites s USING (site)
WHERE list_has_any(s.forage, ['lime', 'heather']) OR l.mites > 3
GROUP BY l.site, l.frames
HAVING (SELECT count(*) FROM apiary.weighings w WHERE w.kg > 20 AND TRY(l.frames * l.frames) > 100) > 2
ORDER BY load DESC NULLS LAST;
