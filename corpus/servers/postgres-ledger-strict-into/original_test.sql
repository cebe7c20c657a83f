\set ON_ERROR_STOP on
\timing off
\echo Loading the ledger's schema
CREATE TABLE currencies (code char(3) PRIMARY KEY, digits smallint NOT NULL DEFAULT 2);
INSERT INTO currencies VALUES ('EUR', 2), ('CHF', 2), ('JPY', 0), ('NOK', 2);
CREATE TABLE rates (code char(3) REFERENCES currencies, valid daterange NOT NULL, rate numeric(12, 6) CHECK (rate > 0));
INSERT INTO rates VALUES
  ('CHF', daterange('2030-01-01', '2030-02-01'), 92.355),
  ('JPY', daterange('2030-01-01', '2030-02-01'), 134.759),
  ('NOK', daterange('2030-01-01', '2030-02-01'), 41.623),
  ('EUR', daterange('2030-01-01', '2030-02-01'), 140.112),
  ('CHF', daterange('2030-02-01', '2030-03-01'), 41.133),
  ('JPY', daterange('2030-02-01', '2030-03-01'), 84.438),
  ('NOK', daterange('2030-02-01', '2030-03-01'), 33.791),
  ('EUR', daterange('2030-02-01', '2030-03-01'), 36.895),
  ('CHF', daterange('2030-03-01', '2030-04-01'), 59.849),
  ('JPY', daterange('2030-03-01', '2030-04-01'), 113.170),
  ('NOK', daterange('2030-03-01', '2030-04-01'), 112.624),
  ('EUR', daterange('2030-03-01', '2030-04-01'), 34.204),
  ('CHF', daterange('2030-04-01', '2030-05-01'), 119.575),
  ('JPY', daterange('2030-04-01', '2030-05-01'), 79.115),
  ('NOK', daterange('2030-04-01', '2030-05-01'), 83.417),
  ('EUR', daterange('2030-04-01', '2030-05-01'), 96.929),
  ('CHF', daterange('2030-05-01', '2030-06-01'), 38.121),
  ('JPY', daterange('2030-05-01', '2030-06-01'), 130.901),
  ('NOK', daterange('2030-05-01', '2030-06-01'), 100.660),
  ('EUR', daterange('2030-05-01', '2030-06-01'), 116.108),
  ('CHF', daterange('2030-06-01', '2030-07-01'), 19.771),
  ('JPY', daterange('2030-06-01', '2030-07-20'), 79.222),
  ('NOK', daterange('2030-06-01', '2030-07-01'), 75.722),
  ('EUR', daterange('2030-06-01', '2030-07-01'), 10.894),
  ('CHF', daterange('2030-07-01', '2030-08-01'), 134.446),
  ('JPY', daterange('2030-07-01', '2030-08-01'), 117.974),
  ('NOK', daterange('2030-07-01', '2030-08-01'), 87.959),
  ('EUR', daterange('2030-07-01', '2030-08-01'), 108.612),
  ('CHF', daterange('2030-08-01', '2030-09-01'), 48.465),
  ('JPY', daterange('2030-08-01', '2030-09-01'), 143.249),
  ('NOK', daterange('2030-08-01', '2030-09-01'), 147.333),
  ('EUR', daterange('2030-08-01', '2030-09-01'), 42.139),
  ('CHF', daterange('2030-09-01', '2030-10-01'), 22.433),
  ('JPY', daterange('2030-09-01', '2030-10-01'), 120.758),
  ('NOK', daterange('2030-09-01', '2030-10-01'), 40.939),
  ('EUR', daterange('2030-09-01', '2030-10-01'), 95.715),
  ('CHF', daterange('2030-10-01', '2030-11-01'), 59.130),
  ('JPY', daterange('2030-10-01', '2030-11-01'), 74.790),
  ('NOK', daterange('2030-10-01', '2030-11-01'), 111.473),
  ('EUR', daterange('2030-10-01', '2030-11-01'), 28.717),
  ('CHF', daterange('2030-11-01', '2030-12-01'), 5.429),
  ('JPY', daterange('2030-11-01', '2030-12-01'), 111.267),
  ('NOK', daterange('2030-11-01', '2030-12-01'), 64.864),
  ('EUR', daterange('2030-11-01', '2030-12-01'), 48.510);
CREATE TABLE entries (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, booked date NOT NULL, code char(3) NOT NULL,
  amount numeric NOT NULL, home numeric, memo jsonb DEFAULT '{}'
);
CREATE TABLE audit (at timestamptz DEFAULT clock_timestamp(), what text);

CREATE OR REPLACE FUNCTION rate_on(wanted char(3), day date) RETURNS numeric AS $body$
DECLARE
  found_rate numeric;
  tries int := 0;
BEGIN
  <<search>>
  LOOP
    BEGIN
      SELECT r.rate INTO STRICT found_rate FROM rates r WHERE r.code = wanted AND r.valid @> (day - tries);
      EXIT search;
    EXCEPTION
      WHEN no_data_found THEN
        tries := tries + 1;
        IF tries > 40 THEN RAISE EXCEPTION 'no rate for % on %', wanted, day USING HINT = $$load it; then retry$$; END IF;
    END;
  END LOOP;
  RETURN found_rate;
END;
$body$ LANGUAGE plpgsql STABLE;

CREATE FUNCTION convert_entry() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  places constant int := (SELECT digits FROM currencies WHERE code = NEW.code);
BEGIN
  CASE TG_OP
    WHEN 'INSERT' THEN NEW.home := round(NEW.amount / rate_on(NEW.code, NEW.booked), places);
    ELSE NEW.memo := NEW.memo || jsonb_build_object('was', OLD.amount);
  END CASE;
  IF abs(NEW.amount) > 900 AND NOT NEW.memo ? 'approved' THEN
    INSERT INTO audit (what) VALUES (format(E'large entry:\t%s', NEW.amount));
  END IF;
  RETURN NEW;
END $$;
CREATE TRIGGER convert BEFORE INSERT OR UPDATE OF amount ON entries FOR EACH ROW EXECUTE FUNCTION convert_entry();

CREATE PROCEDURE post_month(month int) LANGUAGE plpgsql AS $$
DECLARE c record;
BEGIN
  FOR c IN SELECT code FROM currencies ORDER BY code LOOP
    INSERT INTO entries (booked, code, amount)
    SELECT make_date(2030, month, d), c.code, d * 37.5 FROM generate_series(3, 27, 6) AS d;
  END LOOP;
END $$;
SELECT count(*) AS loaded FROM rates \gset
\echo :loaded rates
DO $$ BEGIN FOR m IN 1..11 LOOP CALL post_month(m); END LOOP; END $$;
SELECT code, sum(home) FROM entries GROUP BY ROLLUP (code) ORDER BY 1 NULLS LAST;
