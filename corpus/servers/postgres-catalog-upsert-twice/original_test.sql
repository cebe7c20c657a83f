BEGIN;
CREATE SCHEMA IF NOT EXISTS catalog;
SET search_path TO catalog, public;
CREATE TYPE dimensions AS (width_mm int, height_mm int);
CREATE TABLE brands (id serial PRIMARY KEY, name text UNIQUE NOT NULL);
INSERT INTO brands (name) SELECT unnest(ARRAY['Arden', 'Brisk', 'Cobble', 'Dray']);
CREATE TABLE products (
  sku text PRIMARY KEY,
  brand int REFERENCES brands ON DELETE SET NULL,
  title text NOT NULL,
  cents integer CHECK (cents >= 0),
  size dimensions,
  tags text[] NOT NULL DEFAULT ARRAY[]::text[],
  words tsvector GENERATED ALWAYS AS (to_tsvector('simple', title)) STORED,
  changed timestamp(0) without time zone DEFAULT localtimestamp
);
CREATE INDEX ON products USING gin (words);
CREATE UNLOGGED TABLE feed (line int, doc jsonb);
CREATE FUNCTION normal_sku(raw text) RETURNS text LANGUAGE sql IMMUTABLE
BEGIN ATOMIC
  SELECT upper(regexp_replace(raw, '[^[:alnum:]]', '', 'g'));
