-- pg_class and the tables around it follow DDL, also before it commits.
CREATE TABLE parent (id serial PRIMARY KEY, code text UNIQUE, gone int, price numeric CHECK (price > 0)) WITH (fillfactor = 70);
CREATE TABLE child (id int GENERATED ALWAYS AS IDENTITY, parent int REFERENCES parent ON DELETE CASCADE, twice int GENERATED ALWAYS AS (parent * 2) STORED);
CREATE INDEX ON child (parent DESC, (id + 1)) INCLUDE (twice) WHERE parent > 0;
CREATE VIEW cheap AS SELECT id FROM parent;
ALTER TABLE parent DROP COLUMN gone;
SELECT relname, relkind, relam, relnatts, relchecks, relhasindex, relhasrules, relhastriggers, relpersistence, relreplident, reloptions,
  pg_get_userbyid(relowner), tableoid::regclass
FROM pg_class WHERE relnamespace = 'public'::regnamespace ORDER BY relname;
SELECT attrelid::regclass, attname, attnum, attnotnull, atthasdef, attidentity, attgenerated, attisdropped, attcollation
FROM pg_attribute WHERE attrelid IN ('parent'::regclass, 'child'::regclass) AND attnum > 0;
SELECT adrelid::regclass, adnum, pg_get_expr(adbin, adrelid) FROM pg_attrdef;
SELECT indexrelid::regclass, indnatts, indnkeyatts, indisunique, indisprimary, indkey, indkey[0], indcollation, indclass, indoption,
  pg_get_expr(indexprs, indrelid), pg_get_expr(indpred, indrelid)
FROM pg_index WHERE indrelid IN ('parent'::regclass, 'child'::regclass);
SELECT conname, contype, conindid::regclass, confrelid::regclass, confupdtype, confdeltype, confmatchtype, conkey, confkey, connoinherit
FROM pg_constraint WHERE connamespace = 'public'::regnamespace;
SELECT DISTINCT objid::regclass, refobjsubid, deptype FROM pg_depend
WHERE classid = 'pg_class'::regclass AND refobjid = 'child'::regclass AND refobjsubid > 0;
SELECT pg_get_serial_sequence('parent', 'id'), pg_get_serial_sequence('child', 'id'), pg_get_serial_sequence('child', 'parent');
SELECT pg_get_serial_sequence('child', 'missing');
SELECT nextval('parent_id_seq');
SELECT * FROM pg_sequences;
SELECT * FROM pg_tables WHERE schemaname = 'public';
SELECT * FROM pg_indexes WHERE tablename = 'child';
COMMENT ON TABLE parent IS 'goods';
COMMENT ON COLUMN parent.price IS 'net';
SELECT obj_description('parent'::regclass, 'pg_class'), obj_description('parent'::regclass, 'pg_type'), col_description('parent'::regclass, 4);
SELECT objsubid, description FROM pg_description WHERE objoid = 'parent'::regclass;
BEGIN;
ALTER TABLE child RENAME TO kid;
SELECT count(*) FROM pg_class WHERE relname = 'kid';
ROLLBACK;
SELECT count(*) FROM pg_class WHERE relname = 'kid';
SELECT * FROM pg_class, pg_amop WHERE false;
SELECT amopopr::regoperator, amopstrategy FROM pg_amop WHERE amoplefttype = 21 AND amoprighttype = 20 AND amopmethod IN (403, 405);
INSERT INTO parent (code) SELECT n::text FROM generate_series(1, 1000) n;
SELECT pg_relation_size('child'), pg_relation_size('cheap'), pg_total_relation_size('parent') > pg_table_size('parent'), pg_table_size(0);
