# Row locks follow a row through its updates, and outlive the savepoints and writers that come and go beside them.
# The advisory lock holds a statement back after it has taken its snapshot.

setup { CREATE TABLE seats (id int PRIMARY KEY, holder text); INSERT INTO seats VALUES (1, 'nobody'); }
teardown { DROP TABLE seats; }

session writer
setup { BEGIN; }
step gate { SELECT pg_advisory_lock(1); }
step open { SELECT pg_advisory_unlock(1); }
step change { UPDATE seats SET holder = holder || '+'; }
step rekey { UPDATE seats SET id = id + 1; }
step remove { DELETE FROM seats; }
step hold { SELECT * FROM seats FOR UPDATE; }
step hold_key { SELECT * FROM seats FOR KEY SHARE; }
step hold_no_key { SELECT * FROM seats FOR NO KEY UPDATE; }
step mark { SAVEPOINT a; }
step back { ROLLBACK TO a; }
step keep { RELEASE a; }
step commit { COMMIT; }
step undo { ROLLBACK; }
step again { BEGIN; }

session locker
setup { BEGIN; }
step repeatable { SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; }
step key { SELECT * FROM seats FOR KEY SHARE; }
step late_key { SELECT * FROM seats WHERE pg_advisory_xact_lock(1) IS NOT NULL FOR KEY SHARE; }
step late_nowait { SELECT * FROM seats WHERE pg_advisory_xact_lock(1) IS NOT NULL FOR UPDATE NOWAIT; }
step late_skip { SELECT * FROM seats WHERE pg_advisory_xact_lock(1) IS NOT NULL FOR UPDATE SKIP LOCKED; }
step share { SELECT * FROM seats FOR SHARE; }
step look { SELECT * FROM seats; }
step end { COMMIT; }

session third
step probe_key { SELECT * FROM seats FOR KEY SHARE SKIP LOCKED; }
step probe_no_key { SELECT * FROM seats FOR NO KEY UPDATE SKIP LOCKED; }
step probe { SELECT * FROM seats FOR UPDATE SKIP LOCKED; }
step delete { DELETE FROM seats RETURNING *; }

permutation change key commit probe probe_no_key delete end
permutation change key remove end commit
permutation change key undo probe delete end
permutation change change key commit again rekey end commit
permutation key change commit again change commit probe delete end
permutation key change undo probe end probe
permutation mark rekey key back probe commit probe end
permutation mark rekey back key change probe commit end
permutation hold_key mark remove back probe probe_no_key key commit end
permutation hold_key mark hold_no_key mark hold probe_key back probe_key probe_no_key keep back probe_no_key probe commit end
permutation hold change key commit end
permutation hold_no_key change share commit end
permutation gate late_key change commit open probe end
permutation gate late_key change open commit probe end
permutation gate late_key rekey commit open probe end
permutation gate late_key change commit again remove open commit end
permutation gate late_key change commit again rekey open undo probe end
permutation gate repeatable late_key change commit open look probe end
permutation gate repeatable late_key rekey commit open end
permutation gate repeatable late_key hold change commit open end
permutation gate repeatable late_key remove commit open end
permutation gate late_nowait change commit again change open commit end
permutation gate late_nowait change commit again hold open commit end
permutation gate late_nowait change commit open end
permutation gate late_skip change commit again change open commit end
permutation gate late_skip change commit again hold_key open commit end
