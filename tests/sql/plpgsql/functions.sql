CREATE TABLE part (id int, name text);
INSERT INTO part VALUES (1, 'bolt'), (2, 'nut');
CREATE FUNCTION fib(n int) RETURNS numeric IMMUTABLE STRICT LANGUAGE plpgsql AS $$
BEGIN RETURN CASE WHEN n < 2 THEN n ELSE fib(n - 1) + fib(fib.n - 2) END; END $$;
SELECT fib(15), fib(NULL), fib(id + 9) FROM part;
CREATE FUNCTION mirrored(s text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN IF s = '' THEN RETURN ''; END IF; RETURN upper(left(s, 1)) || mirrored(substr(s, 2)) || lower(left($1, 1)); END $$;
SELECT mirrored('abcdef');
CREATE FUNCTION endless(n int) RETURNS int LANGUAGE plpgsql AS $$ BEGIN RETURN endless(n + 1); END $$;
SELECT endless(0);
CREATE FUNCTION endless_query() RETURNS int LANGUAGE plpgsql AS $$
BEGIN EXECUTE 'SELECT endless_query() FROM part'; RETURN 1; EXCEPTION WHEN division_by_zero THEN RETURN 0; END $$;
SELECT endless_query();
SET statement_timeout = 20;
DO $$ BEGIN LOOP END LOOP; END $$;
DO $$ BEGIN LOOP BEGIN PERFORM 1 / 0; EXCEPTION WHEN OTHERS THEN NULL; END; END LOOP; END $$;
RESET statement_timeout;

CREATE FUNCTION divide(a int, b int DEFAULT 2, OUT quotient int, INOUT note text DEFAULT 'none', OUT remainder int)
LANGUAGE plpgsql AS $$ BEGIN quotient := a / b; $5 := a % b; note := note || '!'; RETURN; END $$;
SELECT divide(7), (divide(b => 4, a => 9)).*;
SELECT * FROM divide(9, 5, 'x');
CREATE FUNCTION total(VARIADIC numbers anyarray, OUT sum anyelement, OUT copy anyarray) LANGUAGE plpgsql AS $$
DECLARE each sum%TYPE;
BEGIN sum := 0; copy := numbers; FOREACH each IN ARRAY numbers LOOP sum := sum + each; END LOOP; END $$;
SELECT total(1, 2), total(1.5, 2.5), * FROM total(VARIADIC ARRAY[3::int8]);
CREATE FUNCTION twice(anyelement) RETURNS anyelement LANGUAGE plpgsql AS $$
DECLARE result ALIAS FOR $0; BEGIN result := $1 + $1; RETURN result; END $$;
SELECT twice(2), twice(1.25), twice(interval '1 day');
CREATE FUNCTION precedes(a text, b text) RETURNS boolean LANGUAGE plpgsql AS $$ BEGIN RETURN a < b; END $$;
SELECT precedes('a', 'B' COLLATE "C"), precedes('a', 'B' COLLATE "en-x-icu");
CREATE FUNCTION nothing() RETURNS void LANGUAGE plpgsql AS $$ BEGIN END $$;
SELECT nothing(), nothing() IS NULL;

CREATE FUNCTION parts(lowest int) RETURNS SETOF part LANGUAGE plpgsql AS $$
DECLARE p part; r record;
BEGIN
  RETURN QUERY SELECT * FROM part WHERE id >= parts.lowest;
  RETURN QUERY EXECUTE 'SELECT $1, ''dynamic''::text' USING parts.lowest;
  RETURN NEXT p;
  p.id := 7; RETURN NEXT p;
  SELECT 8, 'record'::text INTO r; RETURN NEXT r;
  RETURN NEXT (9, 'row'::text);
  RETURN;
  RETURN NEXT p;
END $$;
SELECT * FROM parts(2);
SELECT parts(3);
CREATE FUNCTION squares(n int) RETURNS TABLE (root int, square bigint) LANGUAGE plpgsql AS $$
BEGIN FOR i IN 1..n LOOP root := i; square := i * i; RETURN NEXT; END LOOP; RETURN QUERY VALUES (0, 0::bigint); END $$;
SELECT id, s.* FROM part, squares(id) s;
CREATE FUNCTION numbers() RETURNS SETOF int LANGUAGE plpgsql AS $$
BEGIN RETURN NEXT '1'; RETURN NEXT 2.4; RETURN NEXT NULL; RETURN QUERY SELECT id FROM part; END $$;
SELECT numbers();
CREATE FUNCTION anything(source text) RETURNS SETOF record LANGUAGE plpgsql AS $$ BEGIN RETURN QUERY EXECUTE source; END $$;
SELECT * FROM anything('TABLE part') AS t(a int, b text);
SELECT * FROM anything('TABLE part') AS t(a bigint, b text);
SELECT * FROM anything('SELECT 1 WHERE false') AS t(a int, b text);
SELECT * FROM anything('DELETE FROM part') AS t(a int);
SELECT anything('TABLE part');
CREATE FUNCTION a_part(source text) RETURNS part LANGUAGE plpgsql AS $$
DECLARE r record; BEGIN IF source IS NULL THEN RETURN NULL; ELSIF source = '' THEN RETURN 1; END IF; EXECUTE source INTO r; RETURN r; END $$;
SELECT a_part('SELECT 1, ''x''::text'), a_part(NULL), (a_part('TABLE part')).name;
SELECT a_part('SELECT 1');
SELECT a_part('SELECT 1, 2');
SELECT a_part('');
CREATE FUNCTION a_record() RETURNS record LANGUAGE plpgsql AS $$ BEGIN RETURN (1, 'x'::text); END $$;
SELECT a_record(), * FROM a_record() AS t(a int, b text);
SELECT * FROM a_record() AS t(a int, b int);
CREATE FUNCTION renamed(p part) RETURNS part LANGUAGE plpgsql AS $$ BEGIN p.name := upper(p.name); RETURN p; END $$;
SELECT renamed(part), part FROM part;
ALTER TABLE part ADD COLUMN weight int DEFAULT 3;
SELECT renamed(part), renamed(NULL) FROM part;

-- What CREATE FUNCTION refuses.
CREATE FUNCTION bad() RETURNS int LANGUAGE plpgsql AS $$ BEGIN RETURN; END $$;
CREATE FUNCTION bad() RETURNS void LANGUAGE plpgsql AS $$ BEGIN RETURN 1; END $$;
CREATE FUNCTION bad() RETURNS SETOF int LANGUAGE plpgsql AS $$ BEGIN RETURN 1; END $$;
CREATE FUNCTION bad() RETURNS int LANGUAGE plpgsql AS $$ BEGIN RETURN NEXT 1; END $$;
CREATE FUNCTION bad(OUT a int) LANGUAGE plpgsql AS $$ BEGIN RETURN 1; END $$;
CREATE FUNCTION bad() RETURNS int LANGUAGE plpgsql AS $$ BEGIN SELEKT 1; END $$;
CREATE FUNCTION bad() RETURNS int LANGUAGE plpgsql AS $$ BEGIN RETURN 1 +; END $$;
CREATE FUNCTION bad() RETURNS int LANGUAGE plpgsql AS $$ BEGIN RETURN 'open; END $$;
CREATE FUNCTION bad() RETURNS int LANGUAGE plpgsql AS '';
CREATE FUNCTION bad(cstring) RETURNS int LANGUAGE plpgsql AS 'BEGIN END';
CREATE FUNCTION bad(a int) RETURNS trigger LANGUAGE plpgsql AS 'BEGIN END';
CREATE FUNCTION bad() RETURNS int LANGUAGE plpython3u AS 'return 1';
SET check_function_bodies = off;
CREATE FUNCTION unchecked() RETURNS int LANGUAGE plpgsql AS $$ DECLARE r later%ROWTYPE; BEGIN RETURN 1; END $$;
SELECT unchecked();
CREATE TABLE later (a int);
SELECT unchecked();
CREATE FUNCTION for_triggers() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
SELECT for_triggers();

CREATE FUNCTION zone() RETURNS text SET timezone = 'Asia/Tokyo' LANGUAGE plpgsql AS $$
BEGIN RETURN timestamptz '2024-01-01 00:00Z'; END $$;
SELECT zone(), current_setting('timezone');
CREATE OR REPLACE FUNCTION zone() RETURNS text LANGUAGE plpgsql AS $$ BEGIN RETURN 'replaced'; END $$;
SELECT zone();
SELECT pg_get_functiondef('divide'::regproc), l.lanname FROM pg_proc p JOIN pg_language l ON l.oid = prolang WHERE proname = 'divide';
