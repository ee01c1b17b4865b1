-- A simple SQL function gives the same answers, and refuses the same, when its body takes the place of its call.
CREATE TABLE item (id int PRIMARY KEY, gone int, name varchar(10), price numeric);
ALTER TABLE item DROP COLUMN gone;
INSERT INTO item VALUES (1, 'b', 1.5), (2, 'A', 2.5), (3, NULL, NULL);
CREATE SEQUENCE counter;

CREATE FUNCTION twice(n bigint) RETURNS bigint LANGUAGE sql AS 'SELECT n + n';
CREATE FUNCTION or_zero(n numeric) RETURNS int STRICT LANGUAGE sql AS 'SELECT coalesce(n, 0)';
CREATE FUNCTION sign_name(n int) RETURNS text IMMUTABLE LANGUAGE sql RETURN CASE n WHEN 1 THEN 'one' ELSE 'other' END;
CREATE FUNCTION smaller(a anyelement, b anyelement) RETURNS anyelement LANGUAGE sql AS 'SELECT least(a, b)';
CREATE FUNCTION safe_ratio(a int, b int) RETURNS int LANGUAGE sql AS 'SELECT CASE WHEN b = 0 THEN NULL ELSE a / b END';
CREATE FUNCTION factorial_of(n int) RETURNS int LANGUAGE sql AS 'SELECT CASE WHEN n < 2 THEN 1 ELSE n * factorial_of(n - 1) END';
CREATE FUNCTION next_one() RETURNS bigint LANGUAGE sql AS $$SELECT nextval('counter')$$;
CREATE FUNCTION zone() RETURNS text STABLE SET TimeZone = 'Asia/Tokyo' LANGUAGE sql AS $$SELECT current_setting('TimeZone')$$;
SELECT twice(id), or_zero(price), sign_name(id), safe_ratio(id, 0), factorial_of(id + 2), zone() FROM item;
SELECT twice(nextval('counter')), twice(next_one()), twice((SELECT max(id) FROM item));
SELECT next_one() FROM item;
SELECT CASE id WHEN 2 THEN sign_name(id - 1) ELSE sign_name(id) END FROM item;
SELECT smaller(name::text, 'B'), smaller(name::text COLLATE "en-US-x-icu", 'a'), pg_typeof(smaller(id, 2)) FROM item;
SELECT twice(id % 2), twice(count(*)), twice(sum(count(*)) OVER ()::int) FROM item GROUP BY twice(id % 2);
SELECT twice(generate_series(1, 3));
CREATE INDEX ON item (twice(id));
CREATE FUNCTION triple(n int) RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT n * 3';
CREATE INDEX ON item (triple(id));
PREPARE tripled (int) AS SELECT id, triple($1) FROM item WHERE triple(id) = $1;
EXECUTE tripled (6);
CREATE OR REPLACE FUNCTION twice(n bigint) RETURNS bigint LANGUAGE sql AS 'SELECT n * 2 + 1';
SELECT twice(id) FROM item;

CREATE FUNCTION items() RETURNS SETOF item STABLE LANGUAGE sql AS 'SELECT * FROM item';
CREATE FUNCTION dearer(floor numeric, most int) RETURNS TABLE (id bigint, price int) STABLE LANGUAGE sql
  AS 'SELECT id, price FROM item WHERE price > floor ORDER BY price DESC LIMIT most';
CREATE FUNCTION names(upto int) RETURNS SETOF text STABLE LANGUAGE sql
  AS 'WITH first AS MATERIALIZED (SELECT name FROM item WHERE id <= upto) SELECT name FROM first UNION ALL SELECT name FROM first';
CREATE FUNCTION pairs(n int) RETURNS SETOF record STABLE LANGUAGE sql AS $$SELECT id, 'fixed' FROM item WHERE id = n$$;
CREATE FUNCTION whole_rows() RETURNS SETOF item STABLE LANGUAGE sql AS 'SELECT item FROM item';
CREATE FUNCTION counted(n int) RETURNS SETOF bigint STABLE STRICT LANGUAGE sql AS 'SELECT count(*) FROM item WHERE id > n';
SELECT *, i FROM items() i WHERE id = 2;
SELECT * FROM items() WITH ORDINALITY;
SELECT * FROM dearer(1, 1);
SELECT i.id, d, d.price FROM item i LEFT JOIN dearer(i.price, i.id) d ON true;
SELECT i.id, n FROM item i, names(i.id) n;
SELECT i.id, p.* FROM item i LEFT JOIN pairs(i.id + 1) AS p (id bigint, label varchar(5)) ON true;
SELECT * FROM pairs(1) AS p (id int);
SELECT * FROM pairs(1) AS p (id int, label varchar(2));
SELECT * FROM whole_rows();
SELECT * FROM counted(NULL);
SELECT id FROM item WHERE EXISTS (SELECT FROM dearer(item.price, 5));
PREPARE dear (numeric, int) AS SELECT $2, * FROM dearer($1, 5) WHERE id >= $2;
EXECUTE dear (1, 2);

BEGIN;
DECLARE reading CURSOR FOR SELECT * FROM items();
FETCH reading;
TRUNCATE item;
ROLLBACK;

CREATE ROLE inlining_reader;
CREATE FUNCTION owners_items() RETURNS SETOF item STABLE SECURITY DEFINER LANGUAGE sql AS 'SELECT * FROM item';
CREATE FUNCTION caller() RETURNS bool STABLE SECURITY DEFINER LANGUAGE sql AS $$SELECT current_user = 'inlining_reader'$$;
CREATE FUNCTION ones() RETURNS SETOF int STABLE LANGUAGE sql AS 'SELECT 1';
REVOKE EXECUTE ON FUNCTION triple, ones FROM PUBLIC;
SET ROLE inlining_reader;
SELECT * FROM items();
SELECT id, caller() FROM owners_items();
SELECT triple(1);
SELECT * FROM ones();
RESET ROLE;
DROP ROLE inlining_reader;
