-- Joins that the planner simplifies must keep their answers: transitive equalities, ORs, unused and reduced joins.
CREATE TABLE a (id int PRIMARY KEY, k int, big bigint, small smallint, s varchar(10), n numeric);
CREATE TABLE b (id bigint PRIMARY KEY, a_id int, k int, s text, n numeric, UNIQUE (a_id, k));
CREATE TABLE c (id smallint PRIMARY KEY, b_id bigint, k int, s char(4));
INSERT INTO a VALUES (1, 1, 1, 1, 'x', 1.0), (2, 1, 5000000000, 2, 'y', 2), (3, NULL, NULL, NULL, NULL, NULL), (4, 2, 2, 4, 'x ', 1.00);
INSERT INTO b VALUES (1, 1, 1, 'x', 1), (2, 1, 2, 'y', 2.0), (3, 2, NULL, NULL, NULL), (4, 2, NULL, 'x', 1.000), (5000000000, NULL, 1, 'z', 3);
INSERT INTO c VALUES (1, 1, 1, 'x'), (2, 1, 2, 'y'), (3, NULL, NULL, NULL), (4, 4, 1, 'x');
-- Equalities are transitive, across the integer types too.
SELECT a.id, b.id, c.id FROM a, b, c WHERE a.big = b.id AND b.id = c.id;
SELECT a.id, b.id FROM a, b WHERE a.big = b.id AND b.id = 5000000000;
SELECT a.id, b.id, c.id FROM a, b, c WHERE a.id = b.id AND c.id = b.id AND b.id = 4294967297;
SELECT a.id, b.id, c.id FROM a, b, c WHERE a.small = b.id AND c.id = a.small AND c.id = 2;
SELECT a.id, b.id FROM a, b WHERE a.k = b.k AND a.k = 1 AND b.k = 2;
SELECT a.id, b.id FROM a, b WHERE a.k = b.k AND a.k = 1 AND b.k = 1;
SELECT a.id, b.id FROM a, b WHERE a.k = b.k AND a.id = b.k;
SELECT a.id, b.id, c.id FROM a, b, c WHERE a.k = b.k AND b.k = c.k AND c.k = a.k AND a.id = c.k;
SELECT a.n, b.n FROM a, b WHERE a.n = b.n AND a.n = 1.0000;
SELECT a.id, b.id, c.id FROM a, b, c WHERE a.s = b.s AND a.s = c.s AND c.s = 'x';
SELECT a.id, b.id FROM a, b WHERE a.k = b.k AND b.k = (SELECT min(k) FROM c);
SELECT id, (SELECT count(*) FROM b, c WHERE b.k = c.k AND c.k = a.k) FROM a;
-- A constant reaches the other side of an outer, semi- or anti-join, but does not come back from it.
SELECT a.id, b.id FROM a LEFT JOIN b ON b.a_id = a.id WHERE a.id = 2;
SELECT a.id, b.id FROM a LEFT JOIN b ON b.a_id = a.id WHERE a.id = 3;
SELECT a.id, b.id FROM a LEFT JOIN b ON b.a_id = a.id AND b.a_id = 2;
SELECT a.id, b.id FROM a LEFT JOIN b ON b.a_id = a.id AND a.id = 2;
SELECT a.id, b.id, c.id FROM a JOIN b ON a.k = b.k LEFT JOIN c ON a.k = b.a_id WHERE a.k = 1;
SELECT id FROM a WHERE k = 1 AND NOT EXISTS (SELECT FROM c WHERE c.k = a.k AND c.id = a.id);
SELECT id FROM a WHERE k = 2 AND EXISTS (SELECT FROM c WHERE c.k = a.k);
-- What every alternative requires.
SELECT a.id, b.id FROM a, b WHERE (a.id = b.a_id AND a.k = 1 AND b.s = 'x') OR (a.id = b.a_id AND b.k IS NULL);
SELECT a.id, b.id FROM a, b WHERE (a.id = b.a_id AND a.k = 2) OR a.id = b.a_id;
SELECT a.id, b.id FROM a, b WHERE (a.s = 'x' AND b.s = 'y') OR (a.s IS NULL AND (b.s = 'z' OR b.k = 2 AND a.id = 3));
SELECT a.id, b.id FROM a LEFT JOIN b ON (a.k = 1 AND b.s = 'y') OR (a.k = 2 AND b.s = 'z');
SELECT a.id, b.id FROM a LEFT JOIN b ON a.id = b.a_id WHERE (a.k = 1 AND b.k = 2) OR (a.k = 2 AND b.k IS NULL);
-- A left join goes unused only if it cannot repeat a row.
SELECT a.id FROM a LEFT JOIN b ON b.id = a.big;
SELECT a.id FROM a LEFT JOIN b ON b.a_id = a.id;
SELECT a.id FROM a LEFT JOIN b ON b.a_id = a.id AND b.k = 1;
SELECT a.id FROM a LEFT JOIN b ON b.a_id = a.id AND b.k IS NULL;
SELECT a.id FROM a LEFT JOIN b ON b.id = b.a_id + b.k - 1;
SELECT a.id FROM a LEFT JOIN b ON b.id = a.id LEFT JOIN c ON c.b_id = b.id;
SELECT a.id, (SELECT b.s) FROM a LEFT JOIN b ON b.id = a.id;
SELECT a.id, x FROM a LEFT JOIN b ON b.id = a.id, LATERAL generate_series(1, b.k) x;
SELECT a.id FROM a LEFT JOIN b ON b.id = a.id ORDER BY b.s, a.id;
SELECT count(*) FILTER (WHERE b.k = 1), count(b.*) FROM a LEFT JOIN b ON b.id = a.big;
SELECT a.id, rank() OVER (PARTITION BY b.s ORDER BY a.id) FROM a LEFT JOIN b ON b.id = a.id;
SELECT a.id FROM a LEFT JOIN (SELECT k, count(*) FROM b GROUP BY k) g ON g.k = a.k;
SELECT a.id FROM a LEFT JOIN (SELECT k, s FROM b GROUP BY k, s) g ON g.k = a.k;
SELECT a.id FROM a LEFT JOIN (SELECT k FROM b GROUP BY GROUPING SETS ((k), (k))) g ON g.k = a.k;
SELECT a.id FROM a LEFT JOIN (SELECT k, generate_series(1, 2) FROM b GROUP BY k) g ON g.k = a.k;
SELECT a.id FROM a LEFT JOIN (SELECT DISTINCT k, s FROM b) g ON g.k = a.k;
CREATE TABLE later (id int UNIQUE DEFERRABLE INITIALLY DEFERRED, s varchar(4) UNIQUE);
BEGIN;
INSERT INTO later VALUES (1, 'x'), (1, 'x ');
SELECT a.id FROM a LEFT JOIN later ON later.id = a.id;
SELECT c.id FROM c LEFT JOIN later ON later.s = c.s;
SELECT id FROM a WHERE id IN (SELECT id FROM later);
SELECT id FROM c WHERE s IN (SELECT s FROM later);
ROLLBACK;
-- Left joins that are anti-joins, and chains that may be grouped from the right.
SELECT a.id, b.s FROM a LEFT JOIN b ON b.a_id = a.id WHERE b.a_id IS NULL;
SELECT a.id, b.id FROM a LEFT JOIN b ON b.a_id = a.id WHERE b.k IS NULL;
SELECT a.id, c.id FROM a LEFT JOIN b ON b.a_id = a.id LEFT JOIN c ON c.k = coalesce(b.k, 2) WHERE b.a_id IS NULL;
SELECT a.id, b.id, c.id FROM a LEFT JOIN b ON b.a_id = a.id LEFT JOIN c ON c.b_id = b.id;
SELECT a.id, b.id, c.id FROM a LEFT JOIN b ON b.a_id = a.id LEFT JOIN c ON c.b_id IS NOT DISTINCT FROM b.id;
SELECT a.id, b.id, c.id FROM a LEFT JOIN b ON b.a_id = a.id LEFT JOIN c ON c.b_id = b.id WHERE c.k IS NULL;
-- What one side alone decides is computed once, but only if it is needed.
SELECT a.id, b.id FROM a JOIN b ON upper(a.s) || '!' < upper(b.s) || '?';
SELECT a.id, b.id FROM a LEFT JOIN b ON CASE WHEN a.id + b.a_id = 3 THEN 6 / (a.id - 3) < 6 / (b.id - 5000000000) END;
SELECT id, (SELECT count(*) FROM b WHERE b.s LIKE repeat(a.s, 1) || '%') FROM a;
DROP TABLE a, b, c, later;

-- A full join with no equality is allowed where a condition above it makes it a left join.
CREATE TABLE few (a int, b int);
INSERT INTO few VALUES (1, 2), (2, 1), (3, NULL);
SELECT count(*) FROM few x FULL JOIN few y ON x.a < y.a;
SELECT count(*) FROM few x FULL JOIN few y ON x.a < y.a WHERE y.b IN (SELECT a FROM few);
SELECT count(*) FROM few w FULL JOIN (few x FULL JOIN few y ON x.a < y.a) ON w.a = y.b WHERE w.a > 0;
SELECT count(*) FROM few w FULL JOIN (few x FULL JOIN few y ON x.a < y.a) ON w.a = y.b WHERE w.a IS NULL;
SELECT count(c) FROM few w LEFT JOIN (SELECT y.b, coalesce(x.b, 0) c FROM few x FULL JOIN few y ON x.a < y.a) s ON s.b = w.a;
