-- compare notices
CREATE ROLE owner; CREATE ROLE ann; CREATE ROLE bob; CREATE ROLE auditor BYPASSRLS; CREATE ROLE heir IN ROLE owner;
GRANT ALL ON SCHEMA public TO PUBLIC;
CREATE FUNCTION peek(text) RETURNS bool COST 0.0001 LANGUAGE plpgsql AS $$ BEGIN RAISE NOTICE '%', $1; RETURN true; END $$;
SET ROLE owner;
CREATE TABLE secret (id int PRIMARY KEY, reader name, body text);
INSERT INTO secret VALUES (1, 'ann', '10'), (2, 'bob', 'twenty'), (3, 'owner', 'thirty');
GRANT ALL ON secret TO PUBLIC;
ALTER TABLE secret ENABLE ROW LEVEL SECURITY;
CREATE POLICY own ON secret USING (reader = current_user);
CREATE VIEW by_owner AS SELECT * FROM secret;
CREATE VIEW by_invoker WITH (security_invoker) AS SELECT * FROM secret;
CREATE FUNCTION in_sql() RETURNS bigint LANGUAGE sql STABLE AS 'SELECT sum(id) FROM secret';
CREATE FUNCTION as_rows() RETURNS SETOF secret LANGUAGE sql STABLE AS 'SELECT * FROM secret';
CREATE FUNCTION in_plpgsql() RETURNS bigint LANGUAGE plpgsql AS 'BEGIN RETURN (SELECT sum(id) FROM secret); END';
CREATE FUNCTION as_definer() RETURNS bigint LANGUAGE sql SECURITY DEFINER RETURN in_plpgsql();
GRANT ALL ON by_owner, by_invoker TO PUBLIC;
PREPARE sums AS SELECT (SELECT sum(id) FROM secret) AS direct, (SELECT sum(id) FROM by_owner) AS by_owner,
  (SELECT sum(id) FROM by_invoker) AS by_invoker, in_sql(), (SELECT sum(id) FROM as_rows()) AS as_rows, in_plpgsql(),
  as_definer(), row_security_active('secret'), row_security_active('secret'::regclass);

-- No plan crosses roles.
EXECUTE sums;
SET ROLE ann;
EXECUTE sums;
SET ROLE bob;
EXECUTE sums;
SET ROLE auditor;
EXECUTE sums;
SET ROLE heir;
EXECUTE sums;
ALTER TABLE secret FORCE ROW LEVEL SECURITY;
EXECUTE sums;
SET ROLE owner;
EXECUTE sums;
RESET ROLE;
EXECUTE sums;
ALTER TABLE secret NO FORCE ROW LEVEL SECURITY;

-- Nor settings, nor a change of the role itself.
SET ROLE ann;
SELECT in_plpgsql(), in_sql();
SELECT id FROM secret;
SET row_security = off;
SELECT id FROM secret;
SELECT in_plpgsql();
SELECT in_sql();
EXECUTE sums;
INSERT INTO secret VALUES (4, 'ann');
COPY secret TO STDOUT;
COPY secret FROM STDIN;
SELECT sum(id), row_security_active('secret') FROM by_owner;
RESET ROLE;
ALTER ROLE ann BYPASSRLS;
SET ROLE ann;
EXECUTE sums;
RESET row_security;
RESET ROLE;
ALTER ROLE ann NOBYPASSRLS;

-- No hidden row reaches a function or an error.
SET ROLE ann;
SELECT id FROM secret WHERE peek(body);
SELECT id FROM secret WHERE body::int > 0;
SELECT id FROM by_invoker WHERE id = 2 AND peek(body);
SELECT s.id FROM generate_series(1, 3) n JOIN secret s ON s.body::int = n * 10;
SELECT n FROM generate_series(1, 3) n WHERE n * 10 IN (SELECT body::int FROM secret);
SELECT n FROM generate_series(1, 3) n WHERE EXISTS (SELECT FROM secret WHERE id = n AND body::int > 0);
SELECT (SELECT id FROM secret WHERE body::int = n * 10) FROM generate_series(1, 3) n;
SELECT min(body::int) FROM secret TABLESAMPLE BERNOULLI (100);
SELECT id FROM secret WHERE ctid = '(0,2)' AND peek(body);
UPDATE secret SET body = body WHERE peek(body);
UPDATE by_invoker SET body = body WHERE peek(body);
UPDATE by_invoker SET reader = 'bob';
UPDATE by_owner SET body = body;
DELETE FROM secret WHERE NOT peek(body);
MERGE INTO secret USING (VALUES (10)) v(n) ON body::int = n WHEN MATCHED THEN UPDATE SET body = '11';
CREATE TABLE copied AS SELECT * FROM secret;
SELECT * FROM copied;
BEGIN;
DECLARE mine CURSOR FOR SELECT * FROM secret FOR UPDATE;
FETCH mine;
UPDATE secret SET body = '12' WHERE CURRENT OF mine RETURNING *;
COMMIT;

-- The subqueries of a policy are read by the same role, under their own policies.
SET ROLE owner;
CREATE TABLE share (secret int, reader name);
INSERT INTO share VALUES (2, 'ann'), (3, 'bob');
CREATE POLICY shared ON secret FOR SELECT USING (EXISTS (SELECT FROM share WHERE share.secret = secret.id));
SET ROLE ann;
SELECT id FROM secret;
SET ROLE owner;
GRANT SELECT ON share TO PUBLIC;
ALTER TABLE share ENABLE ROW LEVEL SECURITY;
CREATE POLICY own ON share USING (reader = current_user);
SET ROLE ann;
SELECT a.id, b.id FROM secret a, secret b;
SET ROLE owner;
ALTER POLICY own ON share USING (secret IN (SELECT id FROM secret));
SET ROLE ann;
SELECT id FROM secret;
INSERT INTO secret VALUES (4, 'ann');
SET ROLE owner;
ALTER POLICY own ON share USING (secret IN (SELECT id FROM by_invoker));
SET ROLE ann;
SELECT id FROM by_invoker;
SET ROLE owner;
ALTER POLICY own ON share USING (secret IN (SELECT id FROM by_owner WHERE id = 3));
SET ROLE ann;
SELECT id FROM secret;

-- Statistics would show hidden values.
RESET ROLE;
ANALYZE secret;
SELECT count(*) FROM pg_stats WHERE tablename = 'secret';
SET ROLE ann;
SELECT count(*) FROM pg_stats WHERE tablename = 'secret';

-- A setting is read at each run.
RESET ROLE;
CREATE TABLE item (tenant int, id int, PRIMARY KEY (tenant, id));
INSERT INTO item VALUES (1, 1), (1, 2), (2, 3);
GRANT ALL ON item TO ann;
ALTER TABLE item ENABLE ROW LEVEL SECURITY;
CREATE POLICY by_tenant ON item USING (tenant = current_setting('app.tenant')::int);
SET ROLE ann;
SELECT id FROM item;
SET app.tenant = 1;
SELECT id FROM item;
SET app.tenant = 2;
SELECT id FROM item;
INSERT INTO item VALUES (2, 4);
INSERT INTO item VALUES (1, 5);
