-- The conditions that narrow an index search, and the settings that force or forbid one.
CREATE TABLE event (id int PRIMARY KEY, tenant int, kind int, at timestamptz, name text COLLATE "en-US-x-icu", urgent bool, closed date);
INSERT INTO event SELECT n, 1, n % 100, timestamptz '2024-01-01 00:00+00' + n * interval '1 hour', md5(n::text), n % 500 = 0,
  CASE WHEN n % 500 = 1 THEN date '2024-06-01' END FROM generate_series(1, 5000) n;
CREATE INDEX by_tenant ON event (tenant);
CREATE INDEX by_kind ON event (kind, id);
CREATE INDEX by_time ON event (at);
CREATE INDEX by_name ON event (name);
CREATE INDEX by_prefix ON event (name text_pattern_ops);
CREATE INDEX by_urgency ON event (urgent);
CREATE INDEX by_closing ON event (closed);
EXPLAIN (COSTS OFF) SELECT * FROM event WHERE tenant = 1 AND name = md5('7');
EXPLAIN (COSTS OFF) SELECT * FROM event WHERE tenant = 1 AND id BETWEEN 7 AND 10;
EXPLAIN (COSTS OFF) SELECT * FROM event WHERE (tenant, id) IN ((1, 7), (1, 9));
EXPLAIN (COSTS OFF) SELECT * FROM event WHERE (kind, id) > (50, 7) ORDER BY kind, id LIMIT 10;
EXPLAIN (COSTS OFF) SELECT * FROM event WHERE kind > 50 OR (kind = 50 AND id > 7) ORDER BY kind, id LIMIT 10;
EXPLAIN (COSTS OFF) SELECT * FROM event WHERE at >= date '2024-02-01' AND at < date '2024-02-03';
EXPLAIN (COSTS OFF) SELECT * FROM event WHERE id = 7.0;
EXPLAIN (COSTS OFF) SELECT * FROM event WHERE name LIKE 'abc%';
EXPLAIN (COSTS OFF) SELECT * FROM event WHERE name ~ '^abc';
EXPLAIN (COSTS OFF) SELECT * FROM event WHERE name LIKE '%abc';
EXPLAIN (COSTS OFF) SELECT * FROM event WHERE urgent;
EXPLAIN (COSTS OFF) SELECT * FROM event WHERE closed IS NOT NULL;

CREATE VIEW latest AS SELECT DISTINCT ON (id) * FROM event ORDER BY id, name;
CREATE VIEW ranked AS SELECT id, kind, row_number() OVER (PARTITION BY id ORDER BY name) FROM event;
CREATE FUNCTION visible() RETURNS SETOF event STABLE LANGUAGE sql AS 'SELECT * FROM event';
CREATE FUNCTION has_id(e int, wanted int) RETURNS bool LANGUAGE sql AS 'SELECT e = wanted';
EXPLAIN (COSTS OFF) SELECT * FROM latest WHERE id = 7 AND kind = 7;
EXPLAIN (COSTS OFF) SELECT * FROM ranked WHERE id = 7 AND kind = 7;
EXPLAIN (COSTS OFF) SELECT * FROM visible() WHERE id = 7;
EXPLAIN (COSTS OFF) SELECT * FROM event WHERE has_id(id, 7);

PREPARE of_tenant AS SELECT * FROM event WHERE tenant = 1;
EXPLAIN (COSTS OFF) EXECUTE of_tenant;
SET enable_seqscan = off;
EXPLAIN (COSTS OFF) EXECUTE of_tenant;
EXPLAIN (COSTS OFF) SELECT * FROM event WHERE name LIKE '%abc' OR kind = 3;
RESET enable_seqscan;
EXPLAIN (COSTS OFF) EXECUTE of_tenant;
SET enable_indexscan = off;
EXPLAIN (COSTS OFF) SELECT * FROM event WHERE id < 9 ORDER BY id;
SET enable_bitmapscan = off;
EXPLAIN (COSTS OFF) SELECT * FROM event WHERE id = 7;
RESET ALL;
SET enable_sort = off;
EXPLAIN (COSTS OFF) SELECT * FROM event WHERE kind = 7 ORDER BY at;
