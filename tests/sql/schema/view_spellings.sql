-- Views read back as they were written, also after their tables have changed.
CREATE TABLE a (id int PRIMARY KEY, n int, t text);
CREATE TABLE b (id bigint, m int, t varchar(9));
CREATE TABLE c (id int, k int);
CREATE FUNCTION f(x int DEFAULT 1, y text DEFAULT 'y') RETURNS int RETURN x;
CREATE VIEW calls AS SELECT f() a, f(1) b, f(1, 'y') c, f(y => 'z') d, f(2, y := 'z') e, make_interval(days => n, hours => 2),
  jsonb_set('{}', '{a}', '1') s, jsonb_set('{}', '{a}', '1', true) t, normalize(t), normalize(t, NFC) u FROM ONLY a;
CREATE VIEW windows AS SELECT sum(n) OVER (w ROWS 1 PRECEDING) a, sum(n) OVER w b, sum(n) OVER (p ORDER BY n) c,
  sum(n) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) d, sum(n) OVER (p) e, sum(n) OVER (ORDER BY id) f
  FROM a WINDOW w AS (ORDER BY id), p AS (PARTITION BY t), q AS (p ORDER BY id RANGE UNBOUNDED PRECEDING);
CREATE VIEW sets_mixed AS SELECT id, n, count(*) FROM a GROUP BY id, CUBE (n, id + 1), ROLLUP ((n, t), id);
CREATE VIEW sets_nested AS SELECT count(*) FROM a GROUP BY DISTINCT GROUPING SETS (id, (), (n, t), ROLLUP (n), GROUPING SETS (t));
CREATE VIEW sets_empty AS SELECT count(*) FROM a GROUP BY ();
CREATE VIEW sets_of_one AS SELECT count(*) FROM a GROUP BY (), (id, n), CUBE (t);
CREATE VIEW searching AS WITH RECURSIVE r(n, m) AS (SELECT 1, 2 UNION ALL SELECT n + 1, m FROM r WHERE n < 3)
  SEARCH DEPTH FIRST BY n, m SET place CYCLE n SET again USING path SELECT n, again FROM r;
CREATE VIEW cycling AS WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 3)
  SEARCH BREADTH FIRST BY n SET place CYCLE n SET again TO 'y' DEFAULT 'n' USING path SELECT n, again FROM r;
CREATE VIEW join_full AS SELECT id, a.n, coalesce(a.id, c.id) AS own, (SELECT id + 1) AS inside FROM a FULL JOIN c USING (id) ORDER BY id;
CREATE VIEW join_full_twice AS SELECT id, count(*) FROM a FULL JOIN c USING (id) FULL JOIN b USING (id), c AS d(x) GROUP BY id;
CREATE VIEW join_cast AS SELECT id, t FROM a LEFT JOIN b USING (id, t);
CREATE VIEW join_alias AS SELECT j.id, b.m FROM (a JOIN b USING (id)) j, b WHERE j.n < b.m;
CREATE VIEW join_renamed AS SELECT p, q, row_to_json(j) FROM c JOIN (a JOIN b ON a.id = b.id) j(p, q) ON k = q;
CREATE VIEW join_using_alias AS SELECT u.id FROM a JOIN c USING (id) AS u;
CREATE VIEW join_natural AS SELECT * FROM (SELECT * FROM a, c) s(x, y) NATURAL JOIN b;
CREATE VIEW join_chain AS SELECT a.n, c.k FROM a JOIN c USING (id) CROSS JOIN c d(x);
CREATE VIEW same_aliases AS SELECT x.id FROM c x(id, k);
CREATE VIEW sampled AS SELECT s.id FROM a s TABLESAMPLE bernoulli (12.5) REPEATABLE (3), c TABLESAMPLE system (1);
CREATE VIEW shadowed AS WITH a AS (SELECT ROW(id, n) AS r FROM a) SELECT (r).f2, old.id FROM (SELECT r FROM a) s, public.a old;
CREATE VIEW collated AS SELECT collation for (t) FROM a;
CREATE VIEW cast_in_from AS SELECT * FROM cast(1 + 2 AS int) i, cast('a' AS varchar(2)) v;
CREATE VIEW needless AS SELECT rank() OVER (PARTITION BY n, n) FROM a GROUP BY GROUPING SETS ((n, t));
CREATE VIEW by_key AS SELECT id, n FROM a GROUP BY id;
CREATE VIEW definitions AS SELECT relname, pg_get_viewdef(oid) AS plain, pg_get_viewdef(oid, true) AS pretty FROM pg_class
  WHERE relkind = 'v' AND relnamespace = 'public'::regnamespace AND relname <> 'definitions';
SELECT * FROM definitions ORDER BY 1;
ALTER TABLE c RENAME id TO other;
ALTER TABLE a ADD k int, ADD m int;
ALTER TABLE c ADD id int, ADD n int;
ALTER TABLE b RENAME m TO n;
SELECT * FROM definitions WHERE relname LIKE 'join%' OR relname = 'same_aliases' ORDER BY 1;
SELECT pg_describe_object(refclassid, refobjid, refobjsubid), deptype FROM pg_depend
  WHERE objid = (SELECT oid FROM pg_rewrite WHERE ev_class = 'by_key'::regclass);

-- So do the statements that write, in the body of a routine.
CREATE TABLE log (id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, note text UNIQUE, n int DEFAULT 0);
CREATE FUNCTION writes(x int) RETURNS int BEGIN ATOMIC
  INSERT INTO log DEFAULT VALUES;
  INSERT INTO log (note, n) VALUES ('a', DEFAULT) ON CONFLICT DO NOTHING;
  INSERT INTO log AS l (id, note) OVERRIDING SYSTEM VALUE VALUES (x, 'a') ON CONFLICT (note) DO UPDATE SET n = l.n + excluded.n WHERE l.n > 0;
  INSERT INTO log (n, note) VALUES (1, 'b'), (2, 'c');
  INSERT INTO log (n, note) SELECT k, 'd' FROM c;
  UPDATE log SET note = 'e', n = DEFAULT FROM c WHERE c.k = log.id;
  DELETE FROM log l USING c WHERE c.k = x RETURNING l.id;
END;
SELECT pg_get_function_sqlbody('writes'::regproc);
CREATE TABLE keyless (n int);
CREATE FUNCTION add_once() RETURNS void BEGIN ATOMIC INSERT INTO keyless VALUES (1) ON CONFLICT DO NOTHING; END;
ALTER TABLE keyless ADD PRIMARY KEY (n);
SELECT add_once(), add_once(), pg_get_function_sqlbody('add_once'::regproc);
