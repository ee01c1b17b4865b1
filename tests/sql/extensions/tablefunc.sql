CREATE EXTENSION tablefunc;
SELECT count(*), round(avg(x)), round(stddev(x)) FROM normal_rand(20000, 50, 3) x;
SELECT normal_rand(-1, 0, 1);

CREATE TABLE sales (shop text, opened date, month int, amount numeric);
INSERT INTO sales VALUES ('a', '2020-01-01', 1, 1.5), ('a', '2020-01-02', 2, NULL), ('a', NULL, 3, 3), ('b', '2021-01-01', 3, 4.25),
  (NULL, NULL, 1, 5), (NULL, NULL, NULL, 6);
SELECT * FROM crosstab('SELECT shop, month, amount FROM sales ORDER BY 1, 2') AS t(shop text, one numeric(3, 1), two numeric);
SELECT * FROM crosstab('SELECT shop, month, amount FROM sales ORDER BY 2, 1', 9) AS t(shop text, one numeric);
SELECT * FROM crosstab3('SELECT shop, month, amount::text FROM sales ORDER BY 1, 2');
SELECT crosstab2('SELECT shop, month, amount::text FROM sales ORDER BY 1, 2');
SELECT * FROM crosstab('SELECT shop, opened, month, amount FROM sales ORDER BY 1, 3', 'VALUES (3), (1)') AS t(shop text, opened text, march float8, january text);
SELECT n, t.* FROM generate_series(1, 2) n, crosstab(format('SELECT 0, 0, %s', n)) AS t(a int, b int);
SELECT * FROM crosstab('SELECT 1 WHERE false') AS t(a int, b text);
SELECT * FROM crosstab(NULL) AS t(a int, b text);
SELECT * FROM crosstab('SELECT 1') AS t(a int, b int);
SELECT * FROM crosstab('SELECT 1, 2, 3') AS t(a text, b int);
SELECT * FROM crosstab('SELECT 1, 2, 3') AS t(a int, b text);
SELECT * FROM crosstab('SELECT 1, 2, 3') AS t(a int);
SELECT * FROM crosstab('DELETE FROM sales') AS t(a int, b int);
SELECT * FROM crosstab('SELECT nothing') AS t(a int, b int);
SELECT crosstab('SELECT 1, 2, 3');
SELECT * FROM crosstab('SELECT 1, 2, 3', 'SELECT NULL') AS t(a int, b int);
SELECT * FROM crosstab('SELECT 1, 2, 3', 'VALUES (1), (1)') AS t(a int, b int);
SELECT * FROM crosstab('SELECT 1, 2, 3', 'VALUES (1), (2)') AS t(a int, b int);
SELECT * FROM crosstab('SELECT 1, 2, 3', 'SELECT 1 WHERE false') AS t(a int, b int);
SELECT * FROM crosstab('SELECT 1, 2, ''x''', 'SELECT 2') AS t(a int, b int);

CREATE TABLE tree (id text, parent text, place int);
INSERT INTO tree VALUES ('root', NULL, 0), ('it''s', 'root', 2), ('b', 'root', 1), ('c', 'it''s', 0), ('d', 'c', 0);
SELECT * FROM connectby('tree', 'id', 'parent', 'root', 0) AS t(id text, parent text, level int);
SELECT * FROM connectby('tree', 'id', 'parent', 'root', 2, '/') AS t(id text, parent text, level int, branch text);
SELECT * FROM connectby('tree', 'id', 'parent', 'place', 'root', 0) AS t(id text, parent text, level int, place int);
SELECT * FROM connectby('public.tree', 'id', 'parent', 'place DESC', 'nobody', 0, '') AS t(id text, parent text, level int, branch text, place int);
SELECT * FROM connectby('tree', 'id', 'parent', 'root', 0) AS t(id text, parent text);
SELECT * FROM connectby('tree', 'id', 'parent', 'root', 0) AS t(id name, parent name, level int);
UPDATE tree SET parent = 'd' WHERE id = 'root';
SELECT * FROM connectby('tree', 'id', 'parent', 'root', 0) AS t(id text, parent text, level int);
