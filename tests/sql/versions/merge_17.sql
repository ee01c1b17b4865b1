-- version 17
-- compare notices
CREATE TABLE stock (id int PRIMARY KEY, amount int DEFAULT 7, note text);
CREATE TABLE delivery (id int, amount int);
INSERT INTO stock VALUES (1, 10, 'a'), (2, 20, 'b'), (3, 30, 'c'), (4, -1, 'hidden');
INSERT INTO delivery VALUES (1, 5), (2, 0), (5, 50), (NULL, NULL);
BEGIN;
MERGE INTO stock s USING delivery d ON s.id = d.id
  WHEN MATCHED AND d.amount = 0 THEN DELETE
  WHEN MATCHED THEN UPDATE SET amount = s.amount + d.amount
  WHEN NOT MATCHED BY TARGET AND d.id IS NOT NULL THEN INSERT (id) VALUES (d.id)
  WHEN NOT MATCHED BY SOURCE AND s.amount < 0 THEN DELETE
  WHEN NOT MATCHED BY SOURCE THEN UPDATE SET note = 'idle'
  RETURNING merge_action(), *, d, (SELECT lower(merge_action()) || s.id);
TABLE stock;
ROLLBACK;

-- Sources of every kind, whose rows may be all NULL.
BEGIN;
MERGE INTO stock USING (SELECT NULL::int AS k) ON id = 1 WHEN MATCHED THEN UPDATE SET note = 'one'
  WHEN NOT MATCHED BY SOURCE THEN UPDATE SET note = 'other' RETURNING *;
MERGE INTO stock USING (VALUES (1), (9)) a (x) FULL JOIN generate_series(2, 3) b ON x = b ON id = coalesce(x, b)
  WHEN MATCHED THEN UPDATE SET note = 'joined' WHEN NOT MATCHED THEN INSERT VALUES (x)
  WHEN NOT MATCHED BY SOURCE THEN DELETE RETURNING merge_action(), x, b, stock.*;
MERGE INTO stock USING delivery d ON stock.id < d.id - 2 WHEN NOT MATCHED BY SOURCE THEN DELETE RETURNING stock.id;
MERGE INTO stock USING delivery ON false WHEN NOT MATCHED BY SOURCE THEN DO NOTHING RETURNING 1;
MERGE INTO stock USING (SELECT 1 WHERE false) s (k) ON id = k WHEN NOT MATCHED BY SOURCE THEN DELETE RETURNING id, k;
ROLLBACK;

MERGE INTO stock s USING delivery d ON s.id < d.id WHEN NOT MATCHED THEN INSERT VALUES (8) WHEN NOT MATCHED BY SOURCE THEN DELETE;
MERGE INTO stock s USING delivery d ON s.id = d.id WHEN NOT MATCHED BY SOURCE AND d.id = 1 THEN DELETE;
MERGE INTO stock s USING delivery d ON s.id = d.id WHEN NOT MATCHED BY SOURCE THEN DELETE WHEN NOT MATCHED BY SOURCE THEN DELETE;
MERGE INTO stock s USING delivery d ON s.id = d.id WHEN MATCHED THEN UPDATE SET note = merge_action();
UPDATE stock SET amount = 1 RETURNING merge_action();
SELECT merge_action();
UPDATE stock SET amount = 1 RETURNING old.amount;

-- In WITH, in COPY and in routines.
BEGIN;
WITH m AS (MERGE INTO stock s USING delivery d ON s.id = d.id WHEN MATCHED THEN UPDATE SET amount = d.amount
  RETURNING merge_action() AS action, s.id) SELECT action, count(*), sum(id) FROM m GROUP BY 1;
WITH m AS (MERGE INTO stock USING (SELECT 8 AS k) n ON id = k WHEN NOT MATCHED THEN INSERT VALUES (k)) SELECT 1;
COPY (MERGE INTO stock USING (SELECT 8 AS k) n ON id = k WHEN MATCHED THEN DELETE RETURNING merge_action(), stock.*) TO STDOUT;
CREATE FUNCTION restock(k int) RETURNS text BEGIN ATOMIC
  MERGE INTO stock s USING (SELECT k AS key) n ON s.id = n.key WHEN MATCHED THEN UPDATE SET amount = DEFAULT
    WHEN NOT MATCHED THEN INSERT (id) VALUES (n.key) WHEN NOT MATCHED BY SOURCE AND s.id < 0 THEN DELETE
    RETURNING merge_action();
END;
SELECT restock(1), restock(11);
SELECT pg_get_functiondef('restock'::regproc);
DO $$
DECLARE done text; r record;
BEGIN
  MERGE INTO stock USING (SELECT 11 AS k) n ON id = k WHEN MATCHED THEN DELETE RETURNING merge_action() INTO STRICT done;
  RAISE NOTICE '% %', done, FOUND;
  FOR r IN MERGE INTO stock USING (SELECT 1 AS k) n ON id = k WHEN MATCHED THEN DELETE RETURNING stock.* LOOP
    RAISE NOTICE '%', r;
  END LOOP;
