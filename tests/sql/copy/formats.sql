-- compare messages
CREATE TABLE notes (id serial, body text, price numeric(6,2) DEFAULT 1, size int GENERATED ALWAYS AS (length(body)) STORED);
COPY notes FROM STDIN;
1	tab\there\\ and\nnewline	1.005
2	\N	\N
3	\\N	2
4	\101\x42\x\q\303\251\b\f\v\r	3
5	carried \
over	4
6		5
\.
COPY notes TO STDOUT;
COPY notes (body, id) TO STDOUT (FORMAT csv, HEADER);
COPY notes TO STDOUT (DELIMITER 'N', NULL 'nil');
COPY notes TO STDOUT (FORMAT csv, DELIMITER '2', QUOTE '''', ESCAPE '\', NULL '3', FORCE_QUOTE (price));
COPY (SELECT '\.' AS "a,b") TO STDOUT (FORMAT csv, HEADER);
COPY (SELECT FROM notes LIMIT 2) TO STDOUT;
COPY (DELETE FROM notes RETURNING id, size) TO STDOUT (FORMAT csv, FORCE_QUOTE *, HEADER true);

COPY notes (body) FROM STDIN (FORMAT csv, HEADER match) WHERE id <> 2;
body
"two
lines, ""quoted"""
filtered out

""
half" quoted, "field
"\."
\.x
\.
SELECT * FROM notes ORDER BY id;

CREATE TABLE pairs (a text, b text);
COPY pairs FROM STDIN (FORMAT csv, FORCE_NOT_NULL (a), FORCE_NULL (b));
,""
"",
\.
COPY pairs FROM STDIN WITH DELIMITER ';' NULL 'none' CSV QUOTE '''' ESCAPE '\';
'it\'s;\\ \x';none
'none';\'x'
\.
SELECT a, b, a IS NULL, b IS NULL FROM pairs;

BEGIN;
TRUNCATE pairs;
COPY pairs FROM STDIN (FREEZE);
x	y
\.
COMMIT;
COPY pairs FROM STDIN (FREEZE);
\.
