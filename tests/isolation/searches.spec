# Searches of GIN and GiST indexes see what their snapshots do, and count as reads under SERIALIZABLE.

setup {
  CREATE TABLE doc (id int, body jsonb, during int4range);
  CREATE INDEX ON doc USING gin (body);
  CREATE INDEX ON doc USING gist (during);
  INSERT INTO doc VALUES (1, '["open"]', '[1,5)');
}
teardown { DROP TABLE doc; }

session first
setup { BEGIN ISOLATION LEVEL SERIALIZABLE; SET enable_seqscan = off; }
step find_open { SELECT id FROM doc WHERE body @> '["open"]' ORDER BY id; }
step find_early { SELECT id FROM doc WHERE during && '[1,9)' ORDER BY id; }
step add_done { INSERT INTO doc VALUES (2, '["done"]', '[20,25)'); }
step close { UPDATE doc SET body = '["done"]'; }
step commit { COMMIT; }

session second
setup { SET enable_seqscan = off; }
step begin { BEGIN ISOLATION LEVEL SERIALIZABLE; }
step find_done { SELECT id FROM doc WHERE body @> '["done"]' ORDER BY id; }
step find_late { SELECT id FROM doc WHERE during @> 22 ORDER BY id; }
step add_open { INSERT INTO doc VALUES (3, '["open"]', '[6,8)'); }
step renumber { UPDATE doc SET id = id + 10 WHERE body @> '["open"]' RETURNING id; }
step end { COMMIT; }

permutation begin find_open find_done add_done add_open commit end
permutation begin find_early find_late add_done add_open commit end
permutation find_open renumber renumber find_open find_early commit renumber
permutation close renumber commit find_done
