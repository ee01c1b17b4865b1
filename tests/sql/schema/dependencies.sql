CREATE TYPE mood AS ENUM ('sad', 'glad');
CREATE FUNCTION seven() RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT 7';
CREATE TABLE people (id serial PRIMARY KEY, mood mood, age int DEFAULT seven() CHECK (age >= seven()), spare int);
CREATE VIEW adults AS SELECT id, age FROM people WHERE age > 17;
CREATE VIEW counted AS SELECT count(*) FROM adults;

DROP TABLE people;
DROP TYPE mood;
DROP FUNCTION seven;
DROP SEQUENCE people_id_seq;
DROP INDEX people_pkey;
DROP TYPE people;
DROP TYPE mood[];
DROP TYPE int4;
DROP VIEW people;
DROP VIEW adults;
ALTER TABLE people DROP COLUMN age;
ALTER TABLE people ALTER age TYPE bigint;
ALTER TABLE people DROP COLUMN spare;

-- CASCADE takes only the parts that depend on the object.
DROP TYPE mood CASCADE;
DROP FUNCTION seven() CASCADE;
INSERT INTO people DEFAULT VALUES RETURNING *;
INSERT INTO people (age) VALUES (1);
SELECT * FROM counted;

BEGIN;
DROP TABLE people CASCADE;
SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace;
ROLLBACK;
SELECT * FROM people;
DROP VIEW adults, counted;

DROP TABLE IF EXISTS missing, nowhere.missing, people;
DROP TABLE missing;
DROP INDEX missing;
DROP TABLE nowhere.missing;
DROP FUNCTION IF EXISTS missing(no_such_type);
SELECT typname FROM pg_type WHERE typnamespace = 'public'::regnamespace;

-- A view needs the key that lets it show ungrouped columns, and the fields that it reads.
CREATE TYPE place AS (x int, y int);
CREATE TABLE towns (id int PRIMARY KEY, name text, place place);
CREATE VIEW summed AS SELECT id, count(name) FROM towns GROUP BY id;
CREATE VIEW named AS SELECT name FROM towns GROUP BY id;
CREATE VIEW placed AS SELECT (place).x FROM towns;
ALTER TABLE towns DROP CONSTRAINT towns_pkey;
ALTER TABLE towns DROP CONSTRAINT towns_pkey CASCADE;
ALTER TYPE place DROP ATTRIBUTE x;
ALTER TYPE place DROP ATTRIBUTE y;
SELECT viewname FROM pg_views WHERE schemaname = 'public';
