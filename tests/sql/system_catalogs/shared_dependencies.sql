CREATE ROLE ann; CREATE ROLE bob; CREATE ROLE eve;
CREATE SCHEMA shop AUTHORIZATION ann;
CREATE DATABASE other OWNER eve;
SET ROLE ann;
CREATE TABLE shop.item (id serial PRIMARY KEY, name text);
CREATE TYPE shop.pair AS (x int, y int);
CREATE TYPE shop.mood AS ENUM ('calm');
CREATE FUNCTION shop.one() RETURNS int RETURN 1;
GRANT SELECT ON shop.item TO bob, PUBLIC, pg_monitor;
GRANT UPDATE (name) ON shop.item TO eve;
CREATE POLICY few ON shop.item TO bob, eve;
RESET ROLE;
SELECT dbid <> 0, pg_describe_object(classid, objid, objsubid), refclassid::regclass, refobjid::regrole, deptype
  FROM pg_shdepend;
DROP OWNED BY bob, eve;
SELECT pg_describe_object(classid, objid, objsubid), deptype FROM pg_shdepend WHERE refobjid <> 'ann'::regrole;
