-- version 17
-- The columns of every system table and view, and every setting.
SELECT c.relnamespace::regnamespace, c.relname, c.relkind,
       string_agg(format('%s %s%s', attname, typname, CASE WHEN attnotnull THEN '!' END), ', ' ORDER BY attnum)
FROM pg_class c JOIN pg_attribute ON attrelid = c.oid AND attnum > 0 JOIN pg_type t ON t.oid = atttypid
WHERE relkind IN ('r', 'v') AND relname !~ '^pgwisp'
GROUP BY 1, 2, 3;

SELECT string_agg(name, ' ' ORDER BY name COLLATE "C") FROM pg_settings WHERE name !~ '\.' GROUP BY lower(left(name, 2));

-- Those that are left out depend on the build or the machine, or start with another value here.
SELECT string_agg(concat_ws(':', name, vartype, context, nullif(boot_val, ''), min_val, max_val, unit), ' ' ORDER BY name COLLATE "C")
FROM pg_settings
WHERE name !~ '\.|^(server_version|lc_|krb_|unix_socket|shared_|huge_pages_status|max_stack_depth|max_connections|jit$)'
  AND name !~ '^(port|client_encoding|server_encoding|TimeZone|log_timezone|timezone_abbreviations|io_max_concurrency)$'
  AND name !~ '^(wal|commit_timestamp|subtransaction|transaction)_buffers$|^default_text_search_config$'
GROUP BY lower(left(name, 3));

SELECT current_setting('server_version_num')::int / 10000, split_part(current_setting('server_version'), '.', 1),
       substring(version() FROM '^PostgreSQL \d+');
SELECT catcode, string_agg(word, ' ' ORDER BY word COLLATE "C") FROM pg_get_keywords() GROUP BY 1;
SELECT quote_ident('json'), quote_ident('system_user'), quote_ident('json_table'), 'json'::regtype, 'json[]'::regtype;
SELECT typlen, typalign FROM pg_type WHERE typname = 'aclitem';
SELECT name FROM pg_stat_slru;

CREATE TABLE t (a int, b int, c int);
ALTER TABLE t ALTER b SET STATISTICS 5, DROP c;
CREATE STATISTICS s ON a, b FROM t;
SELECT attnum, attstattarget, attndims, attinhcount FROM pg_attribute WHERE attrelid = 't'::regclass;
SELECT stxstattarget FROM pg_statistic_ext;
PREPARE reads (int) AS SELECT $1, 'x';
PREPARE writes AS DELETE FROM t;
SELECT name, to_jsonb(p) -> 'result_types' FROM pg_prepared_statements p;
SELECT to_jsonb(d) - ARRAY['oid', 'datfrozenxid', 'datminmxid', 'datcollate', 'datctype', 'datcollversion']
FROM pg_database d WHERE datname = 'template0';
SELECT last_value, is_called FROM pg_get_sequence_data('t');
CREATE SEQUENCE counter START 7;
SELECT last_value, is_called FROM pg_get_sequence_data('counter');

SELECT current_setting('lc_collate', true) IS NULL;
SET force_parallel_mode = off;
SET debug_parallel_query = off;
SHOW old_snapshot_threshold;
SHOW ssl_ecdh_curve;
RESET transaction_read_only;
CREATE FUNCTION seeded() RETURNS int SET seed = 0 RETURN 1;
SELECT seeded();
SELECT regexp_like(string => 'ab', pattern => 'b');
SELECT provolatile FROM pg_proc WHERE oid = 'date_trunc(text, timestamptz, text)'::regprocedure;

CREATE TABLE parent (a int CHECK (a > 0));
CREATE TABLE child () INHERITS (parent);
CREATE FOREIGN DATA WRAPPER w;
CREATE SERVER s FOREIGN DATA WRAPPER w;
CREATE FOREIGN TABLE far (a int CHECK (a < 0)) SERVER s;
SELECT constraint_name, check_clause FROM information_schema.check_constraints WHERE constraint_schema = 'public';
SELECT table_name FROM information_schema.table_constraints WHERE constraint_schema = 'public';
SELECT table_name FROM information_schema.constraint_column_usage WHERE constraint_schema = 'public';
SELECT collname, collversion FROM pg_collation WHERE collprovider = 'b';
