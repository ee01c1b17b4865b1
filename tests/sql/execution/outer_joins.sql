CREATE TABLE a (k int, v text);
CREATE TABLE b (k int, w text);
INSERT INTO a VALUES (1, 'a1'), (2, 'a2'), (2, 'a2 again'), (NULL, 'a null');
INSERT INTO b VALUES (2, 'b2'), (3, 'b3'), (NULL, 'b null');

SELECT * FROM a FULL JOIN b USING (k);
SELECT * FROM a RIGHT JOIN b ON a.k = b.k AND a.v <> 'a2';
SELECT * FROM a LEFT JOIN b ON false;
SELECT * FROM a LEFT JOIN b USING (k) WHERE b.w IS NULL;
SELECT * FROM a LEFT JOIN b USING (k) WHERE b.w LIKE 'b%';

-- What a subquery computes turns NULL with the rest of its row.
SELECT a.v, s.one, s.filled, s FROM a LEFT JOIN (SELECT k, 1 AS one, coalesce(w, '') AS filled FROM b) s USING (k);
SELECT a.v, b, b IS NULL FROM a LEFT JOIN b USING (k);
SELECT a.v, n FROM a LEFT JOIN LATERAL generate_series(2, a.k) n ON true;
SELECT * FROM a LEFT JOIN (b JOIN b AS c ON c.k > b.k) ON a.k = b.k;

SELECT v FROM a WHERE EXISTS (SELECT FROM b WHERE b.k = a.k);
SELECT v FROM a WHERE NOT EXISTS (SELECT FROM b WHERE b.k = a.k);
SELECT w FROM b WHERE k IN (SELECT k FROM a);
SELECT v, k IN (SELECT k FROM b), k NOT IN (SELECT k FROM b WHERE k > 0), k IN (SELECT k FROM b WHERE false) FROM a;
SELECT v, (k, v) IN (SELECT k, 'a1' FROM b) FROM a;
