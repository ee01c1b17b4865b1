CREATE FUNCTION plus(a int, b int DEFAULT 1) RETURNS int LANGUAGE sql AS 'SELECT a + b';
CREATE FUNCTION plus(a text) RETURNS text RETURN a || '+';
CREATE FUNCTION pairs(n int) RETURNS TABLE (i int, square int)
BEGIN ATOMIC SELECT g, g * g FROM generate_series(1, n) g; END;
SELECT plus(1), plus('a'::text), * FROM pairs(2);
CREATE FUNCTION plus(a text) RETURNS text RETURN a;
CREATE OR REPLACE FUNCTION plus(a text) RETURNS text RETURN a || '++';
SELECT plus('a'::text);
CREATE OR REPLACE FUNCTION plus(a text) RETURNS int RETURN 1;
CREATE OR REPLACE FUNCTION plus(renamed text) RETURNS text RETURN '';
CREATE OR REPLACE FUNCTION plus(a int, b int) RETURNS int RETURN 1;

CREATE FUNCTION bad() RETURNS int AS 'SELECT 1';
CREATE FUNCTION bad() RETURNS int LANGUAGE cobol AS '';
CREATE FUNCTION bad() RETURNS int LANGUAGE sql AS 'SELECT true';
CREATE FUNCTION bad(a int DEFAULT 1, b int) RETURNS int RETURN 1;
CREATE FUNCTION bad(a int, a int) RETURNS int RETURN 1;
CREATE FUNCTION bad(VARIADIC a int) RETURNS int RETURN 1;
CREATE FUNCTION bad(a int) RETURNS anyelement LANGUAGE sql AS 'SELECT 1';
CREATE FUNCTION bad(OUT a int) RETURNS text RETURN '';

ALTER FUNCTION plus(int, int) IMMUTABLE STRICT;
ALTER FUNCTION plus(text) RENAME TO suffixed;
SELECT proname, provolatile, proisstrict FROM pg_proc WHERE pronamespace = 'public'::regnamespace;
ALTER FUNCTION suffixed RENAME TO plus;
DROP FUNCTION plus;
DROP PROCEDURE plus(text);
DROP FUNCTION plus(text), plus(int, int), pairs;

-- A procedure may be named with or without its outputs.
CREATE PROCEDURE halves(IN whole int, OUT low int) BEGIN ATOMIC SELECT whole / 2; END;
COMMENT ON PROCEDURE halves(int, int) IS 'by all';
COMMENT ON PROCEDURE halves(IN int, int) IS 'by none';
CREATE PROCEDURE halves(a int, b int) BEGIN ATOMIC END;
DROP PROCEDURE halves(int, int);
DROP PROCEDURE halves(IN int, int);
DROP ROUTINE halves(int, int);

CREATE SCHEMA usage;
CREATE SEQUENCE usage.counter;
CREATE TABLE usage.sides (a int, b int, area int GENERATED ALWAYS AS (a * b) STORED);
CREATE FUNCTION usage.inner_one() RETURNS int BEGIN ATOMIC SELECT 0; RETURN 1; END;
CREATE FUNCTION usage.outer_one() RETURNS bigint RETURN usage.inner_one() + nextval('usage.counter') + (SELECT count(a + b) FROM usage.sides);
SELECT usage.outer_one();
SELECT routine_name, table_name FROM information_schema.routine_table_usage WHERE routine_schema = 'usage';
SELECT routine_name, column_name FROM information_schema.routine_column_usage WHERE routine_schema = 'usage';
SELECT routine_name, sequence_name FROM information_schema.routine_sequence_usage WHERE routine_schema = 'usage';
SELECT specific_name ~ '^outer_one_', routine_name ~ '^inner_one_' FROM information_schema.routine_routine_usage WHERE routine_schema = 'usage';
SELECT * FROM information_schema.column_column_usage WHERE table_schema = 'usage';
