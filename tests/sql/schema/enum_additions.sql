CREATE TYPE step AS ENUM ('first', 'middle', 'last');
CREATE TABLE t (s step PRIMARY KEY);
INSERT INTO t VALUES ('first'), ('middle'), ('last');
-- Many labels go into one gap, from either end.
DO $$ BEGIN
  FOR n IN 1..300 LOOP
    EXECUTE format('ALTER TYPE step ADD VALUE %L BEFORE ''last''', 'up' || n);
    EXECUTE format('ALTER TYPE step ADD VALUE %L AFTER ''first''', 'down' || n);
  END LOOP;
END $$;
INSERT INTO t VALUES ('up300'), ('up1'), ('up299'), ('down1'), ('down300'), ('down150');
SELECT s FROM t ORDER BY s;
SELECT md5(string_agg(enumlabel || enumsortorder, ',' ORDER BY enumsortorder)) FROM pg_enum;
-- A label cannot be used, in any way, until it is committed.
CREATE TYPE mood AS ENUM ('sad');
BEGIN;
ALTER TYPE mood ADD VALUE 'fine';
SAVEPOINT s;
SELECT 'fine'::text::mood;
ROLLBACK TO s;
SELECT '{fine}'::mood[];
ROLLBACK TO s;
SELECT enum_range(NULL::mood);
ROLLBACK TO s;
SELECT enum_last(NULL::mood);
ROLLBACK TO s;
SELECT enum_first(NULL::mood), 'sad'::mood;
CREATE TYPE fresh AS ENUM ('a');
ALTER TYPE fresh ADD VALUE 'b';
SELECT 'a'::fresh;
SAVEPOINT s;
SELECT 'b'::fresh;
ROLLBACK TO s;
COMMIT;
SELECT enum_range(NULL::mood), enum_range(NULL::fresh);
