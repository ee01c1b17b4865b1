-- PREPARE TRANSACTION ends the block whatever comes of it. PostgreSQL too refuses it after a temporary table.
BEGIN;
SAVEPOINT inner_work;
CREATE TEMP TABLE scratch (n int);
PREPARE TRANSACTION 'first';
SELECT to_regclass('scratch');
PREPARE TRANSACTION 'outside any block';
BEGIN;
SELECT 1 / 0;
PREPARE TRANSACTION 'in a failed block';
SELECT 1;
DO $$BEGIN PREPARE TRANSACTION 'in a routine'; END$$;

-- A statement outlives the type of a parameter, whether it uses it or not.
CREATE TYPE colour AS ENUM ('red');
PREPARE used AS SELECT $1::colour IS NULL;
PREPARE unused (colour[]) AS SELECT 1;
EXECUTE used('red');
DROP TYPE colour;
EXECUTE unused('{}');
CREATE TYPE colour AS ENUM ('red');
EXECUTE used('red');
