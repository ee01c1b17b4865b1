-- ACLs as text, the inquiry functions, and what a role without privileges is shown.
CREATE ROLE reader LOGIN;
CREATE ROLE "odd one";
GRANT "odd one" TO reader;
CREATE TABLE secret (a int, b int);
CREATE TABLE shared (a int, b int);
GRANT SELECT, UPDATE ON shared TO "odd one" WITH GRANT OPTION;
GRANT INSERT (b) ON shared TO reader;
SELECT relacl FROM pg_class WHERE relname IN ('secret', 'shared') ORDER BY relname;
SELECT grantee::regrole, privilege_type, is_grantable FROM pg_class, aclexplode(relacl) WHERE relname = 'shared' AND grantee <> 10;
SELECT acldefault('r', 10), acldefault('f', 10), '=r*w/postgres'::aclitem, acldefault('n', 10) = '{postgres=UC/postgres}';
SELECT 'reader=q/postgres'::aclitem;
SELECT 'nobody=r/postgres'::aclitem;
SELECT has_table_privilege('reader', 'shared', 'select'), has_table_privilege('reader', 'shared', 'insert, delete'),
  has_table_privilege('reader', 'shared', 'UPDATE WITH GRANT OPTION'), has_table_privilege('public', 'shared', 'select'),
  has_table_privilege(4000000::oid, 'select') IS NOT FALSE AS unknown_table;
SELECT has_column_privilege('reader', 'shared', 'b', 'insert'), has_column_privilege('reader', 'shared', 1::int2, 'insert'),
  has_any_column_privilege('reader', 'shared', 'insert'), has_schema_privilege('reader', 'public', 'create'),
  has_database_privilege('reader', 'postgres', 'temp'), pg_has_role('reader', 'odd one', 'member'), pg_has_role('odd one', 'reader', 'usage');
SELECT has_table_privilege('shared', 'execute');
SELECT has_table_privilege('nobody', 'shared', 'select');
SELECT has_sequence_privilege('shared', 'usage');
SELECT rolname, rolcanlogin, rolpassword FROM pg_roles WHERE rolname !~ '^pg_';
SET ROLE reader;
SELECT table_name FROM information_schema.tables WHERE table_schema = 'public';
SELECT rolpassword FROM pg_authid;
SELECT passwd FROM pg_shadow;
