# SERIALIZABLE with unique keys, long chains of versions, undone writes, deferrable readers and DDL.

setup {
  CREATE TABLE invoices (year int, number int, paid bool DEFAULT false, PRIMARY KEY (year, number));
  INSERT INTO invoices VALUES (2030, 1), (2030, 2);
  CREATE TABLE notes (n int);
  CREATE MATERIALIZED VIEW note_count AS SELECT 1 AS id, count(*) AS n FROM notes;
  CREATE UNIQUE INDEX ON note_count (id);
}
teardown { DROP TABLE invoices, notes CASCADE; }

session a
setup { BEGIN ISOLATION LEVEL SERIALIZABLE; }
step a_next { SELECT max(number) + 1 FROM invoices WHERE year = 2030; }
step a_insert { INSERT INTO invoices VALUES (2030, 3); }
step a_read { SELECT paid FROM invoices WHERE year = 2030 AND number = 1; }
step a_notes { SELECT count(*) FROM notes; }
step a_note { INSERT INTO notes VALUES (1); }
step a_mark { SAVEPOINT s; }
step a_back { ROLLBACK TO s; }
step a_refresh { REFRESH MATERIALIZED VIEW CONCURRENTLY note_count; }
step a_end { COMMIT; }

session b
setup { BEGIN ISOLATION LEVEL SERIALIZABLE; }
step b_next { SELECT max(number) + 1 FROM invoices WHERE year = 2030; }
step b_insert { INSERT INTO invoices VALUES (2030, 3); }
step b_upsert { INSERT INTO invoices VALUES (2030, 3) ON CONFLICT DO NOTHING; }
step b_pay { UPDATE invoices SET paid = NOT paid WHERE year = 2030 AND number = 1; }
step b_notes { SELECT count(*) FROM notes; }
step b_note { INSERT INTO notes VALUES (2); }
step b_count { SELECT n FROM note_count; }
step b_end { COMMIT; }
step b_undo { ROLLBACK; }

session c
step c_begin { BEGIN ISOLATION LEVEL SERIALIZABLE; }
step c_deferrable { BEGIN ISOLATION LEVEL SERIALIZABLE READ ONLY DEFERRABLE; }
step c_look { SELECT (SELECT count(*) FROM notes), (SELECT count(*) FROM invoices WHERE paid); }
step c_pay { UPDATE invoices SET paid = NOT paid WHERE year = 2030 AND number = 1; }
step c_end { COMMIT; }
step c_vacuum { VACUUM invoices, notes; }
step c_index { CREATE INDEX ON notes (n); }

permutation a_next b_next a_insert b_insert a_end b_end
permutation a_next b_next a_insert a_end b_insert b_end
permutation a_next a_insert b_insert a_end b_end
permutation b_next a_insert b_insert a_end b_end
permutation b_next a_insert a_end b_insert b_end
permutation a_next b_next a_insert b_upsert a_end b_end
permutation a_read b_pay b_end c_deferrable c_look a_note a_end c_end
permutation a_read b_pay b_end c_deferrable c_look a_end c_end
permutation a_read b_pay c_deferrable c_look b_end a_note a_end c_end
permutation a_read b_pay b_end c_begin c_pay c_look c_end c_vacuum a_note a_end
permutation a_read b_notes b_pay a_mark a_note a_back b_end a_end
permutation a_read b_notes b_pay b_end a_mark a_note a_back a_note a_end
permutation a_notes b_notes c_index a_note b_note a_end b_end
permutation a_notes b_notes a_note b_note b_undo a_end
permutation c_begin c_look a_note a_end b_pay b_undo c_pay c_end
permutation a_notes b_notes b_note b_end c_begin c_look a_note a_end c_end
