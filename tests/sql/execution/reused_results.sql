-- Hash tables, subqueries and common tables are kept between rows only while what they read stays the same.
CREATE TABLE numbers (n int);
INSERT INTO numbers VALUES (1), (2), (2), (3);

SELECT n, (SELECT count(*) FROM numbers x JOIN numbers y ON x.n = y.n + o.n) FROM numbers o;
SELECT n, (WITH below AS MATERIALIZED (SELECT n FROM numbers WHERE n < o.n)
           SELECT count(*) FROM below x, below y) FROM numbers o;
SELECT n, (SELECT sum(x.n) FROM numbers x WHERE x.n IN (SELECT n FROM numbers WHERE n <= o.n) OR x.n = 3) FROM numbers o;
SELECT n, (SELECT max(o.n) + 1) FROM numbers o GROUP BY n;
WITH RECURSIVE walk (n) AS (SELECT 1 UNION SELECT x.n FROM numbers x JOIN walk ON x.n = walk.n + 1) SELECT * FROM walk;
WITH RECURSIVE endless (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM endless) SELECT * FROM endless LIMIT 3;

CREATE SEQUENCE counter;
SELECT (SELECT nextval('counter')) FROM numbers;
SELECT (SELECT nextval('counter') + 0 * n) FROM numbers;
SELECT nextval('counter') AS taken FROM numbers ORDER BY taken DESC;
SELECT nextval('counter') FROM numbers LIMIT 1 OFFSET 2;
SELECT x, x FROM (SELECT nextval('counter') AS x) once;
SELECT set_config('app.n', n::text, true), current_setting('app.n') FROM numbers;

-- A branch that is never taken does not fail.
SELECT CASE WHEN n > 9 THEN n / 0 ELSE n END, coalesce(1, 1 / 0), false AND 1 / 0 = 1 FROM numbers;
SELECT 1 / 0 FROM numbers WHERE false;
