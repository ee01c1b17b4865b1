# Statements on a parent while its children change.

setup {
  CREATE TABLE animal (id int PRIMARY KEY, legs int);
  CREATE TABLE bird (span int, legs int, id int NOT NULL);
  ALTER TABLE bird INHERIT animal;
  CREATE INDEX ON bird (id);
  CREATE TABLE fish (id int NOT NULL, legs int);
  INSERT INTO animal SELECT n, 4 FROM generate_series(1, 500) n;
  INSERT INTO bird VALUES (30, 2, 1);
  INSERT INTO fish VALUES (1, 0);
}
teardown { DROP TABLE IF EXISTS fish, bird, animal CASCADE; }

session changer
setup { BEGIN; }
step drop { DROP TABLE bird; }
step leave { ALTER TABLE bird NO INHERIT animal; }
step enter { ALTER TABLE fish INHERIT animal; }
step grow { UPDATE bird SET legs = legs + 1, span = 31; }
step renumber { UPDATE bird SET id = 2; }
step haunt { CREATE TEMP TABLE ghost () INHERITS (animal); INSERT INTO ghost VALUES (1, 9); }
step own_sum { SELECT sum(legs) FROM animal WHERE id = 1; }
step commit { COMMIT; }

session user
step sum { SELECT sum(legs) FROM animal WHERE id = 1; }
step sum_only { SELECT sum(legs) FROM ONLY animal WHERE id = 1; }
step double { UPDATE animal SET legs = legs * 2 WHERE id = 1 RETURNING tableoid::regclass, legs; }
step hold { SELECT * FROM animal WHERE id = 1 FOR UPDATE; }
step widen { ALTER TABLE animal ADD name text; }
step show { SELECT * FROM bird; }

permutation sum drop sum_only sum commit
permutation drop double commit
permutation drop widen commit
permutation leave commit sum
permutation sum enter sum commit sum
permutation enter widen commit
permutation grow double commit show
permutation grow hold commit
permutation renumber double commit show
permutation haunt commit own_sum sum own_sum sum
