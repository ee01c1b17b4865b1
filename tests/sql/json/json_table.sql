-- version 17
CREATE TABLE shop (id int, orders jsonb);
INSERT INTO shop VALUES
  (1, '[{"no": 1, "lines": [{"sku": "a", "lots": [1, 2]}, {"sku": "b"}], "notes": ["x"]}, {"no": "two", "lines": [], "paid": true}]'),
  (2, '[]'), (3, NULL), (4, '[{"no": 4, "notes": ["y", "z"]}]');

SELECT id, t.* FROM shop, JSON_TABLE(orders, '$[*]' COLUMNS (
  NESTED '$.lines[*]' COLUMNS (line FOR ORDINALITY, sku text, NESTED PATH '$.lots[*]' COLUMNS (lot int PATH '$')),
  place FOR ORDINALITY, no int DEFAULT -1 ON ERROR,
  NESTED '$.notes[*]' AS note_path COLUMNS (note char(2) PATH '$'))) t;
SELECT id, t.* FROM shop LEFT JOIN JSON_TABLE(orders, '$[*]' COLUMNS (
  paid bool EXISTS, paid_number int EXISTS PATH '$.paid', paid_word text EXISTS PATH 'strict $.paid' UNKNOWN ON ERROR,
  notes text[], lines jsonb EMPTY ARRAY ON EMPTY, quoted text FORMAT JSON PATH '$.no', skus json PATH '$.lines.sku' WITH WRAPPER)) t ON true;
SELECT least, t.* FROM generate_series(1, 3) least,
  JSON_TABLE('[[1, 2], [3]]', '$[*] ? (@.size() > 0)' PASSING least AS l COLUMNS (NESTED '$[*] ? (@ >= $l)' COLUMNS (over int PATH '$ - $l'))) t;
SELECT id, (SELECT sku FROM JSON_TABLE(orders, '$.lines[*]' COLUMNS (NESTED '$' COLUMNS (sku text))) LIMIT 1) FROM shop;
SELECT json_table."a ""b" FROM JSON_TABLE('{"a \"b": 1}', '$' COLUMNS ("a ""b" int));
SELECT * FROM JSON_TABLE('["ab", "cb"]', '$[*] ? (@ like_regex "^a")' COLUMNS (v text PATH '$')) t (renamed);
SELECT t FROM JSON_TABLE('[1]', '$[*]' COLUMNS (n FOR ORDINALITY, v int PATH '$')) t;

SELECT * FROM JSON_TABLE('[{"a": 1}, 2]', 'strict $[*].a' COLUMNS (v int PATH '$'));
SELECT * FROM JSON_TABLE('[{"a": 1}, 2]', 'strict $[*].a' COLUMNS (v int PATH '$') ERROR ON ERROR);
SELECT * FROM JSON_TABLE('[1]', '$[*]' COLUMNS (v int PATH '$', NESTED 'strict $.a' COLUMNS (w int)) ERROR ON ERROR);
SELECT * FROM JSON_TABLE('["x"]', '$[*]' COLUMNS (v int PATH '$') ERROR ON ERROR);
SELECT * FROM JSON_TABLE('["x"]', '$[*]' COLUMNS (v int PATH '$' ERROR ON ERROR));
SELECT * FROM JSON_TABLE('["x"]', '$[*]' COLUMNS (v int ERROR ON EMPTY));
SELECT * FROM JSON_TABLE('1', '$' COLUMNS (v bigint EXISTS));
SELECT * FROM JSON_TABLE('1', '$' COLUMNS (v int) NULL ON ERROR);
SELECT * FROM JSON_TABLE('1', '$' COLUMNS (v int TRUE ON ERROR));
SELECT * FROM JSON_TABLE('1', '$' COLUMNS (v int, NESTED '$' AS v COLUMNS (w int)));
SELECT * FROM JSON_TABLE('1', '$' COLUMNS (v FOR ORDINALITY, w FOR ORDINALITY));
SELECT * FROM JSON_TABLE('1', '$' COLUMNS (v int)) t (a, b);
SELECT * FROM JSON_TABLE('1', '$' || '' COLUMNS (v int));
SELECT * FROM JSON_TABLE('1', '$$' COLUMNS (v int));
SELECT * FROM JSON_TABLE(jsonb_array_elements('[1]'), '$' COLUMNS (v int));
