-- version 16
-- compare messages
CREATE TABLE note (a text STORAGE EXTERNAL, b text STORAGE DEFAULT, c int STORAGE PLAIN);
CREATE TABLE note_child (b text STORAGE MAIN) INHERITS (note);
ALTER TABLE note ALTER a SET STORAGE DEFAULT, ADD d text STORAGE MAIN;
SELECT attrelid::regclass, attname, attstorage FROM pg_attribute WHERE attrelid::regclass::text LIKE 'note%' AND attnum > 0;
CREATE TABLE wrong (a int STORAGE MAIN);
CREATE TABLE wrong (a text STORAGE cellar);
CREATE STATISTICS ON b, a, (a || b) FROM note;
CREATE STATISTICS ON b, a, (a || b) FROM note;
SELECT stxname FROM pg_statistic_ext;

-- A child's column is generated just if its parent's is, by an expression that may be its own.
CREATE TABLE whole (a int, b int GENERATED ALWAYS AS (a + 1) STORED, c int) PARTITION BY LIST (a);
CREATE TABLE one PARTITION OF whole (b GENERATED ALWAYS AS (a + 10) STORED) FOR VALUES IN (1);
CREATE TABLE two (a int, b int GENERATED ALWAYS AS (a + 20) STORED, c int);
ALTER TABLE whole ATTACH PARTITION two FOR VALUES IN (2);
INSERT INTO whole VALUES (1), (2) RETURNING b;
UPDATE whole SET a = 3 - a RETURNING a, b;
CREATE TABLE wrong PARTITION OF whole (c GENERATED ALWAYS AS (a) STORED) DEFAULT;
CREATE TABLE wrong PARTITION OF whole (b DEFAULT 1) DEFAULT;
CREATE TABLE rest (a int, b int GENERATED ALWAYS AS (a) STORED, c int GENERATED ALWAYS AS (a) STORED);
ALTER TABLE whole ATTACH PARTITION rest DEFAULT;
CREATE TABLE heir (b int GENERATED ALWAYS AS (a * 5) STORED) INHERITS (rest);
INSERT INTO heir VALUES (1) RETURNING *;
CREATE TABLE wrong (c int GENERATED ALWAYS AS (1) STORED) INHERITS (note);

ALTER TABLE whole SET (fillfactor = 50);
ALTER TABLE whole SET ACCESS METHOD heap;
ALTER TABLE whole ADD EXCLUDE (a WITH =);
CREATE UNIQUE INDEX rest_a ON rest (a) NULLS NOT DISTINCT;
ALTER TABLE rest ADD PRIMARY KEY USING INDEX rest_a;
CREATE TABLE empty (a int);
CREATE RULE "_RETURN" AS ON SELECT TO empty DO INSTEAD SELECT 1 AS a;

-- A view of one source names it only where it must.
CREATE VIEW bare AS SELECT a, old FROM rest old WHERE b > (SELECT max(c) FROM note WHERE note.c = old.c) ORDER BY b;
CREATE VIEW crossed (b, a) AS SELECT a, b FROM rest GROUP BY a, b ORDER BY rest.a;
CREATE VIEW joined AS SELECT rest.a FROM rest, empty;
CREATE VIEW united AS SELECT a FROM rest UNION SELECT a FROM empty ORDER BY 1;
SELECT viewname, definition FROM pg_views WHERE schemaname = 'public';

CREATE TYPE _taken AS (a int);
CREATE TYPE taken AS (a int);
SELECT typname FROM pg_type WHERE typname LIKE '%taken%';
