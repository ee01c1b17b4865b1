CREATE TABLE t (id int PRIMARY KEY, gone int, name varchar(5));
ALTER TABLE t DROP COLUMN gone;
INSERT INTO t VALUES (1, 'one'), (2, 'two');

CREATE FUNCTION add(a int, b int DEFAULT 10) RETURNS bigint LANGUAGE sql IMMUTABLE AS 'SELECT a + $2';
SELECT add(1, 2), add(id), add(b => 1, a => id), add(NULL) FROM t;
CREATE FUNCTION or_zero(n int) RETURNS int LANGUAGE sql STRICT RETURN coalesce(n, 0);
SELECT or_zero(nullif(id, 1)) FROM t;
CREATE FUNCTION factorial_of(n int) RETURNS numeric LANGUAGE sql
  AS 'SELECT CASE WHEN n < 2 THEN 1 ELSE n * factorial_of(n - 1) END';
SELECT factorial_of(25);
CREATE FUNCTION endless() RETURNS int LANGUAGE sql AS 'SELECT endless()';
SELECT endless();

-- A column hides a parameter of the same name.
CREATE FUNCTION name_of(id int) RETURNS text LANGUAGE sql AS 'SELECT name FROM t WHERE id = name_of.id';
SELECT name_of(2), name_of(3);

CREATE FUNCTION rows_from(low int) RETURNS SETOF t LANGUAGE sql AS 'SELECT * FROM t WHERE id >= low';
SELECT * FROM rows_from(1);
SELECT rows_from(2);
CREATE FUNCTION renamed(r t) RETURNS t LANGUAGE sql AS 'SELECT r.id, upper(r.name)';
SELECT (renamed(t)).* FROM t;
CREATE FUNCTION whole() RETURNS t LANGUAGE sql AS 'SELECT t FROM t ORDER BY id';
SELECT * FROM whole();
CREATE FUNCTION built(n smallint) RETURNS t LANGUAGE sql AS $$SELECT ROW(n, 'row')$$;
SELECT built(5::smallint), * FROM built(6::smallint);
CREATE FUNCTION halves(n int, OUT low int, OUT high numeric) LANGUAGE sql AS 'SELECT n / 2, n - n / 2';
SELECT halves(5), * FROM halves(7);
CREATE FUNCTION squares(n int) RETURNS TABLE (root int, square int) LANGUAGE sql
  AS 'SELECT i, i * i FROM generate_series(1, n) i';
SELECT id, s.* FROM t, squares(id) s;
CREATE FUNCTION anything() RETURNS record LANGUAGE sql AS $$SELECT 1, 'x'$$;
SELECT anything(), * FROM anything() AS (a bigint, b text);
SELECT * FROM anything() AS (a int);
CREATE FUNCTION twice(anyelement) RETURNS anyarray LANGUAGE sql AS 'SELECT ARRAY[$1, $1]';
SELECT twice(1), twice('x'::text);

-- Only a volatile function sees what its caller's statement has written.
CREATE FUNCTION count_now() RETURNS bigint LANGUAGE sql VOLATILE AS 'SELECT count(*) FROM t';
CREATE FUNCTION count_before() RETURNS bigint LANGUAGE sql STABLE AS 'SELECT count(*) FROM t';
INSERT INTO t SELECT n, count_now() || '/' || count_before() FROM generate_series(3, 4) n RETURNING *;
CREATE FUNCTION replace_all() RETURNS int LANGUAGE sql
  AS 'DELETE FROM t; INSERT INTO t VALUES (7), (8) RETURNING id';
BEGIN READ ONLY;
SELECT replace_all();
ROLLBACK;
SELECT replace_all();
SELECT id FROM t;
CREATE FUNCTION sneaky() RETURNS void LANGUAGE sql STABLE AS 'DELETE FROM t';
SELECT sneaky();
CREATE FUNCTION commits() RETURNS void LANGUAGE sql AS 'COMMIT';
SELECT commits();
CREATE FUNCTION empties() RETURNS void LANGUAGE sql AS 'TRUNCATE t';
SELECT empties() FROM t;
SELECT empties() IS NULL;
SELECT count_now();

CREATE OR REPLACE FUNCTION count_now() RETURNS bigint LANGUAGE sql BEGIN ATOMIC SELECT -1; END;
SELECT count_now();

CREATE FUNCTION bad() RETURNS int LANGUAGE sql AS 'SELECT true';
CREATE FUNCTION bad() RETURNS int LANGUAGE sql AS 'SELECT 1, 2';
CREATE FUNCTION bad() RETURNS t LANGUAGE sql AS 'SELECT 1';
CREATE FUNCTION bad() RETURNS int LANGUAGE sql AS 'DELETE FROM t';
CREATE FUNCTION bad() RETURNS int LANGUAGE sql AS 'SELECT $1';
SET check_function_bodies = off;
CREATE FUNCTION bad() RETURNS int LANGUAGE sql AS 'SELECT n FROM later';
SELECT bad();
CREATE TABLE later AS SELECT 5 AS n;
SELECT bad();
