-- version 18
-- compare messages
CREATE VIEW listed AS
  SELECT conrelid::regclass::text AS holder, conname, pg_get_constraintdef(oid) AS definition, convalidated, conislocal, coninhcount
  FROM pg_constraint WHERE contype = 'n' AND connamespace = 'public'::regnamespace;

-- Every way of asking gives one constraint for the column.
CREATE TABLE plain (a int NOT NULL NOT NULL, "B c" int CONSTRAINT own NOT NULL NO INHERIT, c serial,
  d int GENERATED ALWAYS AS IDENTITY, e int, f int, g int, PRIMARY KEY (e), CONSTRAINT late NOT NULL f NOT VALID);
TABLE listed;
SELECT constraint_name, check_clause FROM information_schema.check_constraints WHERE constraint_schema = 'public';
SELECT constraint_name, constraint_type FROM information_schema.table_constraints WHERE table_name = 'plain';
SELECT constraint_name, column_name FROM information_schema.constraint_column_usage WHERE table_name = 'plain';
SELECT constraint_name FROM information_schema.key_column_usage WHERE table_name = 'plain';
CREATE TABLE wrong (a int, NOT NULL b);
CREATE TABLE wrong (a int, NOT NULL xmin);
CREATE TABLE wrong (a int CONSTRAINT one NOT NULL, CONSTRAINT two NOT NULL a);
CREATE TABLE wrong (a int CONSTRAINT one NOT NULL, b int CONSTRAINT one NOT NULL);
CREATE TABLE wrong (a int PRIMARY KEY, NOT NULL a NO INHERIT);
CREATE TABLE wrong (a serial NOT NULL NO INHERIT);
CREATE TABLE wrong (a int NULL PRIMARY KEY);
CREATE TABLE wrong (a int NOT NULL NO INHERIT) PARTITION BY LIST (a);
ALTER TABLE plain ADD CONSTRAINT other NOT NULL a;
ALTER TABLE plain DROP CONSTRAINT plain_e_not_null;
ALTER TABLE plain DROP CONSTRAINT plain_d_not_null;
ALTER TABLE plain ALTER d DROP NOT NULL;
BEGIN;
ALTER TABLE plain DROP CONSTRAINT plain_a_not_null, ALTER f DROP NOT NULL, DROP "B c", ALTER g SET NOT NULL;
SELECT attname, attnotnull FROM pg_attribute WHERE attrelid = 'plain'::regclass AND attnum > 0;
TABLE listed;
ROLLBACK;
COMMENT ON CONSTRAINT own ON plain IS 'kept';
CREATE TABLE copied (LIKE plain INCLUDING COMMENTS);
SELECT conname, connoinherit, obj_description(oid, 'pg_constraint') FROM pg_constraint WHERE conrelid = 'copied'::regclass;
DROP TABLE plain, copied;

-- NOT VALID holds for new rows, and says nothing of the old ones.
CREATE TABLE loose (a int, b int);
CREATE UNIQUE INDEX ON loose (a);
INSERT INTO loose VALUES (NULL, 1), (NULL, 2), (3, 3);
ALTER TABLE loose ADD CONSTRAINT later NOT NULL a;
ALTER TABLE loose ADD CONSTRAINT later NOT NULL a NOT VALID;
INSERT INTO loose VALUES (NULL, 4);
UPDATE loose SET b = 0;
SELECT count(a), count(*), count(*) FILTER (WHERE a IS NULL) FROM loose;
SELECT is_nullable FROM information_schema.columns WHERE table_name = 'loose' AND column_name = 'a';
ALTER TABLE loose ADD PRIMARY KEY (a);
ALTER TABLE loose ALTER a ADD GENERATED ALWAYS AS IDENTITY;
ALTER TABLE loose ALTER a TYPE bigint;
ALTER TABLE loose VALIDATE CONSTRAINT later;
DELETE FROM loose WHERE a IS NULL;
ALTER TABLE loose ALTER a SET NOT NULL;
TABLE listed;
DROP TABLE loose;

-- Children have it by its column.
CREATE TABLE parent (a int NOT NULL, b int, c int);
CREATE TABLE child () INHERITS (parent);
CREATE TABLE adopted (c int, b int, a int CONSTRAINT mine NOT NULL);
ALTER TABLE adopted INHERIT parent;
CREATE TABLE wrong (a int NOT NULL NO INHERIT) INHERITS (parent);
CREATE TABLE nullable (a int, b int, c int);
ALTER TABLE nullable INHERIT parent;
ALTER TABLE child ALTER a DROP NOT NULL;
ALTER TABLE child ALTER CONSTRAINT parent_a_not_null NO INHERIT;
ALTER TABLE ONLY parent ALTER b SET NOT NULL;
ALTER TABLE parent ALTER b SET NOT NULL;
ALTER TABLE ONLY parent ADD NOT NULL c;
ALTER TABLE ONLY parent ADD PRIMARY KEY (c);
ALTER TABLE parent ADD e serial, ADD PRIMARY KEY (c);
TABLE listed;
INSERT INTO child (a, c) VALUES (1, 1);
ALTER TABLE parent ALTER CONSTRAINT parent_b_not_null INHERIT;
DELETE FROM child;
ALTER TABLE parent ALTER CONSTRAINT parent_b_not_null INHERIT, ALTER CONSTRAINT parent_e_not_null NO INHERIT;
ALTER TABLE parent RENAME CONSTRAINT parent_b_not_null TO renamed;
ALTER TABLE parent ALTER a DROP NOT NULL;
ALTER TABLE adopted NO INHERIT parent;
TABLE listed;
DROP TABLE parent, child, adopted, nullable;

CREATE TABLE whole (a int, b int) PARTITION BY LIST (a);
CREATE TABLE one PARTITION OF whole (b NOT NULL) FOR VALUES IN (1);
ALTER TABLE ONLY whole ALTER a SET NOT NULL;
ALTER TABLE whole ALTER b SET NOT NULL, ADD NOT NULL a NOT VALID;
ALTER TABLE whole ALTER CONSTRAINT whole_b_not_null NO INHERIT;
CREATE TABLE two (a int NOT NULL, b int);
ALTER TABLE two ADD NOT NULL b NOT VALID;
ALTER TABLE whole ATTACH PARTITION two FOR VALUES IN (2);
ALTER TABLE two VALIDATE CONSTRAINT two_b_not_null;
ALTER TABLE whole ATTACH PARTITION two FOR VALUES IN (2);
ALTER TABLE two ALTER b DROP NOT NULL;
TABLE listed;
ALTER TABLE ONLY whole ALTER b DROP NOT NULL;
ALTER TABLE whole VALIDATE CONSTRAINT whole_a_not_null;
ALTER TABLE whole DETACH PARTITION one;
TABLE listed;
