-- An index takes only the operator classes that exist, and only for the types that they serve.
CREATE EXTENSION citext;
CREATE TYPE mood AS ENUM ('fine');
CREATE TYPE pair AS (a int, b int);
CREATE DOMAIN label AS varchar(5);
CREATE TABLE note (body json, done bool, n int, name varchar, login citext, both_ pair);
CREATE INDEX ON note (body json_ops);
CREATE INDEX ON note USING hash (body json_ops);
CREATE INDEX ON note USING brin (done bool_minmax_ops);
CREATE INDEX ON note (done nowhere.bool_ops);
CREATE INDEX ON note (done public.bool_ops);
CREATE INDEX ON note (done pg_catalog.bool_ops);
CREATE INDEX ON note (login pg_catalog.citext_ops);
CREATE INDEX ON note (login public.citext_ops, login citext_pattern_ops);
CREATE TYPE numbers AS RANGE (subtype = int, subtype_opclass = pg_catalog.int4_ops);
CREATE TYPE documents AS RANGE (subtype = json, subtype_opclass = json_ops);
SELECT indexdef FROM pg_indexes WHERE tablename = 'note';
SET search_path = '';
CREATE INDEX ON public.note (login citext_ops);
SELECT indexdef FROM pg_indexes WHERE tablename = 'note';
RESET search_path;

-- What each method makes of each type, by default and under each class's name.
CREATE FUNCTION outcome(type text, method text, class text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE chosen text;
BEGIN
  EXECUTE format('CREATE INDEX probe ON sample USING %s (%I %s)', method, type, class);
  SELECT opcname || CASE WHEN pg_get_indexdef(indexrelid) LIKE '%\_ops)' THEN '!' ELSE '' END INTO chosen
    FROM pg_index JOIN pg_opclass c ON c.oid = indclass[0] WHERE indexrelid = 'probe'::text::regclass;
  DROP INDEX probe;
  RETURN chosen;
EXCEPTION WHEN undefined_object OR datatype_mismatch THEN RETURN NULL;
END $$;
CREATE TABLE types AS SELECT unnest('{bool,int2,int4,int8,float4,float8,numeric,oid,regclass,xid,xid8,cid,tid,text,varchar,
  bpchar,name,bytea,bit,varbit,date,time,timetz,timestamp,timestamptz,interval,uuid,inet,cidr,macaddr,json,jsonb,jsonpath,
  _int4,int2vector,oidvector,aclitem,int4range,citext,mood,pair,label}'::text[]) AS type;
DO $$ BEGIN
  EXECUTE (SELECT format('CREATE TABLE sample (%s)', string_agg(format('%I %I', type, type), ', ')) FROM types);
END $$;
SELECT type, outcome(type, 'btree', '') AS btree, outcome(type, 'hash', '') AS hash, outcome(type, 'gin', '') AS gin,
  outcome(type, 'gist', '') AS gist, outcome(type, 'spgist', '') AS spgist, outcome(type, 'brin', '') AS brin FROM types;
SELECT type, string_agg(outcome(type, 'btree', class), ' ' ORDER BY class) FROM types,
  unnest('{array_ops,bit_ops,bpchar_ops,cidr_ops,enum_ops,oid_ops,record_image_ops,text_ops,varbit_ops,varchar_ops}'::text[])
  class GROUP BY type;

-- ON CONFLICT matches a class by its family and its type.
CREATE TABLE tag (name varchar UNIQUE, feels mood UNIQUE, n int UNIQUE);
INSERT INTO tag VALUES ('a') ON CONFLICT (name varchar_ops) DO NOTHING;
INSERT INTO tag VALUES ('a') ON CONFLICT (name pg_catalog.text_ops) DO NOTHING;
INSERT INTO tag VALUES ('a') ON CONFLICT (name text_pattern_ops) DO NOTHING;
INSERT INTO tag VALUES ('b') ON CONFLICT (feels enum_ops) DO NOTHING;
INSERT INTO tag VALUES ('c') ON CONFLICT (feels mood_ops) DO NOTHING;
INSERT INTO tag VALUES ('c') ON CONFLICT (n int8_ops) DO NOTHING;
INSERT INTO tag VALUES ('c') ON CONFLICT (n nowhere.int4_ops) DO NOTHING;
