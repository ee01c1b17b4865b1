-- compare messages
PREPARE squares(int, text) AS SELECT n, n * n AS square, $2 AS note FROM generate_series(1, $1) n;
CREATE TABLE filled (number) AS EXECUTE squares(1 + 2, 'x');
CREATE TEMP TABLE hollow AS EXECUTE squares(3, NULL) WITH NO DATA;
SELECT * FROM filled UNION ALL SELECT * FROM hollow;
PREPARE removes AS DELETE FROM filled RETURNING *;
CREATE TABLE wrong AS EXECUTE removes;
CREATE TABLE wrong AS EXECUTE nothing;

CREATE TABLE own (n int CHECK (tableoid::regclass::text = 'own'), has_oid bool GENERATED ALWAYS AS (tableoid <> 0) STORED);
INSERT INTO own VALUES (1) RETURNING *;
ALTER TABLE own ADD CHECK (tableoid = 0);
ALTER TABLE own ADD is_own bool GENERATED ALWAYS AS (tableoid = 'own'::regclass) STORED;
SELECT * FROM own;

CREATE TABLE days (day date PRIMARY KEY, moment timestamp UNIQUE);
INSERT INTO days VALUES ('2020-01-01', '2020-01-01 12:00'), ('infinity', NULL);
CREATE TABLE events (at timestamp REFERENCES days ON UPDATE CASCADE, zoned timestamptz REFERENCES days (moment));
INSERT INTO events VALUES ('2020-01-01', '2020-01-01 13:00+01'), ('infinity', NULL), (NULL, NULL);
INSERT INTO events (at) VALUES ('2020-01-01 00:00:01');
DELETE FROM days WHERE moment IS NOT NULL;
UPDATE days SET day = '2021-02-03' WHERE moment IS NOT NULL;
SELECT * FROM events;

SELECT 1 AS A_name_that_is_longer_than_the_sixty_three_bytes_which_an_identifier_may_have,
  'a string that is longer than the sixty-three bytes which an identifier may have, and stays so' AS "Quoted ""name"" that is longer than the sixty-three bytes which it may have";
SELECT $tag$ a_word_that_is_longer_than_the_sixty_three_bytes_which_an_identifier_may_have $tag$ AS s;

SELECT g AS one, g AS other FROM generate_series(1, 2) g GROUP BY one, ROLLUP (other) ORDER BY one, other;

SELECT collation for ('a'::text), collation for ('a' COLLATE "C"), pg_collation_for('a'), collation for (relname) FROM pg_class LIMIT 1;
SELECT pg_collation_for(1);
SELECT pg_column_size(1), pg_column_size(now()), pg_column_size('abc'::text), pg_column_size('ab'::char(5)), pg_column_size(NULL::int);
SELECT pg_describe_object(classid, objid, objsubid), pg_describe_object(refclassid, refobjid, refobjsubid), deptype
  FROM pg_depend WHERE refobjid = 'days'::regclass AND classid <> 'pg_class'::regclass;
SELECT pg_describe_object('pg_class'::regclass, 0, 0), pg_describe_object('pg_type'::regclass, 23, 0);

CREATE TYPE floatrange AS RANGE (subtype = float8, subtype_diff = float8mi);
CREATE TYPE span AS RANGE (subtype = text, collation = "C", multirange_type_name = spans);
SELECT rngtypid::regtype, rngmultitypid::regtype FROM pg_range WHERE rngtypid >= 16384;
SELECT typname, typtype, typcategory, typelem::regtype, typalign, typcollation FROM pg_type WHERE typname ~ 'float.*range|^_?span';
DROP TYPE spans;
DROP TYPE span;
SELECT to_regtype('spans'), to_regproc('spans');

-- As ActiveRecord checks fixtures that were loaded with the keys switched off.
SET session_replication_role = replica;
INSERT INTO events (at) VALUES ('1999-01-01');
RESET session_replication_role;
UPDATE pg_constraint SET convalidated = false WHERE conname LIKE 'events%';
ALTER TABLE events VALIDATE CONSTRAINT events_zoned_fkey;
ALTER TABLE events VALIDATE CONSTRAINT events_at_fkey;
SELECT conname, convalidated FROM pg_constraint WHERE conrelid = 'events'::regclass;

CREATE VIEW narrow AS SELECT 1 AS a;
CREATE VIEW whole AS SELECT to_json(narrow) FROM narrow;
CREATE OR REPLACE VIEW narrow AS SELECT 1 AS a, 2 AS b;
SELECT * FROM whole;

CREATE ROLE keeper;
CREATE MATERIALIZED VIEW refreshed_by AS SELECT current_user::text;
ALTER MATERIALIZED VIEW refreshed_by OWNER TO keeper;
REFRESH MATERIALIZED VIEW refreshed_by;
SELECT *, current_user FROM refreshed_by;
ALTER TABLE filled OWNER TO keeper;
SET ROLE keeper;
ALTER TABLE filled ADD PRIMARY KEY (number);
RESET ROLE;
ALTER DEFAULT PRIVILEGES FOR ROLE keeper IN SCHEMA public GRANT SELECT ON TABLES TO PUBLIC;
DROP ROLE keeper;

-- Messages list dependents from the oldest, and blame the nearest cause.
CREATE TYPE state AS ENUM ('a');
CREATE TABLE parent (id int PRIMARY KEY, s state, all_s state[]);
CREATE TABLE child (id int REFERENCES parent);
CREATE VIEW first AS SELECT s = 'a' AS is_a FROM parent;
CREATE VIEW second AS SELECT * FROM first;
DROP TABLE parent;
ALTER TABLE parent ALTER s TYPE text;
DROP TYPE state CASCADE;

CREATE DOMAIN pg_temp.passing AS int;
SELECT passing(1);
SELECT pg_typeof(unnest(ARRAY[1, 2]::passing[]));
