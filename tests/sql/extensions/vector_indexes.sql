-- version 18
CREATE TABLE item (id int PRIMARY KEY, kind int);
CREATE INDEX ON item USING hnsw (id);
CREATE EXTENSION vector;
SELECT amname, opcname, opcintype::regtype::text, opcdefault FROM pg_opclass JOIN pg_am ON pg_am.oid = opcmethod
WHERE amname IN ('hnsw', 'ivfflat');
ALTER TABLE item ADD v vector(2), ADD free vector, ADD wide vector(2001), ADD one vector(1), ADD half halfvec(4001),
                 ADD bits bit(64001), ADD some_bits varbit(3), ADD sparse sparsevec(2000);

-- What is refused
CREATE INDEX ON item USING hnsw (v);
CREATE INDEX ON item USING hnsw (v halfvec_l2_ops);
CREATE INDEX ON item USING hnsw (free vector_l2_ops);
CREATE INDEX ON item USING ivfflat (free);
CREATE INDEX ON item USING hnsw (wide vector_l2_ops);
CREATE INDEX ON item USING ivfflat (half halfvec_l2_ops);
CREATE INDEX ON item USING hnsw (bits bit_jaccard_ops);
CREATE INDEX ON item USING hnsw (some_bits bit_hamming_ops);
CREATE INDEX ON item USING hnsw (binary_quantize(v) bit_hamming_ops);
CREATE INDEX ON item USING ivfflat (one vector_cosine_ops);
CREATE INDEX ON item USING ivfflat (v vector_l1_ops);
CREATE INDEX ON item USING ivfflat (v DESC);
CREATE INDEX ON item USING ivfflat (v, one);
CREATE INDEX ON item USING ivfflat (v) INCLUDE (id);
CREATE UNIQUE INDEX ON item USING ivfflat (v);
CREATE INDEX ON item USING ivfflat (v) WITH (lists = 0);
CREATE INDEX ON item USING ivfflat (v) WITH (m = 16);
CREATE INDEX ON item USING hnsw (v vector_l2_ops) WITH (m = 101);
CREATE INDEX ON item USING hnsw (v vector_l2_ops) WITH (m = 33);
CREATE INDEX ON item USING hnsw (v vector_l2_ops) WITH (ef_construction = 31);
ALTER TABLE item ADD EXCLUDE USING hnsw (v vector_l2_ops WITH <->);

-- An index checks the rows too.
CREATE INDEX ON item USING hnsw ((free::halfvec(3)) halfvec_l2_ops) WHERE kind = 3;
INSERT INTO item (id, kind, free) VALUES (1, 3, '[1,2]');
INSERT INTO item (id, kind, free) VALUES (1, 2, '[1,2]'), (2, 3, '[1,2,3]'), (3, 3, NULL);
CREATE INDEX ON item USING hnsw ((free::vector(3)) vector_l2_ops);
CREATE INDEX ON item USING hnsw (sparse sparsevec_ip_ops);
UPDATE item SET sparse = array_fill(1, '{1001}') || array_fill(0, '{999}');
UPDATE item SET sparse = array_fill(1, '{1000}') || array_fill(0, '{1000}') WHERE id = 1;
CREATE INDEX by_angle ON item USING hnsw (v vector_cosine_ops) WITH (m = 8, ef_construction = 16);
CREATE INDEX by_length ON item USING ivfflat (v) WITH (lists = 1);
CREATE INDEX ON item USING hnsw ((binary_quantize(wide)::bit(2001)) bit_hamming_ops);
SELECT indexdef FROM pg_indexes WHERE tablename = 'item';
CLUSTER item USING by_angle;
ALTER INDEX by_angle SET (m = 9);
REINDEX INDEX by_angle;
ALTER INDEX by_angle RESET (m, ef_construction);
ALTER TABLE item ALTER v TYPE vector(2001);

-- A scan finds every row. An index has no NULL, and for angles no zero.
INSERT INTO item (id, v) VALUES (4, '[0,0]'), (5, '[1,5]'), (6, '[4,4]'), (7, '[9,9]');
UPDATE item SET v = '[-1,1]' WHERE id = 1;
UPDATE item SET kind = 0 WHERE id = 5;
UPDATE item SET v = NULL WHERE id = 7;
SELECT id, v <=> '[1,2]' FROM item ORDER BY cosine_distance(v, '[1,2]'), id;
SET enable_seqscan = off;
SELECT id FROM item ORDER BY v <=> '[1,2]';
SELECT id, '[1,1.5]' <-> v AS distance FROM item ORDER BY distance LIMIT 10;
SELECT id FROM item WHERE kind IS NULL ORDER BY v <-> (SELECT v FROM item WHERE id = 5) OFFSET 1;
SELECT id FROM item WHERE kind = 3 ORDER BY free::halfvec(3) <-> '[0,0,0]';
SELECT id FROM item WHERE id = 7 ORDER BY v <-> '[1,2]';
SELECT count(*) FROM (SELECT FROM item ORDER BY v <-> '[1,2]' DESC LIMIT 10) farthest;
SELECT count(*) FROM (SELECT FROM item ORDER BY v <+> '[1,2]' LIMIT 10) unindexed;
SELECT a.id, near.id FROM item a, LATERAL (SELECT id FROM item ORDER BY v <-> a.v OFFSET 1 LIMIT 1) near WHERE a.id IN (4, 6);
SELECT id FROM item ORDER BY v <-> '[1,1.5]' LIMIT 2 FOR UPDATE;
CREATE TABLE part (id int, v vector(1)) PARTITION BY RANGE (id);
CREATE INDEX ON part USING hnsw (v vector_l2_ops);
CREATE TABLE low PARTITION OF part FOR VALUES FROM (0) TO (2);
CREATE TABLE high PARTITION OF part DEFAULT;
INSERT INTO part VALUES (0, NULL), (1, '[5]'), (2, '[1]'), (3, '[9]');
SELECT id FROM part ORDER BY v <-> '[0]';
SELECT id FROM part WHERE id > 1 ORDER BY v <-> '[10]';
RESET enable_seqscan;

-- A B-tree cannot compress a vector.
CREATE TABLE long (v vector UNIQUE);
INSERT INTO long VALUES (array_fill(0, '{600}'));
INSERT INTO long VALUES (array_fill(0, '{768}'));

SELECT name, setting, vartype, min_val, max_val, enumvals FROM pg_settings WHERE name ~ '^(hnsw|ivfflat)\.';
SET hnsw.ef_search = 1001;
SET ivfflat.iterative_scan = strict_order;
SET hnsw.iterative_scan = strict_order;
SHOW hnsw.iterative_scan;
DROP EXTENSION vector;
DROP EXTENSION vector CASCADE;
SELECT indexname FROM pg_indexes WHERE schemaname = 'public';
SELECT count(*) FROM pg_am WHERE amname = 'hnsw';
