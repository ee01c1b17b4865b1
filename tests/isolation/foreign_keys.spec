# Foreign keys hold against writers that a snapshot does not see.

setup {
  CREATE TABLE teams (id int PRIMARY KEY, name text);
  CREATE TABLE members (team int REFERENCES teams, name text);
  CREATE TABLE guests (team int REFERENCES teams ON DELETE CASCADE ON UPDATE SET NULL);
  CREATE TABLE plans (team int REFERENCES teams DEFERRABLE INITIALLY DEFERRED);
  INSERT INTO teams VALUES (1, 'red'), (2, 'blue');
  INSERT INTO members VALUES (2, 'ann');
}
teardown { DROP TABLE members, guests, plans, teams; }

session parent
step p_begin { BEGIN; }
step p_repeatable { BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT count(*) FROM teams; }
step p_serializable { BEGIN ISOLATION LEVEL SERIALIZABLE; SELECT count(*) FROM guests; }
step p_name { UPDATE teams SET name = 'green'; }
step p_same_key { UPDATE teams SET id = id; }
step p_rekey { UPDATE teams SET id = 3 WHERE id = 1; }
step p_remove { DELETE FROM teams WHERE id = 1; }
step p_remove_used { DELETE FROM teams WHERE id = 2; }
step p_add { INSERT INTO teams VALUES (3, 'new'); }
step p_restore { INSERT INTO teams VALUES (1, 'again'); }
step p_member { UPDATE members SET name = 'bea'; }
step p_end { COMMIT; }

session child
step c_begin { BEGIN; }
step c_repeatable { BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT count(*) FROM teams; }
step c_serializable { BEGIN ISOLATION LEVEL SERIALIZABLE; }
step c_member { INSERT INTO members VALUES (1, 'bob'); }
step c_early { INSERT INTO members VALUES (3, 'cy'); }
step c_guest { INSERT INTO guests VALUES (1); }
step c_plan { INSERT INTO plans VALUES (1); }
step c_edit { UPDATE members SET name = 'dot'; }
step c_leave { DELETE FROM members; }
step c_end { COMMIT; }
step look { SELECT (SELECT array_agg(t ORDER BY id) FROM teams t), array(TABLE guests), array(TABLE plans); }

permutation c_begin c_member p_begin p_name p_same_key c_member p_end c_end
permutation p_begin p_name c_begin c_edit c_edit p_member c_end p_end
permutation c_begin c_member p_remove c_end look
permutation c_begin c_guest p_remove c_end look
permutation c_begin c_guest p_rekey c_end look
permutation p_begin p_remove c_member p_end
permutation p_begin p_remove p_restore c_member p_end
permutation p_begin p_add c_early p_end
permutation c_begin c_plan p_remove c_end look
permutation c_begin c_plan p_remove p_restore c_end look
permutation c_begin c_leave p_remove_used c_end look
permutation c_repeatable p_add c_early c_end
permutation c_repeatable p_remove c_member c_end
permutation c_repeatable p_name c_member c_end
permutation p_repeatable c_member p_remove p_end look
permutation p_repeatable c_guest p_remove p_end look
permutation p_repeatable c_guest p_rekey p_end look
permutation p_repeatable c_leave p_remove_used p_end look
permutation p_repeatable c_plan p_remove p_restore p_end look
permutation p_serializable c_serializable c_guest c_end p_remove p_end look
permutation p_serializable c_serializable p_remove p_end c_guest c_end look
