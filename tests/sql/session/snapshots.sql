SELECT '10:20:12,15'::pg_snapshot, '10:20:12,12,15,'::txid_snapshot, ' 7: 7:'::pg_snapshot, '{10:20:}'::pg_snapshot[];
SELECT '1:9223372036854775807:3'::txid_snapshot, '1:18446744073709551615:3'::pg_snapshot;
SELECT '20:10:'::pg_snapshot;
SELECT '0:1:'::pg_snapshot;
SELECT '10:20'::pg_snapshot;
SELECT '10:20:9'::pg_snapshot;
SELECT '10:20:20'::pg_snapshot;
SELECT '10:20:15,12'::pg_snapshot;
SELECT '10:20:12 '::pg_snapshot;
SELECT ''::txid_snapshot;
SELECT '1:2:'::pg_snapshot = '1:2:';
SELECT pg_snapshot_send('10:20:12,15');
SELECT pg_snapshot_xmin(s), pg_snapshot_xmax(s), pg_snapshot_xip(s) FROM CAST('10:20:12,15' AS pg_snapshot) s;
SELECT txid_snapshot_xmin(s), txid_snapshot_xmax(s), txid_snapshot_xip(s) FROM CAST('10:20:12' AS txid_snapshot) s;
SELECT n, txid_visible_in_snapshot(n, '10:14:10,12'), pg_visible_in_snapshot(n::text::xid8, '10:14:10,12')
FROM generate_series(9, 15) n;

CREATE TABLE fates (name text, id bigint);
INSERT INTO fates VALUES ('committed', txid_current());
CREATE SEQUENCE survivor;
BEGIN;
SELECT setval('survivor', txid_current()) > 0;
ROLLBACK;
INSERT INTO fates VALUES ('aborted', currval('survivor'));
BEGIN;
INSERT INTO fates VALUES ('running', txid_current());
SELECT name, txid_status(id), pg_xact_status(id::text::xid8), txid_visible_in_snapshot(id, txid_current_snapshot())
FROM fates;
SELECT pg_snapshot_xmin(pg_current_snapshot()) <= pg_current_xact_id();
COMMIT;
SELECT txid_status(0), txid_status(1), txid_status(2);
SELECT txid_status(txid_current() + 10000);

SET TRANSACTION SNAPSHOT 'none';
BEGIN ISOLATION LEVEL REPEATABLE READ;
SET TRANSACTION SNAPSHOT '00000003-0000001B-1';
ROLLBACK;
BEGIN ISOLATION LEVEL REPEATABLE READ;
SELECT pg_export_snapshot() ~ '^[0-9A-F]{8}-[0-9A-F]{8}-1$';
SET TRANSACTION SNAPSHOT 'late';
ROLLBACK;
BEGIN;
SAVEPOINT s;
SELECT pg_export_snapshot();
ROLLBACK;
