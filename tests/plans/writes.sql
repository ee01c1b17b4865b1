-- Writes and locks find their rows as queries do.
CREATE TABLE customer (id int PRIMARY KEY, name text, region int, email varchar(50));
CREATE TABLE purchase (id int PRIMARY KEY, customer int, total numeric, state text, placed date);
INSERT INTO customer SELECT n, 'c' || n, n % 10, n || '@example.org' FROM generate_series(1, 2000) n;
INSERT INTO purchase SELECT n, n % 2000 + 1, n % 97, (ARRAY['open', 'paid', 'sent'])[n % 3 + 1], date '2020-01-01' + n % 900 FROM generate_series(1, 10000) n;
EXPLAIN (COSTS OFF) UPDATE purchase SET total = 0 WHERE id = 5;
EXPLAIN (COSTS OFF) UPDATE purchase p SET total = 0 FROM customer c WHERE c.id = p.customer AND p.id = 5;
EXPLAIN (COSTS OFF) DELETE FROM purchase WHERE state = 'sent';
EXPLAIN (COSTS OFF) INSERT INTO customer (id) VALUES (1) ON CONFLICT (id) DO NOTHING;
EXPLAIN (COSTS OFF) MERGE INTO customer c USING (VALUES (1)) v (id) ON c.id = v.id WHEN MATCHED THEN DELETE;
EXPLAIN (COSTS OFF) SELECT * FROM purchase ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED;
