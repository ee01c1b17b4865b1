# A session's temporary objects are gone before its advisory locks are.

setup { CREATE TABLE noted (schema oid); }
teardown { DROP TABLE noted; }

session leaver
step make {
  CREATE TEMP TABLE scratch (id serial PRIMARY KEY);
  CREATE FUNCTION pg_temp.first_of(scratch) RETURNS int LANGUAGE sql AS 'SELECT $1.id';
  INSERT INTO noted VALUES (pg_my_temp_schema());
}
step hold { SELECT pg_advisory_lock('pg_namespace'::regclass::int8); }
step discard { DISCARD TEMP; }
step leave { SELECT pg_terminate_backend(pg_backend_pid()); }

session watcher
step wait { SELECT pg_advisory_lock('pg_namespace'::regclass::int8); }
step count {
  SELECT (SELECT count(*) FROM pg_class WHERE relnamespace = schema) AS relations,
         (SELECT count(*) FROM pg_proc WHERE pronamespace = schema) AS routines,
         (SELECT count(*) FROM pg_type WHERE typnamespace = schema) AS types
  FROM noted;
}

permutation make count discard count
permutation hold wait(leave) make leave count
