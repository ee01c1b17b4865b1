-- A search that runs often turns to a hash table on the way, and must give the same rows before and after.
CREATE TABLE parent (id int PRIMARY KEY, x int, y int, z int);
CREATE TABLE child (id int PRIMARY KEY, parent int, tenant int, v int, code text);
CREATE INDEX ON child (parent);
CREATE INDEX ON child (tenant);
INSERT INTO parent SELECT n, n % 2, n % 2, n % 2 FROM generate_series(1, 3000) n;
INSERT INTO child SELECT n, nullif(n * 7 % 2000, 14), 1, n % 11, CASE WHEN n * 7 % 2000 = 0 THEN 'none' ELSE n::text END FROM generate_series(1, 4000) n;
CREATE FUNCTION many() RETURNS SETOF int LANGUAGE plpgsql STABLE AS 'BEGIN RETURN QUERY SELECT generate_series(1, 6000); END';
SELECT count(*), sum(v) FROM many() m JOIN child ON child.parent = m;
SELECT count(*), count(child.id), sum(v) FROM many() m LEFT JOIN child ON child.parent = m AND v < m % 7;
SELECT count(*) FROM many() m WHERE EXISTS (SELECT FROM child WHERE parent = m AND v > 5);
SELECT count(*) FROM many() m WHERE NOT EXISTS (SELECT FROM child JOIN parent p ON p.id = child.id WHERE parent = m AND p.x = 1);
SELECT count(*), sum(total) FROM many() m JOIN (SELECT parent, sum(v * w) total FROM child, (VALUES (1), (2)) f (w) GROUP BY parent) g ON g.parent = m;
SELECT count(*) FROM parent WHERE x = 0 OR EXISTS (SELECT FROM child WHERE child.parent = parent.id AND v = 3);
SELECT count(*) FROM parent WHERE x = 0 OR NOT EXISTS (SELECT FROM child JOIN parent p ON p.id = child.id WHERE child.parent = parent.id AND p.y = 1);
SELECT sum((SELECT max(v) FROM child WHERE child.parent = parent.id AND v <> parent.x)) FROM parent;
-- The rows that no search finds are not tested.
SELECT sum((SELECT count(*) FROM child WHERE child.parent = parent.id AND code::int > 100)) FROM parent;
-- The hash table depends on the outer row too.
SELECT sum((SELECT count(p.id) FROM child LEFT JOIN parent p ON p.id = child.id AND p.x = parent.x WHERE child.parent = parent.id)) FROM parent;
UPDATE parent SET z = (SELECT count(*) FROM child WHERE child.parent = parent.id);
SELECT z, count(*) FROM parent GROUP BY z;
DROP TABLE parent, child;
DROP FUNCTION many;
