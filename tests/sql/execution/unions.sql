-- An OR over several indexes gives each row once.
CREATE TABLE pairs (a int PRIMARY KEY, b int, c text);
CREATE INDEX ON pairs (b);
CREATE INDEX ON pairs (c) WHERE a < 100;
INSERT INTO pairs SELECT i, nullif(i % 1500, 7), 'c' || i % 10 FROM generate_series(1, 6000) i;
SELECT a FROM pairs WHERE a = 5 OR b = 5;
SELECT a FROM pairs WHERE a = 5 OR b IS NULL OR a = NULL;
SELECT a FROM pairs WHERE (a = 1 AND b = 2) OR (a = 3 AND b = 3) OR (b = 4 AND c = 'c4');
SELECT a FROM pairs WHERE (c = 'c3' AND a < 100) OR b IN (3, 13);
SELECT count(*), sum(a) FROM pairs WHERE a BETWEEN 1 AND 2000 OR b BETWEEN 400 AND 900;
SELECT a FROM pairs WHERE (a, b) IN ((1, 1), (2, 3), (1501, 1), (1, 1));
SELECT k, count(a) FROM generate_series(1498, 1501) k LEFT JOIN pairs ON a = k OR b = k GROUP BY k;
UPDATE pairs SET b = b + 1 WHERE a = 10 OR b = 10 OR b = 11 RETURNING a, b;
DELETE FROM pairs WHERE a = 20 OR b = 20 RETURNING a;
SELECT a FROM pairs WHERE a = 30 OR b = 30 FOR UPDATE;
-- A chain of unions keeps its duplicates where it should.
SELECT 1 UNION ALL SELECT 1 UNION SELECT 2 UNION ALL SELECT 2;
SELECT 1 UNION ALL (SELECT 1 UNION SELECT 1) UNION ALL (SELECT 2 UNION ALL SELECT 2);
SELECT 1 UNION (SELECT 1.5 UNION ALL SELECT 1) UNION (SELECT 3 UNION ALL SELECT 4 ORDER BY 1 DESC LIMIT 1);
SELECT * FROM (SELECT a FROM pairs UNION ALL SELECT b FROM pairs UNION ALL (SELECT 2 EXCEPT SELECT 3)) s WHERE a = 2;
