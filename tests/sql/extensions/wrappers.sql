-- Nothing here uses a foreign table or a function that connects, so recording it reaches no server and no file.
CREATE EXTENSION postgres_fdw;
CREATE EXTENSION file_fdw;
CREATE EXTENSION dblink;
SELECT fdwname, fdwhandler::regproc, fdwvalidator::regproc FROM pg_foreign_data_wrapper ORDER BY 1;
CREATE SERVER remote FOREIGN DATA WRAPPER postgres_fdw OPTIONS (dbname 'other', fetch_size '50', updatable 'OFF', extensions 'dblink, lo');
CREATE USER MAPPING FOR PUBLIC SERVER remote OPTIONS (user 'u', password_required 'false');
CREATE FOREIGN TABLE far (a int OPTIONS (column_name 'b')) SERVER remote OPTIONS (table_name 't', batch_size '2');
SELECT ftoptions FROM pg_foreign_table;
ALTER SERVER remote OPTIONS (user 'u');
ALTER SERVER remote OPTIONS (SET fetch_size '0');
ALTER SERVER remote OPTIONS (fdw_tuple_cost 'x');
ALTER SERVER remote OPTIONS (SET updatable 'yes');
ALTER SERVER remote OPTIONS (SET extensions 'a b');
ALTER FOREIGN TABLE far OPTIONS (dbname 'other');
ALTER FOREIGN DATA WRAPPER postgres_fdw OPTIONS (dbname 'other');
SELECT postgres_fdw_disconnect('remote'), postgres_fdw_disconnect_all(), (SELECT count(*) FROM postgres_fdw_get_connections());
SELECT postgres_fdw_disconnect('missing');
DROP EXTENSION postgres_fdw;

CREATE SERVER files FOREIGN DATA WRAPPER file_fdw;
CREATE FOREIGN TABLE sheet (a int OPTIONS (force_null 'on')) SERVER files OPTIONS (filename 'never-read', format 'csv', header 'match');
ALTER FOREIGN TABLE sheet OPTIONS (DROP filename);
ALTER FOREIGN TABLE sheet OPTIONS (program 'never-run');
ALTER FOREIGN TABLE sheet OPTIONS (SET format 'xml');
ALTER FOREIGN TABLE sheet OPTIONS (delimiter 'ab');
ALTER FOREIGN TABLE sheet OPTIONS (force_null 'on');
ALTER FOREIGN TABLE sheet ALTER a OPTIONS (force_not_null 'x');
ALTER FOREIGN TABLE sheet OWNER TO pg_monitor;
SET ROLE pg_monitor;
ALTER FOREIGN TABLE sheet OPTIONS (SET filename 'other');
RESET ROLE;

CREATE SERVER link FOREIGN DATA WRAPPER dblink_fdw OPTIONS (dbname 'other');
ALTER SERVER link OPTIONS (fetch_size '1');
CREATE TABLE pairs (gone int, a int, "B" text, c text, PRIMARY KEY ("B", a));
ALTER TABLE pairs DROP gone;
INSERT INTO pairs VALUES (1, 'it''s', NULL), (1, 'b', 'c');
SELECT * FROM dblink_get_pkey('pairs');
SELECT dblink_build_sql_insert('pairs', '1 2', 2, '{1,it''s}', '{5,x}'), dblink_build_sql_update('pairs', '2', 1, '{b}', '{NULL}'),
       dblink_build_sql_delete('pairs', '1 2', 2, '{1,it''s}'), dblink_get_connections();
SELECT dblink_build_sql_insert('pairs', '1', 1, '{1}', '{5}');
SELECT dblink_build_sql_insert('pairs', '1', 1, '{2}', '{5}');
SELECT dblink_build_sql_delete('pairs', '9', 1, '{1}');
SELECT dblink_build_sql_delete('pairs', '1', 1, '{1,2}');
SELECT dblink_current_query();
