-- Composite values that differ only in an attribute that has been dropped are equal, wherever they were kept.
CREATE TYPE pair AS (a int, b text);
CREATE TYPE wrapper AS (inner_pair pair, n int);
CREATE DOMAIN checked AS pair CHECK ((VALUE).b <> '');
CREATE TYPE pairs AS RANGE (subtype = pair);
CREATE TABLE kept (id int, v pair DEFAULT '(9,x)', list pair[], nested wrapper, d checked, span pairs);
CREATE INDEX ON kept (v);
INSERT INTO kept SELECT n, p, ARRAY[p, NULL], ROW(p, 0)::wrapper, p, pairs(p, NULL)
  FROM (SELECT n, ROW(n, 'x')::pair AS p FROM generate_series(1, 3) n) s;
ALTER TABLE kept ADD later pair DEFAULT '(5,x)';
CREATE MATERIALIZED VIEW copied AS SELECT v FROM kept;
CREATE VIEW written AS SELECT '(1,x)'::pair AS v UNION ALL SELECT '(2,x)'::pair;
CREATE TABLE unique_pairs (v pair PRIMARY KEY);
INSERT INTO unique_pairs VALUES ('(1,z)'), ('(2,y)'), ('(3,x)');
BEGIN;
ALTER TYPE pair DROP ATTRIBUTE a;
ROLLBACK;
SELECT v, later FROM kept;
ALTER TYPE pair DROP ATTRIBUTE a;
INSERT INTO kept SELECT 4, p, ARRAY[p, NULL], ROW(p, 0)::wrapper, p, pairs(p, NULL) FROM (SELECT ROW('x')::pair AS p) s;
INSERT INTO kept (id) VALUES (5);
SELECT count(DISTINCT v), count(DISTINCT list), count(DISTINCT nested), count(DISTINCT d), count(DISTINCT span),
  count(DISTINCT later) FROM kept;
SELECT v, later, count(*) FROM kept GROUP BY v, later;
SELECT count(*) FROM kept one JOIN kept other USING (v);
SELECT count(*) FROM kept one, kept other WHERE one.v = ANY (ARRAY[other.v]);
SELECT id FROM kept WHERE v = '(x)'::pair;
SELECT v FROM copied UNION SELECT v FROM written;
CREATE UNIQUE INDEX ON kept (v);
REINDEX TABLE unique_pairs;
SELECT v FROM unique_pairs ORDER BY v;
INSERT INTO unique_pairs VALUES ('(x)');

-- The row type of a table, and an attribute that goes with its own type.
CREATE TYPE colour AS ENUM ('red', 'blue');
CREATE TABLE part (shade colour, weight int, name text);
CREATE TABLE stock (item part UNIQUE);
INSERT INTO stock VALUES ('(red,1,nut)'), ('(blue,1,nut)'), ('(blue,2,nut)');
DROP TYPE colour CASCADE;
SELECT item, count(*) FROM (SELECT item FROM stock OFFSET 0) s GROUP BY item;
ALTER TABLE part DROP weight;
SELECT item, count(*) FROM (SELECT item FROM stock OFFSET 0) s GROUP BY item;
