# Cycles among table, row and advisory locks. The session with the short timeout closes each, and so is the one to fail.
# Where the cycle runs through a queue, it is undone by reordering the queue instead.

setup { CREATE TABLE x (id int PRIMARY KEY); CREATE TABLE y (id int PRIMARY KEY); INSERT INTO x VALUES (1); }
teardown { DROP TABLE x, y; }

session a
setup { BEGIN; SET deadlock_timeout = '1h'; }
step a_read_x { LOCK x IN ACCESS SHARE MODE; }
step a_read_y { LOCK y IN ACCESS SHARE MODE; }
step a_lock_x { LOCK x; }
step a_row { UPDATE x SET id = 1; }
step a_key { INSERT INTO y VALUES (1); }
step a_advisory { SELECT pg_advisory_xact_lock(1); }
step a_end { COMMIT; }

session b
setup { BEGIN; SET deadlock_timeout = '1h'; }
step b_lock_x { LOCK x; }
step b_lock_y { LOCK y; }
step b_end { COMMIT; }

session closer
setup { BEGIN; SET deadlock_timeout = '10ms'; }
step c_read_x { LOCK x IN ACCESS SHARE MODE; }
step c_lock_x { LOCK x; }
step c_lock_y { LOCK y; }
step c_nowait { LOCK x IN SHARE MODE NOWAIT; }
step c_row { UPDATE x SET id = 1; }
step c_key { INSERT INTO y VALUES (1); }
step c_advisory { SELECT pg_advisory_xact_lock(1); }
step c_end { COMMIT; }

permutation a_row c_advisory a_advisory(c_row) c_row(*) c_end a_end b_end
permutation a_advisory c_key a_key(c_advisory) c_advisory(*) c_end a_end b_end
permutation a_key c_row a_row(c_key) c_key(*) c_end a_end b_end
permutation a_read_x c_read_x a_lock_x(c_lock_x) c_lock_x(*) c_end a_end b_end
permutation a_advisory b_lock_y c_lock_x b_lock_x(c_advisory) a_read_y c_advisory(*) c_end b_end a_end
permutation a_read_x c_lock_y b_lock_x a_read_y c_read_x(*) c_end a_end b_end
permutation a_read_x b_lock_x c_read_x a_end b_end c_end
permutation a_read_x b_lock_x a_row a_lock_x a_end b_end c_end
permutation a_read_x b_lock_x c_nowait a_end b_end c_end
permutation c_lock_x b_lock_x c_nowait c_end a_end b_end
