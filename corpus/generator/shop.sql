-- The study's database: products, stores, and what is available where. Every column is text.
CREATE TABLE product(id TEXT PRIMARY KEY, name TEXT, kind TEXT, price_band TEXT);
CREATE TABLE store(id TEXT PRIMARY KEY, name TEXT, town TEXT);
CREATE TABLE available(
  product_id TEXT REFERENCES product,
  store_id TEXT REFERENCES store,
  stock TEXT
);
INSERT INTO product VALUES
  ('1', 'Rye loaf', 'Bread', 'Low'),
  ('2', 'Baguette', 'Bread', 'Low'),
  ('3', 'Cheddar', 'Cheese', 'High');
INSERT INTO store VALUES
  ('1', 'Corner shop', 'Leeds'),
  ('2', 'Market hall', 'York'),
  ('3', 'Farm gate', 'York');
INSERT INTO available VALUES
  ('1', '1', 'Plenty'),
  ('2', '1', 'Few'),
  ('2', '2', 'Plenty'),
  ('3', '2', 'Few'),
  ('3', '3', 'Plenty');
