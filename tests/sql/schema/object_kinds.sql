-- The statements that take objects of any kind, on one object of each.
CREATE ROLE kinds_owner;
CREATE SCHEMA a;
CREATE SCHEMA b;
CREATE COLLATION a.c FROM "C";
CREATE DOMAIN a.d AS int CONSTRAINT positive CHECK (VALUE > 0);
CREATE TYPE a.pair AS (x int);
CREATE FUNCTION a.f() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NEW; END';
CREATE TABLE a.t (n a.d DEFAULT 1 CONSTRAINT one UNIQUE, s text COLLATE a.c);
CREATE TRIGGER g BEFORE INSERT ON a.t FOR EACH ROW EXECUTE FUNCTION a.f();
CREATE VIEW a.v AS SELECT n FROM a.t;
COMMENT ON SCHEMA a IS 'schema';
COMMENT ON COLLATION a.c IS 'collation';
COMMENT ON DOMAIN a.d IS 'domain';
COMMENT ON CONSTRAINT positive ON DOMAIN a.d IS 'check';
COMMENT ON TYPE a.pair IS 'composite';
COMMENT ON FUNCTION a.f IS 'function';
COMMENT ON TABLE a.t IS 'table';
COMMENT ON COLUMN a.t.s IS 'column';
COMMENT ON CONSTRAINT one ON a.t IS 'key';
COMMENT ON TRIGGER g ON a.t IS 'trigger';
ALTER COLLATION a.c RENAME TO c2;
ALTER DOMAIN a.d RENAME CONSTRAINT positive TO above_zero;
ALTER DOMAIN a.d RENAME TO d2;
ALTER TYPE a.pair RENAME TO pair2;
ALTER FUNCTION a.f RENAME TO f2;
ALTER TRIGGER g ON a.t RENAME TO g2;
ALTER TABLE a.t RENAME CONSTRAINT one TO one2;
ALTER TABLE a.t RENAME s TO s2;
ALTER TABLE a.t RENAME TO t2;
ALTER COLLATION a.c2 SET SCHEMA b;
ALTER DOMAIN a.d2 SET SCHEMA b;
ALTER TYPE a.pair2 SET SCHEMA b;
ALTER FUNCTION a.f2 SET SCHEMA b;
ALTER TABLE a.t2 SET SCHEMA b;
SELECT description, pg_describe_object(classoid, objoid, objsubid) FROM pg_description WHERE objoid >= 16384 ORDER BY 1;
SELECT pg_describe_object(classid, objid, objsubid) COLLATE "C" AS dependent,
       pg_describe_object(refclassid, refobjid, refobjsubid) COLLATE "C" AS referenced, deptype
FROM pg_depend WHERE objid >= 16384 AND refobjid >= 16384 AND pg_describe_object(classid, objid, objsubid) !~ 'toast'
ORDER BY 1, 2, 3;
ALTER COLLATION b.c2 OWNER TO kinds_owner;
ALTER DOMAIN b.d2 OWNER TO kinds_owner;
ALTER TYPE b.pair2 OWNER TO kinds_owner;
ALTER FUNCTION b.f2 OWNER TO kinds_owner;
ALTER SCHEMA a OWNER TO kinds_owner;
DROP ROLE kinds_owner;
DROP COLLATION b.c2;
DROP FUNCTION b.f2;
DROP TYPE int4;
DROP TABLE elsewhere.nowhere.t;
DROP COLLATION elsewhere.nowhere.c;
DROP OWNED BY kinds_owner CASCADE;
DROP ROLE kinds_owner;
SELECT pg_describe_object(classoid, objoid, objsubid) FROM pg_description WHERE objoid >= 16384;

-- Built-in objects are described too. A class and a cast may have the OID of an object of another kind.
SELECT pg_describe_object('pg_operator'::regclass, '+(int,int)'::regoperator, 0),
       pg_describe_object('pg_operator'::regclass, '-(NONE,int8)'::regoperator, 0);
SELECT pg_describe_object(tableoid, oid, 0) FROM pg_cast WHERE castsource = 'date'::regtype ORDER BY casttarget;
SELECT pg_describe_object(tableoid, oid, 0) FROM pg_opclass WHERE opcname IN ('int4_ops', 'jsonb_ops') ORDER BY opcname, opcmethod;
SELECT pg_describe_object(tableoid, oid, 0) FROM pg_opfamily WHERE opfname = 'integer_ops' AND opfmethod < 500 ORDER BY opfmethod;
SELECT pg_describe_object(tableoid, oid, 0) FROM pg_language ORDER BY lanname;
SELECT pg_describe_object(c, 1, 0) FROM unnest('{pg_operator,pg_cast,pg_opclass,pg_opfamily,pg_language}'::regclass[]) c;
CREATE EXTENSION citext SCHEMA b;
SELECT pg_describe_object(classid, objid, 0) COLLATE "C" AS member FROM pg_depend
WHERE refobjid = (SELECT oid FROM pg_extension WHERE extname = 'citext') AND deptype = 'e'
  AND pg_describe_object(classid, objid, 0) ~ '^(cast from b.citext to text|operator b.=|operator \w+ b.citext_ops)'
ORDER BY 1;
