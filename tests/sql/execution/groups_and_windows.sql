CREATE TABLE sales (id int PRIMARY KEY, region text, amount int);
INSERT INTO sales VALUES (1, 'east', 10), (2, 'east', 20), (3, 'east', 20), (4, 'west', 5), (5, 'west', NULL), (6, NULL, 7);

SELECT region, amount, count(*), grouping(region, amount) FROM sales GROUP BY CUBE (region, amount);
SELECT count(*), sum(amount) FROM sales WHERE false GROUP BY GROUPING SETS ((), (region));
SELECT id, region, count(*) FROM sales GROUP BY id HAVING id > 4;
SELECT * FROM (SELECT region, sum(amount) FROM sales GROUP BY ROLLUP (region)) totals WHERE region IS NULL;
SELECT array_agg(DISTINCT amount ORDER BY amount DESC), string_agg(region, '/' ORDER BY id DESC) FILTER (WHERE id > 2) FROM sales;
SELECT percentile_cont(0.3) WITHIN GROUP (ORDER BY amount), percentile_disc(ARRAY[0, 0.5, NULL, 1]) WITHIN GROUP (ORDER BY region),
       mode() WITHIN GROUP (ORDER BY amount), percentile_cont(0.5) WITHIN GROUP (ORDER BY amount * interval '1 day') FROM sales;
SELECT rank(20) WITHIN GROUP (ORDER BY amount DESC), dense_rank(25, 'x') WITHIN GROUP (ORDER BY amount, region),
       percent_rank(7) WITHIN GROUP (ORDER BY amount), cume_dist(7) WITHIN GROUP (ORDER BY amount) FROM sales;
SELECT percentile_disc(1.5) WITHIN GROUP (ORDER BY amount) FROM sales;

SELECT id, rank() OVER w, dense_rank() OVER w, percent_rank() OVER w, cume_dist() OVER w, sum(amount) OVER w
FROM sales WINDOW w AS (PARTITION BY region ORDER BY amount);
SELECT id, ntile(4) OVER w, lag(amount) OVER w, lead(amount, 2, -1) OVER w, nth_value(amount, 2) OVER w FROM sales WINDOW w AS (ORDER BY id);
SELECT id, sum(amount) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING EXCLUDE CURRENT ROW),
       count(*) OVER (ORDER BY amount DESC RANGE BETWEEN 3 PRECEDING AND 10 FOLLOWING),
       max(id) OVER (ORDER BY amount GROUPS BETWEEN 1 FOLLOWING AND 2 FOLLOWING),
       sum(100 / (amount - 20)) FILTER (WHERE amount <> 20) OVER () FROM sales;
SELECT sum(amount) OVER (ORDER BY id ROWS -1 PRECEDING) FROM sales;

SELECT DISTINCT ON (region) region, id FROM sales ORDER BY region, amount DESC, id;
SELECT amount FROM sales ORDER BY amount DESC FETCH FIRST 2 ROWS WITH TIES;
SELECT generate_series(1, 3), generate_series(1, generate_series(1, 2));
SELECT amount FROM sales EXCEPT ALL VALUES (20), (NULL), (99);
SELECT 1 AS one, region, count(*) + 1 FROM sales GROUP BY GROUPING SETS (1, 2);
SELECT 1 FROM sales WHERE 1 / (id - 1) = 1 HAVING 1 < 2;
SELECT DISTINCT ON (region) region, generate_series(1, 2) FROM sales ORDER BY region, id;
SELECT id, avg(amount) OVER w, sum(amount::int8) OVER w, avg(amount * 1.50) OVER w, sum(round(amount / 3.0, id)) OVER w,
       count(amount) FILTER (WHERE id <> 2) OVER w FROM sales WINDOW w AS (ORDER BY id ROWS BETWEEN 1 FOLLOWING AND 2 FOLLOWING);
SELECT sum(rest) FROM (SELECT sum(n) OVER (ORDER BY n ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) FROM generate_series(1, 50000) n) v (rest);
