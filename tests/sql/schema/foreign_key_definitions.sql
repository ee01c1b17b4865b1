CREATE TABLE parents (id int PRIMARY KEY, code text UNIQUE, price numeric UNIQUE, plain int);
CREATE TABLE children (parent bigint REFERENCES parents, code varchar(5), price int REFERENCES parents (price));
INSERT INTO parents VALUES (1, 'a', 2.0);
INSERT INTO children VALUES (1, 'b', 2);
INSERT INTO children (price) VALUES (3);
ALTER TABLE children ADD FOREIGN KEY (code) REFERENCES parents (code);
ALTER TABLE children ADD FOREIGN KEY (code) REFERENCES parents (code) ON UPDATE CASCADE NOT VALID;
UPDATE children SET code = 'a';
ALTER TABLE children VALIDATE CONSTRAINT children_code_fkey;
SELECT conname, convalidated, pg_get_constraintdef(oid) FROM pg_constraint WHERE conrelid = 'children'::regclass;

CREATE TABLE bad (a int REFERENCES parents (plain));
CREATE TABLE bad (a text REFERENCES parents);
CREATE TABLE bad (a numeric REFERENCES parents);
CREATE TABLE bad (a date REFERENCES parents);
CREATE TABLE bad (a int REFERENCES children);
CREATE TABLE bad (a int, b int, FOREIGN KEY (a, b) REFERENCES parents);
CREATE TEMP TABLE bad (a int REFERENCES parents);

-- A key survives changes of type on both sides.
ALTER TABLE parents ALTER id TYPE bigint;
ALTER TABLE children ALTER parent TYPE smallint;
INSERT INTO children (parent) VALUES (2);
ALTER TABLE children ALTER parent TYPE int USING 5;
ALTER TABLE children ALTER parent TYPE text;

ALTER TABLE children DISABLE TRIGGER ALL;
INSERT INTO children (parent) VALUES (2);
DELETE FROM parents;
DELETE FROM children WHERE parent = 2;
ALTER TABLE children ENABLE TRIGGER ALL;
INSERT INTO children (parent) VALUES (2);

ALTER TABLE children ALTER CONSTRAINT children_parent_fkey DEFERRABLE INITIALLY DEFERRED;
BEGIN;
INSERT INTO children (parent) VALUES (2);
ALTER TABLE children ADD COLUMN late int;
ROLLBACK;

TRUNCATE parents;
TRUNCATE parents CASCADE;
SELECT count(*) FROM children;
ALTER TABLE parents DROP CONSTRAINT parents_pkey;
DROP TABLE parents;
DROP TABLE parents CASCADE;
INSERT INTO children VALUES (9, 'z', 9);
