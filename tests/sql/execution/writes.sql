CREATE TABLE stock (item text PRIMARY KEY, count int NOT NULL DEFAULT 0);
INSERT INTO stock VALUES ('bolt', 5), ('nut', 0) RETURNING *;

-- A statement does not see its own writes, and writes each row once.
INSERT INTO stock SELECT item || 's', count FROM stock RETURNING item;
UPDATE stock SET count = count + 1 FROM generate_series(1, 3) WHERE item = 'bolt' RETURNING stock.*;
WITH gone AS (DELETE FROM stock WHERE item LIKE '%s' RETURNING *) SELECT (SELECT count(*) FROM stock), count(*) FROM gone;
WITH unread AS (INSERT INTO stock VALUES ('washer', 9)) SELECT 1;

INSERT INTO stock VALUES ('nut', 4), ('pin', 1) ON CONFLICT (item) DO UPDATE SET count = stock.count + excluded.count RETURNING *;
INSERT INTO stock VALUES ('nut', 4) ON CONFLICT (item) DO UPDATE SET count = 0 WHERE stock.count > 100 RETURNING *;
INSERT INTO stock VALUES ('rod', 1), ('rod', 2) ON CONFLICT (item) DO UPDATE SET count = 0;

MERGE INTO stock USING (VALUES ('nut', -4), ('pin', 2), ('rod', 3)) AS change (item, delta) ON stock.item = change.item
WHEN MATCHED AND count + delta = 0 THEN DELETE
WHEN MATCHED THEN UPDATE SET count = count + delta
WHEN NOT MATCHED THEN INSERT VALUES (change.item, delta);
MERGE INTO stock USING generate_series(1, 2) ON item = 'pin' WHEN MATCHED THEN UPDATE SET count = 0;
SELECT * FROM stock;

-- Rows from before a column was added have its first default.
ALTER TABLE stock ADD COLUMN unit text DEFAULT 'box';
ALTER TABLE stock ALTER COLUMN unit SET DEFAULT 'bag';
UPDATE stock SET count = 1 WHERE item = 'rod' RETURNING *;
SELECT * FROM stock;
WITH first AS (UPDATE stock SET count = 7 WHERE item = 'rod' RETURNING count)
INSERT INTO stock VALUES ('rod') ON CONFLICT (item) DO UPDATE SET count = (SELECT count + 1 FROM first) RETURNING *;
