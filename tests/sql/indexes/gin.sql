-- Each search of a GIN index gives PostgreSQL's rows, and goes through an index where PostgreSQL's does.
SET enable_seqscan = off;
CREATE FUNCTION found(source text, condition text, OUT rows bigint, OUT ids bigint, OUT searched boolean)
LANGUAGE plpgsql AS $$
DECLARE query text := format('SELECT count(*), sum(id) FROM %s WHERE %s', source, condition); plan json;
BEGIN
  EXECUTE query INTO rows, ids;
  EXECUTE 'EXPLAIN (FORMAT JSON) ' || query INTO plan;
  searched := plan::text LIKE '%"Index Name"%';
END $$;

CREATE TABLE doc (id int, body jsonb);
INSERT INTO doc SELECT n, jsonb_build_object('kind', 'k' || n % 7, 'size', n % 11 / 2.0, 'flag' || n % 13, n % 2 = 0,
  'owner', jsonb_build_object('id', n % 17, 'roles', jsonb_build_array('r' || n % 3, jsonb_build_object('level', n % 5))))
FROM generate_series(1, 600) n;
INSERT INTO doc SELECT 1000 + n, body::jsonb FROM unnest(ARRAY[NULL, 'null', '{}', '[]', '"kind"', '1', '["kind", 1, [2]]',
  '{"kind": null}', '{"kind": ["k1"]}', '{"owner": {}}', '{"owner": []}', '[{"kind": "k1"}]', '{"": ""}']) WITH ORDINALITY AS odd (body, n);
CREATE TABLE by_path AS TABLE doc;
CREATE INDEX ON doc USING gin (body);
CREATE INDEX ON by_path USING gin (body jsonb_path_ops);
CREATE TABLE part (operand text);
INSERT INTO part VALUES ('{"kind": "k1"}'), ('{"size": 2}'), ('{"size": 2.50}'), ('{"kind": "k1", "owner": {"id": 3}}'),
  ('{"owner": {"roles": ["r1"]}}'), ('{"owner": {"roles": "r1"}}'), ('{"owner": {"roles": [{"level": 4}]}}'), ('{"id": 3}'),
  ('{}'), ('[]'), ('null'), ('"kind"'), ('1.0'), ('[[2]]'), ('[2]'), ('{"owner": {}}'), ('{"kind": null}'), ('{"": ""}');
SELECT operand, keys.*, paths.* FROM part, found('doc', format('body @> %L', operand)) keys,
  found('by_path', format('%L <@ body', operand)) paths;
SELECT condition, (found('doc', condition)).* FROM unnest(ARRAY[
  $$body ? 'kind'$$, $$body ? 'id'$$, $$body ? 'k1'$$, $$body ? ''$$, $$body ?| '{flag1,flag2,NULL}'$$, $$body ?| '{}'$$,
  $$body ?& '{flag1,kind,NULL}'$$, $$body ?& '{flag1,flag2}'$$, $$body ?& '{}'$$, $$body ? 'flag3' AND body @> '{"kind": "k2"}' AND id > 99$$,
  $$body ? 'flag3' OR body @> '{"kind": "k2"}'$$, $$body @> (SELECT NULL::jsonb)$$, $$body <@ '{"kind": null}'$$, $$NOT body ? 'kind'$$
]) condition;
SELECT condition, keys.*, paths.* FROM unnest(ARRAY[
  $$body @@ '$.kind == "k1"'$$, $$body @@ 'strict $.kind == "k1"'$$, $$body @@ '3 == $.owner.id && $.size > 1'$$,
  $$body @@ '$.kind == "k1" || $.size == 1'$$, $$body @@ '$.kind == "k1" || $.size > 4'$$, $$body @@ '!($.kind == "k1")'$$,
  $$body @@ '$.kind == null'$$, $$body @@ '$.flag2'$$, $$body @@ '$.kind.type() == "string"'$$, $$body @@ '$.*.id == 3'$$,
  $$body @? '$.owner.roles[*] ? (@ == "r1")'$$, $$body @? '$.owner ? (exists(@.roles ? (@.level == 2))).id'$$,
  $$body @? '$.** ? (@ == "r1")'$$, $$body @? '$.kind == "none"'$$, $$body @? '$ ? (@[1] == 1)'$$, $$body @@ '$.size == $.owner.id'$$
]) condition, found('doc', condition) keys, found('by_path', condition) paths;

