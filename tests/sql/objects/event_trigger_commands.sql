-- compare notices
-- What pg_event_trigger_ddl_commands and pg_event_trigger_dropped_objects report of each kind of statement.
CREATE FUNCTION report_commands() RETURNS event_trigger LANGUAGE plpgsql AS $$
DECLARE r record;
BEGIN
  FOR r IN SELECT * FROM pg_event_trigger_ddl_commands() LOOP
    RAISE NOTICE '%: % | % | % | % | % | % | %', tg_tag, r.command_tag, r.classid::regclass, r.objsubid, r.object_type,
      r.schema_name, r.object_identity, r.in_extension;
  END LOOP;
END $$;
CREATE FUNCTION report_drops() RETURNS event_trigger LANGUAGE plpgsql AS $$
DECLARE r record;
BEGIN
  FOR r IN SELECT * FROM pg_event_trigger_dropped_objects()
           WHERE schema_name IS DISTINCT FROM 'pg_toast' AND object_identity NOT LIKE '"RI%'
           ORDER BY original DESC, object_identity COLLATE "C", object_type LOOP
    RAISE NOTICE '% drops % | % | % % % | % | % | % | % | % %', tg_tag, r.classid::regclass, r.objsubid, r.original, r.normal,
      r.is_temporary, r.object_type, r.schema_name, r.object_name, r.object_identity, r.address_names, r.address_args;
  END LOOP;
