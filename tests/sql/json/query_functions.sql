-- version 17
CREATE TABLE doc (id int, j jsonb);
-- The NULL comes first, as PostgreSQL would give it the ON EMPTY or ON ERROR of the row before.
INSERT INTO doc VALUES (5, NULL), (1, '{"n": 1, "s": "x", "a": [1, 2], "t": true}'), (2, '{"n": "2", "s": null, "a": [3]}'),
  (3, '{"n": 1.5, "a": []}'), (4, '[]');

SELECT id, JSON_EXISTS(j, '$.s'), JSON_EXISTS(j, 'strict $.s'), JSON_EXISTS(j, 'strict $.s' TRUE ON ERROR), JSON_EXISTS(j, 'strict $.s' UNKNOWN ON ERROR) FROM doc;
SELECT JSON_EXISTS(j, 'strict $.s' ERROR ON ERROR) FROM doc;
SELECT id, JSON_VALUE(j, '$.s'), JSON_VALUE(j, '$.t'), JSON_VALUE(j, '$.n' RETURNING int DEFAULT -1 ON EMPTY DEFAULT -2 ON ERROR),
  JSON_VALUE(j, '$.a[*]' RETURNING numeric(4, 1)) FROM doc;
SELECT JSON_VALUE('"a"', '$' RETURNING jsonb), JSON_VALUE('1.50', '$' RETURNING json);
SELECT JSON_VALUE(j, '$.a' ERROR ON ERROR) FROM doc;
SELECT JSON_VALUE(j, '$.a[*]' ERROR ON ERROR) FROM doc;
SELECT JSON_VALUE(j, '$.n' RETURNING int ERROR ON ERROR) FROM doc;
SELECT JSON_VALUE(j, '$.s' ERROR ON EMPTY) FROM doc;
SELECT id, JSON_QUERY(j, '$.a[*]'), JSON_QUERY(j, '$.a[*]' WITH WRAPPER), JSON_QUERY(j, '$.a[*]' WITH CONDITIONAL WRAPPER),
  JSON_QUERY(j, '$.a[*]' EMPTY OBJECT ON EMPTY EMPTY ARRAY ON ERROR), JSON_QUERY(j, '$.a' RETURNING int[]) FROM doc;
SELECT id, JSON_QUERY(j, '$.s' RETURNING text), JSON_QUERY(j, '$.s' RETURNING text OMIT QUOTES), JSON_QUERY(j, '$.n' OMIT QUOTES) FROM doc;
CREATE TYPE part AS (n numeric, s text, a int[]);
SELECT id, JSON_QUERY(j, '$' RETURNING part) FROM doc;
SELECT id, p.* FROM doc, JSON_QUERY(j, '$' RETURNING part) p;
SELECT * FROM JSON_VALUE('{"a": 7}', '$.a' RETURNING int);

-- A default is evaluated only where it is needed.
CREATE SEQUENCE counter;
SELECT id, JSON_VALUE(j, '$.t' RETURNING text DEFAULT nextval('counter') ON EMPTY) FROM doc;
SELECT currval('counter');
SELECT JSON_VALUE('1', '$.a' RETURNING int DEFAULT '7'::jsonb ON EMPTY), JSON_VALUE('1', '$.a' RETURNING int DEFAULT NULL ON EMPTY);
SELECT JSON_VALUE('1', '$.a' RETURNING int DEFAULT '"x"'::jsonb ON EMPTY);
SELECT JSON_VALUE('1', '$.a' RETURNING varchar(1) DEFAULT 'long' ON EMPTY);
SELECT JSON_VALUE('1', '$.a' RETURNING date DEFAULT 1 ON EMPTY);
SELECT JSON_VALUE(j, '$.a' DEFAULT id + 1 ON EMPTY) FROM doc;
SELECT JSON_VALUE('1', '$.a' DEFAULT true ON EMPTY);
SELECT JSON_VALUE('1', '$.a' DEFAULT (SELECT 1) ON EMPTY);
SELECT JSON_VALUE('1', '$.a' DEFAULT (SELECT 1)::oid ON EMPTY);
SELECT JSON_VALUE('1', '$.a' DEFAULT current_date ON EMPTY);
SELECT JSON_VALUE('1', '$.a' DEFAULT generate_series(1, 2) ON EMPTY);
SELECT JSON_VALUE('1', '$.a' DEFAULT 'a' COLLATE "C" ON EMPTY);
SELECT JSON_VALUE('1', '$.a' DEFAULT lower('A' COLLATE "C") ON EMPTY);

