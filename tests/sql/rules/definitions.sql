CREATE ROLE ann;
CREATE TYPE pair AS (x int, y text[]);
CREATE TABLE source (a int, b text);
CREATE TABLE sink (id int GENERATED ALWAYS AS IDENTITY, a int CONSTRAINT only_once UNIQUE, b text, p pair, spare int);
CREATE RULE r1 AS ON INSERT TO source DO NOTHING;
CREATE RULE r2 AS ON UPDATE TO source WHERE NEW.a > OLD.a AND EXISTS (SELECT FROM sink WHERE a = OLD.a)
  DO INSTEAD UPDATE ONLY sink s SET b = DEFAULT, p.y[1] = NEW.b, a = 1, p.x = 2 FROM source WHERE s.a = source.a;
CREATE RULE r3 AS ON DELETE TO source DO (NOTIFY gone, 'it''s gone'; DELETE FROM sink WHERE a = OLD.a; SELECT OLD.*);
CREATE RULE r4 AS ON INSERT TO source DO INSERT INTO sink (b, id, p.x) OVERRIDING SYSTEM VALUE VALUES (NEW.b, 1, 2), (DEFAULT, 2, NEW.a);
CREATE RULE r5 AS ON INSERT TO source DO INSTEAD INSERT INTO sink (b, a) SELECT 'x', NEW.a
  ON CONFLICT ON CONSTRAINT only_once DO UPDATE SET (b, p.x) = (SELECT excluded.b, 1) WHERE sink.a > 0 RETURNING a, b;
CREATE RULE r6 AS ON INSERT TO source DO WITH one AS (SELECT 1 AS n)
  INSERT INTO sink (a) VALUES ((SELECT n FROM one)) ON CONFLICT (lower(b) COLLATE "C" text_pattern_ops, a) WHERE a > 0 DO NOTHING;
CREATE RULE r7 AS ON DELETE TO source DO INSERT INTO sink DEFAULT VALUES;
CREATE RULE "r 8" AS ON UPDATE TO source DO NOTIFY changed;
COMMENT ON RULE r1 ON source IS 'idle';
ALTER TABLE source DISABLE RULE r1, ENABLE REPLICA RULE r2, ENABLE ALWAYS RULE r3;
SELECT * FROM pg_rules WHERE schemaname = 'public';
SELECT rulename, ev_type, ev_enabled, is_instead, pg_get_ruledef(oid, true), obj_description(oid, 'pg_rewrite')
  FROM pg_rewrite WHERE ev_class = 'source'::regclass;
SELECT relname, relhasrules, hasrules FROM pg_class, pg_tables WHERE relname = tablename AND schemaname = 'public';

