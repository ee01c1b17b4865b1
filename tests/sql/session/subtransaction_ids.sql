-- Rows written under a savepoint have an xmin of their own.
CREATE TABLE parent (id int PRIMARY KEY);
CREATE TABLE t (n int, parent int REFERENCES parent DEFERRABLE INITIALLY DEFERRED);
BEGIN;
INSERT INTO t VALUES (1);
SAVEPOINT a;
SAVEPOINT b;
INSERT INTO t VALUES (2);
INSERT INTO t VALUES (3);
RELEASE b;
INSERT INTO t VALUES (4);
SAVEPOINT c;
INSERT INTO t VALUES (5);
ROLLBACK TO c;
INSERT INTO t VALUES (6);
RELEASE a;
INSERT INTO t VALUES (7);
SELECT n, dense_rank() OVER (ORDER BY xmin::text::int8), xmin::text = txid_current()::text FROM t ORDER BY n;
COMMIT;

-- The check of a row from a subtransaction passes on to its next version.
BEGIN;
SAVEPOINT a;
INSERT INTO t VALUES (8, 8);
RELEASE a;
UPDATE t SET n = 9 WHERE n = 8;
COMMIT;