END;
COMMIT;
INSERT INTO feed VALUES
  (1, '{"sku": "K-001", "brand": "Brisk", "title": "Tray 1", "price": 5.26, "tags": ["oak", "new"], "size": {"w": 77, "h": 48}}'),
  (2, '{"sku": "K-002", "brand": "Arden", "title": "Tray 2", "price": 71.89, "tags": ["sale", "new"], "size": {"w": 76, "h": 30}}'),
  (3, '{"sku": "K-003", "brand": "Dray", "title": "Tray 3", "price": 19.72, "tags": ["oak", "new"], "size": {"w": 380, "h": 54}}'),
  (4, '{"sku": "K-004", "brand": "Dray", "title": "Pan 4", "price": 24.15, "tags": ["steel", "new"], "size": {"w": 63, "h": 135}}'),
  (5, '{"sku": "K-005", "brand": "Brisk", "title": "Sieve 5", "price": 67.72, "tags": ["oak", "new"], "size": {"w": 218, "h": 120}}'),
  (6, '{"sku": "K-006", "brand": "Arden", "title": "Pan 6", "price": 62.40, "tags": ["sale", "new"], "size": {"w": 71, "h": 59}}'),
  (7, '{"sku": "K-007", "brand": "Dray", "title": "Sieve 7", "price": 51.96, "tags": ["steel", "new"], "size": {"w": 262, "h": 126}}'),
  (8, '{"sku": "K-008", "brand": "Dray", "title": "Pan 8", "price": 57.15, "tags": ["steel", "new"], "size": {"w": 259, "h": 165}}'),
  (9, '{"sku": "K-009", "brand": "Arden", "title": "Sieve 9", "price": 35.21, "tags": ["steel", "new"], "size": {"w": 122, "h": 133}}'),
  (10, '{"sku": "K-010", "brand": "Dray", "title": "Cooks knife 10", "price": 10.11, "tags": ["oak", "new"], "size": {"w": 266, "h": 100}}'),
  (11, '{"sku": "K-011", "brand": "Cobble", "title": "Pan 11", "price": 53.33, "tags": ["steel", "new"], "size": {"w": 162, "h": 143}}'),
  (12, '{"sku": "K-012", "brand": "Cobble", "title": "Tray 12", "price": 80.95, "tags": ["oak", "new"], "size": {"w": 337, "h": 24}}'),
  (13, '{"sku": "K-013", "brand": "Dray", "title": "Sieve 13", "price": 4.93, "tags": ["oak", "new"], "size": {"w": 50, "h": 39}}'),
  (14, '{"sku": "K-014", "brand": "Brisk", "title": "Sieve 14", "price": 74.55, "tags": ["sale", "new"], "size": {"w": 392, "h": 23}}'),
  (15, '{"sku": "K-015", "brand": "Dray", "title": "Sieve 15", "price": 44.34, "tags": ["sale", "new"], "size": {"w": 184, "h": 198}}'),
  (16, '{"sku": "K-016", "brand": "Cobble", "title": "Pan 16", "price": 6.60, "tags": ["steel", "new"], "size": {"w": 235, "h": 21}}'),
  (17, '{"sku": "K-017", "brand": "Dray", "title": "Pan 17", "price": 47.12, "tags": ["oak", "new"], "size": {"w": 235, "h": 43}}'),
  (18, '{"sku": "K-018", "brand": "Brisk", "title": "Tray 18", "price": 26.74, "tags": ["steel", "new"], "size": {"w": 83, "h": 84}}'),
  (19, '{"sku": "K-019", "brand": "Brisk", "title": "Cooks knife 19", "price": 75.91, "tags": ["sale", "new"], "size": {"w": 159, "h": 129}}'),
  (20, '{"sku": "K-020", "brand": "Arden", "title": "Pan 20", "price": 41.61, "tags": ["oak", "new"], "size": {"w": 291, "h": 66}}'),
  (21, '{"sku": "K-021", "brand": "Dray", "title": "Cooks knife 21", "price": 46.62, "tags": ["steel", "new"], "size": {"w": 355, "h": 96}}'),
  (22, '{"sku": "K-022", "brand": "Dray", "title": "Pan 22", "price": 21.55, "tags": ["sale", "new"], "size": {"w": 174, "h": 188}}'),
  (23, '{"sku": "K-023", "brand": "Cobble", "title": "Sieve 23", "price": 6.33, "tags": ["steel", "new"], "size": {"w": 307, "h": 149}}'),
  (24, '{"sku": "K-024", "brand": "Cobble", "title": "Tray 24", "price": 27.75, "tags": ["oak", "new"], "size": {"w": 265, "h": 172}}'),
  (25, '{"sku": "K-025", "brand": "Brisk", "title": "Tray 25", "price": 43.35, "tags": ["oak", "new"], "size": {"w": 314, "h": 20}}'),
  (26, '{"sku": "K-026", "brand": "Dray", "title": "Tray 26", "price": 11.36, "tags": ["steel", "new"], "size": {"w": 305, "h": 71}}'),
  (27, '{"sku": "K-027", "brand": "Cobble", "title": "Sieve 27", "price": 29.23, "tags": ["oak", "new"], "size": {"w": 150, "h": 57}}'),
  (28, '{"sku": "K-028", "brand": "Dray", "title": "Cooks knife 28", "price": 44.60, "tags": ["sale", "new"], "size": {"w": 111, "h": 27}}'),
  (29, '{"sku": "K-029", "brand": "Brisk", "title": "Sieve 29", "price": 52.77, "tags": ["steel", "new"], "size": {"w": 120, "h": 105}}'),
  (30, '{"sku": "K-030", "brand": "Dray", "title": "Tray 30", "price": 45.35, "tags": ["sale", "new"], "size": {"w": 289, "h": 146}}'),
  (31, '{"sku": "K-031", "brand": "Brisk", "title": "Tray 31", "price": 51.52, "tags": ["sale", "new"], "size": {"w": 70, "h": 99}}'),
  (32, '{"sku": "K-032", "brand": "Brisk", "title": "Tray 32", "price": 22.99, "tags": ["oak", "new"], "size": {"w": 230, "h": 150}}'),
  (33, '{"sku": "K-033", "brand": "Arden", "title": "Pan 33", "price": 52.19, "tags": ["steel", "new"], "size": {"w": 336, "h": 167}}'),
  (34, '{"sku": "K-034", "brand": "Arden", "title": "Pan 34", "price": 62.68, "tags": ["oak", "new"], "size": {"w": 93, "h": 119}}'),
  (35, '{"sku": "K-035", "brand": "Dray", "title": "Sieve 35", "price": 9.82, "tags": ["oak", "new"], "size": {"w": 155, "h": 47}}'),
  (36, '{"sku": "K-036", "brand": "Brisk", "title": "Cooks knife 36", "price": 33.18, "tags": ["steel", "new"], "size": {"w": 208, "h": 80}}'),
  (37, '{"sku": "K-037", "brand": "Dray", "title": "Pan 37", "price": 73.76, "tags": ["steel", "new"], "size": {"w": 155, "h": 42}}'),
  (38, '{"sku": "K-038", "brand": "Cobble", "title": "Tray 38", "price": 19.68, "tags": ["oak", "new"], "size": {"w": 55, "h": 104}}'),
  (39, '{"sku": "K-039", "brand": "Cobble", "title": "Cooks knife 39", "price": 3.54, "tags": ["oak", "new"], "size": {"w": 321, "h": 177}}'),
  (40, '{"sku": "K-040", "brand": "Brisk", "title": "Sieve 40", "price": 68.44, "tags": ["steel", "new"], "size": {"w": 101, "h": 95}}'),
  (41, '{"sku": "K-041", "brand": "Arden", "title": "Sieve 41", "price": 71.52, "tags": ["sale", "new"], "size": {"w": 204, "h": 181}}'),
  (42, '{"sku": "K-042", "brand": "Brisk", "title": "Pan 42", "price": 41.66, "tags": ["steel", "new"], "size": {"w": 130, "h": 110}}'),
  (43, '{"sku": "K-043", "brand": "Dray", "title": "Pan 43", "price": 15.88, "tags": ["oak", "new"], "size": {"w": 184, "h": 143}}'),
  (44, '{"sku": "K-044", "brand": "Cobble", "title": "Cooks knife 44", "price": 9.43, "tags": ["sale", "new"], "size": {"w": 379, "h": 114}}'),
  (45, '{"sku": "K-045", "brand": "Cobble", "title": "Pan 45", "price": 59.71, "tags": ["oak", "new"], "size": {"w": 296, "h": 115}}'),
  (46, '{"sku": "K-046", "brand": "Brisk", "title": "Pan 46", "price": 26.28, "tags": ["sale", "new"], "size": {"w": 198, "h": 48}}'),
  (47, '{"sku": "K-047", "brand": "Dray", "title": "Tray 47", "price": 68.70, "tags": ["sale", "new"], "size": {"w": 337, "h": 179}}'),
  (48, '{"sku": "k 017", "brand": "Brisk", "title": "Cooks knife 48", "price": 30.70, "tags": ["steel", "new"], "size": {"w": 72, "h": 57}}'),
  (49, '{"sku": "K-049", "brand": "Brisk", "title": "Sieve 49", "price": 61.73, "tags": ["steel", "new"], "size": {"w": 98, "h": 90}}'),
  (50, '{"sku": "K-050", "brand": "Arden", "title": "Cooks knife 50", "price": 48.94, "tags": ["steel", "new"], "size": {"w": 252, "h": 138}}'),
  (51, '{"sku": "K-051", "brand": "Dray", "title": "Cooks knife 51", "price": 47.46, "tags": ["sale", "new"], "size": {"w": 72, "h": 79}}'),
  (52, '{"sku": "K-052", "brand": "Arden", "title": "Cooks knife 52", "price": 59.26, "tags": ["steel", "new"], "size": {"w": 126, "h": 33}}'),
  (53, '{"sku": "K-053", "brand": "Dray", "title": "Pan 53", "price": 70.43, "tags": ["oak", "new"], "size": {"w": 380, "h": 138}}'),
  (54, '{"sku": "K-054", "brand": "Brisk", "title": "Cooks knife 54", "price": 19.19, "tags": ["oak", "new"], "size": {"w": 339, "h": 29}}'),
  (55, '{"sku": "K-055", "brand": "Dray", "title": "Pan 55", "price": 7.15, "tags": ["oak", "new"], "size": {"w": 123, "h": 112}}'),
  (56, '{"sku": "K-056", "brand": "Cobble", "title": "Sieve 56", "price": 36.89, "tags": ["oak", "new"], "size": {"w": 391, "h": 22}}'),
  (57, '{"sku": "K-057", "brand": "Cobble", "title": "Pan 57", "price": 68.89, "tags": ["steel", "new"], "size": {"w": 126, "h": 136}}'),
  (58, '{"sku": "K-058", "brand": "Cobble", "title": "Cooks knife 58", "price": 23.42, "tags": ["steel", "new"], "size": {"w": 62, "h": 21}}'),
  (59, '{"sku": "K-059", "brand": "Dray", "title": "Cooks knife 59", "price": 66.59, "tags": ["sale", "new"], "size": {"w": 347, "h": 160}}'),
  (60, '{"sku": "K-060", "brand": "Dray", "title": "Sieve 60", "price": 54.92, "tags": ["steel", "new"], "size": {"w": 309, "h": 192}}');
