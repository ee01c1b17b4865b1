CREATE SCHEMA shop
  CREATE VIEW names AS SELECT name FROM goods
  CREATE TABLE goods (id serial PRIMARY KEY, name text DEFAULT 'shop');
CREATE TABLE goods (name text DEFAULT 'public');
INSERT INTO goods DEFAULT VALUES;
SET search_path = missing, shop, public;
INSERT INTO goods DEFAULT VALUES;
SELECT * FROM names;
CREATE TEMP TABLE goods AS SELECT 'temporary' AS name;
SELECT name FROM goods;
SET search_path = public, pg_temp;
SELECT name FROM goods;
SET search_path = '';
CREATE TABLE homeless ();
RESET search_path;
CREATE VIEW over_temporary AS SELECT * FROM goods;
SELECT relpersistence FROM pg_class WHERE relname = 'over_temporary';
CREATE TEMP TABLE public.bad ();
\c
SELECT name FROM goods;

CREATE TEMP TABLE emptied (a int PRIMARY KEY) ON COMMIT DELETE ROWS;
BEGIN;
CREATE TEMP TABLE dropped (a int) ON COMMIT DROP;
INSERT INTO emptied VALUES (1);
SELECT * FROM emptied, dropped;
COMMIT;
SELECT * FROM emptied;
SELECT * FROM dropped;
DISCARD TEMP;
SELECT * FROM emptied;

ALTER TABLE shop.goods SET SCHEMA public;
CREATE SCHEMA depot;
ALTER TABLE shop.goods SET SCHEMA depot;
ALTER SCHEMA depot RENAME TO store;
SELECT relname FROM pg_class WHERE relnamespace = 'store'::regnamespace;
CREATE SCHEMA pg_mine;
CREATE SCHEMA store;
DROP SCHEMA store;
DROP SCHEMA store CASCADE;
DROP SCHEMA shop;
