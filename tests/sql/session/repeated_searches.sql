-- Statements of one shape share a plan, and each gets the rows of its own literals.
CREATE TABLE item (id int PRIMARY KEY, name text, body jsonb, tags text[]);
CREATE INDEX ON item (name text_pattern_ops);
CREATE INDEX ON item USING gin (body);
CREATE INDEX ON item USING gin (tags);
INSERT INTO item SELECT n, md5(n::text) || md5(n::text), jsonb_build_object('k' || n % 50, n % 7), ARRAY['t' || n % 40]
  FROM generate_series(1, 3000) n;
SELECT count(*) FROM item WHERE name LIKE 'ab%';
SELECT count(*) FROM item WHERE name LIKE 'c%d_e%';
SELECT count(*) FROM item WHERE name LIKE '%abc%';
SELECT count(*) FROM item WHERE name LIKE '%b1%b1%';
SELECT count(*) FROM item WHERE name LIKE '%509a6f75849bc4ca4238a0b9%49b';
SELECT count(*) FROM item WHERE name LIKE '_b%';
SELECT count(*) FROM item WHERE name LIKE '\a%';
SELECT count(*) FROM item WHERE name LIKE '';
SELECT count(*) FROM item WHERE name LIKE '%ab\';
SELECT count(*) FROM item WHERE body @> '{"k1": 1}';
SELECT count(*) FROM item WHERE body @> '{}';
SELECT count(*) FROM item WHERE body @> '{';
SELECT count(*) FROM item WHERE tags && ARRAY['t1', 't2'];
SELECT count(*) FROM item WHERE tags && ARRAY['t3', 'none'];
SELECT id FROM item WHERE (name, id) > ('f0', 5) ORDER BY name, id LIMIT 2;
SELECT id FROM item WHERE (name, id) > ('3a', 7) ORDER BY name, id LIMIT 2;
SELECT id FROM item WHERE (id % 10, id) >= (9, 2980) ORDER BY id;
SELECT id FROM item WHERE (id % 10, id) >= (9, 2990) ORDER BY id;
PREPARE later AS SELECT count(*) FROM item WHERE (name, id) > ('8', $1) AND id > 1000;
EXECUTE later (5);
