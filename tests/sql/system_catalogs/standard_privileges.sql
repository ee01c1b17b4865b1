CREATE ROLE staff;
CREATE ROLE clerk;
GRANT staff TO clerk WITH ADMIN OPTION;
CREATE TABLE t (a int, gone int, b int);
ALTER TABLE t DROP gone;
CREATE SEQUENCE s;
CREATE SEQUENCE untouched;
CREATE DOMAIN d AS int;
CREATE TYPE pair AS (x int);
CREATE COLLATION plain FROM "C";
CREATE FUNCTION f() RETURNS int RETURN 1;
GRANT SELECT, SELECT (a), UPDATE (b) ON t TO clerk;
GRANT SELECT (b) ON t TO clerk WITH GRANT OPTION;
GRANT INSERT (a), DELETE ON t TO PUBLIC;
GRANT USAGE, SELECT ON s TO staff;
GRANT EXECUTE ON FUNCTION f TO staff WITH GRANT OPTION;
REVOKE USAGE ON TYPE pair FROM PUBLIC;

SELECT * FROM information_schema.column_privileges WHERE table_schema = 'public';
SELECT * FROM information_schema.usage_privileges WHERE object_schema = 'public';
SELECT * FROM information_schema.udt_privileges WHERE udt_schema = 'public';
SELECT grantor, grantee, routine_name, privilege_type, is_grantable FROM information_schema.routine_privileges
WHERE routine_schema = 'public';
SELECT * FROM information_schema.applicable_roles;

SET ROLE clerk;
SELECT * FROM information_schema.table_privileges WHERE table_schema = 'public';
SELECT * FROM information_schema.role_table_grants WHERE table_schema = 'public';
SELECT * FROM information_schema.column_privileges WHERE table_schema = 'public';
SELECT * FROM information_schema.role_column_grants WHERE table_schema = 'public';
SELECT * FROM information_schema.role_usage_grants WHERE object_schema = 'public';
SELECT grantee FROM information_schema.role_routine_grants WHERE routine_schema = 'public';
SELECT * FROM information_schema.applicable_roles;
