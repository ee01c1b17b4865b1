-- Members of extensions, and what depends on them.
CREATE SCHEMA tools;
CREATE EXTENSION citext VERSION '9.9';
CREATE EXTENSION citext SCHEMA missing;
CREATE EXTENSION "../citext";
CREATE TYPE citext AS ENUM ();
CREATE EXTENSION citext;
DROP TYPE citext;
CREATE EXTENSION citext;
ALTER EXTENSION citext UPDATE;
ALTER EXTENSION citext UPDATE TO '9.9';
DROP TYPE citext;
DROP FUNCTION citext_eq(citext, citext);
SELECT pg_extension_config_dump('pg_class', '');

CREATE TABLE word (id serial, w text);
CREATE FUNCTION shout(text) RETURNS text RETURN upper($1);
ALTER EXTENSION citext ADD TABLE word;
ALTER EXTENSION citext ADD FUNCTION shout(text);
ALTER EXTENSION citext ADD FUNCTION shout(text);
ALTER EXTENSION citext ADD SCHEMA public;
ALTER EXTENSION citext DROP SCHEMA tools;
ALTER EXTENSION citext ADD VIEW word;
DROP TABLE word;
ALTER EXTENSION citext SET SCHEMA tools;
SELECT tools.shout('a'), 'tools.word_id_seq'::regclass, 'a'::tools.citext;
ALTER EXTENSION citext DROP FUNCTION tools.shout(text);

CREATE TABLE note (body text);
CREATE INDEX by_body ON note (body);
CREATE FUNCTION nothing() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NEW; END';
CREATE TRIGGER idle BEFORE INSERT ON note FOR EACH ROW EXECUTE FUNCTION nothing();
CREATE MATERIALIZED VIEW notes AS TABLE note;
ALTER INDEX by_body DEPENDS ON EXTENSION citext;
ALTER TRIGGER idle ON note DEPENDS ON EXTENSION citext;
ALTER MATERIALIZED VIEW notes DEPENDS ON EXTENSION citext;
ALTER FUNCTION nothing() DEPENDS ON EXTENSION citext;
ALTER FUNCTION nothing() NO DEPENDS ON EXTENSION citext;
ALTER FUNCTION nothing() DEPENDS ON EXTENSION missing;
SELECT pg_describe_object(classid, objid, 0) FROM pg_depend WHERE deptype = 'x' ORDER BY 1;
DROP EXTENSION citext;
SELECT to_regclass('by_body'), to_regclass('notes'), to_regclass('tools.word'), to_regproc('nothing'),
  to_regproc('tools.shout'), (SELECT count(*) FROM pg_trigger);

-- A trusted extension needs only the right to create in the database.
CREATE ROLE extension_guest;
SET ROLE extension_guest;
CREATE EXTENSION pgcrypto;
RESET ROLE;
DO $$ BEGIN EXECUTE format('GRANT CREATE ON DATABASE %I TO extension_guest', current_database()); END $$;
SET ROLE extension_guest;
CREATE EXTENSION pgcrypto;
SELECT extowner::regrole FROM pg_extension WHERE extname = 'pgcrypto';
RESET ROLE;
DROP OWNED BY extension_guest;
DROP ROLE extension_guest;
