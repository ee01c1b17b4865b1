-- The types of literals, and the names of result columns.
SELECT 1, -5, - 3, -(4), -/*c*/6, 2147483648, -2147483648, 9223372036854775808, 1.50, 1e3, 'a', NULL, true;
SELECT 1::int8, '1'::int::text, CASE WHEN true THEN 1 END, CASE WHEN true THEN 1 ELSE abs(2) END, coalesce(1), nullif(1, 2);
SELECT ARRAY[1], ROW(1), EXISTS (SELECT), ARRAY(SELECT 1), (SELECT 1 AS one), (SELECT * FROM (SELECT 2 AS two) s);
SELECT (ROW(1, 2)).f2, (ARRAY[1, 2])[1], greatest(1, 2), 'a' COLLATE "C", int8('12'), text(12), float8(3);
SELECT $1;
SELECT DEFAULT;
SELECT *;
SELECT 1::no_such_type;
SELECT 1::no_such_schema.int4;
SELECT 1::int4(3);
SELECT 'x'::int;
