-- Where a lax path is only asked whether it gives anything, a last sign passes over what is no number.
SELECT document, path, document @? path, document @@ ('exists(' || path || ')')::jsonpath
FROM unnest('{"\"a\"", "[\"a\", 1]", "[1, \"a\"]", "[]"}'::jsonb[]) document,
  unnest('{-$[*], +$, "- -$", "(-$[*]).abs()"}'::jsonpath[]) path;
SELECT '["a", 1]'::jsonb @? 'strict -$[*]', jsonb_path_exists('"a"', '-$');
SELECT jsonb_path_query_first('["a", 1]', '-$[*]');