END $$;
CREATE EVENT TRIGGER commands ON ddl_command_end EXECUTE FUNCTION report_commands();
CREATE EVENT TRIGGER drops ON sql_drop EXECUTE FUNCTION report_drops();
CREATE SCHEMA shop CREATE TABLE item (id serial PRIMARY KEY, price int DEFAULT 1 CHECK (price > 0)) CREATE VIEW cheap AS SELECT id FROM item CREATE INDEX by_price ON item (price);
CREATE TABLE shop."Order" (id int GENERATED ALWAYS AS IDENTITY, item int REFERENCES shop.item, code int UNIQUE);
CREATE TABLE IF NOT EXISTS shop.item ();
CREATE INDEX IF NOT EXISTS by_price ON shop.item (price);
CREATE INDEX CONCURRENTLY by_both ON shop.item (price, id);
CREATE TABLE shop.copy (LIKE shop.item INCLUDING INDEXES);
CREATE TABLE shop.copy2 (LIKE shop.item INCLUDING DEFAULTS);
ALTER TABLE shop.copy ADD COLUMN n serial;
ALTER TABLE shop.copy ADD UNIQUE (n), ADD COLUMN m int;
ALTER TABLE shop.copy RENAME m TO k;
ALTER TABLE shop.copy RENAME CONSTRAINT copy_n_key TO one_n;
ALTER TABLE shop.copy RENAME TO replica;
ALTER TABLE shop.replica SET SCHEMA public;
ALTER TABLE IF EXISTS absent ADD COLUMN n int;
ALTER TABLE replica DROP COLUMN n;
ALTER TABLE shop.item ALTER price DROP DEFAULT;
ALTER TABLE shop.item DROP CONSTRAINT item_price_check;
ALTER TABLE shop."Order" ALTER id DROP IDENTITY;
ALTER INDEX shop.by_both RENAME TO by_two;
CREATE TABLE totals AS SELECT 1 AS n;
SELECT 1 AS n INTO sums;
CREATE MATERIALIZED VIEW frozen AS SELECT n FROM totals;
REFRESH MATERIALIZED VIEW frozen;
CREATE OR REPLACE VIEW shop.cheap AS SELECT id, price FROM shop.item;
CREATE SEQUENCE counter;
ALTER SEQUENCE counter RESTART;
CREATE TYPE mood AS ENUM ('sad');
ALTER TYPE mood ADD VALUE 'glad';
CREATE TYPE pair AS (a int, b int);
ALTER TYPE pair ADD ATTRIBUTE c int;
ALTER TYPE pair RENAME ATTRIBUTE c TO d;
ALTER TYPE pair RENAME TO triple;
CREATE DOMAIN positive AS int CONSTRAINT above CHECK (VALUE > 0);
ALTER DOMAIN positive SET DEFAULT 1;
ALTER DOMAIN positive DROP CONSTRAINT above;
CREATE COLLATION plain FROM "C";
CREATE FUNCTION twice(int, mood[], varchar) RETURNS int LANGUAGE sql AS 'SELECT 2';
CREATE OR REPLACE FUNCTION twice(int, mood[], varchar) RETURNS int LANGUAGE sql AS 'SELECT 3';
ALTER FUNCTION twice STABLE;
CREATE PROCEDURE idle() LANGUAGE sql AS '';
CREATE FUNCTION pass() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NEW; END';
CREATE TRIGGER watch BEFORE INSERT ON totals FOR EACH ROW EXECUTE FUNCTION pass();
CREATE OR REPLACE TRIGGER watch BEFORE UPDATE ON totals FOR EACH ROW EXECUTE FUNCTION pass();
ALTER TRIGGER watch ON totals RENAME TO guard;
COMMENT ON COLUMN totals.n IS 'a number';
COMMENT ON TRIGGER guard ON totals IS 'a trigger';
COMMENT ON SCHEMA shop IS 'a schema';
COMMENT ON DATABASE template1 IS 'default template for new databases';
GRANT SELECT ON totals TO PUBLIC;
REVOKE ALL ON ALL FUNCTIONS IN SCHEMA shop FROM PUBLIC;
ALTER DEFAULT PRIVILEGES IN SCHEMA shop GRANT SELECT ON TABLES TO PUBLIC;
ALTER DEFAULT PRIVILEGES IN SCHEMA shop REVOKE SELECT ON TABLES FROM PUBLIC;
TRUNCATE sums;
CREATE FOREIGN DATA WRAPPER wrapper;
ALTER FOREIGN DATA WRAPPER wrapper OPTIONS (a 'b');
CREATE SERVER far FOREIGN DATA WRAPPER wrapper;
ALTER SERVER far VERSION '2';
GRANT USAGE ON FOREIGN SERVER far TO PUBLIC;
CREATE USER MAPPING FOR PUBLIC SERVER far;
ALTER USER MAPPING FOR PUBLIC SERVER far OPTIONS (a 'b');
CREATE FOREIGN TABLE remote (n int) SERVER far;
ALTER FOREIGN TABLE remote OPTIONS (a 'b');
DROP USER MAPPING FOR PUBLIC SERVER far;
DROP FOREIGN DATA WRAPPER wrapper CASCADE;
SET client_min_messages = error;
CREATE PUBLICATION feed;
RESET client_min_messages;
ALTER PUBLICATION feed ADD TABLE sums, TABLES IN SCHEMA shop;
ALTER PUBLICATION feed SET (publish = 'insert');
ALTER PUBLICATION feed DROP TABLE sums;
DROP PUBLICATION feed;
CREATE STATISTICS spread ON id, price FROM shop.item;
ALTER STATISTICS spread SET STATISTICS 5;
DROP STATISTICS spread;
SELECT lo_create(4242);
COMMENT ON LARGE OBJECT 4242 IS 'bytes';
GRANT SELECT ON LARGE OBJECT 4242 TO PUBLIC;
CREATE TABLE split (n int PRIMARY KEY) PARTITION BY LIST (n);
CREATE TABLE ones PARTITION OF split FOR VALUES IN (1);
ALTER TABLE split DETACH PARTITION ones;
ALTER TABLE split ATTACH PARTITION ones FOR VALUES IN (1);
CREATE INDEX ON split ((n + 1));
DROP TABLE split;
CREATE TEMP TABLE scratch (n int DEFAULT 1);
DROP TABLE scratch;
DROP TABLE IF EXISTS absent;
DROP TABLE totals CASCADE;
DROP TYPE mood CASCADE;
DROP TYPE triple;
DROP INDEX shop.by_two;
DROP VIEW shop.cheap;
DROP TABLE shop."Order";
DROP SCHEMA shop CASCADE;
DROP EVENT TRIGGER commands, drops;
