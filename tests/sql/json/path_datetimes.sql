SET TimeZone = 'America/New_York';
CREATE TABLE moments AS SELECT n, to_jsonb(t) AS j FROM unnest(ARRAY['2024-03-10', '2024-03-10 00:00:00',
  '2024-03-10T05:00:00+00', '2024-03-10 01:02:03.25-01:30', '12:00:00', '12:00:00.5', '13:00:00+01', '12:00:00 +00:00'])
  WITH ORDINALITY u (t, n);
SELECT jsonb_path_query(j, '$.datetime()'), jsonb_path_query(j, '$.datetime().type()') FROM moments ORDER BY n;
SELECT one.j, string_agg(coalesce(jsonb_path_match_tz(one.j, '$.datetime() < $x.datetime()', jsonb_build_object('x', other.j))::text, '?'), ' ' ORDER BY other.n)
FROM moments one, moments other WHERE one.n NOT IN (5, 6) AND other.n NOT IN (5, 6) GROUP BY one.n, one.j ORDER BY one.n;
SELECT jsonb_path_query_array(jsonb_agg(j ORDER BY n), '$[0, 1, 4].datetime() ? (@ == "2024-03-10".datetime())') FROM moments;
SELECT jsonb_path_match('"2024-03-10"', '$.datetime() < "2024-03-10 01:00:00+00".datetime()', silent => true);
SELECT jsonb '"12:00:00"' @@ '$.datetime() < "12:00:00+00".datetime()';
SET TimeZone = '+02';
SELECT jsonb_path_match_tz('"12:00:00"', '$.datetime() == "12:00:00+02".datetime()');

-- A date is no string, and a string no date.
SELECT p, jsonb_path_query('"2024-03-10"', p) FROM unnest(ARRAY['$.datetime() == $', '$.datetime() != null',
  '$.datetime() starts with "2"', '$.datetime() like_regex "2"', '$.datetime().size()']::jsonpath[]) p;
SELECT jsonb_path_query('"2024-03-10"', '$.datetime().datetime()');
SELECT jsonb_path_query('1', '$.datetime()');
SELECT jsonb_path_query('["2024-03-10"]', 'strict $.datetime()');
SELECT jsonb_path_query('"2024-02-30"', '$.datetime()');
SELECT jsonb_path_query('["soon", "2024-03-10"]', '$[*] ? (@.datetime() > "2000-01-01".datetime())');

SELECT jsonb_path_query(to_jsonb(t), format('$.datetime(%s)', to_jsonb(f))::jsonpath) FROM (VALUES
  ('10/03/24', 'DD/MM/YY'), ('10 Mar 2024 1:30 pm', 'DD Mon YYYY HH:MI am'), ('2024T23 -05', 'YYYY"T"HH24 TZH'),
  ('1:2:3.456', 'HH24:MI:SS.FF2'), ('0044-03-15 BC', 'YYYY-MM-DD BC')) v (t, f);
SELECT jsonb_path_query('"10/03"', '$.datetime("DD-MM")');
SELECT jsonb_path_query('"10"', '$.datetime("DD-MM")');
SELECT jsonb_path_query('"10-03 x"', '$.datetime("DD-MM")');
SELECT jsonb_path_query('"10 +01"', '$.datetime("DD TZH")');
SELECT jsonb_path_query('""', '$.datetime("")');
SELECT jsonb_path_query('"10x03"', '$.datetime("DDxMM")', silent => true);
SELECT '$ ? (@ like_regex "(")'::jsonpath;
SELECT '$ ? (@ like_regex "(" flag "q")'::jsonpath;
