-- compare messages
CREATE TABLE parents (id int PRIMARY KEY, note text);
CREATE TABLE plain (parent bigint REFERENCES parents);
INSERT INTO parents SELECT generate_series(0, 6);
INSERT INTO plain VALUES (1), (NULL);
INSERT INTO plain VALUES (99);
UPDATE plain SET parent = 98;
DELETE FROM parents WHERE id = 1;
UPDATE parents SET id = 10 WHERE id = 1;
UPDATE parents SET id = 1, note = 'same key' WHERE id = 1;
WITH gone AS (DELETE FROM parents WHERE id = 1 RETURNING id) INSERT INTO parents SELECT id FROM gone;
WITH new_parent AS (INSERT INTO parents VALUES (7) RETURNING id) INSERT INTO plain SELECT id FROM new_parent;

CREATE TABLE acting (
  cascaded int REFERENCES parents ON DELETE CASCADE ON UPDATE CASCADE,
  nulled int REFERENCES parents ON DELETE SET NULL ON UPDATE SET NULL,
  defaulted int DEFAULT 0 REFERENCES parents ON DELETE SET DEFAULT ON UPDATE SET DEFAULT,
  restricted int REFERENCES parents ON DELETE RESTRICT
);
CREATE INDEX ON acting (cascaded, nulled);
INSERT INTO acting VALUES (2, 2, 2, NULL), (3, 4, 4, 5);
UPDATE parents SET id = 20 WHERE id = 2;
SELECT * FROM acting;
DELETE FROM parents WHERE id IN (20, 4);
SELECT * FROM acting;
DELETE FROM parents WHERE id = 0;
WITH gone AS (DELETE FROM parents WHERE id = 5 RETURNING id) INSERT INTO parents SELECT id FROM gone;

-- Several columns, in another order than the index's, and of other types.
CREATE TABLE places (region text, number numeric, UNIQUE (number, region));
CREATE TABLE visits (region varchar(5), number int,
  FOREIGN KEY (region, number) REFERENCES places (region, number) MATCH FULL ON UPDATE CASCADE);
CREATE TABLE notes (region text, number int,
  FOREIGN KEY (region, number) REFERENCES places (region, number) ON DELETE SET NULL (number));
INSERT INTO places VALUES ('north', 1.0), ('south', 2);
INSERT INTO visits VALUES ('north', 1), (NULL, NULL);
INSERT INTO visits VALUES ('north', NULL);
INSERT INTO visits VALUES ('north', 2);
INSERT INTO notes VALUES ('south', 2), ('nowhere', NULL);
UPDATE places SET region = 'northern' WHERE number = 1;
UPDATE places SET number = 1.4 WHERE number = 1;
UPDATE places SET region = 'west', number = 3 WHERE number = 1;
DELETE FROM places WHERE number = 2;
SELECT * FROM visits UNION ALL SELECT * FROM notes;

-- A long chain of cascades uses no stack.
CREATE TABLE chain (id int PRIMARY KEY, previous int REFERENCES chain ON DELETE CASCADE);
CREATE INDEX ON chain (previous);
INSERT INTO chain SELECT i, nullif(i - 1, 0) FROM generate_series(5000, 1, -1) i;
DELETE FROM chain WHERE id = 3;
SELECT count(*) FROM chain;

-- Existing rows.
CREATE TABLE strays AS SELECT 77 AS parent;
ALTER TABLE strays ADD FOREIGN KEY (parent) REFERENCES parents;
ALTER TABLE strays ADD CONSTRAINT later FOREIGN KEY (parent) REFERENCES parents NOT VALID;
ALTER TABLE strays VALIDATE CONSTRAINT later;
UPDATE strays SET parent = parent;
SET session_replication_role = replica;
INSERT INTO strays VALUES (78);
RESET session_replication_role;
INSERT INTO strays VALUES (79);
