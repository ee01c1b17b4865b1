-- PostgreSQL's planner has no way to run these, so an application cannot use them.
-- compare messages
CREATE TABLE mixed (n int, bits varbit, flag bit, id xid);
INSERT INTO mixed VALUES (1, '1', '0', '1'), (2, '10', '1', '2');
WITH RECURSIVE r AS (SELECT bits FROM mixed UNION SELECT bits FROM r) SELECT * FROM r;
WITH RECURSIVE r AS (SELECT ARRAY[flag] FROM mixed UNION SELECT * FROM r) SELECT * FROM r;
WITH RECURSIVE r AS (SELECT bits FROM mixed UNION ALL SELECT bits FROM r WHERE false) SELECT * FROM r;
SELECT count(*) FROM mixed GROUP BY flag, id;
SELECT count(*) FROM mixed GROUP BY n, id;
SELECT count(*) FROM mixed GROUP BY GROUPING SETS (bits, id);
SELECT DISTINCT bits, id FROM mixed;
SELECT DISTINCT ON (id) n FROM mixed;
SELECT bits, id FROM mixed UNION SELECT bits, id FROM mixed;
SELECT bits, id FROM mixed EXCEPT ALL SELECT bits, id FROM mixed;
SELECT count(*) OVER (PARTITION BY id) FROM mixed;
CREATE VIEW never_planned AS SELECT DISTINCT bits, id FROM mixed;
SELECT a.n, b.n FROM mixed a FULL JOIN mixed b ON a.n < b.n;
SELECT a.n, b.n FROM mixed a FULL JOIN mixed b ON a.n = b.n OR a.n = 1;
SELECT a.n, b.n FROM mixed a FULL JOIN mixed b ON a.n IS NOT DISTINCT FROM b.n;
SELECT a.n, b.n FROM mixed a FULL JOIN mixed b ON a.n = 1;
SELECT a.n, b.n FROM mixed a FULL JOIN mixed b ON a.n + b.n = b.n;
SELECT a.n, b.n FROM mixed a FULL JOIN mixed b ON a.bits = b.bits AND a.n < b.n;
SELECT a.n, b.n FROM mixed a FULL JOIN mixed b ON a.n < b.n WHERE a.n IS NULL;
-- It can run these.
SELECT a.n, b.n FROM mixed a FULL JOIN mixed b ON a.bits = b.bits;
SELECT a.n, b.n FROM mixed a FULL JOIN mixed b ON a.n + 1 = b.n AND a.flag < b.flag;
SELECT a.n, b.n FROM mixed a FULL JOIN mixed b ON true;
SELECT a.n, b.n FROM mixed a FULL JOIN mixed b ON a.n < b.n AND false;
SELECT a.n, b.n FROM mixed a FULL JOIN mixed b ON a.n < b.n WHERE b.n > 0;
SELECT a.n, b.n FROM mixed a FULL JOIN mixed b ON a.n < b.n JOIN mixed c ON c.n = a.n;
SELECT a.n, b.n FROM mixed c LEFT JOIN (mixed a FULL JOIN mixed b ON a.n < b.n) ON c.n = a.n;
SELECT * FROM (SELECT a.n FROM mixed a FULL JOIN mixed b ON a.n < b.n) merged WHERE n = 1;
