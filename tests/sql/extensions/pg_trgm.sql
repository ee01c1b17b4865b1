SELECT similarity('a', 'b');
CREATE EXTENSION pg_trgm;
SELECT t, show_trgm(t) FROM unnest(ARRAY['', '?!', 'A', 'foo_bar baz-9', 'aaaa aaaa', 'Éa 日本語', 'Привет', NULL]) t;
CREATE TABLE pairs (a text, b text);
INSERT INTO pairs VALUES ('word', 'two words'), ('two words', 'word'), ('', ''), ('lamp', ''), ('Müller', 'MÜLLER, Anna'),
  ('red lamp', 'a lamp, red and a red lamp post'), ('ab ab', 'xab abx ab'), ('north', 'nor or forth north-east'), ('a', NULL);
SELECT a, b, similarity(a, b), word_similarity(a, b), strict_word_similarity(a, b) FROM pairs;
SELECT a <-> b, a <<-> b, a <->> b, a <<<-> b, a <->>> b, a % b, a <% b, a %> b, a <<% b, a %>> b FROM pairs;
SELECT name, setting, min_val, max_val FROM pg_settings WHERE name LIKE 'pg\_trgm.%' ORDER BY name;
SELECT show_limit();
SELECT set_limit(0.5);
SELECT set_limit(2);
SET pg_trgm.word_similarity_threshold = -1;
BEGIN;
SET LOCAL pg_trgm.similarity_threshold = 0;
SELECT '' % '', 'a' % 'b';
ROLLBACK;
SHOW pg_trgm.similarity_threshold;
RESET pg_trgm.similarity_threshold;
SELECT oprname, oprcom::regoperator FROM pg_operator WHERE oprcode::text LIKE '%similarity%' ORDER BY oprname;

-- Every search gives the same under either index. The rows are more than one window of a count.
CREATE TABLE names (id int, name varchar(60));
INSERT INTO names SELECT i, (ARRAY['Anna', 'Bob', 'Zoë', 'o''Neil', '50%'])[i % 5 + 1] || ' ' || left(md5((i % 2500)::text), 6)
FROM generate_series(1, 9000) i;
INSERT INTO names VALUES (0, NULL), (-1, ''), (-2, E'one\ntwo');
CREATE TABLE searches (operator text, operand text);
INSERT INTO searches VALUES ('%', 'bob c4ca42'), ('%', 'zoë'), ('%', '?'), ('%>', 'c4ca4'), ('%>>', 'C4CA42'), ('=', 'Bob c4ca42'),
  ('=', ''), ('LIKE', '%4ca4%'), ('LIKE', 'Bob c_c%'), ('LIKE', '50\% a%'), ('LIKE', '%'), ('LIKE', '%a42'), ('LIKE', '%''N%ab'),
  ('ILIKE', 'ZOË AB%'), ('~', 'c4(ca|d0)4'), ('~', '^Bob [a-c]{3}'), ('~', 'ab+c$'), ('~', '(abc|)12'), ('~', 'a(bc)*d1'),
  ('~', '(ab|c){2,}0'), ('~', '(a.)\1'), ('~', 'ab(?!c)c?1'), ('~*', '\mZOË\M ff'), ('~', '(?n)^two$'), ('~', '\d[^0-9]ab\d');
CREATE FUNCTION found(operator text, operand text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE result text;
BEGIN
  EXECUTE format('SELECT count(*) || '' '' || coalesce(sum(id), 0) FROM names WHERE name %s $1', operator) INTO result USING operand;
  RETURN result;
END $$;
ALTER TABLE searches ADD expected text;
UPDATE searches SET expected = found(operator, operand);
TABLE searches;
SET enable_seqscan = off;
CREATE INDEX by_gin ON names USING gin (name gin_trgm_ops);
SELECT * FROM searches WHERE expected <> found(operator, operand);
EXPLAIN (COSTS OFF) SELECT id FROM names WHERE name % 'bob c4ca42';
SELECT id FROM names WHERE name ~ '(';
PREPARE alike AS SELECT count(*) FROM names WHERE 'bob c4ca42' % name;
EXECUTE alike;
SET pg_trgm.similarity_threshold = 0.1;
EXECUTE alike;
SET pg_trgm.similarity_threshold = 1;
EXECUTE alike;
RESET pg_trgm.similarity_threshold;
UPDATE names SET id = -id WHERE id = 2501;
UPDATE names SET name = 'Bob c4ca43' WHERE id = 7;
DELETE FROM names WHERE id = 1;
SELECT * FROM names WHERE 'c4ca42' <% name AND name LIKE 'Bob%' ORDER BY id;
UPDATE searches SET expected = found(operator, operand);
DROP INDEX by_gin;
CREATE EXTENSION btree_gist;
CREATE INDEX by_gist ON names USING gist (id, name gist_trgm_ops (siglen = 32));
SELECT * FROM searches WHERE expected <> found(operator, operand);
SELECT * FROM names WHERE id = 7 AND name % 'bob c4ca42';
SELECT * FROM names WHERE id BETWEEN 5 AND 7 ORDER BY id;
SELECT id FROM names ORDER BY name <-> 'bob c4ca43', id LIMIT 3;
CREATE INDEX ON names USING gin (name);
DROP EXTENSION pg_trgm;
