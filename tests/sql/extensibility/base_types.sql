-- Functions in the languages internal and c, shells, and the base types that are made of them.
CREATE FUNCTION plus(int, int) RETURNS int LANGUAGE internal IMMUTABLE STRICT AS 'int4pl';
CREATE FUNCTION joined(text[], text) RETURNS text LANGUAGE internal IMMUTABLE STRICT AS 'array_to_text';
CREATE FUNCTION separated(text, VARIADIC text[]) RETURNS text LANGUAGE internal IMMUTABLE AS 'text_concat_ws';
CREATE FUNCTION counting(int, int) RETURNS SETOF int LANGUAGE internal STRICT AS 'generate_series_int4';
CREATE FUNCTION nth(v anyelement, n int = 1) RETURNS anyelement LANGUAGE internal WINDOW STRICT AS 'window_nth_value';
CREATE FUNCTION checksum(text, text) RETURNS bytea LANGUAGE c IMMUTABLE STRICT AS '$libdir/pgcrypto', 'pg_digest';
CREATE TABLE tagged (tags text[], line text GENERATED ALWAYS AS (joined(tags, ' ')) STORED);
INSERT INTO tagged VALUES ('{a,b}') RETURNING line, separated('-', 'x', NULL, 'y'), checksum(line, 'md5');
SELECT plus(n, 1), plus(n, NULL), counting(1, n), nth(n) OVER () FROM counting(1, 2) n;
SELECT pg_get_functiondef('checksum'::regproc), pg_get_functiondef('nth'::regproc);
CREATE FUNCTION in_tokyo(timestamptz, text) RETURNS text LANGUAGE internal STRICT SET timezone = 'Asia/Tokyo'
  AS 'timestamptz_to_char';
SELECT in_tokyo('2020-01-01 00:00+00', 'HH24');
CREATE FUNCTION bad(int) RETURNS int LANGUAGE internal AS 'abs';
CREATE FUNCTION bad() RETURNS internal LANGUAGE internal AS 'int4in';
CREATE FUNCTION unchanged() RETURNS trigger LANGUAGE internal AS 'suppress_redundant_updates_trigger';
CREATE TABLE plain AS SELECT 1 AS n;
CREATE TRIGGER skips BEFORE UPDATE ON plain FOR EACH ROW EXECUTE FUNCTION unchanged();
UPDATE plain SET n = 1;

CREATE TYPE code;
CREATE TYPE code;
SELECT typtype, typisdefined, typinput, typarray FROM pg_type WHERE typname = 'code';
CREATE TABLE bad (c code);
SELECT NULL::code;
ALTER TYPE code RENAME TO number;
CREATE FUNCTION bad(code) RETURNS int LANGUAGE sql AS 'SELECT 1';
CREATE FUNCTION code_in(cstring) RETURNS code LANGUAGE internal IMMUTABLE STRICT AS 'int4in';
CREATE FUNCTION code_out(code) RETURNS cstring LANGUAGE internal IMMUTABLE STRICT AS 'int4out';
CREATE FUNCTION code_send(code) RETURNS bytea LANGUAGE internal IMMUTABLE STRICT AS 'int4send';
CREATE TYPE code (input = code_in);
CREATE TYPE code (input = code_in, output = code_send, like = int);
CREATE TYPE code (input = code_in, output = code_out, internallength = 3, passedbyvalue);
CREATE TYPE other (input = code_in, output = code_out);
CREATE TYPE code (input = code_in, output = code_out, like = int, default = 7);
ALTER TYPE code SET (send = code_send);
ALTER TYPE code SET (input = code_in);
ALTER TYPE code SET (storage = main);
CREATE TABLE item (id int, c code, cs code[]);
INSERT INTO item VALUES (1, '42', '{1,NULL}'), (2, DEFAULT, NULL);
INSERT INTO item VALUES (3, 'x');
INSERT INTO item VALUES (3, 3);
SELECT *, c::text, code_send(c), to_json(c), ROW(c) FROM item;
SELECT c FROM item ORDER BY c;
SELECT c = c FROM item;
CREATE CAST (code AS int) WITHOUT FUNCTION;
CREATE CAST (code AS float4) WITHOUT FUNCTION;
SELECT c::int + 1, '1065353216'::code::float4 FROM item;

-- A type may come of naming it as a result.
CREATE FUNCTION label_in(cstring, oid, int) RETURNS label LANGUAGE internal IMMUTABLE STRICT AS 'varcharin';
CREATE FUNCTION label_out(label) RETURNS cstring LANGUAGE internal IMMUTABLE STRICT AS 'varcharout';
CREATE TYPE label (input = label_in, output = label_out, typmod_in = varchartypmodin, typmod_out = varchartypmodout,
  category = 'S', collatable = true, storage = extended);
CREATE TABLE sign (l label(5));
INSERT INTO sign VALUES ('abc'), (12) RETURNING l, pg_typeof(l);
SELECT format_type(atttypid, atttypmod) FROM pg_attribute WHERE attrelid = 'sign'::regclass AND attnum = 1;
SELECT typname, typlen, typbyval, typtype, typcategory, typinput, typoutput, typsend, typmodin, typalign, typstorage,
  typdefault FROM pg_type WHERE typname IN ('code', 'label', '_code') ORDER BY 1;
DROP FUNCTION label_out;
DROP TYPE label;
DROP TYPE label CASCADE;
CREATE TYPE later;
CREATE TYPE later AS ENUM ('now');
SELECT '{now}'::later[];