-- An update that keeps the document, and one that does not.
UPDATE doc SET id = id + 2000 WHERE body @> '{"kind": "k1"}';
UPDATE doc SET id = id + 2000 WHERE body @> '{"owner": {"id": 3}}';
UPDATE doc SET body = body || '{"kind": "k2"}' WHERE body ? 'flag5';
BEGIN;
UPDATE doc SET id = -id;
DELETE FROM doc WHERE body ? 'flag6';
SELECT * FROM found('doc', $$body @> '{"kind": "k1"}'$$);
ROLLBACK;
DELETE FROM doc WHERE body ? 'flag7';
SELECT * FROM found('doc', $$body @> '{"kind": "k1"}'$$);
SELECT n, count(id) FROM generate_series(0, 7) n LEFT JOIN doc ON body @> jsonb_build_object('kind', 'k' || n) GROUP BY n;
SELECT n, (SELECT count(*) FROM doc WHERE body ? ('flag' || n)) FROM generate_series(4, 8) n;

CREATE TABLE post (id int, tags text[], scores numeric[], body jsonb, open boolean);
CREATE INDEX ON post USING gin (tags, scores);
CREATE INDEX ON post USING gin ((body -> 'list')) WHERE open;
INSERT INTO post SELECT n, ARRAY['t' || n % 5, 't' || n % 7], ARRAY[n % 4, n % 3 / 2.0], jsonb_build_object('list', ARRAY[n % 9]), n % 2 = 0
FROM generate_series(1, 400) n;
INSERT INTO post (id, tags) VALUES (1001, NULL), (1002, '{}'), (1003, '{NULL}'), (1004, '{t1,NULL}'), (1005, '{{t1},{t2}}');
SELECT symbol, operand, (found('post', format('tags %s %L', symbol, operand))).*
FROM unnest('{&&,@>,<@,=}'::text[]) symbol, unnest(ARRAY['{}', '{NULL}', '{t1}', '{t1,t2}', '{t1,NULL}', '{t1,t1}', '{none}']) operand;
SELECT condition, (found('post', condition)).* FROM unnest(ARRAY[
  $$scores @> '{0.500}'$$, $$scores && '{3.0}' AND tags @> '{t1}'$$, $$body -> 'list' @> '4' AND open$$, $$body -> 'list' @> '4'$$
]) condition;
ALTER TABLE post ALTER scores TYPE int[];
SELECT * FROM found('post', $$scores @> '{1}'$$);
TRUNCATE post;
SELECT * FROM found('post', $$scores @> '{1}'$$);

CREATE TABLE draft (title text) INHERITS (by_path);
INSERT INTO draft SELECT *, 'copy' FROM by_path;
CREATE INDEX ON draft USING gin (body);
SELECT * FROM found('by_path', $$body @> '{"owner": {"id": 3}}'$$);

CREATE TABLE filed (id int, body jsonb) PARTITION BY RANGE (id);
CREATE TABLE early PARTITION OF filed FOR VALUES FROM (0) TO (300);
CREATE TABLE late (body jsonb, id int);
ALTER TABLE filed ATTACH PARTITION late DEFAULT;
CREATE INDEX ON filed USING gin (body);
INSERT INTO filed TABLE ONLY by_path;
SELECT * FROM found('filed', $$body @> '{"owner": {"id": 3}}'$$);
SELECT * FROM found('filed', $$body @> '{"owner": {"id": 3}}' AND id > 400$$);

CREATE EXTENSION btree_gin;
CREATE TABLE note (id int, tenant bigint, title varchar(9), tags int[]);
INSERT INTO note SELECT n, nullif(n % 10, 9), 'n' || n % 4, ARRAY[n % 3] FROM generate_series(1, 300) n;
CREATE INDEX ON note USING gin (tenant, title, tags);
SELECT condition, (found('note', condition)).* FROM unnest(ARRAY[
  $$tenant = 3::bigint AND tags @> '{1}'$$, $$tenant > 6::bigint$$, $$title::text = 'n2' AND tags && '{2}'$$
]) condition;
SELECT indexdef FROM pg_indexes WHERE tablename = 'note';
DROP EXTENSION btree_gin;
DROP EXTENSION btree_gin CASCADE;
SELECT count(*) FROM pg_indexes WHERE tablename = 'note';
SELECT objid::regclass, refobjsubid FROM pg_depend WHERE refobjid = 'post'::regclass AND classid = 'pg_class'::regclass AND deptype = 'a';
