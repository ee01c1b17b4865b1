# MERGE chooses its action again when the row that it matched has changed or gone.

setup {
  CREATE TABLE tickets (id int PRIMARY KEY, score int, note text);
  INSERT INTO tickets VALUES (1, 10, 'new');
  CREATE TABLE incoming (id int, score int);
  INSERT INTO incoming VALUES (1, 5), (2, 6);
}
teardown { DROP TABLE tickets, incoming; }

session first
setup { BEGIN; }
step raise { UPDATE tickets SET score = score + 100, note = note || ' raised'; }
step touch { UPDATE tickets SET note = note || ' touched'; }
step renumber { UPDATE tickets SET id = 2; }
step remove { DELETE FROM tickets; }
step insert { INSERT INTO tickets VALUES (2, 0, 'rival'); }
step merge_first {
  MERGE INTO tickets t USING incoming i ON t.id = i.id
  WHEN MATCHED THEN UPDATE SET id = t.id + 10 WHEN NOT MATCHED THEN DO NOTHING;
}
step commit { COMMIT; }
step undo { ROLLBACK; }

session second
step repeatable { BEGIN ISOLATION LEVEL REPEATABLE READ; }
step graded {
  MERGE INTO tickets t USING incoming i ON t.id = i.id
  WHEN MATCHED AND t.score < 50 THEN UPDATE SET score = t.score + i.score, note = note || ' low'
  WHEN MATCHED AND t.score < 150 THEN UPDATE SET note = note || ' high'
  WHEN MATCHED THEN DELETE;
}
step upsert {
  MERGE INTO tickets t USING (SELECT 1 AS id, 'source' AS note) i ON t.id = i.id
  WHEN NOT MATCHED THEN INSERT VALUES (i.id, 0, i.note) WHEN MATCHED THEN UPDATE SET note = t.note || i.note;
}
step both {
  MERGE INTO tickets t USING incoming i ON t.id = i.id
  WHEN NOT MATCHED THEN INSERT VALUES (i.id, i.score, 'merged') WHEN MATCHED THEN UPDATE SET score = t.score + i.score;
}
step purge { MERGE INTO tickets t USING incoming i ON t.id = i.id WHEN MATCHED AND t.score < 50 THEN DELETE; }
step end { COMMIT; }
step look { SELECT * FROM tickets ORDER BY id; }

permutation touch graded commit look
permutation raise graded commit look
permutation raise raise graded commit look
permutation raise graded undo look
permutation remove graded commit look
permutation renumber graded commit look
permutation remove upsert commit look
permutation touch remove upsert commit look
permutation renumber upsert commit look
permutation merge_first upsert commit look
permutation merge_first upsert undo look
permutation insert both commit look
permutation insert both undo look
permutation renumber both commit look
permutation raise both commit look
permutation raise purge commit look
permutation touch purge commit look
permutation remove purge commit look
permutation repeatable raise graded commit end look
permutation repeatable remove upsert commit end look
permutation repeatable remove purge commit end look
