-- Nightly fuel-card load
ATTACH ':memory:' AS stage;
CREATE TABLE stage.card_lines (batch INTEGER, plate TEXT, day TEXT, volume TEXT, station TEXT);
CREATE TABLE vehicle (id INTEGER PRIMARY KEY, plate TEXT NOT NULL UNIQUE, driver TEXT);
CREATE TABLE fill (id INTEGER PRIMARY KEY, vehicle_id INTEGER NOT NULL REFERENCES vehicle, day TEXT NOT NULL, centilitres INTEGER NOT NULL, batch INTEGER NOT NULL);
CREATE TABLE usage (vehicle_id INTEGER NOT NULL, year TEXT NOT NULL, volume REAL NOT NULL, fills INTEGER NOT NULL, mean_fill REAL, PRIMARY KEY (vehicle_id, year));
INSERT INTO vehicle (plate, driver) VALUES ('KL10XA', 'Goran Okafor'),
  ('KL20XA', 'Edith Moreau'),
  ('KL30XA', 'Femi Novak'),
  ('KL40XA', 'Edith Tanaka'),
  ('KL50XA', 'Dev Silva'),
  ('KL60XA', 'Jun Reyes');
INSERT INTO stage.card_lines VALUES (1, ' kl-60-xa', '2022-06-12', '58,50 L', 'spare'),
  (1, ' kl-30-xa', '2022-06-23', '52,76 L', 'order'),
  (1, ' kl-20-xa', '2022-06-28', '26,27 L', 'blue'),
  (1, ' kl-50-xa', '2022-08-03', '47,39 L', 'yard'),
  (1, ' kl-40-xa', '2022-11-16', '39,50 L', 'order'),
  (1, ' kl-20-xa', '2022-09-13', '42,34 L', 'weekly'),
  (1, ' kl-20-xa', '2022-02-22', '56,78 L', 'spare'),
  (1, ' kl-60-xa', '2022-06-05', '52,40 L', 'winter'),
  (1, ' kl-30-xa', '2022-07-13', '45,41 L', 'valve'),
  (1, ' kl-40-xa', '2022-08-16', '21,71 L', 'late'),
  (1, ' kl-40-xa', '2022-11-08', '20,35 L', 'sealed'),
  (1, ' kl-20-xa', '2022-03-01', '25,59 L', 'north'),
  (1, ' kl-30-xa', '2022-02-10', '40,14 L', 'valve'),
  (1, ' kl-50-xa', '2022-12-20', '29,20 L', 'small'),
  (1, ' kl-10-xa', '2022-08-27', '43,93 L', 'valve'),
  (1, ' kl-10-xa', '2022-07-24', '24,54 L', 'repair'),
  (1, ' kl-50-xa', '2022-02-08', '59,18 L', 'north'),
  (1, ' kl-40-xa', '2022-04-19', '20,79 L', 'north'),
  (1, ' kl-30-xa', '2022-04-25', '52,75 L', 'repair'),
  (1, ' kl-40-xa', '2022-07-28', '53,96 L', 'repair'),
  (1, ' kl-40-xa', '2022-05-25', '47,91 L', 'yard'),
  (1, ' kl-20-xa', '2022-10-19', '41,56 L', 'blue'),
  (1, ' kl-40-xa', '2022-12-15', '36,65 L', 'blue'),
  (1, ' kl-10-xa', '2022-12-20', '49,18 L', 'late'),
  (1, ' kl-50-xa', '2022-08-10', '32,62 L', 'blue'),
  (1, ' kl-60-xa', '2022-09-02', '29,64 L', 'valve'),
  (1, ' kl-40-xa', '2022-10-04', '49,67 L', 'repair'),
  (1, ' kl-40-xa', '2022-08-22', '22,41 L', 'repair'),
  (1, ' kl-50-xa', '2022-10-09', '49,77 L', 'spare'),
  (2, ' kl-40-xa', '2022-06-22', '60,92 L', 'weekly'),
  (2, ' kl-50-xa', '2022-07-03', '51,74 L', 'weekly'),
  (2, ' kl-60-xa', '2022-06-23', '26,71 L', 'spare'),
  (2, ' kl-50-xa', '2022-11-13', '32,65 L', 'blue'),
  (2, ' kl-10-xa', '2022-04-05', '59,29 L', 'return'),
  (2, ' kl-30-xa', '2022-10-12', '29,35 L', 'late'),
  (2, ' kl-60-xa', '2022-05-14', '34,19 L', 'order'),
  (2, ' kl-50-xa', '2022-04-17', '53,87 L', 'paper'),
  (2, ' kl-40-xa', '2022-08-25', '30,44 L', 'paper'),
  (2, ' kl-10-xa', '2022-04-13', '59,88 L', 'north'),
  (2, ' kl-10-xa', '2022-06-27', '60,11 L', 'order'),
  (2, ' kl-20-xa', '2022-03-25', '30,21 L', 'label'),
  (2, ' kl-10-xa', '2022-01-13', '48,18 L', 'small'),
  (2, ' kl-30-xa', '2022-09-06', '58,60 L', 'label'),
  (2, ' kl-50-xa', '2022-11-18', '52,99 L', 'paper'),
  (2, ' kl-10-xa', '2022-11-14', '20,66 L', 'valve'),
  (2, ' kl-10-xa', '2022-01-10', '20,11 L', 'north'),
  (2, ' kl-50-xa', '2022-01-19', '44,62 L', 'blue'),
  (2, ' kl-60-xa', '2022-05-16', '39,42 L', 'spare'),
  (2, ' kl-20-xa', '2022-05-11', '51,52 L', 'weekly'),
  (2, ' kl-10-xa', '2022-12-07', '30,77 L', 'paper'),
  (2, ' kl-50-xa', '2022-03-19', '32,78 L', 'label'),
  (2, ' kl-20-xa', '2022-09-27', '43,31 L', 'late'),
  (2, ' kl-30-xa', '2022-04-03', '24,89 L', 'spare'),
  (2, ' kl-40-xa', '2022-09-09', '48,43 L', 'valve'),
  (2, ' kl-60-xa', '2022-04-18', '52,56 L', 'repair');
