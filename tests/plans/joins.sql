-- The method and the order of joins.
CREATE TABLE customer (id int PRIMARY KEY, name text, region int, email varchar(50));
CREATE TABLE purchase (id int PRIMARY KEY, customer int, total numeric, state text, placed date);
INSERT INTO customer SELECT n, 'c' || n, n % 10, n || '@example.org' FROM generate_series(1, 2000) n;
INSERT INTO purchase SELECT n, n % 2000 + 1, n % 97, (ARRAY['open', 'paid', 'sent'])[n % 3 + 1], date '2020-01-01' + n % 900 FROM generate_series(1, 10000) n;
EXPLAIN (COSTS OFF) SELECT * FROM purchase p JOIN customer c ON c.id = p.customer;
EXPLAIN (COSTS OFF) SELECT * FROM purchase p JOIN customer c ON c.id = p.customer WHERE p.id = 5;
EXPLAIN (COSTS OFF) SELECT * FROM customer c LEFT JOIN purchase p ON c.id = p.customer;
EXPLAIN (COSTS OFF) SELECT * FROM purchase p LEFT JOIN customer c ON c.id = p.customer;
EXPLAIN (COSTS OFF) SELECT * FROM purchase p LEFT JOIN customer c ON c.id = p.customer WHERE c.region = 1;
EXPLAIN (COSTS OFF) SELECT * FROM purchase p FULL JOIN customer c ON c.id = p.customer;
EXPLAIN (COSTS OFF) SELECT * FROM purchase p JOIN customer c ON c.region < p.total;
EXPLAIN (COSTS OFF) SELECT * FROM customer c WHERE EXISTS (SELECT FROM purchase WHERE customer = c.id);
EXPLAIN (COSTS OFF) SELECT * FROM customer c WHERE NOT EXISTS (SELECT FROM purchase WHERE customer = c.id);
EXPLAIN (COSTS OFF) SELECT * FROM customer WHERE id IN (SELECT customer FROM purchase WHERE id < 3);
EXPLAIN (COSTS OFF) SELECT * FROM customer c, LATERAL generate_series(1, c.region);
EXPLAIN (COSTS OFF) SELECT * FROM customer a, purchase p, customer b WHERE a.id = p.customer AND b.id = p.id AND b.id = 7;
EXPLAIN (COSTS OFF) SELECT * FROM purchase p JOIN customer c ON c.id = p.customer ORDER BY p.id LIMIT 3;
-- A constant reaches both tables, also through an outer join.
CREATE INDEX ON purchase (customer);
EXPLAIN (COSTS OFF) SELECT * FROM purchase p JOIN customer c ON c.id = p.customer WHERE p.customer = 5;
EXPLAIN (COSTS OFF) SELECT * FROM customer c LEFT JOIN purchase p ON c.id = p.customer WHERE c.id = 5;
-- The key that every alternative has is hashed, and each table gets a filter.
EXPLAIN (COSTS OFF) SELECT * FROM purchase p, customer c
  WHERE (c.id = p.customer AND c.region < 3 AND p.state = 'open') OR (c.id = p.customer AND c.region > 6 AND p.state = 'paid');
-- Left joins that nothing reads go, in a view too, unless they could repeat a row.
CREATE VIEW wide AS SELECT p.id, c.name FROM purchase p LEFT JOIN customer c ON c.id = p.customer;
EXPLAIN (COSTS OFF) SELECT id FROM wide;
EXPLAIN (COSTS OFF) SELECT c.id FROM customer c LEFT JOIN (SELECT customer, count(*) FROM purchase GROUP BY 1) n ON n.customer = c.id;
EXPLAIN (COSTS OFF) SELECT c.id FROM customer c LEFT JOIN purchase p ON c.id = p.customer;
EXPLAIN (COSTS OFF) SELECT c.id FROM customer c LEFT JOIN purchase p ON c.id = p.customer WHERE p.customer IS NULL;
-- A LIMIT prefers a loop, which starts at once.
EXPLAIN (COSTS OFF) SELECT * FROM purchase p JOIN customer c ON c.id = p.customer LIMIT 3;
EXPLAIN (COSTS OFF) SELECT * FROM customer c LEFT JOIN purchase p ON c.id = p.customer ORDER BY c.id DESC LIMIT 3;
-- An index on a column with one value, and a subquery with no index, are not searched for each row.
CREATE TABLE ticket AS SELECT 1 AS tenant, md5(n::text) AS code FROM generate_series(1, 2000) n;
CREATE INDEX ON ticket (tenant);
EXPLAIN (COSTS OFF) SELECT * FROM ticket a JOIN ticket b USING (tenant, code) WHERE a.tenant = 1;
EXPLAIN (COSTS OFF) SELECT * FROM customer c
  WHERE region = 1 AND NOT EXISTS (SELECT FROM purchase p JOIN customer d ON d.id = p.customer WHERE p.total::int = c.id AND d.region = 1);
-- A search that runs far more often than expected is given up: its loops are fewer than the outer rows.
CREATE FUNCTION many() RETURNS SETOF int LANGUAGE plpgsql STABLE AS 'BEGIN RETURN QUERY SELECT generate_series(1, 20000); END';
EXPLAIN (ANALYZE, COSTS OFF, TIMING OFF, SUMMARY OFF) SELECT * FROM many() m JOIN purchase p ON p.customer = m;
EXPLAIN (ANALYZE, COSTS OFF, TIMING OFF, SUMMARY OFF)
  SELECT * FROM customer c WHERE region = 1 OR EXISTS (SELECT FROM purchase WHERE customer = c.id AND id < 20);
SET enable_nestloop = off;
EXPLAIN (COSTS OFF) SELECT * FROM purchase p JOIN customer c ON c.id = p.customer WHERE p.id = 5;
RESET enable_nestloop;
SET enable_hashjoin = off;
EXPLAIN (COSTS OFF) SELECT * FROM purchase p JOIN customer c ON c.id = p.customer;
