-- Users' operators, their shells and their relatives.
CREATE FUNCTION near(int, int) RETURNS boolean LANGUAGE sql IMMUTABLE STRICT AS 'SELECT abs($1 - $2) <= 1';
CREATE FUNCTION far(int, int) RETURNS boolean LANGUAGE sql IMMUTABLE STRICT AS 'SELECT abs($1 - $2) > 1';
CREATE OPERATOR ~= (leftarg = int, rightarg = int, function = near, commutator = ~=, negator = !~=, restrict = eqsel,
  join = eqjoinsel);
CREATE VIEW listed AS SELECT o.oid::regoperator::text AS name, oprkind, oprresult::regtype, oprcom::regoperator,
  oprnegate::regoperator, (SELECT proname FROM pg_proc WHERE oid = oprcode), oprrest, oprjoin, oprcanhash FROM pg_operator o WHERE o.oid >= 16384;
SELECT * FROM listed ORDER BY 1;
SELECT 1 ~= 2, 1 ~= 3, 1 ~= NULL, 5 ~= ANY (ARRAY[1, 4]), 5 ~= ALL (SELECT 4 UNION SELECT 9), 1 OPERATOR(public.~=) '1';
SELECT 1 !~= 2;
SELECT (1, 2) ~= (1, 2);
SELECT n FROM generate_series(1, 2) n ORDER BY n USING ~=;
CREATE OPERATOR !~= (leftarg = int, rightarg = int, procedure = far, hashes);
SELECT * FROM listed ORDER BY 1;
SELECT a, b FROM generate_series(1, 3) a JOIN generate_series(1, 3) b ON a !~= b ORDER BY 1;
CREATE OPERATOR !~= (leftarg = int, rightarg = int, procedure = far);
ALTER OPERATOR !~= (int, int) SET (restrict = neqsel, join = neqjoinsel);
ALTER OPERATOR ~= (int, int) SET (restrict = NONE);
ALTER OPERATOR ~= (int, int) SET (negator = ~=);
ALTER OPERATOR ~= (int, int) SET (restrict = missing);
SELECT * FROM listed ORDER BY 1;

CREATE OPERATOR !! (rightarg = bigint, function = factorial);
CREATE OPERATOR |@ (rightarg = anyarray, function = unnest);
SELECT !! 5, |@ ARRAY['a', 'b'];
CREATE OPERATOR ## (leftarg = int, function = int4um);
CREATE OPERATOR ## (rightarg = int);
CREATE OPERATOR ## (rightarg = text, function = int4um);
CREATE OPERATOR ## (rightarg = int, function = int4um, commutator = ##);
CREATE OPERATOR ## (leftarg = int, rightarg = int, function = int4pl, negator = ###);
CREATE OPERATOR ## (leftarg = int, rightarg = int, function = near, negator = ##);
CREATE OPERATOR ## (leftarg = SETOF int, rightarg = int, function = near);

-- What uses an operator depends on it, and follows it to another schema.
CREATE TABLE reading (n int CHECK (n !~= 0));
CREATE VIEW close AS SELECT n FROM reading WHERE n ~= 5;
INSERT INTO reading VALUES (1);
INSERT INTO reading VALUES (4), (9);
CREATE SCHEMA away;
ALTER OPERATOR ~= (int, int) SET SCHEMA away;
COMMENT ON OPERATOR away.~= (int, int) IS 'within one';
SELECT pg_get_viewdef('close'), obj_description('away.~=(int,int)'::regoperator), * FROM close;
DROP FUNCTION near;
DROP OPERATOR away.~= (int, int);
BEGIN;
DROP OPERATOR away.~= (int, int) CASCADE;
SELECT * FROM listed ORDER BY 1;
ROLLBACK;
SELECT * FROM close;
DROP OPERATOR + (int, int);
DROP OPERATOR IF EXISTS ## (int, missing);
DROP OPERATOR ## (int, int);

CREATE ROLE operator_guest;
SET ROLE operator_guest;
DROP OPERATOR !! (NONE, bigint);
RESET ROLE;
ALTER OPERATOR !! (NONE, bigint) OWNER TO operator_guest;
DROP ROLE operator_guest;
DROP OWNED BY operator_guest;
DROP ROLE operator_guest;
