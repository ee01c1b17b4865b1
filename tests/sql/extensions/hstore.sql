SELECT 'a=>1'::hstore;
CREATE EXTENSION hstore;
CREATE FUNCTION read(written text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN RETURN written::hstore; EXCEPTION WHEN OTHERS THEN RETURN SQLSTATE; END $$;
SELECT t, read(t) FROM unnest(ARRAY['', ' bb => 1 , a=>NULL,', 'a=>"null"', 'a=>1,a=>2', '""=>""', 'a\ b=>"q\"\\"', 'é=>=', 'a,b=>,',
  'a', 'a=', 'a= >b', 'a=>', '=>b', 'a=>b c', 'a=>"b', 'a=>b\']) t;
CREATE TABLE things (id int, h hstore);
INSERT INTO things VALUES (1, 'size=>9, tint=>red, note=>NULL'), (2, 'size=>10'), (3, ''), (4, NULL), (5, 'siz=>e10');
SELECT h -> 'size', h -> ARRAY[['tint', NULL], ['x', 'size']], h ? 'note', defined(h, 'note'), h ?| '{x,tint}', h ?& '{size,NULL}',
  h @> 'note=>NULL', h <@ 'size=>10, b=>2' FROM things;
SELECT h || 'size=>0, z=>1', h - 'size'::text, h - '{tint,x,NULL}'::text[], h - 'size=>9, tint=>blue'::hstore, slice(h, '{note,x,note}')
FROM things;
SELECT akeys(h), avals(h), %% h, %# h, hstore_hash(h), hstore_hash_extended(h, 7), hstore_send(h) FROM things;
SELECT id, e.*, skeys(h), svals(h) FROM things, each(h) e WHERE key = 'size';
SELECT h, h #<# 'size=>10', h #>=# 'size=>10', h = 'size=>10', hstore_cmp(h, 'size=>10') FROM things ORDER BY h;
SELECT count(DISTINCT h), array_agg(h ORDER BY id) FROM things;
SELECT hstore('a', NULL), hstore(NULL, 'a'), hstore('{a,b}', '{1,NULL}'::text[]), hstore('{a}'::text[], NULL), '{{a,1},{b,2}}'::text[]::hstore;
SELECT hstore('{a}'::text[]);
SELECT hstore('{{a,b,c}}'::text[]);
SELECT hstore('{NULL,a}'::text[]);
SELECT hstore('{a,b}'::text[], '{1}');

SELECT h::json, h::jsonb, hstore_to_json_loose(h), hstore_to_jsonb_loose(h), to_json(h), jsonb_build_array(h, ARRAY[h])
FROM hstore('{a,b,c,d,e,f}', '{1e2,01,t,NULL,"","q\""}'::text[]) h;
SELECT json_build_object('a=>1'::hstore, 1);

CREATE DOMAIN amount AS numeric(4, 1) NOT NULL;
CREATE TABLE items (gone int, name text, price amount, tags int[]);
ALTER TABLE items DROP gone;
INSERT INTO items VALUES ('lamp', 2, '{1}');
SELECT hstore(i), hstore(NULL::items), hstore(ROW(true, NULL::int)), i #= 'price=>1.26, name=>NULL, x=>1', i #= NULL FROM items i;
SELECT * FROM populate_record(NULL::items, 'price=>3, tags=>"{4,5}"');
SELECT populate_record(ROW(1, 2), 'f2=>5'), populate_record(NULL::items, NULL);
SELECT populate_record(NULL::items, 'name=>x');
SELECT i #= 'price=>x' FROM items i;
SELECT populate_record(1, '');
CREATE DOMAIN cheap AS items CHECK ((VALUE).price < 5);
SELECT i::cheap #= 'price=>9' FROM items i;

UPDATE things SET h['size'] = h['size'] || '0', h[id] = NULL WHERE id IN (1, 4) RETURNING h, h['size'], h[NULL];
INSERT INTO things (id, h['a']) VALUES (6, 'b') RETURNING h;
UPDATE things SET h[NULL] = 'x';
SELECT h['a']['b'] FROM things;
SELECT h['a':'b'] FROM things;
CREATE VIEW sizes AS SELECT h['size'] FROM things;
SELECT pg_get_viewdef('sizes');
DO $$ DECLARE h hstore; BEGIN h['a'] := 1; h['b'] := h['a'] || '!'; RAISE NOTICE '%', h; END $$;

INSERT INTO things SELECT i, hstore(ARRAY['k' || i % 7, 'n'], ARRAY[(i % 3)::text, nullif(i % 5, 0)::text]) FROM generate_series(10, 500) i;
CREATE VIEW counts AS SELECT (SELECT count(*) FROM things WHERE h @> 'k1=>2, n=>NULL') a, (SELECT count(*) FROM things WHERE '' <@ h) b,
  (SELECT count(*) FROM things WHERE h ? 'k3') c, (SELECT count(*) FROM things WHERE h ?| '{k1,size,NULL}') d,
  (SELECT count(*) FROM things WHERE h ?& '{k1,n}') e, (SELECT count(*) FROM things WHERE h = 'size=>10') f;
TABLE counts;
SET enable_seqscan = off;
CREATE INDEX by_gin ON things USING gin (h);
TABLE counts;
DROP INDEX by_gin;
CREATE INDEX ON things USING gist (h);
CREATE INDEX ON things USING hash (h);
CREATE INDEX ON things (h);
TABLE counts;