END $$;
ROLLBACK;
COPY (MERGE INTO stock USING delivery ON false WHEN MATCHED THEN DELETE) TO STDOUT;
WITH m AS (MERGE INTO stock USING delivery ON false WHEN MATCHED THEN DELETE) TABLE m;

-- Views that pass the write on.
CREATE VIEW held AS SELECT amount AS n, id AS key, 'x' || note AS label FROM stock WHERE amount > 0 WITH CHECK OPTION;
CREATE VIEW small WITH (security_barrier) AS SELECT * FROM held WHERE n < 25;
BEGIN;
MERGE INTO held USING (VALUES (1), (6)) v (k) ON key = k WHEN MATCHED THEN UPDATE SET n = n + 1
  WHEN NOT MATCHED THEN INSERT (key) VALUES (k) WHEN NOT MATCHED BY SOURCE AND label = 'xb' THEN DELETE
  RETURNING merge_action(), held.*;
MERGE INTO small USING (VALUES (3)) v (k) ON key = k WHEN MATCHED THEN DELETE
  WHEN NOT MATCHED BY SOURCE THEN UPDATE SET n = 2 RETURNING *;
TABLE stock;
ROLLBACK;
MERGE INTO held USING (VALUES (4)) v (k) ON key = k WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT (key) VALUES (k);
MERGE INTO held USING (VALUES (1)) v (k) ON key = k WHEN MATCHED THEN UPDATE SET n = 0;
MERGE INTO held USING (VALUES (1)) v (k) ON key = k WHEN MATCHED THEN UPDATE SET label = '';

-- Views with triggers.
CREATE VIEW totals AS SELECT id, sum(amount) AS total FROM stock GROUP BY id;
MERGE INTO totals t USING delivery d ON t.id = d.id WHEN MATCHED THEN DELETE;
CREATE FUNCTION tell() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE NOTICE '% % % %', TG_LEVEL, TG_OP, OLD, NEW;
  RETURN CASE WHEN NEW.id = 3 THEN NULL WHEN TG_OP = 'DELETE' THEN OLD ELSE NEW END;
END $$;
CREATE TRIGGER instead INSTEAD OF INSERT OR UPDATE OR DELETE ON totals FOR EACH ROW EXECUTE FUNCTION tell();
SET client_min_messages = warning;
MERGE INTO totals t USING delivery d ON t.id = d.id WHEN MATCHED AND d.amount = 0 THEN DELETE
  WHEN MATCHED THEN UPDATE SET total = d.amount WHEN NOT MATCHED THEN INSERT VALUES (d.id, 1)
  WHEN NOT MATCHED BY SOURCE THEN UPDATE SET total = -total RETURNING merge_action(), *;
RESET client_min_messages;
MERGE INTO totals t USING (SELECT 1 AS k) d ON id = k WHEN MATCHED THEN UPDATE SET total = 0;
CREATE TRIGGER instead INSTEAD OF INSERT ON held FOR EACH ROW EXECUTE FUNCTION tell();
MERGE INTO held USING delivery ON key = id WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT (key) VALUES (id);
CREATE RULE never AS ON DELETE TO small DO INSTEAD NOTHING;
MERGE INTO small USING delivery ON key = id WHEN MATCHED THEN UPDATE SET n = 1;
CREATE MATERIALIZED VIEW frozen AS TABLE stock;
MERGE INTO frozen f USING delivery d ON f.id = d.id WHEN MATCHED THEN DELETE;

-- Partitions, and row security.
CREATE TABLE parted (k int, v text) PARTITION BY RANGE (k);
CREATE TABLE low PARTITION OF parted FOR VALUES FROM (0) TO (10);
CREATE TABLE high (v text, k int);
ALTER TABLE parted ATTACH PARTITION high FOR VALUES FROM (10) TO (99);
INSERT INTO parted VALUES (1, 'a'), (2, 'b'), (15, 'c');
MERGE INTO parted USING (VALUES (1), (3)) s (n) ON k = n AND k < 10 WHEN MATCHED THEN UPDATE SET k = 11
  WHEN NOT MATCHED THEN INSERT VALUES (n + 20, 'new') WHEN NOT MATCHED BY SOURCE THEN UPDATE SET v = upper(v)
  RETURNING merge_action(), parted.tableoid::regclass, parted.*;
CREATE ROLE clerk;
GRANT ALL ON stock TO clerk;
ALTER TABLE stock ENABLE ROW LEVEL SECURITY;
CREATE POLICY seen ON stock FOR SELECT USING (amount > 15);
CREATE POLICY added ON stock FOR INSERT WITH CHECK (true);
CREATE POLICY removed ON stock FOR DELETE USING (true);
SET ROLE clerk;
MERGE INTO stock USING (SELECT 20 AS k) s ON id = k WHEN NOT MATCHED THEN INSERT VALUES (k, 1) RETURNING id;
MERGE INTO stock USING (SELECT 20 AS k) s ON id = k WHEN NOT MATCHED THEN INSERT VALUES (k, 1) WHEN NOT MATCHED BY SOURCE THEN DELETE;
RESET ROLE;
TABLE stock;
