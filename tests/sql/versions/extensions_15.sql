-- version 15
SELECT name, default_version FROM pg_available_extensions WHERE name IN ('btree_gist', 'citext', 'earthdistance',
  'fuzzystrmatch', 'hstore', 'isn', 'lo', 'ltree', 'pg_stat_statements', 'pgcrypto', 'postgres_fdw');
CREATE EXTENSION citext VERSION '1.6';
ALTER EXTENSION citext UPDATE;
SELECT extversion FROM pg_extension WHERE extname = 'citext';
SELECT regexp_replace(string => 'aB'::citext, pattern => 'b'::citext, replacement => 'c');

CREATE EXTENSION fuzzystrmatch;
SELECT name, daitch_mokotoff(name) FROM unnest(ARRAY['', '1', 'George', 'Schwartzenegger', 'Kleinman', 'Jackson',
  'Rosochowaciec', 'Dąbrowski', 'Ţara', 'Müller', 'Auerbach', 'szjszd', 'Bierschbach', 'John Doe']) name;

CREATE EXTENSION ltree;
SELECT path FROM unnest('{a-b,a.b,a,a_b,a.-,aaaaaaaa-b,aaaaaaaa.b}'::ltree[]) path ORDER BY 1;
SELECT nlevel(repeat('a', 1000)::ltree);
SELECT repeat('a', 1001)::ltree;
SELECT 'a-b.c'::ltree ~ 'a-*.*'::lquery, 'a-b.c'::ltree @ 'a-b & c'::ltxtquery;
SELECT hash_ltree('a.bc'), hash_ltree(''), hash_ltree_extended('a.bc', 5), hash_ltree_extended('', 5);
CREATE TABLE paths (path ltree);
CREATE INDEX ON paths USING hash (path);

CREATE EXTENSION pgcrypto;
SELECT fips_mode();
SELECT gen_salt('sha256crypt') ~ '^\$5\$rounds=5000\$.{16}$', gen_salt('sha512crypt', 1000) ~ '^\$6\$rounds=1000\$';
SELECT gen_salt('sha256crypt', 999);
SELECT crypt('secret', '$5$salt'), crypt('', '$6$rounds=1000$0123456789abcdefgh$'), crypt('x', '$5$rounds=10$s');

CREATE EXTENSION postgres_fdw;
SELECT * FROM postgres_fdw_get_connections();
CREATE EXTENSION pg_stat_statements;
SELECT string_agg(attname || ' ' || atttypid::regtype, ', ' ORDER BY attnum) FROM pg_attribute
WHERE attrelid = 'pg_stat_statements'::regclass;
SELECT proargnames, prorettype::regtype FROM pg_proc WHERE proname = 'pg_stat_statements_reset'
  AND pronargs = 4;
SELECT encrypt('hello world', 'k', 'aes-cfb'), decrypt_iv('\x3f058933f4', 'k', 'iv', 'aes-cfb');
SELECT default_version FROM pg_available_extensions() WHERE name = 'ltree';

CREATE SERVER s FOREIGN DATA WRAPPER postgres_fdw;
ALTER SERVER s OPTIONS (analyze_sampling 'auto', parallel_abort 'true', load_balance_hosts 'random');
ALTER SERVER s OPTIONS (sslnegotiation 'direct');
CREATE FOREIGN TABLE far (a int) SERVER s OPTIONS (analyze_sampling 'some');
CREATE USER MAPPING FOR PUBLIC SERVER s OPTIONS (use_scram_passthrough 'true');
