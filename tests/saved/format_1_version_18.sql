-- version 18
-- What made format_1_version_18.wisp. Neither file may change.
CREATE ROLE clerk;
CREATE ROLE staff;
GRANT staff TO clerk WITH INHERIT FALSE, SET FALSE;
CREATE DATABASE unicode TEMPLATE template0 LOCALE_PROVIDER builtin BUILTIN_LOCALE 'C.UTF-8';
CREATE COLLATION backwards (provider = icu, locale = 'und', rules = '&b < a');
CREATE EXTENSION btree_gist;
CREATE EXTENSION vector;
CREATE DOMAIN present AS int CONSTRAINT is_there NOT NULL;
CREATE TABLE item (
  id int CONSTRAINT has_id NOT NULL, word text COLLATE backwards UNIQUE, doubled int GENERATED ALWAYS AS (id * 2) VIRTUAL,
  wait interval, place vector(2), doc jsonb, CHECK (id > 5) NOT ENFORCED);
INSERT INTO item (id, word, wait, place, doc) VALUES (1, 'a', 'infinity', '[1,2]', '{"n": [1, 2]}'), (2, 'b', NULL, '[0,1]', '{}');
ALTER TABLE item ADD CONSTRAINT has_wait NOT NULL wait NOT VALID;
CREATE INDEX ON item USING hnsw (place vector_l2_ops);
CREATE INDEX ON item (json_value(doc, '$.n[0]' RETURNING int));
GRANT MAINTAIN ON item TO staff;
CREATE TABLE room (id int, open daterange, PRIMARY KEY (id, open WITHOUT OVERLAPS));
CREATE TABLE booking (room int, stay daterange, FOREIGN KEY (room, PERIOD stay) REFERENCES room);
INSERT INTO room VALUES (1, '[2024-01-01,2025-01-01)');
CREATE TABLE parted (n int) PARTITION BY LIST (n) USING heap;
CREATE PUBLICATION feed FOR TABLE room WITH (publish_generated_columns = stored);
CREATE VIEW sorted AS SELECT word, place <-> '[0,0]' AS distance FROM item ORDER BY word;
CREATE VIEW built AS SELECT
  json_object('a': id, 'b': wait ABSENT ON NULL WITH UNIQUE KEYS RETURNING jsonb) AS a, json_array(id, doc FORMAT JSON) AS b,
  json_serialize(json(word::jsonb::text) RETURNING bytea) AS c, json_scalar(id) AS d, doc IS JSON OBJECT AS e,
  json_exists(doc, '$.n[$i]' PASSING 1 AS i TRUE ON ERROR) AS f,
  json_query(doc, '$.n[*]' WITH CONDITIONAL WRAPPER EMPTY OBJECT ON EMPTY ERROR ON ERROR) AS g,
  json_value(doc, '$.x' RETURNING int DEFAULT 7 ON EMPTY) AS h
  FROM (SELECT id, wait, doc, '1' AS word FROM item) item;
CREATE VIEW gathered AS SELECT json_objectagg(word: id) AS a, json_arrayagg(id ORDER BY id DESC) AS b FROM item;
CREATE VIEW unnested AS SELECT t.* FROM item, json_table(doc, '$' COLUMNS (
  place FOR ORDINALITY, has_n boolean EXISTS PATH '$.n', NESTED PATH '$.n[*]' COLUMNS (n int PATH '$'))) t;
CREATE FUNCTION merged() RETURNS TABLE (action text, was int, now_is int) BEGIN ATOMIC
  MERGE INTO item USING (SELECT 1) AS s(n) ON id = n WHEN NOT MATCHED BY SOURCE THEN UPDATE SET id = id + 10
  RETURNING WITH (OLD AS earlier, NEW AS later) merge_action(), earlier.id, later.id;
END;
CREATE FUNCTION greet() RETURNS event_trigger LANGUAGE plpgsql AS $$ BEGIN END $$;
CREATE EVENT TRIGGER greeting ON login EXECUTE FUNCTION greet();
ALTER DEFAULT PRIVILEGES GRANT SELECT ON LARGE OBJECTS TO staff;
SELECT pg_restore_relation_stats('schemaname', 'public', 'relname', 'room', 'relpages', 9, 'reltuples', 99::real);
SELECT pg_restore_attribute_stats('schemaname', 'public', 'relname', 'room', 'attname', 'open', 'inherited', false,
  'range_bounds_histogram', '{"[2024-01-01,2025-01-01)"}'::text, 'range_length_histogram', '{366}'::text, 'range_empty_frac', 0::real);
