-- compare messages
CREATE TABLE t (id int PRIMARY KEY, name text);
PREPARE put AS INSERT INTO t VALUES ($1, $2);
PREPARE get (bigint) AS SELECT * FROM t WHERE id = $1;
PREPARE get AS SELECT 1;
EXECUTE put (1, 'one');
EXECUTE put (1 + 1, 2);
EXECUTE get (2);
EXECUTE get;
EXECUTE get (true);
EXECUTE get ('two');
EXECUTE missing;
SELECT name, parameter_types, from_sql FROM pg_prepared_statements;

BEGIN;
PREPARE survives AS SELECT count(*) FROM t;
ROLLBACK;
EXECUTE survives;

PREPARE fails_late AS SELECT 1 / 0;
EXECUTE fails_late;
PREPARE vague AS SELECT $2::int;

DROP TABLE t;
EXECUTE get (1);
CREATE TABLE t (id int, name text);
EXECUTE put (3, 'three');
EXECUTE get (3);
ALTER TABLE t ADD COLUMN extra int;
EXECUTE get (3);
EXECUTE survives;
CREATE TEMP TABLE t (id int);
EXECUTE survives;

DEALLOCATE get;
DEALLOCATE get;
DISCARD ALL;
EXECUTE survives;
SELECT count(*) FROM t;
