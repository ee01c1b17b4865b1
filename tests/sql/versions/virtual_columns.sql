-- version 18
-- compare messages
CREATE TABLE item (id int PRIMARY KEY, price int, twice int GENERATED ALWAYS AS (price * 2),
  known int GENERATED ALWAYS AS (coalesce(price, 0)) VIRTUAL, home regclass GENERATED ALWAYS AS (tableoid),
  label text COLLATE "C" GENERATED ALWAYS AS ('#' || id));
SELECT attname, attgenerated FROM pg_attribute WHERE attrelid = 'item'::regclass AND attnum > 0;
INSERT INTO item VALUES (1, 10), (2, NULL) RETURNING *;
INSERT INTO item VALUES (3, 1, 2);
INSERT INTO item VALUES (1, 7) ON CONFLICT (id) DO UPDATE SET price = excluded.twice + item.twice RETURNING item;
UPDATE item SET price = 5 WHERE twice IS NULL RETURNING twice;
SELECT item, pg_collation_for(label), (SELECT item.twice) FROM item;
SELECT n, known, home, item FROM generate_series(2, 3) n LEFT JOIN item ON id = n;
SELECT id, twice FROM item GROUP BY id;
SELECT twice, known, count(*) FROM item GROUP BY ROLLUP (twice, known);
COPY item TO STDOUT;
COPY (TABLE item) TO STDOUT;
CLUSTER item USING item_pkey;

-- It is computed only when it is read.
INSERT INTO item VALUES (4, 2000000000);
SELECT id, known FROM item;
SELECT twice FROM item;
DELETE FROM item WHERE id = 4;

CREATE VIEW dear AS SELECT * FROM item WHERE twice > 20 WITH CHECK OPTION;
INSERT INTO dear VALUES (5, 1);
ALTER TABLE item ALTER twice SET EXPRESSION AS (price * 3), ALTER known TYPE numeric(5, 1);
TABLE dear;
DROP VIEW dear;
ALTER TABLE item ALTER known TYPE numeric(5, 1);
ALTER TABLE item ADD copy int;
ALTER TABLE item ALTER copy TYPE bigint USING twice;
SELECT known, copy FROM item;

CREATE TABLE guarded (a int, b int GENERATED ALWAYS AS (nullif(a, 0)) NOT NULL CHECK (b < 10));
INSERT INTO guarded VALUES (0);
INSERT INTO guarded VALUES (10);
INSERT INTO guarded VALUES (5);
ALTER TABLE guarded ADD CHECK (b < 5);
ALTER TABLE guarded ADD c int GENERATED ALWAYS AS (nullif(a, 5)) NOT NULL;
ALTER TABLE guarded ADD CHECK (guarded IS NOT NULL);
ALTER TABLE guarded ALTER b SET EXPRESSION AS (a);

-- A trigger's condition sees the value, and its function does not.
CREATE FUNCTION show_row() RETURNS trigger LANGUAGE plpgsql AS
  $$BEGIN RAISE NOTICE '% %', TG_NAME, NEW; NEW.b := 99; RETURN NEW; END$$;
CREATE TRIGGER early BEFORE INSERT ON guarded FOR EACH ROW EXECUTE FUNCTION show_row();
CREATE TRIGGER middle BEFORE INSERT ON guarded FOR EACH ROW EXECUTE FUNCTION show_row();
CREATE TRIGGER late AFTER INSERT ON guarded FOR EACH ROW WHEN (NEW.b = 2) EXECUTE FUNCTION show_row();
INSERT INTO guarded VALUES (1), (2) RETURNING b;

CREATE INDEX ON item (twice);
CREATE INDEX ON item (id) WHERE twice > 0;
ALTER TABLE item ADD UNIQUE (twice);
ALTER TABLE item ADD FOREIGN KEY (twice) REFERENCES item;
CREATE STATISTICS ON id, twice FROM item;
ALTER TABLE item ALTER twice SET STATISTICS 10;
ALTER TABLE item ALTER twice DROP EXPRESSION;
ALTER TABLE item ADD broken int GENERATED ALWAYS AS (1 / 0);
CREATE DOMAIN small AS int;
CREATE TYPE mood AS ENUM ('calm');
CREATE FUNCTION half(int) RETURNS int IMMUTABLE RETURN $1 / 2;
ALTER TABLE item ADD wrong small[] GENERATED ALWAYS AS (NULL);
ALTER TABLE item ADD wrong mood GENERATED ALWAYS AS (NULL);
ALTER TABLE item ADD wrong int GENERATED ALWAYS AS (half(id));
ALTER TABLE item ADD wrong int GENERATED ALWAYS AS (id::small);
ANALYZE item;
SELECT attname FROM pg_stats WHERE tablename = 'item';

-- A query has the expression of the table that it names.
CREATE TABLE whole (a int, b int GENERATED ALWAYS AS (a + 1)) PARTITION BY LIST (a);
CREATE TABLE part PARTITION OF whole (b GENERATED ALWAYS AS (a + 2)) DEFAULT;
CREATE TABLE wrong PARTITION OF whole (b GENERATED ALWAYS AS (a) STORED) FOR VALUES IN (9);
INSERT INTO whole VALUES (1) RETURNING b;
SELECT whole.b, part.b FROM whole, part;
CREATE TABLE copied (LIKE whole INCLUDING GENERATED);
INSERT INTO copied VALUES (4) RETURNING b;

UPDATE copied SET a = 5 RETURNING old.b, new.b, old, new;
DELETE FROM copied RETURNING old.b, new.b;
INSERT INTO copied VALUES (1), (7);
MERGE INTO copied USING (VALUES (2), (3)) given (b) ON copied.b = given.b
  WHEN MATCHED THEN UPDATE SET a = copied.b WHEN NOT MATCHED THEN INSERT VALUES (given.b) WHEN NOT MATCHED BY SOURCE THEN DELETE
  RETURNING merge_action(), old.b, new.b, copied.b;
