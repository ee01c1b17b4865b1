CREATE FUNCTION in_sql() RETURNS int LANGUAGE sql AS $$SELECT length('a\tb')$$;
SELECT 'a\tb', in_sql();
PREPARE earlier AS SELECT 'a\tb';
SET standard_conforming_strings = off;
SELECT 'a\tb';
SELECT 'a\\b', 'it\'s', E'a\tb', $$a\tb$$, 'plain' AS "a\b";
SET escape_string_warning = off;
SELECT 'a\tb', in_sql();
EXECUTE earlier;
SELECT 'one'
  '\ttwo', text'\101', N'\102', B'1', X'f' /* '\ */, '\x43';
SELECT U&'d\0061t';
SELECT 'unfinished\u12';
CREATE FUNCTION in_plpgsql() RETURNS text LANGUAGE plpgsql AS $$
DECLARE found_text text;
BEGIN
  EXECUTE $inner$SELECT '\104'$inner$ INTO found_text;
  RETURN found_text || '\';';
END$$;
SELECT in_plpgsql();
CREATE VIEW kept AS SELECT 'a\\b' AS value;
SELECT pg_get_viewdef('kept');
PREPARE later AS SELECT 'a\tb';
RESET standard_conforming_strings;
EXECUTE later;
SELECT 'a\tb', in_sql(), * FROM kept;
