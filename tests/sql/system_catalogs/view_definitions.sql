-- Views read back with PostgreSQL's line breaks and indentation, plain and pretty.
CREATE TABLE a (id int PRIMARY KEY, name varchar(9), score numeric);
CREATE TABLE b (id int, a_id int, tags text[]);
CREATE VIEW v01 AS SELECT * FROM a WHERE score > 1 ORDER BY name DESC, id + 1 LIMIT 5 OFFSET 2;
CREATE VIEW v02 (n, total) AS SELECT name, sum(score) FILTER (WHERE id > 0), count(*), string_agg(DISTINCT name, ',') FROM a GROUP BY name HAVING count(*) > 1;
CREATE VIEW v03 AS SELECT x.id, b.tags FROM a x JOIN b ON b.a_id = x.id LEFT JOIN a y USING (name) CROSS JOIN generate_series(1, 2) g, b c;
CREATE VIEW v04 AS SELECT id, CASE WHEN score > 1 THEN 'high' ELSE 'low' END AS level, (SELECT max(id) FROM a) AS top, 1 + 1 FROM a
  WHERE EXISTS (SELECT 1 FROM b WHERE a_id = a.id) AND id IN (SELECT a_id FROM b) AND id > ALL (SELECT 1);
CREATE VIEW v05 AS SELECT id FROM a UNION ALL SELECT id FROM b UNION ALL SELECT 3 EXCEPT (SELECT 4 INTERSECT SELECT 5) ORDER BY 1;
CREATE VIEW v06 AS WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 3), m AS MATERIALIZED (SELECT 2 AS two) SELECT * FROM r, m;
CREATE VIEW v07 AS SELECT DISTINCT ON (name) name, rank() OVER (PARTITION BY name ORDER BY score DESC),
  sum(id) OVER w FROM a WINDOW w AS (ORDER BY id ROWS BETWEEN 1 PRECEDING AND CURRENT ROW);
CREATE VIEW v08 AS SELECT s.*, u.* FROM (SELECT id, tags FROM b) s, unnest(s.tags) WITH ORDINALITY u(tag, place), (VALUES (1, 'x'), (2, 'y')) v(k, w);
CREATE VIEW v09 AS VALUES (1, 'one');
CREATE VIEW v10 AS SELECT name, id, grouping(name), ARRAY(SELECT 1) AS ones FROM a GROUP BY ROLLUP (name, id);
CREATE VIEW v11 AS SELECT a AS whole, (a.*)::text AS spelled, 'x' AS literal, NULL::int AS nothing FROM a FOR UPDATE SKIP LOCKED;
CREATE VIEW v12 (first, second) AS SELECT s.id, s.name FROM (SELECT a.id, a.name, x.score FROM a, a x) s(id, name), (SELECT 1 AS n, 2 AS n) d;
CREATE VIEW v13 AS SELECT ROW(a, 1)::text AS pair FROM a, LATERAL (VALUES (a)) v;
SELECT pg_get_viewdef('v01'), pg_get_viewdef('v01', true), pg_get_viewdef('v01'::regclass, 70);
SELECT relname, pg_get_viewdef(oid) FROM pg_class WHERE relname ~ '^v\d\d$' ORDER BY 1;
SELECT relname, pg_get_viewdef(oid, true) FROM pg_class WHERE relname ~ '^v\d\d$' ORDER BY 1;
ALTER TABLE a RENAME score TO points;
ALTER TABLE a RENAME TO "A";
SET search_path = '';
SELECT definition FROM pg_views WHERE viewname = 'v01';
