-- The xmin of a catalog's row shows when it last changed.
CREATE TABLE shelf (n int DEFAULT 1 CONSTRAINT positive CHECK (n > 0));
CREATE TABLE other (n int);
CREATE TYPE mood AS ENUM ('fine');
CREATE FUNCTION one() RETURNS int LANGUAGE sql RETURN 1;
CREATE SCHEMA annex;
CREATE TABLE mark AS SELECT txid_current() % (1::bigint << 32) AS seen;
CREATE FUNCTION is_new(id xid) RETURNS bool LANGUAGE sql RETURN id::text::bigint > (SELECT seen FROM mark);
SELECT is_new(xmin), age(xmin) BETWEEN 1 AND 100 AS is_recent FROM pg_class WHERE relname = 'shelf';
ALTER TABLE shelf ADD m int DEFAULT 2 CONSTRAINT small CHECK (m < 9);
CREATE INDEX ON shelf (n);
ALTER TYPE mood ADD VALUE 'poor';
ALTER FUNCTION one STABLE;
ALTER SCHEMA annex RENAME TO wing;
COMMENT ON TABLE shelf IS 'books';
BEGIN;
ALTER TABLE other ADD m int;
SELECT xmin = pg_current_xact_id()::xid FROM pg_class WHERE relname = 'other';
ROLLBACK;
SELECT relname, is_new(xmin) FROM pg_class WHERE relname IN ('shelf', 'shelf_n_idx', 'other', 'pg_am');
SELECT is_new(xmin) FROM pg_attribute WHERE attrelid = 'shelf'::regclass AND attname = 'm';
SELECT is_new(xmin) FROM pg_attrdef WHERE adnum = 2;
SELECT is_new(xmin) FROM pg_constraint WHERE conname = 'small';
SELECT is_new(xmin) FROM pg_index WHERE indrelid = 'shelf'::regclass;
SELECT is_new(xmin) FROM pg_enum WHERE enumlabel = 'poor';
SELECT is_new(xmin) FROM pg_proc WHERE proname = 'one';
SELECT is_new(xmin) FROM pg_description WHERE objoid = 'shelf'::regclass;
SELECT nspname, is_new(xmin) FROM pg_namespace WHERE nspname IN ('wing', 'public');
SELECT age('2'::xid);

-- relfilenode shows whether a statement rewrote a relation.
CREATE FUNCTION rewritten(statement text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE before oid[] := ARRAY(SELECT relfilenode FROM pg_class); names text;
BEGIN
  EXECUTE statement;
  SELECT string_agg(relname, ' ' ORDER BY relname) INTO names FROM pg_class
    WHERE relfilenode <> ALL (before) AND relfilenode <> oid AND relnamespace = 'public'::regnamespace;
  RAISE SQLSTATE 'UNDO0';
EXCEPTION WHEN SQLSTATE 'UNDO0' THEN RETURN names;
END $$;
CREATE DOMAIN plain AS int;
CREATE DOMAIN checked AS int CHECK (VALUE > 0);
CREATE TABLE t (id serial PRIMARY KEY, n int, v varchar(10), c char(3), d numeric(6, 2), at timestamp(3), span interval(2));
CREATE MATERIALIZED VIEW m AS SELECT id FROM t;
SET TimeZone = 'UTC';
SELECT statement, rewritten(statement) FROM unnest(ARRAY[
  'TRUNCATE t', 'TRUNCATE t RESTART IDENTITY', 'DELETE FROM t', 'CLUSTER t USING t_pkey', 'REINDEX TABLE t',
  'REFRESH MATERIALIZED VIEW m', 'ALTER SEQUENCE t_id_seq RESTART', 'ALTER SEQUENCE t_id_seq OWNED BY NONE']) statement;
SELECT action, rewritten('ALTER TABLE t ' || action) FROM unnest(ARRAY[
  'SET UNLOGGED', 'SET LOGGED', 'DROP n', 'ADD x int DEFAULT 1', 'ADD x float DEFAULT random()', 'ADD x serial',
  'ADD x plain', 'ADD x plain DEFAULT 1', 'ADD x checked', 'ADD x int GENERATED ALWAYS AS (n) STORED',
  'ALTER n TYPE int', 'ALTER n TYPE bigint', 'ALTER n TYPE plain', 'ALTER n TYPE checked', 'ALTER n TYPE int USING id',
  'ALTER v TYPE varchar(20)', 'ALTER v TYPE varchar(5)', 'ALTER v TYPE varchar', 'ALTER v TYPE text USING v::text',
  'ALTER v TYPE text COLLATE "C"', 'ALTER c TYPE char(5)', 'ALTER c TYPE text', 'ALTER d TYPE numeric(8, 2)',
  'ALTER d TYPE numeric(8, 3)', 'ALTER d TYPE numeric', 'ALTER at TYPE timestamp(5)', 'ALTER at TYPE timestamp(1)',
  'ALTER at TYPE timestamptz', 'ALTER span TYPE interval(4)', 'ALTER span TYPE interval day']) action;
SET TimeZone = 'Europe/Paris';
SELECT rewritten('ALTER TABLE t ALTER at TYPE timestamptz');
VACUUM t;
SELECT relname, relfilenode = oid, pg_relation_filenode(oid) = relfilenode FROM pg_class WHERE relname IN ('t', 't_pkey');
VACUUM FULL t, m;
SELECT relname, relfilenode = oid, pg_relation_filenode(oid) = relfilenode FROM pg_class WHERE relname IN ('t', 'm', 't_pkey');
VACUUM FULL;
SELECT relfilenode = oid FROM pg_class WHERE relname = 'other';
SELECT pg_relation_filenode('pg_tables'), pg_relation_filenode(0);
