-- Users' casts: by a function, through text, and without a conversion.
CREATE TYPE mood AS ENUM ('sad', 'glad');
CREATE TABLE diary (felt mood, notes jsonb);
INSERT INTO diary VALUES ('sad'::varchar);
CREATE CAST (varchar AS mood) WITH INOUT AS IMPLICIT;
CREATE CAST (varchar AS jsonb) WITH INOUT AS ASSIGNMENT;
INSERT INTO diary VALUES ('sad'::varchar, '{"a":1}'::varchar) RETURNING *;
INSERT INTO diary VALUES ('mad'::varchar);
SELECT '{}'::varchar @> notes FROM diary;
CREATE CAST (varchar AS mood) WITH INOUT;

CREATE FUNCTION score(mood) RETURNS int LANGUAGE sql IMMUTABLE AS $$ SELECT CASE $1 WHEN 'sad' THEN -1 ELSE 1 END $$;
CREATE CAST (mood AS int) WITH FUNCTION score;
SELECT felt::int, ARRAY[felt, 'glad']::int[], NULL::mood::int FROM diary;
SELECT felt + 1 FROM diary;
CREATE FUNCTION told(int, int, boolean) RETURNS date LANGUAGE sql AS $$ SELECT date '2020-01-01' + $1 + $2 + 100 * $3::int $$;
CREATE CAST (int AS date) WITH FUNCTION told(int, int, boolean) AS ASSIGNMENT;
CREATE TABLE day (d date);
INSERT INTO day VALUES (1) RETURNING d, 1::date;
SELECT castsource::regtype, casttarget::regtype, castfunc::regproc, castcontext, castmethod FROM pg_cast
  WHERE oid >= 16384 ORDER BY oid;

CREATE CAST (mood AS text) WITH FUNCTION score(mood);
CREATE CAST (text AS int) WITH FUNCTION score(mood);
CREATE CAST (mood AS mood) WITH INOUT;
CREATE CAST (anyelement AS mood) WITH INOUT;
CREATE CAST (mood AS int4) WITHOUT FUNCTION;
CREATE CAST (int2 AS date) WITHOUT FUNCTION;
CREATE CAST (int AS bigint) WITH INOUT;
CREATE DOMAIN small AS int;
CREATE CAST (small AS uuid) WITH INOUT;

CREATE CAST (text AS json) WITHOUT FUNCTION AS IMPLICIT;
CREATE CAST (text AS bytea) WITHOUT FUNCTION;
CREATE CAST (date AS int) WITHOUT FUNCTION;
SELECT json_typeof('[1]'::text), 'a\b'::text::bytea, date '2000-01-03'::int;

COMMENT ON CAST (mood AS int) IS 'how good';
SELECT obj_description(oid, 'pg_cast'), pg_describe_object(tableoid, oid, 0) FROM pg_cast WHERE castsource = 'mood'::regtype;
CREATE ROLE cast_guest;
SET ROLE cast_guest;
DROP CAST (mood AS int);
CREATE CAST (mood AS bigint) WITH INOUT;
RESET ROLE;
DROP ROLE cast_guest;
DROP FUNCTION score;
DROP CAST (mood AS int);
SELECT felt::int FROM diary;
DROP CAST (mood AS int);
DROP CAST IF EXISTS (mood AS int);
DROP CAST (int AS bigint);
