-- version 18
-- compare notices
CREATE FUNCTION try(j jsonb, path jsonpath, zoned bool = false) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  RETURN CASE WHEN zoned THEN jsonb_path_query_array_tz(j, path) ELSE jsonb_path_query_array(j, path) END;
EXCEPTION WHEN OTHERS THEN
  RETURN SQLSTATE || ' ' || SQLERRM;
END $$;
SELECT j, method, try(j, ('$.' || method)::jsonpath)
FROM jsonb_array_elements('[null, true, 0, 2.5, 3000000000, "7", " 7 ", "0x1F", "2.5", "on", " t", "nan", [1, "2"], {}]') j,
  unnest(ARRAY['bigint()', 'integer()', 'number()', 'decimal(2,1)', 'boolean()', 'string()']) method;
SET timezone = 'America/New_York';
SELECT j, method, try(j, ('$.' || method)::jsonpath), try(j, ('$.' || method)::jsonpath, true)
FROM jsonb_array_elements('[1, "x", "2020-03-08", "2020-03-08 02:30:00.55", "2020-07-01T01:00:00.55+03", "23:59:59.95+05:30", "2020-01-01T10:00:00Z"]') j,
  unnest(ARRAY['date()', 'time(1)', 'time_tz()', 'timestamp(1)', 'timestamp_tz(0)', 'datetime().string()']) method;
SELECT try('"10:00:00"', '$.time(9)'), try('"10:00:00"', '$.time(9999999999)'), try('"10:00:00PST"', '$.time_tz()');
SELECT try('"2020-01-01"', '$.date().date()'), try('"2020-01-01"', '$.date().string().type()'), try('"inf"', '$.double()');
SELECT try('1', '$.decimal(0)'), try('1250', '$.decimal(2,-2)'), try('[1, "x"]', '$[*] ? (@.integer() > 0)');
SELECT jsonb_path_query_array('1', '$.decimal(0)', silent => true);

SELECT '$.DECIMAL(+6, -2).time(3).timestamp_tz().string.date'::jsonpath;
SELECT '0x1F + 0o17 * 0b11 - 1_000.0_1e1_0'::jsonpath, '$.**{0x2 to 1_0}'::jsonpath, '0xe.type()'::jsonpath;
SELECT '0x_1'::jsonpath;
SELECT '0b12'::jsonpath;
SELECT '1__0'::jsonpath;
SELECT '0_1'::jsonpath;
SELECT '$.decimal(1, 2, 3)'::jsonpath;
SELECT '$.time(-1)'::jsonpath;
SELECT '$.date(1)'::jsonpath;
