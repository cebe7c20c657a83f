CREATE OR REPLACE TABLE parcels (barcode VARCHAR, depot VARCHAR, grams INTEGER, size STRUCT(l SMALLINT, w SMALLINT, h SMALLINT), flags MAP(VARCHAR, BOOLEAN));
INSERT INTO parcels VALUES
  ('P0001', 'Ashby', 5282, {l: 35, w: 24, h: 4}, MAP {'fragile': true}),
  ('P0002', 'Ashby', 157, {l: 51, w: 34, h: 11}, MAP {'fragile': true}),
  ('P0003', 'Dunmere', 7966, {l: 45, w: 22, h: 12}, MAP {'fragile': true}),
  ('P0004', 'Corve', 8741, {l: 37, w: 40, h: 6}, MAP {'fragile': true}),
  ('P0005', 'Ashby', 1923, {l: 33, w: 36, h: 7}, MAP {'fragile': true}),
  ('P0006', 'Corve', 5060, {l: 48, w: 22, h: 11}, MAP {'fragile': true}),
  ('P0007', 'Corve', 2191, {l: 16, w: 21, h: 17}, MAP {'fragile': false}),
  ('P0008', 'Elstow', 7204, {l: 12, w: 21, h: 19}, MAP {'fragile': false}),
  ('P0009', 'Birchen', 895, {l: 30, w: 15, h: 30}, MAP {'fragile': true}),
  ('P0010', 'Ashby', 4155, {l: 53, w: 14, h: 4}, MAP {'fragile': false}),
  ('P0011', 'Corve', 1242, {l: 32, w: 18, h: 27}, MAP {'fragile': true}),
  ('P0012', 'Ashby', 3986, {l: 52, w: 36, h: 9}, MAP {'fragile': false}),
  ('P0013', 'Birchen', 6530, {l: 49, w: 11, h: 28}, MAP {'fragile': true}),
  ('P0014', 'Ashby', 2337, {l: 44, w: 34, h: 27}, MAP {'fragile': false}),
  ('P0015', 'Elstow', 6587, {l: 29, w: 14, h: 19}, MAP {'fragile': false}),
  ('P0016', 'Corve', 1513, {l: 33, w: 11, h: 2}, MAP {'fragile': true}),
  ('P0017', 'Fenby', 345, {l: 16, w: 26, h: 24}, MAP {'fragile': false}),
  ('P0018', 'Ashby', 5556, {l: 50, w: 23, h: 7}, MAP {'fragile': false}),
  ('P0019', 'Ashby', 1882, {l: 16, w: 19, h: 14}, MAP {'fragile': false}),
  ('P0020', 'Dunmere', 6481, {l: 27, w: 14, h: 27}, MAP {'fragile': true}),
  ('P0021', 'Dunmere', 5020, {l: 10, w: 26, h: 2}, MAP {'fragile': false}),
  ('P0022', 'Corve', 5528, {l: 24, w: 39, h: 9}, MAP {'fragile': false}),
  ('P0023', 'Dunmere', 2655, {l: 58, w: 35, h: 17}, MAP {'fragile': false}),
  ('P0024', 'Corve', 2630, {l: 39, w: 28, h: 30}, MAP {'fragile': false}),
  ('P0025', 'Birchen', 6243, {l: 55, w: 25, h: 28}, MAP {'fragile': true}),
  ('P0026', 'Ashby', 650, {l: 40, w: 36, h: 18}, MAP {'fragile': true}),
  ('P0027', 'Birchen', 1775, {l: 10, w: 28, h: 6}, MAP {'fragile': false}),
  ('P0028', 'Ashby', 8231, {l: 46, w: 26, h: 25}, MAP {'fragile': true}),
  ('P0029', 'Birchen', 7109, {l: 11, w: 40, h: 19}, MAP {'fragile': true}),
  ('P0030', 'Fenby', 2439, {l: 29, w: 36, h: 21}, MAP {'fragile': true}),
  ('P0031', 'Fenby', 967, {l: 56, w: 26, h: 15}, MAP {'fragile': false}),
  ('P0032', 'Birchen', 8060, {l: 11, w: 29, h: 5}, MAP {'fragile': true}),
  ('P0033', 'Corve', 8779, {l: 42, w: 10, h: 20}, MAP {'fragile': false}),
  ('P0034', 'Corve', 3701, {l: 48, w: 11, h: 18}, MAP {'fragile': false}),
  ('P0035', 'Birchen', 8446, {l: 57, w: 10, h: 5}, MAP {'fragile': false}),
  ('P0036', 'Birchen', 7737, {l: 32, w: 36, h: 6}, MAP {'fragile': false});
CREATE OR REPLACE TABLE scans (seen VARCHAR, barcode VARCHAR, status VARCHAR);
INSERT INTO scans BY NAME
SELECT printf('P%04d', 1 + n % 36) AS barcode, ['in', 'sorted', 'out', 'lost'][1 + n % 4] AS status,
       strftime(DATE '2030-06-01' + to_hours(n), '%Y-%m-%dT%H') AS seen
FROM generate_series(1, 3) g(n);
CREATE TABLE tariffs AS FROM (VALUES (0, 2.10), (500, 3.40), (2000, 5.95), (5000, 9.50)) v(from_grams, price);
/* Prices /* before tax */ by depot */
CREATE TEMP VIEW priced AS
  SELECT p.barcode, p.depot, t.price, p.size.l::INT * p.size.w * p.size.h AS volume
  FROM parcels p ASOF JOIN tariffs t ON p.grams >= t.from_grams;
PIVOT priced ON depot IN ('Ashby', 'Corve') USING sum(price) GROUP BY barcode LIMIT 3;
CREATE TABLE claims AS SELECT barcode FROM parcels WHERE flags['fragile'] AND grams BETWEEN 100 AND 8000;
UPDATE scans SET status = upper(status) WHERE status SIMILAR TO 'l.*' AND seen NOT ILIKE '%t00';
WITH ranked AS (
  SELECT *, row_number() OVER (PARTITION BY c.barcode ORDER BY s.seen) AS nth
  FROM claims c JOIN scans s ON c.barcode = s.barcode
)
SELECT *
FROM claims JOIN ranked ON claims.barcode = ranked.barcode
WHERE ranked.nth = 1;
SUMMARIZE priced;
