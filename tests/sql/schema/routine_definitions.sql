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
