-- Privileges that a statement needs without naming them, and code that runs as a table's owner.
CREATE ROLE keeper;
CREATE ROLE visitor;
GRANT CREATE ON SCHEMA public TO keeper, visitor;
CREATE TABLE notes (id int CONSTRAINT one_id UNIQUE, open text, secret text);
CREATE DOMAIN code AS int;
REVOKE USAGE ON DOMAIN code FROM PUBLIC;
GRANT INSERT, UPDATE, SELECT (open, tableoid) ON notes TO visitor;
SELECT attname FROM pg_attribute WHERE attrelid = 'notes'::regclass AND attacl IS NOT NULL;
SELECT classid::regclass, objsubid, deptype FROM pg_shdepend WHERE refobjid = 'visitor'::regrole;
SET ROLE visitor;
SELECT tableoid::regclass, open FROM notes;
SELECT ctid FROM notes;
SELECT has_column_privilege('notes', 'tableoid', 'select'), has_column_privilege('notes', 'xmin', 'select'),
  has_table_privilege('notes', 'rule');
INSERT INTO notes VALUES (1) ON CONFLICT ON CONSTRAINT one_id DO NOTHING;
CREATE FUNCTION take(code) RETURNS int RETURN 1;
CREATE FUNCTION give() RETURNS code RETURN 1;
CREATE TABLE codes (list code[]);
CREATE TABLE codes AS SELECT 1::code;
DELETE FROM pg_class;
RESET ROLE;
GRANT SELECT (id) ON notes TO visitor;
SET ROLE visitor;
INSERT INTO notes VALUES (1) ON CONFLICT (id) DO UPDATE SET open = excluded.open;
INSERT INTO notes VALUES (1) ON CONFLICT (id) DO UPDATE SET open = excluded.secret;

SET ROLE keeper;
CREATE FUNCTION as_keeper(int) RETURNS int IMMUTABLE LANGUAGE plpgsql AS $$
BEGIN ASSERT current_user = 'keeper'; RETURN $1; END $$;
CREATE TABLE kept AS SELECT 1 AS n;
CREATE TABLE later (n int UNIQUE, m int REFERENCES later (n) INITIALLY DEFERRED);
CREATE FUNCTION act(statement text) RETURNS bool LANGUAGE plpgsql AS 'BEGIN EXECUTE statement; RETURN true; END';
CREATE MATERIALIZED VIEW holds AS SELECT act('DECLARE c CURSOR WITH HOLD FOR SELECT 1') WITH NO DATA;
CREATE MATERIALIZED VIEW defers AS SELECT act('INSERT INTO later VALUES (1, 1)') WITH NO DATA;
CREATE MATERIALIZED VIEW leaves AS SELECT act('CREATE TEMP TABLE left_over ()') WITH NO DATA;
RESET ROLE;
CREATE INDEX ON kept (as_keeper(n));
REINDEX TABLE kept;
REFRESH MATERIALIZED VIEW holds;
REFRESH MATERIALIZED VIEW defers;
REFRESH MATERIALIZED VIEW leaves;
SELECT objid::regclass, deptype FROM pg_shdepend WHERE refobjid = 'keeper'::regrole AND classid = 'pg_class'::regclass;
DROP OWNED BY keeper, visitor;
DROP ROLE keeper, visitor;
