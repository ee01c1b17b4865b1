# Writers of rows that conflict under an exclusion constraint wait for each other.

setup {
  CREATE TABLE booking (id int, during int4range, note text, EXCLUDE USING gist (during WITH &&));
  CREATE TABLE plan (id int, EXCLUDE (id WITH =) DEFERRABLE INITIALLY DEFERRED);
  INSERT INTO booking VALUES (1, '[1,5)');
}
teardown { DROP TABLE booking, plan; }

session first
setup { BEGIN; SET deadlock_timeout = '10s'; }
step book { INSERT INTO booking VALUES (2, '[10,15)'); }
step book_late { INSERT INTO booking VALUES (3, '[21,22)'); }
step cancel { DELETE FROM booking WHERE id = 1; }
step move { UPDATE booking SET during = '[12,13)' WHERE id = 1; }
step annotate { UPDATE booking SET note = 'seen' WHERE id = 2; }
step draft { INSERT INTO plan VALUES (1); }
step commit { COMMIT; }
step undo { ROLLBACK; }

session second
setup { SET deadlock_timeout = '10ms'; }
step begin { BEGIN; }
step repeatable { BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT count(*) FROM booking; }
step overlap { INSERT INTO booking VALUES (4, '[12,20)'); }
step adjoin { INSERT INTO booking VALUES (5, '[15,25)'); }
step replace { INSERT INTO booking VALUES (6, '[2,3)'); }
step try { INSERT INTO booking VALUES (7, '[12,14)'), (8, '[30,31)') ON CONFLICT DO NOTHING RETURNING id; }
step redraft { INSERT INTO plan VALUES (1); }
step constrain { ALTER TABLE booking ADD EXCLUDE ((id / 10) WITH =); }
step end { COMMIT; }
step look { SELECT * FROM booking ORDER BY id; }

permutation book overlap commit look
permutation book overlap undo look
permutation book adjoin commit look
permutation cancel replace commit look
permutation cancel replace undo look
permutation move replace commit overlap look
permutation move overlap undo look
permutation book try commit look
permutation book try undo look
permutation repeatable book commit overlap end
permutation repeatable book try commit end look
permutation book overlap annotate undo look
permutation begin book adjoin book_late(overlap) overlap(*) end commit look
permutation draft begin redraft end commit
permutation draft begin redraft end undo
permutation book constrain commit
permutation book constrain undo
