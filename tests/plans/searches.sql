CREATE TABLE doc (id int PRIMARY KEY, body jsonb, tags text[], during int4range, open boolean);
INSERT INTO doc SELECT n, jsonb_build_object('sku', n, 'list', ARRAY[n]), ARRAY['t' || n], int4range(n, n + 2), n % 2 = 0 FROM generate_series(1, 3000) n;
CREATE INDEX by_body ON doc USING gin (body);
CREATE INDEX by_list ON doc USING gin ((body -> 'list') jsonb_path_ops);
CREATE INDEX by_open_tags ON doc USING gin (tags) WHERE open;
CREATE INDEX by_during ON doc USING gist (during);
CREATE TABLE wanted (sku int);
INSERT INTO wanted VALUES (1), (2);

EXPLAIN (COSTS OFF) SELECT * FROM doc WHERE body @> '{"sku": 5}' AND open;
EXPLAIN (COSTS OFF) SELECT * FROM doc WHERE body -> 'list' @> '5';
EXPLAIN (COSTS OFF) SELECT * FROM doc WHERE tags && '{t4}' AND open;
EXPLAIN (COSTS OFF) SELECT * FROM doc WHERE tags && '{t4}';
EXPLAIN (COSTS OFF) SELECT * FROM doc WHERE 7 <@ during;
EXPLAIN (COSTS OFF) SELECT * FROM doc WHERE body ? 'sku' AND id = 5;
EXPLAIN (COSTS OFF) SELECT * FROM doc WHERE body ? 'lost' OR during && '[1,3)' OR id = 9;
EXPLAIN (COSTS OFF) SELECT * FROM doc WHERE body @> jsonb_build_object('sku', id);
EXPLAIN (COSTS OFF) SELECT * FROM doc WHERE body ? random()::text;
EXPLAIN (ANALYZE, COSTS OFF, TIMING OFF, SUMMARY OFF) SELECT id FROM wanted JOIN doc ON body @> jsonb_build_object('sku', sku);
EXPLAIN (ANALYZE, COSTS OFF, TIMING OFF, SUMMARY OFF) SELECT (SELECT count(*) FROM doc WHERE during @> sku) FROM wanted;

CREATE TABLE filed (id int, body jsonb) PARTITION BY RANGE (id);
CREATE TABLE early PARTITION OF filed FOR VALUES FROM (0) TO (2000);
CREATE TABLE late PARTITION OF filed DEFAULT;
CREATE INDEX ON filed USING gin (body);
INSERT INTO filed SELECT id, body FROM doc;
EXPLAIN (COSTS OFF) SELECT * FROM filed WHERE body @> '{"sku": 5}';
EXPLAIN (COSTS OFF) SELECT * FROM filed WHERE body @> '{"sku": 5}' AND id > 2500;
