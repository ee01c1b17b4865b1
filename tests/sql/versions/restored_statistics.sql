-- version 18
-- compare notices
CREATE TABLE t (id int PRIMARY KEY, name text, tags text[], span int4range, doc json, words tsvector);
CREATE INDEX lowered ON t (lower(name));
CREATE VIEW v AS SELECT * FROM t;
CREATE VIEW sizes AS SELECT relpages, reltuples, relallvisible, relallfrozen FROM pg_class WHERE oid = 't'::regclass;
CREATE VIEW figures AS
  SELECT tablename, attname, inherited, null_frac, avg_width, n_distinct, most_common_vals::text, most_common_freqs,
         histogram_bounds::text, correlation, most_common_elems::text, most_common_elem_freqs, elem_count_histogram,
         range_length_histogram::text, range_empty_frac, range_bounds_histogram::text
  FROM pg_stats WHERE schemaname = 'public';

SELECT pg_restore_relation_stats('version', 180006, 'schemaname', 'public', 'relname', 't', 'relpages', 17,
  'reltuples', 400::real, 'relallvisible', 4, 'relallfrozen', 2);
TABLE sizes;
SELECT pg_restore_relation_stats('schemaname', 'public', 'relname', 't', 'relpages', 5, 'reltuples', NULL);
SELECT pg_restore_relation_stats('schemaname', 'public', 'relname', 't', 'relpages', 'x'::text, 'relallfrozen', 1);
SELECT pg_restore_relation_stats('schemaname', 'public', 'relname', 't', 'colour', 1, 'RELALLVISIBLE', 3);
SELECT pg_restore_relation_stats('schemaname', 'public', 'relname', 't', 'reltuples', -2::real);
TABLE sizes;
SELECT pg_restore_relation_stats('schemaname', 'public', 'relname');
SELECT pg_restore_relation_stats('schemaname', 'public', NULL, 't');
SELECT pg_restore_relation_stats('schemaname', 'public', 1, 't');
SELECT pg_restore_relation_stats('schemaname', 'public', 'relpages', 1);
SELECT pg_restore_relation_stats('schemaname', 'public', 'relname', 'none');
SELECT pg_restore_relation_stats('schemaname', 'none', 'relname', 't');
SELECT pg_restore_relation_stats('schemaname', 'public', 'relname', 'v');
SELECT pg_restore_relation_stats(VARIADIC ARRAY['schemaname', 'public', 'relname', 't']);
BEGIN;
SELECT pg_clear_relation_stats('public', 't');
TABLE sizes;
ROLLBACK;
TABLE sizes;
SELECT pg_clear_relation_stats('public', NULL);

SELECT pg_restore_attribute_stats('schemaname', 'public', 'relname', 't', 'attname', 'id', 'inherited', false,
  'null_frac', 0.25::real, 'avg_width', 4, 'n_distinct', -1::real, 'most_common_vals', '{1,2}'::text,
  'most_common_freqs', '{0.5,0.25}'::real[], 'histogram_bounds', '{3,4,9}'::text, 'correlation', 1::real);
SELECT pg_restore_attribute_stats('schemaname', 'public', 'relname', 't', 'attname', 'tags', 'inherited', false,
  'most_common_elems', '{a,b}'::text, 'most_common_elem_freqs', '{0.5,0.25,0.25,0.5,0}'::real[],
  'elem_count_histogram', '{1,1,2,1.5}'::real[]);
SELECT pg_restore_attribute_stats('schemaname', 'public', 'relname', 't', 'attname', 'words', 'inherited', false,
  'most_common_elems', '{a,b}'::text, 'most_common_elem_freqs', '{0.5,0.25,0.25,0.5}'::real[]);
SELECT pg_restore_attribute_stats('schemaname', 'public', 'relname', 't', 'attname', 'span', 'inherited', false,
  'range_length_histogram', '{1,5}'::text, 'range_empty_frac', 0.5::real,
  'range_bounds_histogram', '{"[1,2)","[4,9)"}'::text);
SELECT pg_restore_attribute_stats('schemaname', 'public', 'relname', 'lowered', 'attnum', 1::int2, 'inherited', false,
  'avg_width', 9, 'histogram_bounds', '{a,z}'::text);
TABLE figures;
SELECT pg_restore_attribute_stats('schemaname', 'public', 'relname', 't', 'attname', 'id', 'inherited', false,
  'avg_width', 8, 'most_common_vals', '{7}'::text);
SELECT pg_restore_attribute_stats('schemaname', 'public', 'relname', 't', 'attname', 'id', 'inherited', false,
  'histogram_bounds', '{1,x}'::text);
SELECT pg_restore_attribute_stats('schemaname', 'public', 'relname', 't', 'attname', 'id', 'inherited', false,
  'histogram_bounds', '{1,NULL}'::text);
SELECT pg_restore_attribute_stats('schemaname', 'public', 'relname', 't', 'attname', 'id', 'inherited', false,
  'most_common_vals', '{7}'::text, 'most_common_freqs', '{NULL}'::real[]);
SELECT pg_restore_attribute_stats('schemaname', 'public', 'relname', 't', 'attname', 'id', 'inherited', false,
  'most_common_vals', '{7}'::text, 'most_common_freqs', '{{1}}'::real[]);
SELECT pg_restore_attribute_stats('schemaname', 'public', 'relname', 't', 'attname', 'id', 'inherited', false,
  'elem_count_histogram', '{1}'::real[]);
SELECT pg_restore_attribute_stats('schemaname', 'public', 'relname', 't', 'attname', 'id', 'inherited', false,
  'range_bounds_histogram', '{}'::text);
SELECT pg_restore_attribute_stats('schemaname', 'public', 'relname', 't', 'attname', 'doc', 'inherited', false,
  'correlation', 1::real);
TABLE figures;
SELECT pg_restore_attribute_stats('schemaname', 'public', 'relname', 't', 'attname', 'id');
SELECT pg_restore_attribute_stats('schemaname', 'public', 'relname', 't', 'inherited', false);
SELECT pg_restore_attribute_stats('schemaname', 'public', 'relname', 't', 'attname', 'id', 'attnum', 1::int2, 'inherited', false);
SELECT pg_restore_attribute_stats('schemaname', 'public', 'relname', 't', 'attname', 'none', 'inherited', false);
SELECT pg_restore_attribute_stats('schemaname', 'public', 'relname', 't', 'attname', 'xmin', 'inherited', false);
SELECT pg_restore_attribute_stats('schemaname', 'public', 'relname', 't', 'attnum', 99::int2, 'inherited', false);
SELECT pg_clear_attribute_stats('public', 't', 'id', false), pg_clear_attribute_stats('public', 't', 'tags', true);
SELECT pg_clear_attribute_stats('public', 't', 'none', false);
SELECT pg_clear_attribute_stats('public', 't', 'xmin', false);
SELECT tablename, attname FROM figures;

CREATE ROLE visitor;
SET ROLE visitor;
SELECT pg_clear_relation_stats('public', 't');
RESET ROLE;
INSERT INTO t (id) VALUES (1), (2);
ANALYZE t;
SELECT reltuples FROM sizes;
DROP ROLE visitor;
