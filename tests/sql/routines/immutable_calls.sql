-- No plan keeps what a user's function gave, whatever its label says.
-- compare notices
CREATE TABLE rate (percent int);
INSERT INTO rate VALUES (10);
CREATE FUNCTION current_rate() RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT percent FROM rate';
CREATE FUNCTION shop() RETURNS text IMMUTABLE LANGUAGE plpgsql AS $$ BEGIN RETURN current_setting('app.shop'); END $$;
CREATE TABLE sale (id int, shop text DEFAULT shop(), CHECK (id < current_rate()));
SET app.shop = 'north';
SELECT current_rate() + 1, upper(shop());
INSERT INTO sale (id) VALUES (9) RETURNING shop;
SET app.shop = 'south';
UPDATE rate SET percent = 5;
SELECT current_rate() + 1, upper(shop());
INSERT INTO sale (id) VALUES (9) RETURNING shop;
INSERT INTO sale (id) VALUES (4) RETURNING shop;
SELECT * FROM sale WHERE shop = shop();
SET app.shop = 'north';
SELECT * FROM sale WHERE shop = shop();
-- Nor what it gave to a domain inside a literal.
CREATE DOMAIN below_rate AS int CHECK (VALUE < current_rate());
SELECT '{4}'::below_rate[];
UPDATE rate SET percent = 3;
\c
SELECT '{4}'::below_rate[];
-- It is called once for each place, even for no rows, but not where a constant rules it out.
CREATE FUNCTION noisy(n int) RETURNS int IMMUTABLE LANGUAGE plpgsql AS $$ BEGIN RAISE NOTICE 'noisy %', n; RETURN n; END $$;
SELECT noisy(1), random() < 2 FROM generate_series(1, 3);
SELECT noisy(noisy(1) + 1) FROM sale WHERE id < 0;
SELECT CASE WHEN noisy(0) = 0 THEN 0 ELSE noisy(4) END;
SELECT CASE WHEN noisy(0) = 1 THEN 1 / 0 ELSE 5 END;
SELECT CASE WHEN noisy(1) = 1 THEN 1 / 0 ELSE 5 END;
SELECT noisy(0) = 1 AND 1 / 0 = 1, coalesce(noisy(6), noisy(7));
