-- The body of a simple SQL function, rather than its label, decides whether an index or a generated column may call it.
CREATE TABLE tag (name text, born timestamptz);
CREATE FUNCTION slug(text) RETURNS text LANGUAGE sql AS $$ SELECT replace(lower($1), ' ', '-') $$;
CREATE FUNCTION nested(name text) RETURNS varchar STABLE LANGUAGE sql RETURN slug(name) || '!';
CREATE FUNCTION first_of(anyelement, anyelement) RETURNS anyelement LANGUAGE sql AS 'SELECT $1';
CREATE UNIQUE INDEX ON tag (slug(name));
CREATE INDEX ON tag (nested(name)) WHERE slug(name) <> '';
CREATE INDEX ON tag (first_of(name, now()::text));
ALTER TABLE tag ADD key text GENERATED ALWAYS AS (nested(name)) STORED;
INSERT INTO tag VALUES ('Big Cat') RETURNING key;
INSERT INTO tag VALUES ('big-cat');
SELECT name FROM tag WHERE slug(name) = 'big-cat';
-- These are mutable, or are not inlined.
CREATE FUNCTION day_of(timestamptz) RETURNS date LANGUAGE sql AS 'SELECT $1::date';
CREATE FUNCTION with_from(text) RETURNS text LANGUAGE sql AS 'SELECT $1 FROM (VALUES (1)) v';
CREATE FUNCTION with_subquery(text) RETURNS text LANGUAGE sql AS 'SELECT (SELECT $1)';
CREATE FUNCTION two_statements(text) RETURNS text LANGUAGE sql AS 'SELECT 1; SELECT $1';
CREATE FUNCTION defined(text) RETURNS text SECURITY DEFINER LANGUAGE sql AS 'SELECT $1';
CREATE FUNCTION with_setting(text) RETURNS text SET search_path = public LANGUAGE sql AS 'SELECT $1';
CREATE FUNCTION lenient(text) RETURNS text STRICT LANGUAGE sql AS $$ SELECT coalesce($1, '') $$;
CREATE FUNCTION ignoring(text, int) RETURNS text STRICT LANGUAGE sql AS 'SELECT $1';
CREATE FUNCTION endless(text) RETURNS text LANGUAGE sql AS 'SELECT endless($1)';
CREATE FUNCTION doubled(text) RETURNS text LANGUAGE sql AS 'SELECT $1 || $1';
CREATE FUNCTION dear(text) RETURNS text IMMUTABLE LANGUAGE plpgsql AS 'BEGIN RETURN $1; END';
CREATE INDEX ON tag (day_of(born));
CREATE INDEX ON tag (with_from(name));
CREATE INDEX ON tag (with_subquery(name));
CREATE INDEX ON tag (two_statements(name));
CREATE INDEX ON tag (defined(name));
CREATE INDEX ON tag (with_setting(name));
CREATE INDEX ON tag (lenient(name));
CREATE INDEX ON tag (ignoring(name, 1));
CREATE INDEX ON tag (endless(name));
CREATE INDEX ON tag (doubled(dear(name)));
CREATE INDEX ON tag (doubled(upper(name)));
-- The call stack has the SQL functions that are not inlined.
CREATE FUNCTION stack() RETURNS text LANGUAGE plpgsql AS $$
DECLARE lines text;
BEGIN GET DIAGNOSTICS lines = pg_context; RETURN lines; END $$;
CREATE FUNCTION inlined() RETURNS text LANGUAGE sql AS 'SELECT stack()';
CREATE FUNCTION second() RETURNS text LANGUAGE sql AS 'SELECT 1; SELECT inlined()';
CREATE FUNCTION between_them() RETURNS text LANGUAGE plpgsql AS 'DECLARE lines text; BEGIN SELECT second() INTO lines; RETURN lines; END';
CREATE FUNCTION as_set() RETURNS SETOF text LANGUAGE sql AS 'SELECT between_them()';
CREATE FUNCTION outermost() RETURNS text LANGUAGE sql AS 'SELECT * FROM as_set()';
SELECT inlined();
SELECT second();
SELECT outermost();
