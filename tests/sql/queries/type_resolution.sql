-- Overloads, common types and polymorphic arguments.
SELECT 1 + 1::int8, 1::int2 + 1::int2, 1 + 1.5, 1.5 + 1::float4, '1' + 1, 2 ^ 3, |/ 16, 'a' || 'b', 'a' || 1;
SELECT round(4, 2), round(4), substr('1234', 3), abs('-1'), length('ab'::varchar), 'a'::varchar = 'a'::char(3);
SELECT '1' + '1';
SELECT 1 = 'a'::text;
SELECT substr(1234, 3);
SELECT 1 UNION SELECT 2.5 UNION SELECT '3' ORDER BY 1;
SELECT NULL UNION SELECT NULL UNION SELECT 1;
SELECT coalesce(1, 'a'::text);
SELECT coalesce(NULL, NULL), CASE 1 WHEN 1 THEN 1::int2 ELSE 2::int8 END, ARRAY[1, 2.5], ARRAY[]::int[], ARRAY[[1], [2]];
SELECT ARRAY[];
SELECT ARRAY[1] || 2.5, ARRAY[1] || '{2}', array_append(NULL, 1), array_position(ARRAY['a'], 'a');
SELECT array_length('{1}', 1);
SELECT make_interval(days => 2, years => 1), concat_ws('-', VARIADIC ARRAY[1, 2]);
SELECT make_interval(days => 1, 2);
SELECT make_interval(days => 1, days => 2);
SELECT concat(VARIADIC 1);
SELECT 'abcd'::varchar(2), ARRAY['abcd']::char(2)[], 1.255::numeric(3, 2);
SELECT true::date;
SELECT 1 WHERE 1;
SELECT 1 IN (1.5, '1'), 3 NOT IN (1, NULL), 2 BETWEEN SYMMETRIC 3 AND 1, 1 = ANY ('{1,2}'), 1 < ALL (ARRAY[1.5]);
SELECT 1 = ANY (1);
SELECT (1, 2) < (1, 3), (1, NULL) = (1, 2), (1, NULL) IS DISTINCT FROM (1, NULL), (1, 2) IN ((0, 0), (1, 2));
SELECT (1, 2) = (1, 2, 3);

CREATE DOMAIN positive AS int CHECK (CASE 1 WHEN 1 THEN VALUE > 0 END);
SELECT 1::positive + 1, pg_typeof(coalesce(1::positive, 2::positive)), pg_typeof(coalesce(1::positive, 2));
SELECT 0::positive;
CREATE TYPE pair AS (a int, b text);
SELECT ROW('1', 2)::pair, (ROW(1, 'x')::pair).*, b(ROW(1, 'y')::pair);
SELECT ROW(1)::pair;
SELECT (ROW(1, 'x')::pair).c;

PREPARE inferred AS SELECT $1 + 1, $2, $3 = ANY (ARRAY[1.5]), $4 BETWEEN 1 AND 2.5 LIMIT $5;
SELECT parameter_types FROM pg_prepared_statements;
PREPARE skipped AS SELECT $2::int;
PREPARE late AS SELECT $1 IS NULL OR $1 = 1;
