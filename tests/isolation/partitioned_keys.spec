# Foreign keys to and from partitioned tables, while rows move and partitions come and go.

setup {
  CREATE TABLE account (id int PRIMARY KEY) PARTITION BY RANGE (id);
  CREATE TABLE low PARTITION OF account FOR VALUES FROM (0) TO (10);
  CREATE TABLE high PARTITION OF account FOR VALUES FROM (10) TO (20);
  CREATE TABLE entry (year int, account int REFERENCES account ON UPDATE CASCADE) PARTITION BY LIST (year);
  CREATE TABLE present PARTITION OF entry FOR VALUES IN (1);
  CREATE TABLE past (year int, account int);
  INSERT INTO account VALUES (1), (2), (11);
  INSERT INTO past VALUES (0, 2);
}
teardown { DROP TABLE IF EXISTS entry, past, account, high; }

session changer
setup { BEGIN; }
step move { UPDATE account SET id = 12 WHERE id = 1; }
step delete { DELETE FROM account WHERE id < 10; }
step detach { ALTER TABLE account DETACH PARTITION high; }
step attach { ALTER TABLE entry ATTACH PARTITION past FOR VALUES IN (0); }
step commit { COMMIT; }

session user
setup { BEGIN; }
step refer_low { INSERT INTO entry VALUES (1, 1); }
step refer_high { INSERT INTO entry VALUES (1, 11); }
step close { DELETE FROM account WHERE id = 2; }
step finish { COMMIT; }
step show { SELECT * FROM entry; }

permutation refer_low move finish commit show
permutation move refer_low commit finish
permutation refer_low delete finish commit
permutation delete refer_low commit finish
permutation refer_high detach finish commit
permutation detach refer_high commit finish
permutation attach close commit finish
permutation close attach finish commit
