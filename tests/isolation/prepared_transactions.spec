# A prepared transaction keeps its rows, its definitions and its locks, until any session finishes it.

setup {
  CREATE TABLE stock (id int PRIMARY KEY, held int);
  INSERT INTO stock VALUES (1, 10), (2, 20);
}
teardown { DROP TABLE stock; }

session a
step a_begin { BEGIN; }
step a_serializable { BEGIN ISOLATION LEVEL SERIALIZABLE; SELECT sum(held) FROM stock; }
step a_update { UPDATE stock SET held = held + 1 WHERE id = 1; }
step a_insert { INSERT INTO stock VALUES (3, 30); }
step a_alter { ALTER TABLE stock ADD note text DEFAULT 'new'; }
step a_advisory { SELECT pg_advisory_xact_lock(1); }
step a_prepare { PREPARE TRANSACTION 'first'; }
step a_read { SELECT * FROM stock ORDER BY id; }
step a_locks { SELECT mode, pid FROM pg_locks WHERE relation = 'stock'::regclass AND granted; }

# The tester cannot see a wait for a prepared transaction, so this session gives up.
session b
setup { SET lock_timeout = '20ms'; }
step b_serializable { BEGIN ISOLATION LEVEL SERIALIZABLE; SELECT sum(held) FROM stock; }
step b_update { UPDATE stock SET held = held * 2 WHERE id = 1 RETURNING held; }
step b_other { UPDATE stock SET held = 0 WHERE id = 2; }
step b_insert { INSERT INTO stock VALUES (3, 33); }
step b_read { SELECT * FROM stock ORDER BY id; }
step b_try { SELECT pg_try_advisory_xact_lock(1); }
step b_prepare { PREPARE TRANSACTION 'second'; }

session c
step commit { COMMIT PREPARED 'first'; }
step roll_back { ROLLBACK PREPARED 'first'; }
step list { SELECT gid, owner, database FROM pg_prepared_xacts; }

permutation a_begin a_update a_prepare a_read a_locks list commit a_read list
permutation a_begin a_insert a_prepare b_insert roll_back b_insert a_read
permutation a_begin a_insert a_prepare commit b_insert a_read
permutation a_begin a_update a_prepare b_update commit b_update
permutation a_begin a_alter a_prepare b_read commit b_read
permutation a_begin a_alter a_prepare roll_back b_read
permutation a_begin a_advisory a_prepare b_try commit b_try
permutation a_serializable b_serializable a_update b_other a_prepare b_prepare list commit
