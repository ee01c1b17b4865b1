-- version 16
CREATE TABLE t (a int, b text, doc json);
CREATE TABLE old (a int, c int);
CREATE VIEW lone AS SELECT a, b AS name, t.ctid AS place, t, doc, '1'::json AS j FROM t WHERE a > 0;
CREATE VIEW aliased AS SELECT x.a, count(*) FROM t x GROUP BY x.a HAVING max(b) > '' ORDER BY x.a FOR READ ONLY;
CREATE VIEW joined AS SELECT a, b, c FROM t JOIN old USING (a);
CREATE VIEW nested AS SELECT a, (SELECT max(c) FROM old WHERE old.a = t.a) FROM t WHERE a IN (SELECT c FROM old);
CREATE VIEW derived AS SELECT s.a FROM (SELECT a FROM t) s;
CREATE VIEW common AS WITH w AS (SELECT a FROM t) SELECT a FROM w;
CREATE VIEW united AS SELECT a FROM t UNION SELECT c FROM old ORDER BY 1;
CREATE VIEW called AS SELECT n, n + 1 AS m FROM generate_series(1, 2) n;
CREATE VIEW listed AS VALUES (1, 'a'), (2, 'b') ORDER BY 1;
CREATE VIEW renamed (x, y) AS VALUES (1, 'a');
CREATE VIEW shadowed AS SELECT DISTINCT ON (t.a) b AS a, a AS b, rank() OVER (PARTITION BY a ORDER BY b),
  string_agg(b, '' ORDER BY a) FROM t GROUP BY t.a, t.b ORDER BY t.a, t.b;
CREATE VIEW relabelled (b, a) AS SELECT a, b FROM t ORDER BY a;
CREATE VIEW locked AS SELECT a FROM old FOR UPDATE;
CREATE MATERIALIZED VIEW kept AS SELECT a, CURRENT_USER AS who, CURRENT_DATE AS day, LOCALTIME(2) AS moment FROM t;
SELECT relname, pg_get_viewdef(oid), pg_get_viewdef(oid, true) FROM pg_class
WHERE relnamespace = 'public'::regnamespace AND relkind IN ('v', 'm');
SELECT pg_get_ruledef(oid) FROM pg_rewrite WHERE ev_class = 'lone'::regclass;

CREATE FUNCTION f(n int) RETURNS int BEGIN ATOMIC DELETE FROM old o WHERE c = n; SELECT a FROM t WHERE a = n; END;
CREATE FUNCTION g() RETURNS int BEGIN ATOMIC SELECT a FROM t; END;
SELECT pg_get_function_sqlbody('f'::regproc) ~ 'SELECT t.a', pg_get_function_sqlbody('g'::regproc);
CREATE RULE r AS ON INSERT TO t DO ALSO SELECT c FROM old o WHERE c = new.a;
SELECT pg_get_ruledef(oid) FROM pg_rewrite WHERE rulename = 'r';
CREATE POLICY p ON t USING (a IN (SELECT c FROM old));
SELECT qual FROM pg_policies;

CREATE TABLE page (body xml CHECK (body IS DOCUMENT), CHECK (NOT (body::text || '')::xml IS DOCUMENT AND true));
SELECT pg_get_constraintdef(oid), pg_get_constraintdef(oid, true) FROM pg_constraint WHERE conrelid = 'page'::regclass;
