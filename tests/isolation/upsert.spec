# ON CONFLICT beside other writers of the key, at each level.

setup {
  CREATE TABLE tags (name text, uses int, hidden bool DEFAULT false);
  CREATE UNIQUE INDEX ON tags (lower(name)) INCLUDE (uses);
  INSERT INTO tags VALUES ('old', 1);
}
teardown { DROP TABLE tags; }

session first
setup { BEGIN; }
step insert { INSERT INTO tags VALUES ('NEW', 1); }
step hide { UPDATE tags SET hidden = true; }
step count { UPDATE tags SET uses = uses + 1; }
step respell { UPDATE tags SET name = 'OLD' WHERE name = 'old'; }
step rename { UPDATE tags SET name = 'new' WHERE name = 'old'; }
step remove { DELETE FROM tags; }
step key_share { SELECT * FROM tags FOR KEY SHARE; }
step share { SELECT * FROM tags FOR SHARE; }
step commit { COMMIT; }
step undo { ROLLBACK; }

session second
step committed { BEGIN; }
step repeatable { BEGIN ISOLATION LEVEL REPEATABLE READ; }
step serializable { BEGIN ISOLATION LEVEL SERIALIZABLE; }
step ignore { INSERT INTO tags VALUES ('new', 10), ('New', 20), ('old', 30) ON CONFLICT DO NOTHING RETURNING *; }
step bump {
  WITH written AS (
    INSERT INTO tags VALUES ('old', 10), ('new', 10) ON CONFLICT (lower(name))
    DO UPDATE SET uses = tags.uses + excluded.uses WHERE NOT tags.hidden RETURNING *, xmax = 0 AS inserted)
  SELECT * FROM written UNION ALL SELECT *, NULL FROM tags ORDER BY 1, 2;
}
step end { COMMIT; }
step look { SELECT * FROM tags ORDER BY name; }

permutation insert ignore commit look
permutation insert ignore undo look
permutation insert bump commit look
permutation insert bump undo look
permutation insert bump count commit look
permutation hide bump commit look
permutation count bump commit look
permutation count ignore commit look
permutation respell bump commit look
permutation rename bump commit look
permutation rename ignore undo look
permutation remove bump commit look
permutation remove ignore commit look
permutation key_share bump commit look
permutation share bump commit look
permutation share ignore commit look
permutation hide commit committed bump end look
permutation insert repeatable ignore commit end look
permutation insert repeatable ignore undo end look
permutation insert serializable bump commit end look
permutation count repeatable bump commit end look
permutation repeatable look count commit ignore end look
permutation repeatable look remove commit bump look end
permutation repeatable look share commit bump end look
