-- compare messages
CREATE TABLE visit (place text, day date, n int NOT NULL DEFAULT 0 CHECK (n >= 0)) PARTITION BY LIST (place);
INSERT INTO visit VALUES ('north', '2024-01-01');
CREATE TABLE north PARTITION OF visit FOR VALUES IN ('north', 'far north') PARTITION BY RANGE (day);
CREATE TABLE north_old PARTITION OF north FOR VALUES FROM (MINVALUE) TO ('2024-01-01');
CREATE TABLE north_new (n int NOT NULL, gone int, day date, place text, CONSTRAINT visit_n_check CHECK (n >= 0));
ALTER TABLE north_new DROP gone;
ALTER TABLE north ATTACH PARTITION north_new FOR VALUES FROM ('2024-01-01') TO ('2025-01-01');
CREATE TABLE nowhere PARTITION OF visit FOR VALUES IN (NULL);
INSERT INTO visit VALUES ('north', '2023-12-31', 1), ('far north', '2024-01-01', 2), (NULL, NULL, 3) RETURNING tableoid::regclass, *;
INSERT INTO visit VALUES ('north', '2024-01-01', -1);
INSERT INTO visit VALUES ('north', '2020-01-01') RETURNING xmin;
INSERT INTO visit VALUES ('south', '2024-01-01');
INSERT INTO visit VALUES ('north', '2025-01-01');
INSERT INTO visit VALUES ('north', NULL);
INSERT INTO visit VALUES ('north', '2020-01-01', -1);
INSERT INTO north VALUES ('south', '2020-01-01');
INSERT INTO north_old VALUES ('south', '2020-01-01');
INSERT INTO north_old VALUES ('north', '2024-01-01');
INSERT INTO north_old VALUES ('north', '2024-01-01', NULL);
INSERT INTO north_new VALUES (4, '2024-12-31', 'north');
CREATE TABLE elsewhere PARTITION OF visit DEFAULT;
INSERT INTO elsewhere VALUES ('north', '2024-01-01');
INSERT INTO elsewhere VALUES (NULL, '2024-01-01');
INSERT INTO visit VALUES ('south', '2024-01-01', 5);
SELECT tableoid::regclass, visit FROM visit ORDER BY n;
SELECT * FROM ONLY visit;

-- Rows move, but only within the table that is named.
UPDATE visit SET day = day + 1 WHERE n = 1 RETURNING tableoid::regclass, *;
UPDATE north SET day = day - 400 RETURNING tableoid::regclass, *;
UPDATE north SET place = 'south';
UPDATE north_old SET day = '2024-06-01';
UPDATE visit SET day = '2030-01-01' WHERE n = 2;
UPDATE visit v SET place = 'west' FROM (VALUES (1), (1)) twice (n) WHERE v.n = twice.n RETURNING tableoid::regclass, v.*;
BEGIN;
UPDATE visit SET place = NULL;
SELECT count(*) FROM nowhere;
ROLLBACK;
MERGE INTO visit v USING (VALUES (1, 'north'), (2, NULL), (9, 'east')) s (n, place) ON v.n = s.n
  WHEN MATCHED AND s.place IS NULL THEN DELETE
  WHEN MATCHED THEN UPDATE SET place = s.place
  WHEN NOT MATCHED THEN INSERT VALUES (s.place, '2024-02-02', s.n);
SELECT tableoid::regclass, * FROM visit ORDER BY n;
DELETE FROM visit WHERE place = 'north' RETURNING tableoid::regclass, n;

-- Several keys, and expressions.
CREATE TABLE grid (a int, b int, twice int GENERATED ALWAYS AS (a * 2) STORED) PARTITION BY RANGE (a, abs(b));
CREATE TABLE grid_low PARTITION OF grid FOR VALUES FROM (MINVALUE, MINVALUE) TO (1, 5);
CREATE TABLE grid_mid PARTITION OF grid FOR VALUES FROM (1, 5) TO (1, MAXVALUE);
CREATE TABLE grid_high PARTITION OF grid FOR VALUES FROM (2, MINVALUE) TO (3, 0);
INSERT INTO grid VALUES (0, 99), (1, -4), (1, -5), (2, 0) RETURNING tableoid::regclass, *;
INSERT INTO grid VALUES (3, 0);
INSERT INTO grid VALUES (0, NULL);
UPDATE grid SET a = a + 1 WHERE a < 2 RETURNING tableoid::regclass, *;

CREATE TABLE stock (id int PRIMARY KEY, code text, amount int) PARTITION BY RANGE (id);
CREATE TABLE stock_low PARTITION OF stock (UNIQUE (code)) FOR VALUES FROM (0) TO (10);
CREATE TABLE stock_high (amount int, code text, id int NOT NULL);
ALTER TABLE stock ATTACH PARTITION stock_high FOR VALUES FROM (10) TO (20);
INSERT INTO stock VALUES (1, 'a', 1), (11, 'b', 1);
INSERT INTO stock VALUES (1, 'x', 5), (11, 'y', 7), (12, 'z', 1)
  ON CONFLICT (id) DO UPDATE SET amount = stock.amount + excluded.amount, code = stock.code || excluded.code RETURNING *;
INSERT INTO stock VALUES (2, 'ax', 0), (11, '', 0) ON CONFLICT DO NOTHING;
INSERT INTO stock VALUES (1) ON CONFLICT (id) DO UPDATE SET id = 15;
INSERT INTO stock VALUES (1) ON CONFLICT (id) DO UPDATE SET id = 2 RETURNING *;
UPDATE stock SET id = 11 WHERE id = 2;

-- A statement follows a partition that is given a new store while it runs.
CREATE FUNCTION renew() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN TRUNCATE stock_high; RETURN NULL; END $$;
CREATE TRIGGER renew BEFORE INSERT ON stock EXECUTE FUNCTION renew();
INSERT INTO stock VALUES (13, 'new', 3) RETURNING tableoid::regclass, *;
SELECT * FROM stock;
