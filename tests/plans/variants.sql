-- A prepared statement has a plan for each class of its values.
CREATE TABLE job (id int PRIMARY KEY, owner int, state text, due date, title text);
INSERT INTO job SELECT n, CASE WHEN n % 2 = 0 THEN 1 ELSE n / 100 END, CASE WHEN n % 1000 = 1 THEN 'failed' ELSE 'done' END, date '2024-01-01' + n / 20, 'job ' || n FROM generate_series(1, 10000) n;
CREATE INDEX by_owner ON job (owner);
CREATE INDEX by_state ON job (state);
CREATE INDEX by_due ON job (due);
PREPARE of_owner AS SELECT count(title) FROM job WHERE owner = $1 AND state = $2;
EXPLAIN (COSTS OFF) EXECUTE of_owner (1, 'failed');
EXPLAIN (COSTS OFF) EXECUTE of_owner (7, 'done');
EXPLAIN (COSTS OFF) EXECUTE of_owner (1, 'done');
EXPLAIN (COSTS OFF) EXECUTE of_owner (1, 'absent');
EXECUTE of_owner (1, 'failed');
EXECUTE of_owner (7, 'done');
EXECUTE of_owner (1, 'done');
EXECUTE of_owner (NULL, NULL);
PREPARE period (date, date) AS SELECT count(title) FROM job WHERE owner = 7 AND due BETWEEN $1 AND $2;
EXPLAIN (COSTS OFF) EXECUTE period ('2024-02-05', '2024-02-05');
EXPLAIN (COSTS OFF) EXECUTE period ('2024-01-01', '2025-01-01');
PREPARE listed (int[]) AS SELECT count(title) FROM job WHERE id = ANY ($1) AND owner = 7;
EXPLAIN (COSTS OFF) EXECUTE listed ('{1,2}');
EXPLAIN (COSTS OFF) EXECUTE listed (string_to_array(repeat('1,', 2000) || '2', ',')::int[]);
-- The classes are those of the rows as they are now.
UPDATE job SET state = CASE state WHEN 'done' THEN 'failed' ELSE 'done' END;
VACUUM job;
EXPLAIN (COSTS OFF) EXECUTE of_owner (7, 'failed');
EXPLAIN (COSTS OFF) EXECUTE of_owner (1, 'done');
-- A value that cannot be computed fails only where the query computes it.
PREPARE divided (int) AS SELECT count(*) FROM job WHERE $1 <> 0 AND owner = 100 / $1;
EXECUTE divided (0);
EXECUTE divided (100);
