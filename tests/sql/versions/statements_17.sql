-- version 17
-- compare notices
CREATE DOMAIN positive AS int NOT NULL CHECK (VALUE > 0);
CREATE TABLE t (a positive PRIMARY KEY, b varchar(2), c int[]);
COPY t FROM STDIN (ON_ERROR ignore, LOG_VERBOSITY verbose);
1	a	{1}
x	a	{1}
0	a	{1}
\N	a	{1}
2	long	{1}
3	a	{
4	\N	\N
\.
COPY t FROM STDIN (ON_ERROR ignore);
x	a	{1}
1	a	{1}
\.
COPY t FROM STDIN (ON_ERROR ignore);
5	a
\.
COPY t FROM STDIN (FORMAT csv, FORCE_NULL *, ON_ERROR stop);
6,"",""
\.
COPY t (a, b) FROM STDIN (FORMAT csv, FORCE_NOT_NULL *);
7,
\.
TABLE t;
COPY t TO STDOUT (ON_ERROR stop);
COPY t TO STDOUT (LOG_VERBOSITY silent);
COPY t TO STDOUT (FREEZE);
COPY t TO STDOUT (FORMAT csv, FORCE_NULL *);
COPY t TO STDOUT (DELIMITER ',', NULL ',');

-- MAINTAIN.
CREATE ROLE keeper;
CREATE MATERIALIZED VIEW m AS SELECT 1 AS one;
SET ROLE keeper;
ANALYZE t;
REINDEX TABLE t;
REINDEX INDEX t_pkey;
CLUSTER t USING t_pkey;
REFRESH MATERIALIZED VIEW m;
REINDEX SCHEMA public;
RESET ROLE;
GRANT MAINTAIN ON t TO keeper;
SELECT relacl, has_table_privilege('keeper', oid, 'maintain'), acldefault('r', relowner) FROM pg_class WHERE relname = 't';
SELECT count(*) FROM information_schema.table_privileges WHERE table_name = 't';
SET ROLE keeper;
VACUUM ANALYZE t;
REINDEX TABLE t;
REINDEX INDEX t_pkey;
CLUSTER t USING t_pkey;
BEGIN;
LOCK t;
COMMIT;
TABLE t;
RESET ROLE;
GRANT pg_maintain TO keeper;
SET ROLE keeper;
REFRESH MATERIALIZED VIEW m;
REINDEX SCHEMA public;
RESET ROLE;
CREATE SEQUENCE s;
GRANT MAINTAIN ON SEQUENCE s TO keeper;

-- What maintenance runs sees only the system's schemas.
CREATE FUNCTION twice(int) RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT $1 * 2';
CREATE FUNCTION careless(int) RETURNS int IMMUTABLE LANGUAGE plpgsql AS 'BEGIN RETURN twice($1); END';
CREATE INDEX ON t (careless(a));
CREATE INDEX ON t (twice(a));
CREATE MATERIALIZED VIEW unsafe AS SELECT careless(1);
BEGIN;
CREATE MATERIALIZED VIEW path AS SELECT current_setting('search_path');
TABLE path;
SHOW search_path;
COMMIT;

-- Event triggers.
CREATE FUNCTION report() RETURNS event_trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE NOTICE '% %', tg_tag, (SELECT array_agg(command_tag || ' ' || object_identity) FROM pg_event_trigger_ddl_commands()
    WHERE schema_name = 'public');
END $$;
CREATE EVENT TRIGGER rebuilt ON ddl_command_end WHEN TAG IN ('reindex') EXECUTE FUNCTION report();
REINDEX TABLE t;
REINDEX INDEX t_pkey;
SET event_triggers = off;
REINDEX TABLE t;
CREATE EVENT TRIGGER filtered ON login WHEN TAG IN ('LOGIN') EXECUTE FUNCTION report();

-- PL/pgSQL.
DO $$
DECLARE one t.b%TYPE; many one%TYPE[] := '{ab}'; more many%TYPE ARRAY[3]; rows t%ROWTYPE[][2];
BEGIN
  RAISE NOTICE '% % %', pg_typeof(many), pg_typeof(more), pg_typeof(rows);
  many := '{abc}';
END $$;
DO $$ DECLARE x int4%TYPE; BEGIN END $$;
DO $$ DECLARE x nothing.a%TYPE; BEGIN END $$;
DO $$ DECLARE x t.nothing%TYPE; BEGIN END $$;
DO $$ DECLARE c CURSOR (n int) FOR SELECT n; BEGIN OPEN c (n => 1); END $$;
DO $$ BEGIN RAISE transaction_timeout; EXCEPTION WHEN transaction_timeout THEN RAISE NOTICE '%', SQLSTATE; END $$;

EXPLAIN (SERIALIZE) SELECT 1;
EXPLAIN (ANALYZE, SERIALIZE other) SELECT 1;
DO $$
DECLARE plan jsonb;
BEGIN
  EXECUTE $q$EXPLAIN (ANALYZE, SERIALIZE binary, MEMORY, TIMING off, FORMAT json) SELECT g FROM generate_series(1, 5000) g$q$ INTO plan;
  RAISE NOTICE '% %', plan->0->'Serialization', plan->0->'Planning' ?& '{Memory Used,Memory Allocated}';
END $$;
