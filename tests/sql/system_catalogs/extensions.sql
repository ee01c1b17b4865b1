SELECT * FROM pg_available_extensions WHERE name IN ('citext', 'plpgsql', 'uuid-ossp', 'nothing');
SELECT count(*) FROM pg_cast WHERE castsource NOT IN (SELECT oid FROM pg_type) OR casttarget NOT IN (SELECT oid FROM pg_type);
CREATE EXTENSION citext;
SELECT * FROM pg_available_extensions WHERE name = 'citext';
SELECT * FROM pg_available_extension_versions WHERE installed OR name = 'pgcrypto';
SELECT castcontext FROM pg_cast WHERE castsource = 'citext'::regtype AND casttarget = 'text'::regtype;

-- pg_dump leaves out the operators that are members.
SELECT DISTINCT deptype FROM pg_operator o
LEFT JOIN pg_depend ON classid = o.tableoid AND objid = o.oid AND refclassid = 'pg_extension'::regclass
WHERE oprnamespace = 'public'::regnamespace;
