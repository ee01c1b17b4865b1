CREATE FUNCTION in_sql() RETURNS text LANGUAGE sql AS $$SELECT E'a\'b'$$;
SELECT E'a\'b', in_sql();
SET backslash_quote = off;
SELECT E'a\'b';
SELECT 1, e'\\\'';
SELECT E'a\\', E'\047', E'a''b', 'a\' AS "E'\'", $$E'\''$$ /* E'\'' */;
DO $$BEGIN PERFORM E'a\'b'; END$$;
DO $$BEGIN EXECUTE $x$SELECT E'a\'b'$x$; END$$;
DO $$BEGIN EXECUTE $x$SELECT E'a' -- it goes on
  'b\''$x$; END$$;
SELECT in_sql();
CREATE FUNCTION refused() RETURNS text LANGUAGE sql AS $$SELECT E'a\'b'$$;
-- The default refuses it where a character's second byte can be a backslash.
RESET backslash_quote;
SET client_encoding = 'SJIS';
SELECT E'a\'b';
SET backslash_quote = on;
SELECT E'a\'b';
