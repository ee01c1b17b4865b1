# What other sessions show of a wait, and what a session leaves behind when it is ended.

setup { CREATE TABLE doors (id int PRIMARY KEY); INSERT INTO doors VALUES (1); }
teardown { DROP TABLE doors; }

session holder
setup { SET application_name = holder; BEGIN; }
step hold_row { UPDATE doors SET id = 1; }
step hold_table { LOCK doors; }
step hold_advisory { SELECT pg_advisory_xact_lock(7, 8); }
step churn { SAVEPOINT s; INSERT INTO doors VALUES (2); ROLLBACK TO s; }
step release { COMMIT; }

session waiter
setup { SET application_name = waiter; }
step want_row { DELETE FROM doors; }
step want_advisory { SELECT pg_advisory_xact_lock_shared(7, 8); }

session watcher
step activity {
  SELECT a.application_name, a.state, a.wait_event_type, a.wait_event, a.query, b.application_name AS blocker
  FROM pg_stat_activity a LEFT JOIN pg_stat_activity b ON b.pid = ANY (pg_blocking_pids(a.pid))
  WHERE a.application_name IN ('holder', 'waiter') ORDER BY 1;
}
step writers {
  SELECT application_name, backend_xid IS NOT NULL AS writes FROM pg_stat_activity WHERE application_name = 'holder';
}
step locks {
  SELECT application_name, locktype, relation::regclass, page, tuple, classid, objid, objsubid, mode, granted
  FROM pg_locks JOIN pg_stat_activity USING (pid)
  WHERE application_name IN ('holder', 'waiter') AND relation IS DISTINCT FROM 'doors_pkey'::regclass
  ORDER BY 1, 2, mode;
}
step cancel { SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE application_name = 'waiter'; }

permutation hold_row want_row activity writers locks release
permutation hold_row want_row churn release
permutation hold_table want_row activity cancel(want_row) release
permutation hold_advisory want_advisory activity writers locks release
