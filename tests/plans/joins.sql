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
