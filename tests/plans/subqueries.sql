-- Subqueries that are merged, hashed, shared or run for each row.
CREATE TABLE customer (id int PRIMARY KEY, name text, region int, email varchar(50));
CREATE TABLE purchase (id int PRIMARY KEY, customer int, total numeric, state text, placed date);
INSERT INTO customer SELECT n, 'c' || n, n % 10, n || '@example.org' FROM generate_series(1, 2000) n;
INSERT INTO purchase SELECT n, n % 2000 + 1, n % 97, (ARRAY['open', 'paid', 'sent'])[n % 3 + 1], date '2020-01-01' + n % 900 FROM generate_series(1, 10000) n;
CREATE VIEW regional AS SELECT region, id, count(*) FROM customer GROUP BY region, id;
EXPLAIN (COSTS OFF) SELECT * FROM (SELECT id, name FROM customer) c WHERE id = 5;
EXPLAIN (COSTS OFF) SELECT * FROM regional WHERE id = 5;
EXPLAIN (COSTS OFF) SELECT * FROM (SELECT id FROM customer LIMIT 10) c WHERE id = 5;
EXPLAIN (COSTS OFF) SELECT * FROM (SELECT id FROM customer UNION ALL SELECT id FROM purchase) both_tables WHERE id = 5;
EXPLAIN (COSTS OFF) SELECT (SELECT name FROM customer WHERE id = p.customer) FROM purchase p;
EXPLAIN (COSTS OFF) SELECT (SELECT max(total) FROM purchase WHERE customer = c.id) FROM customer c;
EXPLAIN (COSTS OFF) SELECT * FROM customer WHERE id NOT IN (SELECT customer FROM purchase);
EXPLAIN (COSTS OFF) WITH once AS (SELECT * FROM customer) SELECT * FROM once WHERE id = 5;
EXPLAIN (COSTS OFF) WITH twice AS (SELECT * FROM customer) SELECT * FROM twice a JOIN twice b USING (id);
EXPLAIN (COSTS OFF) WITH RECURSIVE counted (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < 5) SELECT * FROM counted;
EXPLAIN (COSTS OFF) SELECT id FROM customer UNION SELECT id FROM purchase;
EXPLAIN (COSTS OFF) SELECT id FROM customer INTERSECT SELECT id FROM purchase;
EXPLAIN (COSTS OFF) SELECT id FROM customer EXCEPT SELECT id FROM purchase;
