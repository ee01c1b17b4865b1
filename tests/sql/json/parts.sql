CREATE TABLE docs (j json, b jsonb);
INSERT INTO docs SELECT t::json, t::jsonb FROM (VALUES ('{"a": {"b": [10, "x", null]}, "n": null}'), ('[1, "a", [2]]'), ('"a"')) v (t);

SELECT j -> 'a', b -> 'a', j ->> 1, b ->> -1, j #> '{a,b,-3}', b #>> '{a,b,1}', b ->> 'n', b['a']['b'][0], json_typeof(j) FROM docs;
SELECT b @> '"a"', b @> '{"a": {"b": [null]}}', b @> '[[2]]', b ? 'a', b ?| '{n,z}', b ?& '{a,n}' FROM docs;
SELECT b || '{"n": 1}', json_strip_nulls(j), jsonb_strip_nulls(b) FROM docs;
SELECT b - 'a', b #- '{2,0}' FROM docs WHERE jsonb_typeof(b) <> 'string';
SELECT jsonb_set('{"a": [1]}', '{a,5}', '2'), jsonb_set('{}', '{a,b}', '2'), jsonb_insert('[1, 2]', '{0}', '9', true),
       jsonb_set_lax('{"a": 1}', '{a}', NULL, null_value_treatment => 'delete_key');
SELECT jsonb_insert('{"a": 1}', '{a}', '2');
SELECT jsonb_set('[1]', '{x}', '2');
UPDATE docs SET b['c'][2]['d'] = '1' WHERE b ? 'n' RETURNING b;

SELECT * FROM json_each('{"b": 1, "a": [ 2 ]}');
SELECT jsonb_each_text('{"b": null, "a": "x"}');
SELECT * FROM jsonb_array_elements('[1, {"a": 2}]') WITH ORDINALITY;
SELECT json_array_elements('{}');

CREATE TYPE inner_part AS (x int, y char(3));
CREATE TYPE whole AS (n numeric(4, 1), list int[], part inner_part, raw json);
SELECT * FROM json_populate_record(NULL::whole, '{"n": "1.25", "list": [[1], [2]], "part": {"y": "a"}, "raw": "s"}');
SELECT jsonb_populate_recordset(ROW(7, 'def')::inner_part, '[{"x": 1}, {"y": null}]');
SELECT * FROM jsonb_to_record('{"a": 1, "b": {"c": 2}}') AS (a int, b text, z date);
SELECT * FROM json_to_record('{"list": [[1], [2, 3]]}') AS (list int[]);
CREATE DOMAIN positive_part AS inner_part CHECK ((VALUE).x > 0);
SELECT json_populate_record(NULL::positive_part, '{"x": 1}');
SELECT * FROM jsonb_populate_recordset(NULL::positive_part, '[{"x": 0}]');
