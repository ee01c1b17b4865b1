# A cycle that only a queue closes is undone by moving a waiter ahead, past one other or several.

setup { CREATE TABLE x (); CREATE TABLE y (); }
teardown { DROP TABLE x, y; }

session a
setup { BEGIN; SET deadlock_timeout = '10ms'; }
step a_maintain_x { LOCK x IN SHARE UPDATE EXCLUSIVE MODE; }
step a_maintain_y { LOCK y IN SHARE UPDATE EXCLUSIVE MODE; }
step a_read_y { LOCK y IN ACCESS SHARE MODE; }
step a_end { COMMIT; }

session b
setup { BEGIN; SET deadlock_timeout = '1h'; }
step b_read_x { LOCK x IN ACCESS SHARE MODE; }
step b_read_y { LOCK y IN ACCESS SHARE MODE; }
step b_maintain_x { LOCK x IN SHARE UPDATE EXCLUSIVE MODE; }
step b_end { COMMIT; }

session c
setup { BEGIN; SET deadlock_timeout = '1h'; }
step c_lock_x { LOCK x; }
step c_lock_y { LOCK y; }
step c_end { COMMIT; }

session d
setup { BEGIN; SET deadlock_timeout = '1h'; }
step d_lock_y { LOCK y; }
step d_end { COMMIT; }

permutation a_maintain_x b_read_y b_maintain_x c_lock_y d_lock_y a_maintain_y(*) a_end b_end c_end d_end
permutation a_maintain_x b_read_y c_lock_x d_lock_y b_read_x a_read_y(*) b_end d_end a_end c_end
