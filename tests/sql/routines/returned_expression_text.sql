-- The body after RETURN is printed on one line, and one after BEGIN ATOMIC is laid out.
CREATE TABLE t (a int);
CREATE FUNCTION choice(x int) RETURNS int RETURN CASE WHEN x > 1 THEN 1 ELSE CASE x WHEN 0 THEN 2 END END;
CREATE FUNCTION nested(x int) RETURNS int
  RETURN (WITH w AS (SELECT 1 AS k) SELECT DISTINCT t.a FROM t JOIN w ON k = a, t z WHERE t.a > x GROUP BY t.a ORDER BY 1 LIMIT 1)
    + (SELECT 1 UNION (SELECT 2 EXCEPT SELECT 3)) + (VALUES (1));
CREATE FUNCTION laid_out(x int) RETURNS int BEGIN ATOMIC SELECT CASE WHEN x > 1 THEN 1 END; END;
SELECT proname, pg_get_function_sqlbody(oid) FROM pg_proc WHERE pronamespace = 'public'::regnamespace;
