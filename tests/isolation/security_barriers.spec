# A row that has left a security_barrier view meanwhile is not shown to the statement's own conditions when it is rechecked.

setup {
  CREATE TABLE note (id int PRIMARY KEY, body text, team int);
  CREATE TABLE member (team int);
  INSERT INTO note VALUES (1, '1', 1), (2, '2', 1);
  INSERT INTO member VALUES (1);
  CREATE VIEW own WITH (security_barrier) AS SELECT id, body FROM note WHERE team IN (SELECT team FROM member);
}
teardown { DROP TABLE note, member CASCADE; }

session first
setup { BEGIN; }
step hide { UPDATE note SET body = 'secret', team = 2 WHERE id = 1; }
step change { UPDATE note SET body = '-1' WHERE id = 1; }
step commit { COMMIT; }

session second
step update { UPDATE own SET body = body || '0' WHERE body::int > 0 RETURNING *; }
step delete { DELETE FROM own WHERE id = 1 AND body::int < 5 RETURNING *; }
step lock { SELECT * FROM own WHERE body::int > 0 FOR UPDATE; }

permutation hide update commit
permutation hide delete commit
permutation hide lock commit
permutation change update commit
permutation change delete commit
permutation change lock commit
