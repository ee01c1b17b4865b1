# CONCURRENTLY waits for the transactions that use a table, and holds up no others meanwhile.

setup {
  CREATE TABLE words (id int PRIMARY KEY, word text);
  CREATE INDEX by_word ON words (word);
  INSERT INTO words VALUES (1, 'one'), (2, 'two');
}
teardown { DROP TABLE words; }

session a
setup { BEGIN; }
step a_read { SELECT id FROM words WHERE word = 'one'; }
step a_write { INSERT INTO words VALUES (3, 'three'); }
step a_end { COMMIT; }

session b
setup { BEGIN; }
step b_write { UPDATE words SET word = 'deux' WHERE id = 2; }
step b_read { SELECT id FROM words WHERE word = 'deux'; }
step b_end { COMMIT; }

session admin
step create { CREATE UNIQUE INDEX CONCURRENTLY only_once ON words (upper(word)); }
step drop { DROP INDEX CONCURRENTLY by_word; }
step rebuild { REINDEX TABLE CONCURRENTLY words; }
step repeat { INSERT INTO words VALUES (4, 'DEUX'); }

permutation a_read create b_write b_end a_end repeat
permutation a_write create b_write b_end a_end repeat
permutation a_write create b_write a_end b_read b_end repeat
permutation a_read drop b_write b_read b_end a_read a_end
permutation a_read drop b_write a_end b_read b_end
permutation a_read rebuild b_write a_end b_read b_end
permutation b_write rebuild a_read b_end a_end
