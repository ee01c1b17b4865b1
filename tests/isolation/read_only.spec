# Every order of two writers and a reader that says it is READ ONLY, which spares it some failures.

setup {
  CREATE TABLE batch (name text PRIMARY KEY, number int);
  CREATE TABLE entries (id int PRIMARY KEY, batch int);
  INSERT INTO batch VALUES ('open', 1);
}
teardown { DROP TABLE batch, entries; }

session clerk
setup { BEGIN ISOLATION LEVEL SERIALIZABLE; }
step enter { INSERT INTO entries SELECT 1, number FROM batch WHERE name = 'open'; }
step clerk_ends { COMMIT; }

session closer
setup { BEGIN ISOLATION LEVEL SERIALIZABLE; }
step advance { UPDATE batch SET number = number + 1 WHERE name = 'open'; }
step closer_ends { COMMIT; }

session auditor
setup { BEGIN ISOLATION LEVEL SERIALIZABLE READ ONLY; }
step audit { SELECT number, (SELECT count(*) FROM entries WHERE batch = 1) FROM batch WHERE name = 'open'; }
step auditor_ends { COMMIT; }
