# DETACH CONCURRENTLY hides the partition at once, and waits for those who may still use it.

setup {
  CREATE TABLE parts (id int) PARTITION BY LIST (id);
  CREATE TABLE one PARTITION OF parts FOR VALUES IN (1);
  CREATE TABLE two PARTITION OF parts FOR VALUES IN (2);
  INSERT INTO parts VALUES (1), (2);
}
teardown { DROP TABLE IF EXISTS parts, one, two; }

session a
step a_begin { BEGIN; }
step a_repeatable { BEGIN ISOLATION LEVEL REPEATABLE READ; }
step a_read { SELECT * FROM parts; }
step a_insert { INSERT INTO parts VALUES (2); }
step a_stray { INSERT INTO two VALUES (3); }
step a_cancel { SELECT count(pg_cancel_backend(pid)) FROM pg_stat_activity WHERE wait_event_type = 'Lock'; }
step a_state { SELECT inhrelid::regclass, inhdetachpending FROM pg_inherits ORDER BY 1; }
step a_end { COMMIT; }

session admin
step detach { ALTER TABLE parts DETACH PARTITION two CONCURRENTLY; }
step sync { }
step detach_other { ALTER TABLE parts DETACH PARTITION one CONCURRENTLY; }
step reuse { CREATE TABLE again PARTITION OF parts FOR VALUES IN (2); }
step alter { ALTER TABLE two ADD CHECK (id > 0); }
step finalize { ALTER TABLE parts DETACH PARTITION two FINALIZE; }

permutation a_begin a_read detach a_read a_state a_end sync a_state a_stray
permutation a_begin a_read detach a_insert a_end
permutation a_repeatable a_read detach a_read a_end sync a_read
permutation a_begin a_read detach(a_cancel) a_cancel sync a_end a_state a_read a_stray detach_other alter finalize a_state reuse
