-- A definition names the schema of whatever the search path would not find, so that it keeps its meaning.
CREATE SCHEMA "Add Ons";
CREATE EXTENSION citext SCHEMA "Add Ons";
SET search_path = public, "Add Ons";
CREATE COLLATION bytewise (locale = 'C');
CREATE TYPE mood AS ENUM ('fine');
CREATE TABLE person (login citext CONSTRAINT letters CHECK (login ~ '^[a-z]+$'), name text, feels mood,
  is_root bool GENERATED ALWAYS AS (login = 'root') STORED);
CREATE INDEX by_name ON person (name COLLATE bytewise, (login < 'm')) WHERE login <> '';
CREATE VIEW people AS SELECT login = 'a' AS equal, login IN ('a', 'b') AS listed, login NOT LIKE 'a%' AS unlike,
  login IN (SELECT login FROM person) AS found, login < ALL (SELECT login FROM person) AS least_,
  (login, login) < ('a', 'b') AS ordered, name = 'a' COLLATE bytewise AS named, feels = 'fine' AS is_fine,
  strpos(login, 'a') AS place, max(login) OVER () AS last FROM person;
CREATE VIEW definitions AS
  SELECT pg_get_viewdef('people'::regclass) UNION ALL SELECT pg_get_viewdef('people'::regclass, true)
  UNION ALL SELECT pg_get_indexdef('by_name'::regclass)
  UNION ALL SELECT pg_get_constraintdef(oid) FROM pg_constraint WHERE conname = 'letters'
  UNION ALL SELECT pg_get_expr(adbin, adrelid) FROM pg_attrdef;
SELECT * FROM definitions;
SET search_path = '';
SELECT * FROM public.definitions;
RESET search_path;

-- A function of other parameter types can be in the way too.
CREATE SCHEMA annex;
CREATE FUNCTION annex.size(anyelement) RETURNS int LANGUAGE sql AS 'SELECT 1';
CREATE FUNCTION annex.pad(a int, b int DEFAULT 0) RETURNS int LANGUAGE sql RETURN 1;
CREATE FUNCTION annex.total(VARIADIC int[]) RETURNS int LANGUAGE sql RETURN 1;
CREATE VIEW calls AS SELECT annex.size(1) AS a, annex.size(true) AS b, annex.pad(1) AS c, annex.pad(b => 1, a => 2) AS d,
  annex.total(1, 2) AS e, cardinality(ARRAY[1]) AS f, count(*) AS g;
CREATE FUNCTION size(int) RETURNS int LANGUAGE sql RETURN 2;
CREATE FUNCTION pad(int) RETURNS int LANGUAGE sql RETURN 2;
CREATE FUNCTION total(int, int) RETURNS int LANGUAGE sql RETURN 2;
CREATE FUNCTION cardinality(int[]) RETURNS int LANGUAGE sql RETURN 2;
CREATE FUNCTION count(text, text) RETURNS int LANGUAGE sql RETURN 2;
SET search_path = public, annex;
SELECT pg_get_viewdef('calls');

-- The keywords for the user read back as they were written.
CREATE TABLE audit (a text DEFAULT user, b text DEFAULT current_role, c text DEFAULT current_user, d name DEFAULT user);
SELECT column_name, column_default FROM information_schema.columns WHERE table_name = 'audit';
CREATE VIEW who AS SELECT user, current_role, current_user, session_user, lower(user) AS low ORDER BY length(user);
SELECT pg_get_viewdef('who');
