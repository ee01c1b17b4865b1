SELECT path::jsonpath FROM (VALUES
  ('strict $.a[*]?(@.b>1&&!(@.c=="x")||exists(@.d)).**{1 to last}'), ('lax $[1,2 to last - 1].size()'), ('-$.a+2*(3-$v)'),
  ('$ ? ((@ starts with "a") is unknown)'), ('$ ? (@ like_regex "^a" flag "i")'), ('(1).type()'), ('$."a b".*')) v (path);
SELECT '$.a +'::jsonpath;
SELECT '@.a'::jsonpath;

CREATE TABLE doc AS SELECT '{"a": [{"b": 1}, {"b": 2.5, "c": "Text"}, 3], "o": {"k": [4]}}'::jsonb AS j;
SELECT path, jsonb_path_query_array(j, path::jsonpath, '{"least": 2}') FROM doc, (VALUES
  ('$.a.b'), ('$.a[last]'), ('$.a[0 to 9].b'), ('$.a[*] ? (@.b > $least).c'), ('$.a ? (@.c like_regex "^t" flag "i").b'),
  ('strict $.**.k'), ('$.**{last}'), ('$.a.size() * 2'), ('-$.a.b.floor()'), ('$.o.keyvalue().key'), ('$.a[*].b > 2'),
  ('$.a[*] ? ((@.c > 1) is unknown).b'), ('$.o[0].k[*].type()'), ('$.a ? (@ == 3 || @.b == null)')) v (path);
SELECT j @? '$.o.k', j @? 'strict $.z', j @@ '$.a[2] == 3', j @@ '$.a', jsonb_path_query_first(j, '$.z') FROM doc;
SELECT jsonb_path_query(j, 'strict $.a.b') FROM doc;
SELECT jsonb_path_query(j, 'strict $.a[*].b', silent => true) FROM doc;
SELECT jsonb_path_query(j, '$.a + 1') FROM doc;
SELECT jsonb_path_query(j, '1 / 0') FROM doc;
SELECT jsonb_path_exists(j, '$missing', silent => true) FROM doc;