ANALYZE feed;
WITH parsed AS MATERIALIZED (
  SELECT normal_sku(f.doc ->> 'sku') AS sku, b.id AS brand, f.doc ->> 'title' AS title,
         ((f.doc -> 'price')::numeric * 100)::int AS cents,
         ROW((f.doc #>> '{size,w}')::int, (f.doc #>> '{size,h}')::int)::dimensions AS size, t.tags
  FROM feed AS f
  LEFT JOIN brands b ON b.name ILIKE f.doc ->> 'brand'
  CROSS JOIN LATERAL (SELECT array_agg(x ORDER BY x) AS tags FROM jsonb_array_elements_text(f.doc -> 'tags') AS e(x)) t
  WHERE f.doc ?& ARRAY['sku', 'price']
), written AS (
  INSERT INTO products AS p (sku, brand, title, cents, size, tags)
  SELECT * FROM parsed
  ON CONFLICT (sku) DO UPDATE SET cents = excluded.cents, tags = p.tags || excluded.tags, changed = DEFAULT
    WHERE p.cents IS DISTINCT FROM excluded.cents
  RETURNING sku, (size).width_mm, xmax = 0 AS is_new
)
SELECT count(*) FILTER (WHERE is_new), percentile_disc(0.5) WITHIN GROUP (ORDER BY width_mm) FROM written;
