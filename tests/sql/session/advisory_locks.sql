-- compare messages
SELECT pg_advisory_lock(1), pg_advisory_lock(1), pg_advisory_lock_shared(0, 1);
SELECT pg_advisory_unlock(1), pg_advisory_unlock(1), pg_advisory_unlock(1);
SELECT pg_advisory_unlock(0, 1), pg_advisory_unlock_shared(1), pg_advisory_unlock_shared(0, 1);
BEGIN;
SELECT pg_try_advisory_lock(2), pg_try_advisory_xact_lock(3), pg_try_advisory_xact_lock(3);
SELECT pg_advisory_unlock(3);
ROLLBACK;
SELECT pg_advisory_unlock(2);
SELECT pg_advisory_lock(4), pg_advisory_unlock_all(), pg_advisory_unlock(4);
