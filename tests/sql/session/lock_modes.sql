-- The strongest mode in which each statement leaves each relation locked.
CREATE TABLE parent (id int PRIMARY KEY);
CREATE TABLE child (id int, parent int, note text);
INSERT INTO parent VALUES (1), (2);
INSERT INTO child VALUES (1, 1);
ALTER TABLE child ADD CONSTRAINT unchecked FOREIGN KEY (parent) REFERENCES parent NOT VALID;
CREATE INDEX by_note ON child (note);
CREATE VIEW child_view AS SELECT id, note FROM child;
CREATE MATERIALIZED VIEW kept AS TABLE parent;
CREATE UNIQUE INDEX ON kept (id);
CREATE SEQUENCE numbers;
CREATE TABLE watched AS SELECT oid, relname FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind <> 'i';
CREATE VIEW held AS
  SELECT DISTINCT ON (relname) relname, mode FROM pg_locks JOIN watched ON oid = relation
  ORDER BY relname, array_position('{AccessShareLock, RowShareLock, RowExclusiveLock, ShareUpdateExclusiveLock, ShareLock,
    ShareRowExclusiveLock, ExclusiveLock, AccessExclusiveLock}', mode) DESC;
DELETE FROM watched WHERE relname = 'watched';

BEGIN; SELECT FROM child; TABLE held; ROLLBACK;
BEGIN; SELECT FROM child FOR SHARE; TABLE held; ROLLBACK;
BEGIN; INSERT INTO child VALUES (2, 1); TABLE held; ROLLBACK;
BEGIN; UPDATE child SET parent = NULL; TABLE held; ROLLBACK;
BEGIN; DELETE FROM child; TABLE held; ROLLBACK;
BEGIN; DELETE FROM parent WHERE id = 2; TABLE held; ROLLBACK;
BEGIN; SELECT FROM child_view; TABLE held; ROLLBACK;
BEGIN; UPDATE child_view SET note = 'x'; TABLE held; ROLLBACK;
BEGIN; SELECT nextval('numbers'); TABLE held; ROLLBACK;
BEGIN; TRUNCATE child; TABLE held; ROLLBACK;
BEGIN; LOCK child_view IN SHARE MODE; TABLE held; ROLLBACK;
BEGIN; ANALYZE child; TABLE held; ROLLBACK;
BEGIN; COMMENT ON TABLE child IS 'x'; TABLE held; ROLLBACK;
BEGIN; COMMENT ON COLUMN child.id IS 'x'; TABLE held; ROLLBACK;
BEGIN; CREATE INDEX ON child (parent); TABLE held; ROLLBACK;
BEGIN; DROP INDEX by_note; TABLE held; ROLLBACK;
BEGIN; ALTER INDEX by_note RENAME TO other; TABLE held; ROLLBACK;
BEGIN; REINDEX TABLE child; TABLE held; ROLLBACK;
BEGIN; REINDEX INDEX by_note; TABLE held; ROLLBACK;
BEGIN; CREATE TABLE other (id int REFERENCES parent); TABLE held; ROLLBACK;
BEGIN; CREATE TABLE other (LIKE child); TABLE held; ROLLBACK;
BEGIN; CREATE TABLE other AS TABLE child; TABLE held; ROLLBACK;
BEGIN; CREATE VIEW other AS TABLE child; TABLE held; ROLLBACK;
BEGIN; ALTER TABLE child ADD extra int; TABLE held; ROLLBACK;
BEGIN; ALTER TABLE child ALTER note SET DEFAULT 'x'; TABLE held; ROLLBACK;
BEGIN; ALTER TABLE child ALTER note SET STATISTICS 5; TABLE held; ROLLBACK;
BEGIN; ALTER TABLE child ADD CHECK (id > 0) NOT VALID; TABLE held; ROLLBACK;
BEGIN; ALTER TABLE child ADD FOREIGN KEY (id) REFERENCES parent; TABLE held; ROLLBACK;
BEGIN; ALTER TABLE child VALIDATE CONSTRAINT unchecked; TABLE held; ROLLBACK;
BEGIN; ALTER TABLE child DROP CONSTRAINT unchecked; TABLE held; ROLLBACK;
BEGIN; ALTER TABLE child DISABLE TRIGGER ALL; TABLE held; ROLLBACK;
BEGIN; ALTER TABLE child SET (fillfactor = 50); TABLE held; ROLLBACK;
BEGIN; ALTER TABLE child CLUSTER ON by_note; TABLE held; ROLLBACK;
BEGIN; ALTER TABLE child RENAME note TO remark; TABLE held; ROLLBACK;
BEGIN; ALTER VIEW child_view SET (security_barrier); TABLE held; ROLLBACK;
BEGIN; ALTER SEQUENCE numbers INCREMENT 2; TABLE held; ROLLBACK;
BEGIN; ALTER SEQUENCE numbers OWNED BY child.id; TABLE held; ROLLBACK;
BEGIN; REFRESH MATERIALIZED VIEW kept; TABLE held; ROLLBACK;
BEGIN; REFRESH MATERIALIZED VIEW CONCURRENTLY kept; TABLE held; ROLLBACK;
BEGIN; DROP TABLE child CASCADE; TABLE held; ROLLBACK;

-- DDL gives its transaction an id.
BEGIN;
CREATE SCHEMA identified;
SELECT txid_current_if_assigned() IS NOT NULL;
SELECT mode FROM pg_locks WHERE locktype = 'transactionid' AND pid = pg_backend_pid();
ROLLBACK;
