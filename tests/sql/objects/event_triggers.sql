-- compare notices
CREATE FUNCTION announce() RETURNS event_trigger LANGUAGE plpgsql AS $$
BEGIN RAISE NOTICE '% %', tg_event, tg_tag; RETURN; END $$;
SELECT announce();
CREATE FUNCTION with_argument(int) RETURNS event_trigger LANGUAGE plpgsql AS 'BEGIN END';
CREATE FUNCTION with_result() RETURNS event_trigger LANGUAGE plpgsql AS 'BEGIN RETURN 1; END';
CREATE FUNCTION in_sql() RETURNS event_trigger LANGUAGE sql AS 'SELECT 1';
CREATE EVENT TRIGGER bad ON nothing_known EXECUTE FUNCTION announce();
CREATE EVENT TRIGGER bad ON sql_drop EXECUTE FUNCTION now();
CREATE EVENT TRIGGER bad ON sql_drop EXECUTE FUNCTION absent();
CREATE EVENT TRIGGER bad ON sql_drop WHEN colour IN ('red') EXECUTE FUNCTION announce();
CREATE EVENT TRIGGER bad ON sql_drop WHEN tag IN ('DROP NOTHING') EXECUTE FUNCTION announce();
CREATE EVENT TRIGGER bad ON sql_drop WHEN tag IN ('DROP ROLE') EXECUTE FUNCTION announce();
CREATE EVENT TRIGGER bad ON sql_drop WHEN tag IN ('GRANT') AND tag IN ('REVOKE') EXECUTE FUNCTION announce();
CREATE EVENT TRIGGER bad ON table_rewrite WHEN tag IN ('CREATE TABLE') EXECUTE FUNCTION announce();
SELECT * FROM pg_event_trigger_ddl_commands();
SELECT * FROM pg_event_trigger_dropped_objects();
SELECT pg_event_trigger_table_rewrite_oid();
SELECT pg_event_trigger_table_rewrite_reason();

-- Order, tags, and the statements that fire nothing.
CREATE EVENT TRIGGER starts ON ddl_command_start EXECUTE FUNCTION announce();
CREATE EVENT TRIGGER starts ON ddl_command_end EXECUTE FUNCTION announce();
CREATE EVENT TRIGGER ends ON ddl_command_end WHEN TAG IN ('create table', 'DROP TABLE') EXECUTE FUNCTION announce();
CREATE EVENT TRIGGER drops ON sql_drop EXECUTE FUNCTION announce();
COMMENT ON EVENT TRIGGER starts IS 'first';
SELECT evtname, evtevent, evtfoid::regproc, evtenabled, evttags, obj_description(oid, 'pg_event_trigger') FROM pg_event_trigger;
CREATE TABLE t (n int);
CREATE TABLE t (n int);
CREATE INDEX ON t (n);
TRUNCATE t;
REINDEX TABLE t;
DO $$ BEGIN ALTER TABLE t ADD m int; END $$;
DROP TABLE IF EXISTS absent;
DROP TABLE t;
BEGIN;
CREATE TEMP TABLE gone () ON COMMIT DROP;
COMMIT;

-- Switching them on and off.
DROP EVENT TRIGGER ends, drops;
ALTER EVENT TRIGGER starts DISABLE;
CREATE SEQUENCE s;
ALTER EVENT TRIGGER starts ENABLE REPLICA;
ALTER SEQUENCE s RESTART;
SET session_replication_role = replica;
ALTER SEQUENCE s RESTART;
ALTER EVENT TRIGGER starts ENABLE;
ALTER SEQUENCE s RESTART;
ALTER EVENT TRIGGER starts ENABLE ALWAYS;
ALTER SEQUENCE s RESTART;
RESET session_replication_role;
BEGIN;
DROP EVENT TRIGGER starts;
ALTER SEQUENCE s RESTART;
ROLLBACK;
DROP SEQUENCE s;

-- Rights and dependencies.
CREATE ROLE event_guest;
ALTER EVENT TRIGGER starts RENAME TO begins;
ALTER EVENT TRIGGER begins OWNER TO event_guest;
SET ROLE event_guest;
CREATE EVENT TRIGGER mine ON sql_drop EXECUTE FUNCTION announce();
ALTER EVENT TRIGGER begins DISABLE;
DROP EVENT TRIGGER begins;
CREATE TEMP TABLE guests ();
DROP TABLE guests;
RESET ROLE;
DROP ROLE event_guest;
DROP FUNCTION announce;
DROP FUNCTION announce CASCADE;
SELECT count(*) FROM pg_event_trigger;

-- An error undoes the statement, and DDL inside a trigger has lists of its own.
CREATE TABLE kept (n int);
CREATE TABLE lost (n int);
CREATE TABLE lost_history (n int);
CREATE FUNCTION guard() RETURNS event_trigger LANGUAGE plpgsql AS $$
DECLARE name text;
BEGIN
  FOR name IN SELECT object_name FROM pg_event_trigger_dropped_objects() WHERE object_type = 'table' LOOP
    IF name = 'kept' THEN RAISE 'not %', name; END IF;
    EXECUTE format('DROP TABLE IF EXISTS %I', name || '_history');
  END LOOP;
  RAISE NOTICE 'dropped %', (SELECT array_agg(object_identity) FROM pg_event_trigger_dropped_objects() WHERE original);
END $$;
CREATE EVENT TRIGGER guard ON sql_drop EXECUTE FUNCTION guard();
DROP TABLE kept;
DROP TABLE lost;
SELECT tablename FROM pg_tables WHERE schemaname = 'public';
DROP EVENT TRIGGER guard;

-- Rewrites.
CREATE FUNCTION rewriting() RETURNS event_trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE NOTICE '% for reason %', pg_event_trigger_table_rewrite_oid()::regclass, pg_event_trigger_table_rewrite_reason();
END $$;
CREATE EVENT TRIGGER rewriting ON table_rewrite EXECUTE FUNCTION rewriting();
ALTER TABLE kept ADD a varchar(5) DEFAULT 'a';
ALTER TABLE kept ALTER a TYPE text;
ALTER TABLE kept ALTER n TYPE bigint;
ALTER TABLE kept ADD b float8 DEFAULT random();
ALTER TABLE kept ADD c serial, ALTER n TYPE int;
ALTER TABLE kept SET UNLOGGED;
ALTER TABLE kept SET UNLOGGED;
VACUUM FULL kept;
DROP EVENT TRIGGER rewriting;

-- A trigger that acts on each new table, and one that tells listeners.
CREATE FUNCTION stamp() RETURNS event_trigger LANGUAGE plpgsql SECURITY DEFINER SET search_path = '' AS $$
DECLARE step record;
BEGIN
  FOR step IN SELECT * FROM pg_event_trigger_ddl_commands() WHERE command_tag IN ('CREATE TABLE', 'CREATE TABLE AS') LOOP
    EXECUTE format('ALTER TABLE %s ADD stamp int DEFAULT 7', step.object_identity);
  END LOOP;
  NOTIFY schema_cache, 'reload';
END $$;
CREATE EVENT TRIGGER stamp ON ddl_command_end EXECUTE FUNCTION stamp();
CREATE TABLE "Stamped" AS SELECT 1 AS n;
TABLE "Stamped";
