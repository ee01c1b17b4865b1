# Those who wait for a row get it in turn, and one who holds it already goes ahead of them.

setup { CREATE TABLE lot (id int PRIMARY KEY, bids text); INSERT INTO lot VALUES (1, ''), (2, ''); }
teardown { DROP TABLE lot; }

session a
setup { BEGIN; }
step a_key { SELECT id FROM lot WHERE id = 1 FOR KEY SHARE; }
step a_share { SELECT id FROM lot WHERE id = 1 FOR SHARE; }
step a_mark { SAVEPOINT s; }
step a_back { ROLLBACK TO s; }
step a_bid { UPDATE lot SET bids = bids || 'a' WHERE id = 1 RETURNING bids; }
step a_end { COMMIT; }
step a_undo { ROLLBACK; }

session b
setup { BEGIN; }
step b_hold { SELECT bids FROM lot WHERE id = 1 FOR UPDATE; }
step b_bid { UPDATE lot SET bids = bids || 'b' WHERE id = 1 RETURNING bids; }
step b_end { COMMIT; }
step b_undo { ROLLBACK; }

session c
setup { BEGIN; }
step c_key { SELECT id FROM lot WHERE id = 1 FOR KEY SHARE; }
step c_share { SELECT id FROM lot WHERE id = 1 FOR SHARE; }
step c_no_key { SELECT id FROM lot WHERE id = 1 FOR NO KEY UPDATE; }
step c_bid { UPDATE lot SET bids = bids || 'c' WHERE id = 1 RETURNING bids; }
step c_remove { DELETE FROM lot WHERE id = 1; }
step c_next { SELECT id FROM lot ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED; }
step c_nowait { SELECT id FROM lot ORDER BY id FOR UPDATE NOWAIT; }
step c_end { COMMIT; }

permutation a_bid b_bid c_bid a_undo b_end c_end
permutation a_share b_bid c_bid a_end b_undo c_end
permutation a_share b_hold c_share a_end c_end b_end
permutation a_share b_hold c_share c_bid a_end c_end b_end
permutation a_key b_hold c_key a_bid c_bid a_end c_end b_end
permutation a_key b_hold c_key c_remove a_undo c_end b_end
permutation a_share c_share b_bid c_no_key a_end c_end b_end
permutation a_key a_mark a_share b_bid a_back b_end a_end c_end
permutation a_key c_key b_hold a_mark a_share c_no_key a_back c_end a_end b_end
permutation a_bid b_bid c_next a_end b_end c_end
permutation a_share b_hold c_nowait a_end b_end c_end
