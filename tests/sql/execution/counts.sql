-- count(*) counts whole batches, and a count of a NOT NULL column reads no row.
CREATE TABLE parent (id int PRIMARY KEY, note text);
CREATE TABLE child (id int PRIMARY KEY, parent int, note text);
CREATE INDEX ON child (parent);
INSERT INTO parent SELECT n, nullif(n % 3, 0) FROM generate_series(1, 900) n;
INSERT INTO child SELECT n, n * 7 % 600, nullif(n % 2, 0) FROM generate_series(1, 3000) n;
DELETE FROM child WHERE id % 11 = 0;
SELECT count(*), count(*) + 1 FROM child;
SELECT count(*), count(id), count(note) FROM child WHERE id BETWEEN 100 AND 2000;
SELECT count(*) FROM child WHERE id < 0 HAVING count(*) = 0;
SELECT count(*), count(*) FILTER (WHERE id > 5) FROM child;
SELECT count(*) FROM child GROUP BY GROUPING SETS ((), ());
SELECT id, (SELECT count(*) FROM child WHERE parent = p.id) FROM parent p WHERE id BETWEEN 597 AND 601 ORDER BY id;
SELECT count(p.id), count(c.id), count(DISTINCT p.id) FROM parent p FULL JOIN child c ON c.parent = p.id;
SELECT p.id, count(c.id) FROM parent p LEFT JOIN child c ON c.parent = p.id WHERE p.id > 596 GROUP BY 1 ORDER BY 1 LIMIT 6;
CREATE TABLE heir () INHERITS (parent);
ALTER TABLE heir ALTER id DROP NOT NULL;
INSERT INTO heir VALUES (NULL, 'none');
SELECT count(*), count(id) FROM parent;
