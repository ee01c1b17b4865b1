# Maintenance waits for a table only if the user may maintain it, and passes over one that is dropped meanwhile.

setup {
  CREATE ROLE janitor;
  CREATE SCHEMA yard;
  GRANT USAGE ON SCHEMA yard TO janitor;
  CREATE TABLE yard.busy (id int PRIMARY KEY);
  CREATE TABLE yard.doomed (id int PRIMARY KEY);
}
teardown { SET client_min_messages = warning; DROP SCHEMA yard CASCADE; DROP ROLE janitor; }

session holder
step hold { BEGIN; LOCK yard.busy IN SHARE UPDATE EXCLUSIVE MODE; }
step release { COMMIT; }

session janitor
step own { ALTER TABLE yard.busy OWNER TO janitor; }
step become { SET ROLE janitor; }
step vacuum { VACUUM yard.busy; }
step vacuum_both { VACUUM ANALYZE yard.busy, yard.doomed; }
step analyze_both { ANALYZE yard.busy, yard.doomed; }
step cluster { CLUSTER yard.busy USING busy_pkey; }
step reindex { REINDEX SCHEMA yard; }
step reindex_gently { REINDEX SCHEMA CONCURRENTLY yard; }
teardown { RESET ROLE; }

session dropper
step drop { DROP TABLE yard.doomed; }

permutation hold become vacuum cluster release
permutation own hold become vacuum release
permutation own hold become cluster release
permutation hold vacuum_both drop release
permutation hold analyze_both drop release
permutation hold reindex drop release
permutation hold reindex_gently drop release
