-- Arithmetic on columns, at the edges of each width.
CREATE TABLE edges (n int8);
INSERT INTO edges VALUES (NULL), (0), (1), (-1), (7), (-7), (32767), (-32768), (2147483647), (-2147483648), (4294967295),
  (4294967296), (9223372036854775807), (-9223372036854775808);
CREATE FUNCTION try(sql text, a int8, b int8) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  result text;
BEGIN
  EXECUTE 'SELECT ' || sql || ' FROM unnest(ARRAY[$1], ARRAY[$2]) t (a, b)' INTO result USING a, b;
  RETURN coalesce(result, 'null');
EXCEPTION WHEN OTHERS THEN
  RETURN SQLERRM;
END $$;
SELECT sql, md5(string_agg(try(sql, a.n, b.n), ',' ORDER BY a.n, b.n))
FROM edges a, edges b, unnest('{+,-,*,/,%}'::text[]) sign,
  unnest('{int2,int4,int8,int2,int8}'::text[], '{int2,int4,int8,int4,int4}'::text[]) types (l, r),
  format('a::%s %s b::%s', l, sign, r) sql
GROUP BY sql;
SELECT n FROM edges WHERE n % 7 <> 0 AND n / 2 < 20000 AND CASE WHEN n < 0 THEN n > -10 ELSE n > 1 END;
-- Keys that hash alike.
SELECT n, count(*) FROM (TABLE edges UNION ALL TABLE edges) s GROUP BY n;
SELECT a.n, b.n FROM edges a FULL JOIN edges b ON a.n = b.n;
