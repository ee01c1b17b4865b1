# Every order of two SERIALIZABLE transactions, each of which changes what the other has read through a partial index.

setup {
  CREATE TABLE shifts (id int PRIMARY KEY, day int, covered bool);
  CREATE INDEX ON shifts (day) WHERE covered;
  INSERT INTO shifts SELECT i, i / 2, i < 4 FROM generate_series(0, 99) i;
}
teardown { DROP TABLE shifts; }

session a
setup { BEGIN ISOLATION LEVEL SERIALIZABLE; }
step a_read { SELECT count(*) FROM shifts WHERE covered; }
step a_write { UPDATE shifts SET covered = false WHERE covered AND id = 1; }
step a_end { COMMIT; }

session b
setup { BEGIN ISOLATION LEVEL SERIALIZABLE; }
step b_read { SELECT count(*) FROM shifts WHERE covered; }
step b_write { UPDATE shifts SET covered = false WHERE covered AND id = 2; }
step b_end { COMMIT; }
