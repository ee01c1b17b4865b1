# A row that changes while a statement waits is tested against the policies again. The actions of a rule all see the
# commits that its statement saw.

setup {
  DO $$ BEGIN CREATE ROLE tenant; EXCEPTION WHEN duplicate_object THEN END $$;
  CREATE TABLE item (id int PRIMARY KEY, is_open bool, note text);
  INSERT INTO item VALUES (1, true), (2, true);
  GRANT ALL ON item TO tenant;
  ALTER TABLE item ENABLE ROW LEVEL SECURITY;
  CREATE POLICY open_only ON item USING (is_open);
  CREATE TABLE job (id int);
  CREATE TABLE done (id int);
  INSERT INTO job VALUES (1);
  CREATE RULE finishes AS ON DELETE TO job DO (UPDATE item SET note = 'busy'; INSERT INTO done VALUES (OLD.id));
}
teardown { DROP TABLE job, done, item; }

session admin
setup { BEGIN; }
step close { UPDATE item SET is_open = false WHERE id = 1; }
step add_job { INSERT INTO job VALUES (2); }
step narrow { ALTER POLICY open_only ON item USING (id = 2); }
step unrule { DROP RULE finishes ON job; }
step commit { COMMIT; }

session tenant
setup { SET ROLE tenant; }
step read { SELECT id FROM item ORDER BY id; }
step lock { SELECT id FROM item ORDER BY id FOR UPDATE; }
step change { UPDATE item SET note = 'seen'; }
step upsert { INSERT INTO item VALUES (1, true) ON CONFLICT (id) DO UPDATE SET note = 'again'; }

session worker
step finish { DELETE FROM job; }
step show { SELECT 'job', id FROM job UNION ALL SELECT 'done', id FROM done ORDER BY 1, 2; }

permutation close lock commit
permutation close change commit
permutation close upsert commit
permutation read narrow read commit
permutation close add_job finish commit show
permutation unrule finish commit show
