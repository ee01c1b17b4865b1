-- A row that is written again gets another xmin.
CREATE DOMAIN label AS text;
CREATE TABLE parent (code text PRIMARY KEY);
INSERT INTO parent VALUES ('a'), ('B'), ('c ');
CREATE TABLE t (id int PRIMARY KEY, code text REFERENCES parent, name varchar(5) NOT NULL UNIQUE CHECK (name <> ''), price numeric(5, 2),
  at timestamp(3), bits bit(3), net cidr);
CREATE INDEX t_lower ON t (lower(name));
CREATE INDEX t_at ON t (at) WHERE price > 1;
INSERT INTO t VALUES (1, 'a', 'one', 1.5, '2024-01-01 12:00', '101', '10.0.0.0/8'), (2, 'B', 'Two', 2.5, '2024-06-01', '000', NULL);
ALTER TABLE t ADD note text DEFAULT 'none' NOT NULL;
CREATE TABLE written AS SELECT id, xmin::text AS first_xmin FROM t;
CREATE VIEW spared AS SELECT bool_and(t.xmin::text = first_xmin) AS spared FROM t JOIN written USING (id);
SET TimeZone = 'UTC';
ALTER TABLE t ALTER code TYPE varchar, ALTER name TYPE varchar(9), ALTER price TYPE numeric(9, 2), ALTER at TYPE timestamp(5);
ALTER TABLE t ALTER name TYPE text, ALTER price TYPE numeric, ALTER at TYPE timestamptz, ALTER bits TYPE varbit, ALTER net TYPE inet;
ALTER TABLE t ALTER note TYPE label, ALTER name TYPE text COLLATE "en-x-icu" USING name;
ALTER TABLE parent ALTER code TYPE varchar;
ALTER TABLE t ADD other varchar REFERENCES parent, ADD size int NOT NULL DEFAULT 3;
TABLE spared;
SELECT * FROM t ORDER BY name;
-- The indexes and keys go on working, in the new order.
SET enable_seqscan = off;
INSERT INTO t (id, code, name, price, at) VALUES (3, 'a', 'three is longer', 1234.567, '2024-03-01 00:00+02');
SELECT id FROM t WHERE name > 'p' ORDER BY name;
SELECT id FROM t WHERE lower(name) = 'two';
SELECT id FROM t WHERE at > '2024-02-01' AND price > 1 ORDER BY at;
INSERT INTO t (id, name) VALUES (4, 'Two');
INSERT INTO t (id, code, name) VALUES (4, 'b', 'four');
DELETE FROM parent WHERE code = 'B';
BEGIN;
ALTER TABLE t ALTER name TYPE text COLLATE "C";
UPDATE t SET name = 'Zero' WHERE id = 1;
SELECT id FROM t WHERE name > 'U' ORDER BY name;
ROLLBACK;
SELECT id FROM t WHERE name > 'p' ORDER BY name;
-- What compares otherwise is checked again.
CREATE EXTENSION citext;
INSERT INTO parent VALUES ('A');
ALTER TABLE parent ALTER code TYPE citext;
DELETE FROM parent WHERE code = 'A';
ALTER TABLE t DROP CONSTRAINT t_other_fkey, DROP CONSTRAINT t_code_fkey, ALTER code TYPE citext;
ALTER TABLE parent ALTER code TYPE citext;
ALTER TABLE t ADD FOREIGN KEY (code) REFERENCES parent;
UPDATE t SET code = 'A' WHERE id = 3;
ALTER TABLE parent ALTER code TYPE text;
TABLE spared;
-- These do touch the rows.
ALTER TABLE t ALTER name TYPE varchar(3);
ALTER TABLE t ALTER price TYPE numeric(9, 1);
TABLE spared;
SELECT price FROM t ORDER BY id;
-- NOT NULL may follow from a check, but only from one that holds and that NULL fails.
CREATE TABLE n (a int CHECK (a IS NOT NULL AND a > 0), b int CHECK (b > 0), c int CHECK (c IS NOT NULL OR a > 0), d int);
INSERT INTO n VALUES (1, NULL, NULL, NULL);
ALTER TABLE n ADD CHECK (d IS NOT NULL) NOT VALID;
ALTER TABLE n ALTER a SET NOT NULL;
ALTER TABLE n ALTER b SET NOT NULL;
ALTER TABLE n ALTER c SET NOT NULL;
ALTER TABLE n ALTER d SET NOT NULL;
ALTER TABLE n ALTER a TYPE int USING NULL;
ALTER TABLE n DROP d;
ALTER TABLE n ADD e int NOT NULL;
ALTER TABLE n ADD e int DEFAULT 1;
UPDATE n SET e = NULL;
ALTER TABLE n ALTER e SET NOT NULL;
ALTER TABLE n ADD f int DEFAULT 9 REFERENCES t;
