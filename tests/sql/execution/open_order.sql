-- Where SQL leaves the order of rows open, small new tables give PostgreSQL's. Arrays keep it in the record.
CREATE TABLE toy (id serial PRIMARY KEY, owner int, kind text, price numeric, made date);
CREATE INDEX ON toy (owner);
CREATE INDEX ON toy (made);
INSERT INTO toy (owner, kind, price, made)
SELECT n * 5 % 7, (ARRAY['ball', 'doll', 'kite', 'top', NULL])[n * 3 % 5 + 1], n * 7 % 4 + 0.5, date '2024-01-01' + n * 11 % 6 FROM generate_series(1, 60) n;
UPDATE toy SET kind = 'drum', made = made + 1 WHERE id IN (2, 9);

-- Searches
SELECT ARRAY(SELECT id FROM toy WHERE owner IN (5, 1));
SELECT ARRAY(SELECT id FROM toy WHERE id IN (9, 3, 2, 11));
SELECT ARRAY(SELECT id FROM toy WHERE id < 12);
SELECT ARRAY(SELECT id FROM toy WHERE made BETWEEN '2024-01-02' AND '2024-01-03');

-- Ties
SELECT ARRAY(SELECT id FROM (VALUES (1, NULL), (2, NULL), (3, 3), (4, 30), (5, NULL), (6, 637), (7, 1), (8, -98), (9, 2)) v (id, score) ORDER BY score);
SELECT n, ARRAY(SELECT g FROM generate_series(1, n) g ORDER BY g * 7 % 3) FROM unnest('{6, 7, 8, 40, 41, 100}'::int[]) n;
SELECT md5(ARRAY(SELECT g FROM generate_series(1, 3000) g ORDER BY g * g % 97)::text);
SELECT ARRAY(SELECT id FROM toy ORDER BY kind DESC);
SELECT ARRAY(SELECT id FROM toy ORDER BY price LIMIT 20);
SELECT ARRAY(SELECT id FROM toy ORDER BY price LIMIT 30);
SELECT ARRAY(SELECT id FROM toy ORDER BY kind LIMIT 5 OFFSET 10);
SELECT ARRAY(SELECT id FROM toy ORDER BY made DESC LIMIT 7);
SELECT ARRAY(SELECT id FROM toy WHERE kind = 'kite' ORDER BY made DESC);
SELECT array_agg(id ORDER BY price) FROM toy;
SELECT ARRAY(SELECT DISTINCT ON (kind) id FROM toy ORDER BY kind);
SELECT ARRAY(SELECT (id, row_number() OVER (ORDER BY price), rank() OVER (ORDER BY kind)) FROM toy);
SELECT ARRAY(SELECT unnest(ARRAY[id, -id, 0]) FROM toy WHERE id < 9 ORDER BY price);

-- Groups, hashed and sorted
SELECT ARRAY(SELECT kind FROM toy GROUP BY kind);
SELECT ARRAY(SELECT (owner, count(*)) FROM toy GROUP BY owner);
SELECT ARRAY(SELECT (made, price) FROM toy GROUP BY made, price);
SELECT ARRAY(SELECT id FROM toy GROUP BY id, kind);
SELECT ARRAY(SELECT kind FROM toy GROUP BY kind ORDER BY count(*) DESC);
SELECT ARRAY(SELECT kind FROM toy WHERE owner = 3 GROUP BY kind);
SELECT ARRAY(SELECT (kind, count(DISTINCT owner)) FROM toy GROUP BY kind);
SELECT ARRAY(SELECT DISTINCT kind FROM toy);
SELECT ARRAY(SELECT DISTINCT owner FROM toy LIMIT 3);
SELECT ARRAY(SELECT DISTINCT price FROM toy WHERE id IN (8, 5, 3));

-- Set operations
SELECT ARRAY(SELECT id FROM toy WHERE id = 3 UNION SELECT id FROM toy WHERE id = 1);
SELECT ARRAY(SELECT 5 UNION SELECT 2);
SELECT ARRAY(SELECT 5 UNION SELECT 2 UNION SELECT 9 UNION SELECT 7);
SELECT ARRAY(SELECT owner FROM toy UNION SELECT id FROM toy WHERE id = 30);
SELECT ARRAY(SELECT id FROM toy INTERSECT SELECT owner FROM toy);
SELECT ARRAY(SELECT owner FROM toy EXCEPT SELECT id FROM toy WHERE id = 3);