CREATE TEMP VIEW clean AS
  SELECT v.id AS vehicle_id, date(l.day) AS day, CAST(replace(rtrim(l.volume, ' L'), ',', '') AS INTEGER) AS centilitres, l.batch
  FROM stage.card_lines l JOIN vehicle v ON v.plate = upper(replace(trim(l.plate), '-', ''));
CREATE VIEW yearly AS SELECT vehicle_id, substr(day, 1, 4) AS year, sum(centilitres) AS volume, count(*) AS fills FROM fill GROUP BY 1, 2;
-- batch 1
SAVEPOINT load;
INSERT INTO fill (vehicle_id, day, centilitres, batch) SELECT * FROM clean WHERE batch = 1;
INSERT INTO usage (vehicle_id, year, volume, fills, mean_fill)
SELECT vehicle_id, year, volume, fills, 1.0 * volume / fills FROM yearly WHERE fills > 0
ON CONFLICT (vehicle_id, year) DO UPDATE SET volume = excluded.volume, fills = excluded.fills, mean_fill = excluded.volume / excluded.fills;
RELEASE load;
-- batch 2
SAVEPOINT load;
INSERT INTO fill (vehicle_id, day, centilitres, batch) SELECT * FROM clean WHERE batch = 2;
INSERT INTO usage (vehicle_id, year, volume, fills, mean_fill)
SELECT vehicle_id, year, volume, fills, 1.0 * volume / fills FROM yearly WHERE fills > 0
ON CONFLICT (vehicle_id, year) DO UPDATE SET volume = excluded.volume, fills = excluded.fills, mean_fill = excluded.volume / excluded.fills;
RELEASE load;
SELECT v.driver, printf('%.4f L', u.mean_fill / 100), (SELECT max(day) FROM fill f WHERE f.vehicle_id = v.id) FROM vehicle v JOIN usage u ON u.vehicle_id = v.id;