CREATE MATERIALIZED VIEW frozen AS SELECT 1;
CREATE RULE r1 AS ON DELETE TO source DO NOTHING;
CREATE RULE "_RETURN" AS ON DELETE TO source DO NOTHING;
CREATE RULE r AS ON DELETE TO frozen DO NOTHING;
CREATE RULE r AS ON DELETE TO sink_id_seq DO NOTHING;
CREATE RULE r AS ON DELETE TO pg_class DO NOTHING;
CREATE RULE r AS ON INSERT TO source DO SELECT OLD.a;
CREATE RULE r AS ON DELETE TO source DO SELECT NEW.a;
CREATE RULE r AS ON INSERT TO source DO SELECT a;
CREATE RULE r AS ON INSERT TO source WHERE OLD.a > 0 DO NOTHING;
CREATE RULE r AS ON UPDATE TO source WHERE a > 0 DO NOTHING;
CREATE RULE r AS ON UPDATE TO source WHERE NEW.a DO NOTHING;
CREATE RULE r AS ON UPDATE TO source WHERE max(NEW.a) > 0 DO NOTHING;
CREATE RULE r AS ON UPDATE TO source WHERE NEW.a > 0 DO NOTIFY changed;
CREATE RULE r AS ON UPDATE TO source WHERE NEW.a > 0 DO SELECT 1 UNION SELECT 2;
CREATE RULE r AS ON UPDATE TO source DO SELECT NEW.a UNION SELECT 2;
CREATE RULE r AS ON UPDATE TO source DO WITH w AS (SELECT NEW.a) SELECT * FROM w;
CREATE RULE r AS ON UPDATE TO source DO SELECT NEW.a, count(*) FROM sink;
CREATE RULE r AS ON UPDATE TO source DO INSERT INTO sink (a) VALUES (max(NEW.a));
CREATE RULE r AS ON UPDATE TO source DO INSTEAD INSERT INTO sink (a) VALUES (1) RETURNING NEW.*;
CREATE RULE r AS ON UPDATE TO source DO DELETE FROM sink RETURNING a, b;
CREATE RULE r AS ON UPDATE TO source WHERE true DO INSTEAD DELETE FROM sink RETURNING a, b;
CREATE RULE r AS ON UPDATE TO source DO INSTEAD DELETE FROM sink RETURNING a;
CREATE RULE r AS ON UPDATE TO source DO INSTEAD DELETE FROM sink RETURNING b, a;
CREATE RULE r AS ON UPDATE TO source DO INSTEAD (DELETE FROM sink RETURNING a, b; DELETE FROM sink RETURNING a, b);
ALTER RULE r ON source RENAME TO s;
ALTER RULE r1 ON source RENAME TO r2;
ALTER TABLE source DISABLE RULE r;
DROP RULE r ON source;
DROP RULE IF EXISTS r ON source;
DROP RULE IF EXISTS r ON nowhere;
SET ROLE ann;
CREATE RULE r AS ON DELETE TO source DO NOTHING;
DROP RULE r1 ON source;
RESET ROLE;

BEGIN;
CREATE OR REPLACE RULE r1 AS ON DELETE TO source DO INSTEAD NOTHING;
ALTER RULE r1 ON source RENAME TO r9;
SELECT mode FROM pg_locks WHERE relation = 'source'::regclass;
SELECT ev_type, ev_enabled, obj_description(oid, 'pg_rewrite') FROM pg_rewrite WHERE rulename = 'r9';
ROLLBACK;

-- A rule needs the columns that it names, and no others.
ALTER TABLE sink DROP spare;
CREATE TABLE wide (a int, spare int);
CREATE RULE w AS ON DELETE TO wide DO (INSERT INTO wide VALUES (1); UPDATE wide w SET a = 2 WHERE w.a = OLD.a);
ALTER TABLE wide DROP spare;
SELECT definition FROM pg_rules WHERE tablename = 'wide';
ALTER TABLE sink DROP p;
ALTER TABLE sink DROP CONSTRAINT only_once;
ALTER TABLE source ALTER b TYPE varchar;
DROP TABLE sink;
DROP TABLE sink CASCADE;
SELECT rulename FROM pg_rules WHERE tablename = 'source';
DROP RULE r1 ON source;
DROP RULE "r 8" ON source;
SELECT relhasrules FROM pg_class WHERE relname = 'source';

-- The body of a routine is kept as an action is.
CREATE TABLE tally (n int, tags int[]);
CREATE FUNCTION count_in(given int) RETURNS void BEGIN ATOMIC
  MERGE INTO tally t USING (SELECT given AS n) s ON t.n = s.n
    WHEN MATCHED AND t.tags IS NULL THEN UPDATE SET tags[1] = 1 WHEN MATCHED THEN DELETE
    WHEN NOT MATCHED AND s.n < 0 THEN DO NOTHING WHEN NOT MATCHED THEN INSERT (n) VALUES (s.n);
END;
SELECT pg_get_functiondef('count_in'::regproc);
ALTER TABLE tally ALTER tags SET DEFAULT '{7}';
SELECT count_in(1);
SELECT * FROM tally;
