CREATE TABLE t (id int PRIMARY KEY, a text NOT NULL, b text[], c jsonb, d int4range, e timestamptz, f name);
ALTER TABLE t ALTER b SET STORAGE EXTERNAL;
CREATE UNIQUE INDEX by_a ON t (a);
CREATE INDEX by_btree ON t (a DESC, f NULLS FIRST, lower(a)) INCLUDE (b);
CREATE INDEX by_hash ON t USING hash (a);
CREATE INDEX by_gin ON t USING gin (b, c, c jsonb_path_ops);
CREATE INDEX by_gist ON t USING gist (d);
CREATE INDEX by_spgist ON t USING spgist (a);
CREATE INDEX by_brin ON t USING brin (e, id int4_bloom_ops, a, d);

SELECT attrelid::regclass, attnum, format_type(atttypid, atttypmod), attndims, attstorage, attcollation
FROM pg_attribute JOIN pg_index ON indexrelid = attrelid WHERE indrelid = 't'::regclass;
SELECT indexrelid::regclass, place, opcname, opcdefault, pg_opclass_is_visible(c.oid), pg_opfamily_is_visible(opcfamily)
FROM pg_index, unnest(indclass) WITH ORDINALITY k(class, place) LEFT JOIN pg_opclass c ON c.oid = class
WHERE indrelid = 't'::regclass;
SELECT pg_opclass_is_visible(1), pg_conversion_is_visible(1), pg_statistics_obj_is_visible(1), pg_ts_dict_is_visible(1);

SELECT amname, array_agg(pg_indexam_has_property(oid, p) ORDER BY n) FROM pg_am,
  unnest('{can_order,CAN_UNIQUE,can_multi_col,can_exclude,can_include,asc}'::text[]) WITH ORDINALITY u(p, n) GROUP BY 1;
SELECT relname, array_agg(pg_index_has_property(oid, p) ORDER BY n) FROM pg_class,
  unnest('{clusterable,index_scan,bitmap_scan,backward_scan,asc}'::text[]) WITH ORDINALITY u(p, n)
WHERE relnamespace = 'public'::regnamespace GROUP BY 1;
SELECT relname, place, array_agg(pg_index_column_has_property(oid, place, p) ORDER BY n)
FROM pg_class, generate_series(0, 5) place, unnest(
  '{asc,desc,nulls_first,nulls_last,orderable,distance_orderable,returnable,search_array,search_nulls,no}'::text[]
) WITH ORDINALITY u(p, n) WHERE relnamespace = 'public'::regnamespace GROUP BY 1, 2;

SELECT pg_get_replica_identity_index('t');
ALTER TABLE t REPLICA IDENTITY USING INDEX by_a;
SELECT pg_get_replica_identity_index('t');
ALTER TABLE t REPLICA IDENTITY FULL;
SELECT pg_get_replica_identity_index('t');

CREATE VIEW partly AS SELECT id, upper(a) FROM t;
CREATE VIEW computed AS SELECT upper FROM partly;
CREATE VIEW grouped AS SELECT count(*) FROM t;
CREATE VIEW over_grouped AS SELECT * FROM grouped;
CREATE MATERIALIZED VIEW stored AS SELECT id FROM t;
SELECT r, pg_relation_is_updatable(r, false), array_agg(pg_column_is_updatable(r, c::int2, true) ORDER BY c)
FROM unnest('{t,partly,computed,grouped,over_grouped,stored,by_a,0}'::regclass[]) r, generate_series(-1, 3) c GROUP BY r;

SELECT schemaname, relname, indexrelname FROM pg_stat_user_indexes;
SELECT indexrelid::regclass FROM pg_statio_user_indexes JOIN pg_stat_all_indexes USING (indexrelid);
SELECT relname, a.n_live_tup FROM pg_stat_all_tables a JOIN pg_statio_user_tables USING (relid, relname);
CREATE SEQUENCE s;
SELECT relname FROM pg_statio_all_tables WHERE schemaname = 'public' UNION ALL SELECT relname FROM pg_statio_user_sequences;
SELECT numbackends > 0 FROM pg_stat_database WHERE datname = current_database();
SELECT pg_database_size('template0') >= 0, pg_database_size(0) IS NULL, pg_database_size(current_database()) > 0;
SELECT pg_database_size('nowhere');
SELECT acldefault('p', 10), (aclexplode(acldefault('p', 10))).privilege_type;
SELECT oidvectortypes('23 1043 1009'), oidvectortypes('');
