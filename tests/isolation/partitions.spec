# Statements wait only for the partitions that they reach, and see those as they are once the wait is over.

setup {
  CREATE TABLE parts (id int, note text) PARTITION BY RANGE (id);
  CREATE TABLE low PARTITION OF parts FOR VALUES FROM (0) TO (10);
  CREATE TABLE high (note text, id int);
  ALTER TABLE parts ATTACH PARTITION high FOR VALUES FROM (10) TO (20);
  CREATE TABLE rest PARTITION OF parts DEFAULT;
  CREATE TABLE spare (id int, note text);
  INSERT INTO parts VALUES (1, 'one'), (11, 'eleven');
}
teardown { DROP TABLE IF EXISTS parts, spare, high; }

session a
setup { BEGIN; }
step a_move { UPDATE parts SET id = 12 WHERE id = 1; }
step a_refill { TRUNCATE high; INSERT INTO high VALUES ('new', 13); }
step a_attach { ALTER TABLE parts ATTACH PARTITION spare FOR VALUES FROM (20) TO (30); }
step a_detach { ALTER TABLE parts DETACH PARTITION high; }
step a_drop { DROP TABLE high; }
step a_commit { COMMIT; }
step a_rollback { ROLLBACK; }

session b
step b_begin { BEGIN; }
step b_repeatable { BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT count(*) FROM parts; }
step b_update { UPDATE parts SET note = 'changed' WHERE note = 'one'; }
step b_move { UPDATE parts SET id = 15 WHERE note = 'one'; }
step b_delete { DELETE FROM parts WHERE note = 'one'; }
step b_lock { SELECT * FROM parts WHERE note = 'one' FOR KEY SHARE; }
step b_read_low { SELECT * FROM parts WHERE id < 10 AND id >= 0; }
step b_read { SELECT tableoid::regclass, * FROM parts ORDER BY id; }
step b_insert_high { INSERT INTO parts VALUES (14, 'late') RETURNING tableoid::regclass, *; }
step b_insert_rest { INSERT INTO parts VALUES (25, 'late'); }
step b_end { COMMIT; }

permutation a_move b_update a_commit b_read
permutation a_move b_move a_commit b_read
permutation a_move b_delete a_commit b_read
permutation a_move b_lock a_commit
permutation a_move b_update a_rollback b_read
permutation b_repeatable a_move b_delete a_commit b_end
permutation a_refill b_read_low b_read a_commit
permutation a_refill b_insert_high a_commit b_read
permutation a_attach b_read_low b_insert_high b_insert_rest a_commit b_insert_rest b_read
permutation a_attach b_insert_rest a_rollback b_read
permutation b_begin b_insert_rest a_attach b_end a_commit b_read
permutation b_begin b_read_low a_detach b_end b_insert_high a_commit b_read
permutation a_drop b_read a_commit
