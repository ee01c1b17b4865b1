CREATE SCHEMA private;
CREATE TABLE private.t AS SELECT 'private' AS word;
CREATE TABLE t AS SELECT 'public' AS word;
CREATE FUNCTION word() RETURNS text LANGUAGE sql AS 'SELECT word FROM t';
CREATE FUNCTION private_word() RETURNS text LANGUAGE sql SET search_path = private AS 'SELECT public.word()';
SELECT word(), private_word(), word(), current_setting('search_path');

CREATE FUNCTION sets(is_local bool) RETURNS text LANGUAGE sql SET maintenance_work_mem = '1MB'
  AS $$SELECT current_setting('maintenance_work_mem') || set_config('maintenance_work_mem', '2MB', is_local)$$;
SELECT sets(true), current_setting('maintenance_work_mem');
SELECT sets(false);
SHOW maintenance_work_mem;

CREATE ROLE routines_caller;
CREATE FUNCTION as_owner() RETURNS text LANGUAGE sql SECURITY DEFINER AS 'SELECT current_user || word FROM private.t';
CREATE FUNCTION escapes() RETURNS text LANGUAGE sql SECURITY DEFINER AS $$SELECT set_config('role', 'none', false)$$;
REVOKE EXECUTE ON FUNCTION private_word FROM PUBLIC;
SET ROLE routines_caller;
SELECT as_owner(), current_user;
SELECT escapes();
SELECT current_user;
SELECT private_word();
RESET ROLE;
DROP ROLE routines_caller;
