-- version 17
CREATE DOMAIN label AS varchar(20);
CREATE TABLE item (
  body jsonb DEFAULT JSON_OBJECT('kind': 'none' RETURNING jsonb),
  raw text CHECK (raw IS JSON OBJECT WITH UNIQUE KEYS),
  bytes bytea,
  day date,
  kind label GENERATED ALWAYS AS (JSON_VALUE(body, '$.kind' RETURNING label DEFAULT 'other' ON EMPTY)) STORED,
  CONSTRAINT by_path CHECK (JSON_EXISTS(body, coalesce('$', raw))),
  CHECK (NOT JSON_EXISTS(body, '$.n ? (@ < $least)' PASSING 0 AS least))
);
CREATE UNIQUE INDEX by_number ON item (JSON_VALUE(body, '$.n' RETURNING int)) WHERE raw IS NOT JSON ARRAY;
INSERT INTO item (body, raw) VALUES (DEFAULT, '{}'), ('{"n": 1}', '{}') RETURNING body, kind;
INSERT INTO item (body, raw) VALUES ('{"n": "1"}', '{}');
INSERT INTO item (body) VALUES ('{"n": -1}');
INSERT INTO item (raw) VALUES ('{"a": 1, "a": 1}');
SELECT pg_get_constraintdef(oid), pg_get_constraintdef(oid, true) FROM pg_constraint WHERE conrelid = 'item'::regclass;
SELECT pg_get_expr(adbin, adrelid) FROM pg_attrdef;
SELECT pg_get_indexdef('by_number'::regclass);

CREATE INDEX ON item (JSON_ARRAY(raw, body, 1 RETURNING text));
CREATE INDEX ON item (JSON_QUERY(raw, '$.datetime("HH24:MI") ? (@ < $t)' PASSING time '10:00' AS t));
SELECT indexname FROM pg_indexes WHERE tablename = 'item';
CREATE INDEX ON item (JSON_ARRAY(day RETURNING text));
CREATE INDEX ON item ((bytes IS JSON));
CREATE INDEX ON item (JSON_VALUE(body, raw));
CREATE INDEX ON item (JSON_VALUE(body, '$.date()'));
CREATE INDEX ON item (JSON_VALUE(body, '$.datetime() ? (@ < $d)' PASSING day AS d));
CREATE INDEX ON item (JSON_VALUE(body, '$' DEFAULT random() ON EMPTY));

CREATE VIEW made AS SELECT JSON_OBJECT('a': raw FORMAT JSON, a.day VALUE 'x', 1: body ABSENT ON NULL WITH UNIQUE),
  JSON_ARRAY(bytes FORMAT JSON ENCODING UTF8, 1 + 2 NULL ON NULL RETURNING bytea), JSON_ARRAY(1 RETURNING jsonb FORMAT JSON) AS as_text,
  JSON(raw), JSON(bytes FORMAT JSON WITH UNIQUE) AS checked, JSON_SCALAR('x'), JSON_SERIALIZE(raw RETURNING label),
  JSON_ARRAY(SELECT a.day) AS listed, raw || ' ' IS NOT JSON SCALAR AS test, bytes IS JSON AS encoded, kind IS JSON AS converted,
  JSON_EXISTS(raw, '$' TRUE ON ERROR), JSON_VALUE(bytes FORMAT JSON, raw PASSING day AS "D", ARRAY[1] AS a, raw FORMAT JSON AS r DEFAULT 1 ON ERROR),
  JSON_QUERY(body, '$.a' RETURNING char(3) OMIT QUOTES EMPTY OBJECT ON EMPTY DEFAULT 'x' ON ERROR),
  JSON_QUERY(body::json, '$' RETURNING jsonb FORMAT JSON WITH CONDITIONAL WRAPPER ERROR ON EMPTY DEFAULT NULL ON ERROR) AS wrapped
FROM item a, (SELECT) b;
SELECT pg_get_viewdef('made'), pg_get_viewdef('made', true);
CREATE VIEW gathered AS SELECT JSON_ARRAYAGG(raw FORMAT JSON ORDER BY day DESC, kind NULL ON NULL RETURNING text) FILTER (WHERE day IS NULL),
  JSON_OBJECTAGG(kind: count(*) ABSENT ON NULL) OVER (ORDER BY kind) FROM item, (SELECT) b GROUP BY kind;
SELECT pg_get_viewdef('gathered');
SELECT * FROM gathered;
CREATE VIEW flat AS SELECT t.* FROM item, JSON_TABLE(body, '$' PASSING day AS d, 1 + 1 AS "Two" COLUMNS (
  NESTED '$.a[*]' COLUMNS (NESTED '$' AS inner_path COLUMNS (i FOR ORDINALITY), q text FORMAT JSON PATH '$' OMIT QUOTES),
  n int DEFAULT 0 ON EMPTY, e int EXISTS PATH '$.n' TRUE ON ERROR, NESTED '$.b' COLUMNS (whole jsonb PATH '$')) ERROR ON ERROR) t,
  JSON_TABLE('1', '$' COLUMNS (one int PATH '$')), JSON_VALUE('1', '$'), JSON_ARRAY(1);
SELECT pg_get_viewdef('flat');
SELECT * FROM flat;

CREATE TYPE hue AS ENUM ('red');
CREATE VIEW hue_count AS SELECT count(*) FROM JSON_TABLE('1', '$' COLUMNS (h hue));
DROP TYPE hue;
DROP TYPE hue CASCADE;
SELECT to_regclass('hue_count');

CREATE DOMAIN numbered AS jsonb CHECK (JSON_VALUE(VALUE, '$.n' RETURNING int DEFAULT length(VALUE::text) ON EMPTY) > 2);
SELECT '{"n": 3}'::numbered, '[1]'::numbered;
SELECT '{}'::numbered;
CREATE FUNCTION number_of(j jsonb, n int) RETURNS int LANGUAGE sql IMMUTABLE RETURN JSON_VALUE(j, '$.n + $n' PASSING n AS n RETURNING int);
SELECT number_of(body, 1), pg_get_function_sqlbody('number_of'::regproc) FROM item;
CREATE FUNCTION total(j text) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
  sum int := 0;
BEGIN
  IF j IS NOT JSON ARRAY THEN RETURN NULL; END IF;
  FOR i IN 0..2 LOOP
    sum := sum + JSON_VALUE(j, '$[$i]' PASSING i AS i RETURNING int DEFAULT 100 ON EMPTY);
  END LOOP;
  RETURN JSON_OBJECT('sum': sum, 'count': (SELECT count(*) FROM JSON_TABLE(j, '$[*]' COLUMNS (v int))));
END $$;
SELECT total('[1, 2]'), total('[1, 2, 3]'), total('x');
