-- version 17
-- What differs from one version to the next. The other versions have the same script.
SELECT json_build_object(NULL, 1);
SELECT jsonb_build_object(NULL, 1);
SELECT json_object_agg(NULL::text, 1);
SELECT json_agg_strict(v), jsonb_agg_strict(v), json_object_agg_strict(k, v), jsonb_object_agg_unique_strict(k, v),
  json_object_agg_unique(k, v) FROM (VALUES ('a', NULL), ('b', ARRAY[1]), ('c', ARRAY[2])) t (k, v);
SELECT json_object_agg_unique_strict('k', v) FROM (VALUES (1), (NULL)) t (v);
SELECT '0x10 + 1_0'::jsonpath;
SELECT JSON_ARRAY(1, 2 RETURNING varchar(2));
CREATE DOMAIN document AS json;
SELECT JSON_ARRAY(1 RETURNING document);
SELECT count(*) FROM pg_proc WHERE proname ~ 'sql.json';
SELECT '1' IS JSON;
SELECT json('1'::text);
SELECT json('1'::bytea);
SELECT json('1' FORMAT JSON);
SELECT json('1' WITH UNIQUE);
SELECT json('1' WITHOUT UNIQUE KEYS);
SELECT JSON_VALUE('1', '$.a' RETURNING numeric(3, 1) DEFAULT 1.25 ON EMPTY);
SELECT json_scalar(1);
SELECT json_value('1'::jsonb, '$');
SELECT '$.integer()'::jsonpath;
SELECT jsonb_path_query('"2020-01-01T10:00:00Z"', '$.datetime()');
CREATE TYPE pair AS (a int, b varchar(1));
SELECT jsonb_populate_record_valid(NULL::pair, j) FROM unnest('{"{}", "{\"a\": \"x\"}", "{\"b\": \"xx\"}", 1, NULL}'::jsonb[]) j;
SELECT 'null'::jsonb::int, 'null'::jsonb::bool, 'null'::jsonb::float8, 'null'::jsonb::numeric;
SELECT json_strip_nulls('[null, {"a": null}]'), jsonb_strip_nulls('[null, {"a": null}]');
SELECT json_strip_nulls('[null, {"a": [null]}]', true), jsonb_strip_nulls(strip_in_arrays => true, target => '[null, 1]');
