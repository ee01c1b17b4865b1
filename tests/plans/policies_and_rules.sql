CREATE ROLE tenant;
CREATE TABLE item (tenant int, id int, note text, PRIMARY KEY (tenant, id));
INSERT INTO item SELECT n % 10, n, '' FROM generate_series(1, 2000) n;
GRANT ALL ON item TO tenant;
ALTER TABLE item ENABLE ROW LEVEL SECURITY;
CREATE POLICY own ON item USING (tenant = current_setting('app.tenant')::int);
CREATE TABLE log (id int);
CREATE RULE logs AS ON DELETE TO item DO (INSERT INTO log VALUES (OLD.id); NOTIFY gone);
CREATE RULE frozen AS ON UPDATE TO log DO INSTEAD NOTHING;
SET ROLE tenant;
-- A policy and a leakproof condition search one index together; any other condition comes after the policy.
EXPLAIN (COSTS OFF) SELECT note FROM item WHERE id = 5;
EXPLAIN (COSTS OFF) SELECT note FROM item WHERE id = 5 AND note::int > 0;
EXPLAIN (COSTS OFF) SELECT id FROM item ORDER BY id LIMIT 1;
-- Each statement that rules make has a plan.
EXPLAIN (COSTS OFF) DELETE FROM item WHERE id = 5;
EXPLAIN (COSTS OFF) UPDATE log SET id = 1;
