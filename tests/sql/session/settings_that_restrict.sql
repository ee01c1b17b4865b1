CREATE TABLE t (a int);
CREATE VIEW v AS SELECT a FROM t;
SELECT * FROM v;
SET restrict_nonsystem_relation_kind = 'VIEW, foreign-table';
SELECT * FROM v;
INSERT INTO v VALUES (1);
SELECT FROM t WHERE a IN (TABLE v);
COPY (TABLE v) TO STDOUT;
CREATE VIEW w AS TABLE v;
SELECT viewname FROM pg_views WHERE schemaname = 'public';
SET restrict_nonsystem_relation_kind = 'table';
SET restrict_nonsystem_relation_kind = 'foreign-table';
SELECT * FROM v;

SET temp_tablespaces = missing;
SET temp_tablespaces = pg_default, '';

SET track_activities = off;
SELECT state, query, query_start, xact_start FROM pg_stat_activity WHERE pid = pg_backend_pid();
RESET track_activities;
SELECT state FROM pg_stat_activity WHERE pid = pg_backend_pid();
