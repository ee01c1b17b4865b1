-- pg_identify_object and its relatives, for each kind of object.
SET client_min_messages = error;
CREATE SCHEMA "Shop";
CREATE TYPE "Shop".mood AS ENUM ('glad');
CREATE TYPE pair AS (a int, b int);
CREATE DOMAIN positive AS int CONSTRAINT above CHECK (VALUE > 0);
CREATE COLLATION plain FROM "C";
CREATE TABLE "Shop".item (id serial PRIMARY KEY, "Mood" "Shop".mood, n positive, label text COLLATE plain);
CREATE VIEW items AS SELECT id, "Mood" FROM "Shop".item;
CREATE MATERIALIZED VIEW frozen AS SELECT id FROM items;
CREATE FUNCTION pass() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NEW; END';
CREATE TRIGGER "Watch" BEFORE INSERT ON "Shop".item FOR EACH ROW EXECUTE FUNCTION pass();
CREATE PROCEDURE take(varchar, "Shop".mood[], pair, text) LANGUAGE sql AS '';
CREATE FUNCTION ignore() RETURNS event_trigger LANGUAGE plpgsql AS 'BEGIN END';
CREATE EVENT TRIGGER "On drop" ON sql_drop EXECUTE FUNCTION ignore();
CREATE FOREIGN DATA WRAPPER "A wrapper";
CREATE SERVER "A server" FOREIGN DATA WRAPPER "A wrapper";
CREATE USER MAPPING FOR PUBLIC SERVER "A server";
CREATE PUBLICATION "A feed" FOR TABLE "Shop".item, TABLES IN SCHEMA "Shop";
ALTER DEFAULT PRIVILEGES FOR ROLE pg_monitor IN SCHEMA "Shop" GRANT SELECT ON TABLES TO PUBLIC;
GRANT SET ON PARAMETER work_mem TO PUBLIC;
CREATE STATISTICS "Shop".spread ON id, n FROM "Shop".item;
CREATE FOREIGN TABLE remote (n positive) SERVER "A server";
CREATE TABLE split (n int PRIMARY KEY) PARTITION BY LIST (n);
SELECT lo_create(4242);
CREATE TEMP VIEW every_address AS
  SELECT classid, objid, objsubid FROM pg_depend WHERE objid >= 16384 AND deptype <> 'i'
  UNION SELECT refclassid, refobjid, refobjsubid FROM pg_depend WHERE refobjid >= 16384
  UNION SELECT 'pg_parameter_acl'::regclass, oid, 0 FROM pg_parameter_acl
  UNION SELECT 'pg_cast'::regclass, oid, 0 FROM pg_cast WHERE castsource = 20 AND casttarget = 21
  UNION VALUES ('pg_operator'::regclass::oid, 96::oid, 0), ('pg_opclass'::regclass, 1978, 0), ('pg_opfamily'::regclass, 1976, 0),
    ('pg_language'::regclass, 14, 0), ('pg_type'::regclass, 1007, 0), ('pg_type'::regclass, 25, 0), ('pg_type'::regclass, 1043, 0),
    ('pg_proc'::regclass, 2108, 0), ('pg_authid'::regclass, 3373, 0), ('pg_database'::regclass, 1, 0),
    ('pg_tablespace'::regclass, 1663, 0), ('pg_am'::regclass, 403, 0), ('pg_collation'::regclass, 950, 0),
    ('pg_class'::regclass, 1259, 2), ('pg_largeobject'::regclass, 4242, 0);
CREATE TEMP TABLE address AS SELECT a.* FROM every_address a, pg_identify_object(classid, objid, objsubid) i
  WHERE i.identity NOT LIKE '%pg\_toast%' AND i.identity NOT LIKE '%pg\_temp%';
SELECT i.*, a.object_names, a.object_args, pg_describe_object(classid, objid, objsubid)
FROM address, pg_identify_object(classid, objid, objsubid) i, pg_identify_object_as_address(classid, objid, objsubid) a;
SELECT a.type, bool_and((o.classid, o.objid, o.objsubid) = (x.classid, x.objid, x.objsubid))
FROM address x, pg_identify_object_as_address(x.classid, x.objid, x.objsubid) a,
  pg_get_object_address(a.type, a.object_names, a.object_args) o
WHERE a.type NOT IN ('view column', 'composite type', 'rule') GROUP BY 1;
REVOKE ALL ON PARAMETER work_mem FROM PUBLIC;

SELECT pg_identify_object(c, 0, 0), pg_identify_object_as_address(c, 0, 0)
FROM unnest('{pg_class,pg_proc,pg_type,pg_constraint,pg_trigger,pg_default_acl,pg_user_mapping}'::regclass[]) c;
SELECT pg_identify_object('pg_class'::regclass, 1259, 99);
SELECT pg_identify_object(1, 1, 0);
SELECT pg_get_object_address('stone', '{a}', '{}');
SELECT pg_get_object_address('table', '{}', '{}');
SELECT pg_get_object_address('table', '{NULL}', '{}');
SELECT pg_get_object_address('table', '{absent}', '{}');
SELECT pg_get_object_address('table', '{items}', '{}');
SELECT pg_get_object_address('table column', '{items}', '{}');
SELECT pg_get_object_address('table column', '{items,absent}', '{}');
SELECT pg_get_object_address('schema', '{a,b}', '{}');
SELECT pg_get_object_address('cast', '{int}', '{}');
SELECT pg_get_object_address('operator', '{+}', '{int}');
SELECT pg_get_object_address('default value', '{Shop,item,n}', '{}');
SELECT pg_get_object_address('default acl', '{pg_monitor}', '{x}');
SELECT pg_get_object_address('default acl', '{pg_monitor}', '{r}');
SELECT pg_get_object_address('user mapping', '{pg_monitor}', '{A server}');
SELECT pg_get_object_address('conversion', '{absent}', '{}');
