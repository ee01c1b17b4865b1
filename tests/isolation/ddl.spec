# Which statements wait for DDL, and what they see afterwards.

setup {
  CREATE TABLE owners (id int PRIMARY KEY);
  CREATE TABLE pets (id int PRIMARY KEY, owner int, name text);
  INSERT INTO owners VALUES (1);
  INSERT INTO pets VALUES (1, 1, 'rex'), (2, 1, 'tom');
  CREATE SEQUENCE numbers;
  CREATE MATERIALIZED VIEW names AS SELECT id, name FROM pets;
  CREATE UNIQUE INDEX ON names (id);
}
teardown { DROP TABLE IF EXISTS owners, pets CASCADE; DROP SEQUENCE numbers; }

session changer
setup { BEGIN; }
step add_column { ALTER TABLE pets ADD age int DEFAULT 3; }
step add_key { ALTER TABLE pets ADD CONSTRAINT owned FOREIGN KEY (owner) REFERENCES owners NOT VALID; }
step validate { ALTER TABLE pets VALIDATE CONSTRAINT owned; }
step tune { ALTER TABLE pets SET (fillfactor = 50); }
step index { CREATE UNIQUE INDEX by_name ON pets (name); }
step grant { GRANT SELECT ON pets TO PUBLIC; }
step truncate { TRUNCATE pets; }
step drop { DROP TABLE pets CASCADE; }
step restart { ALTER SEQUENCE numbers RESTART WITH 50; }
step edit { UPDATE pets SET name = 'max' WHERE id = 1; INSERT INTO pets VALUES (7, 1, NULL); }
step refresh { REFRESH MATERIALIZED VIEW names; }
step refresh_gently { REFRESH MATERIALIZED VIEW CONCURRENTLY names; }
step commit { COMMIT; }
step undo { ROLLBACK; }
step again { BEGIN; }

session user
step begin { BEGIN; }
step repeatable { BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT count(*) FROM owners; }
step read { SELECT * FROM pets ORDER BY id; }
step lock_rows { SELECT id FROM owners FOR UPDATE; }
step stray { INSERT INTO pets VALUES (3, 9, 'rex'); }
step second_index { CREATE UNIQUE INDEX by_both ON pets (owner, id); }
step indexes { SELECT indexname FROM pg_indexes WHERE tablename = 'pets' ORDER BY 1; }
step peek { SELECT last_value FROM numbers; }
step draw { SELECT nextval('numbers'); }
step names { SELECT * FROM names ORDER BY id; }
step refresh_too { REFRESH MATERIALIZED VIEW CONCURRENTLY names; }
step vacuum { VACUUM pets; }
step vacuum_free { VACUUM (SKIP_LOCKED) pets, owners; }
step analyze_free { ANALYZE (SKIP_LOCKED) pets; }
step end { COMMIT; }

permutation add_column read commit
permutation begin read add_column read end commit
permutation repeatable add_column commit read end
permutation repeatable truncate commit read end
permutation add_key read lock_rows stray commit
permutation begin stray add_key end validate commit
permutation add_key commit again validate read stray commit
permutation tune read stray vacuum_free analyze_free vacuum commit
permutation index read stray commit
permutation index second_index indexes commit indexes stray
permutation index begin second_index commit end indexes stray
permutation index begin second_index undo indexes end indexes stray
permutation grant read stray commit
permutation drop read commit
permutation drop vacuum commit
permutation drop vacuum undo
permutation restart peek draw commit peek
permutation restart draw undo
permutation begin draw restart end commit draw
permutation begin peek restart commit peek end
permutation edit refresh names commit
permutation edit refresh_gently names commit names
permutation edit refresh_gently refresh_too commit
permutation repeatable edit refresh_gently commit names end names
