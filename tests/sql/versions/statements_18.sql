-- version 18
-- compare notices
CREATE TABLE t (a int, b text);
COPY t FROM STDIN (ON_ERROR ignore, REJECT_LIMIT 2, LOG_VERBOSITY silent);
1	a
x	b
y	c
\.
COPY t FROM STDIN (ON_ERROR ignore, REJECT_LIMIT '1');
2	a
x	b
y	c
\.
COPY t FROM STDIN;
3	a\.
\.
TABLE t;
COPY t TO STDOUT (REJECT_LIMIT 1);
COPY t TO STDOUT (REJECT_LIMIT 0);
CREATE MATERIALIZED VIEW m AS TABLE t WITH NO DATA;
COPY m TO STDOUT;
REFRESH MATERIALIZED VIEW m;
COPY m (b) TO STDOUT;

CREATE ROLE reader;
SELECT lo_create(9001);
ALTER DEFAULT PRIVILEGES GRANT SELECT ON LARGE OBJECTS TO reader;
ALTER DEFAULT PRIVILEGES GRANT INSERT ON LARGE OBJECTS TO reader;
ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT SELECT ON LARGE OBJECTS TO reader;
SELECT lo_create(9002);
SELECT defaclobjtype, defaclacl, pg_describe_object(tableoid, oid, 0), (pg_identify_object(tableoid, oid, 0)).identity FROM pg_default_acl;
SELECT o, has_largeobject_privilege('reader', o, 'select'), has_largeobject_privilege('reader', o, 'update'),
  has_largeobject_privilege(o, 'update with grant option'), pg_get_acl('pg_largeobject'::regclass, o, 0)
  FROM unnest('{9001,9002,9003}'::oid[]) o;
SELECT has_largeobject_privilege(9001, 'insert');
GRANT SELECT (b) ON t TO reader;
SELECT n, pg_get_acl('pg_class'::regclass, 't'::regclass, n) FROM generate_series(0, 3) n;
SELECT pg_get_acl('pg_namespace'::regclass, 'public'::regnamespace, 0), pg_get_acl(0, 0, 0), pg_get_acl('pg_class'::regclass, 0, 0);
SELECT has_table_privilege('t', 'rule');
GRANT pg_database_owner TO reader;
GRANT RULE ON t TO reader;
SET md5_password_warnings = off;
ALTER ROLE reader PASSWORD 'md5aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa';

CREATE TABLE child () INHERITS (t);
INSERT INTO child VALUES (5, 'e');
ANALYZE ONLY t;
SELECT DISTINCT tablename, inherited FROM pg_stats WHERE schemaname = 'public';
ANALYZE t;
SELECT DISTINCT tablename, inherited FROM pg_stats WHERE schemaname = 'public';
CREATE TABLE parted (a int) PARTITION BY LIST (a);
VACUUM ONLY parted;

DO $$
DECLARE c CURSOR (n int, m int) FOR SELECT n - m; v int; place text;
BEGIN
  OPEN c (m => 1, n := 5);
  FETCH c INTO v;
  RAISE NOTICE '%', v;
  IF 1 / 0 = 1 THEN END IF;
EXCEPTION WHEN division_by_zero THEN
  GET STACKED DIAGNOSTICS place = PG_EXCEPTION_CONTEXT;
  RAISE NOTICE '%', place;
END $$;
DO $$
DECLARE plan json;
BEGIN
  EXECUTE 'EXPLAIN (ANALYZE, FORMAT json) SELECT 1' INTO plan;
  RAISE NOTICE '% % %', plan->0->'Plan'->'Actual Rows', plan->0->'Plan'->'Disabled', plan->0->'Plan'->'Shared Hit Blocks';
END $$;