CREATE DOMAIN fragile AS int CHECK (1 / VALUE > 0);
SELECT JSON_VALUE('0', '$' RETURNING fragile);
CREATE DOMAIN positive AS int NOT NULL CHECK (VALUE > 0);
SELECT JSON_VALUE('-1', '$' RETURNING positive DEFAULT 9 ON ERROR), JSON_VALUE('null', '$' RETURNING positive DEFAULT 8 ON ERROR);
SELECT JSON_VALUE(NULL, '$' RETURNING positive DEFAULT 7 ON ERROR);
SELECT JSON_VALUE('-1', '$' RETURNING positive);
SELECT JSON_VALUE('-1', '$' RETURNING positive ERROR ON ERROR);
SELECT JSON_VALUE('-1', '$' RETURNING positive DEFAULT 0 ON ERROR);

SET timezone = 'America/New_York';
SELECT JSON_QUERY('1', '$x' PASSING 1.1::float4 AS x), JSON_QUERY('1', '$x' PASSING NULL AS x), JSON_QUERY('1', '$x[1]' PASSING ARRAY[1, 2] AS x),
  JSON_QUERY('1', '$x' PASSING '[1]' AS x), JSON_QUERY('1', '$x' PASSING '[1]' FORMAT JSON AS x), JSON_QUERY('1', '$X' PASSING true AS "X");
SELECT JSON_QUERY('1', '$t' PASSING timestamptz '2020-01-01 10:00+03' AS t), JSON_VALUE('1', '$t' PASSING timestamptz '2020-01-01 10:00+03' AS t),
  JSON_VALUE('1', '$t.type()' PASSING time '10:00' AS t), JSON_VALUE('"2020-06-01 12:00:00+02"', '$.timestamp()');
SELECT JSON_EXISTS('"2020-01-01"', '$.date() ? (@ < $t)' PASSING timestamptz 'infinity' AS t), JSON_VALUE('1', '$t' PASSING date '-infinity' AS t);
SELECT id FROM doc WHERE JSON_EXISTS(j, '$.a[*] ? (@ > $least)' PASSING id AS least);
SELECT JSON_VALUE('1', '$y' PASSING 1 AS x);
SELECT JSON_VALUE('1', '$x' PASSING 'a'::char(2) AS x);
RESET timezone;

SELECT JSON_VALUE('{"a": 1}', '$.' || key), JSON_VALUE('{"a": 1}'::bytea FORMAT JSON, '$.a'), JSON_VALUE('1', NULL) FROM unnest('{a,b}'::text[]) key;
SELECT JSON_VALUE('{', '$');
SELECT JSON_VALUE(1, '$');
SELECT JSON_VALUE('1', 1);
SELECT JSON_VALUE('1', '$' RETURNING text FORMAT JSON);
SELECT JSON_QUERY('1', '$' RETURNING int FORMAT JSON);
SELECT JSON_QUERY('1', '$' WITH WRAPPER OMIT QUOTES);
SELECT JSON_VALUE('1', '$' EMPTY ON EMPTY);
SELECT JSON_EXISTS('1', '$' NULL ON ERROR);

-- Texts of one shape, which the plan cache must tell apart.
SELECT id FROM doc WHERE JSON_VALUE(j, '$.n' RETURNING numeric DEFAULT 1 ON EMPTY) = 1;
SELECT id FROM doc WHERE JSON_VALUE(j, '$.n' RETURNING numeric DEFAULT 1 ON EMPTY) = 2;
SELECT id FROM doc WHERE JSON_VALUE(j, '$.n' RETURNING numeric DEFAULT 2 ON EMPTY) = 2;
SELECT id FROM doc WHERE JSON_VALUE(j, '$.z' RETURNING numeric DEFAULT 2 ON EMPTY) = 2;
INSERT INTO doc VALUES (6, JSON_OBJECT('a': 1)), (7, JSON_QUERY('[1, 2]', '$[$i]' PASSING 0 AS i)) RETURNING j;
INSERT INTO doc VALUES (6, JSON_OBJECT('b': 2)), (7, JSON_QUERY('[3, 4]', '$[$i]' PASSING 1 AS i)) RETURNING j;
