-- A write to a simple view reaches its table, under the view's condition, defaults and CHECK OPTION.
CREATE TABLE stock (id int PRIMARY KEY, count int DEFAULT 5, note text DEFAULT 'table');
CREATE VIEW available AS SELECT note, id AS key, count, count * 2 AS twice FROM stock WHERE count > 0;
ALTER VIEW available ALTER note SET DEFAULT 'view';
CREATE VIEW scarce AS SELECT key, count, twice FROM available a WHERE (SELECT a.twice) < 20 WITH CASCADED CHECK OPTION;
CREATE VIEW total AS SELECT sum(count) FROM stock;
INSERT INTO available (key, count) VALUES (1, 0), (2, DEFAULT), (3, 50) RETURNING *, available;
INSERT INTO scarce VALUES (2, 1) ON CONFLICT (key) DO UPDATE SET count = excluded.twice + scarce.count RETURNING *;
UPDATE scarce SET count = count + 1 RETURNING *;
UPDATE scarce SET count = 10;
INSERT INTO scarce VALUES (4, 0);
UPDATE available SET twice = 1;
DELETE FROM total;
DELETE FROM available WHERE twice > 50 RETURNING key;
SELECT * FROM stock ORDER BY id;

CREATE TABLE square (side int, area int GENERATED ALWAYS AS (side * side) STORED);
CREATE VIEW squares AS SELECT * FROM square;
INSERT INTO squares VALUES (3, DEFAULT) RETURNING *;
ALTER VIEW squares ALTER area SET DEFAULT 1;
INSERT INTO squares VALUES (4, DEFAULT);
