CREATE EXTENSION citext;
CREATE TYPE pair AS (a int, b text);
CREATE FUNCTION placement(type text, VARIADIC texts text[]) RETURNS int[] LANGUAGE plpgsql AS $$
DECLARE
  remainders int[];
BEGIN
  EXECUTE format('CREATE TABLE h (key %s) PARTITION BY HASH (key)', type);
  EXECUTE format('SELECT array_agg(r ORDER BY n) FROM unnest($1) WITH ORDINALITY u (value, n), generate_series(0, 96) r
                  WHERE satisfies_hash_partition(%s, 97, r, value::%s)', 'h'::text::regclass::oid, type) INTO remainders USING texts;
  DROP TABLE h;
  RETURN remainders;
END $$;
SELECT type, placement(type, VARIADIC texts) FROM (VALUES
  ('int2', '{0,-1,300,NULL}'::text[]), ('int4', '{0,-1,2147483647}'), ('int8', '{-1,9000000000,-9000000000}'), ('oid', '{4000000000}'),
  ('bool', '{t,f}'), ('"char"', ARRAY['a', '\351']), ('float4', '{1.5,0,-0,NaN}'), ('float8', '{0.1,-Infinity}'),
  ('numeric', '{0,1,1.000,-1,10000,0.00005,123456789012345678901234.5,NaN}'),
  ('text', '{"",a,"exactly 12 b",élan and some more text}'), ('varchar', '{abc}'), ('char(5)', '{abc}'), ('name', '{abc}'), ('citext', '{ÉLan,élan}'),
  ('bytea', '{abc}'), ('uuid', '{a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11}'), ('date', '{2024-02-29,1970-01-01,infinity,-infinity}'),
  ('time', '{12:34:56.7}'), ('timetz', '{12:34:56+02}'), ('timestamp', '{1999-01-01 10:00,infinity}'), ('timestamptz', '{2024-01-01 10:00+02}'),
  ('interval', '{1 mon,30 days,-2 hours}'), ('inet', '{10.0.0.1/8,::1}'), ('cidr', '{10.0.0.0/8}'), ('macaddr', '{08:00:2b:01:02:03}'),
  ('tid', ARRAY['(70000,3)']), ('int[]', ARRAY['{}', '{1,NULL,3}']), ('text[]', ARRAY['{a,b}']), ('pair', ARRAY['(1,a)', '(,)']),
  ('int4range', ARRAY['empty', '[1,5)', '(,3)']), ('numrange', ARRAY['(1.5,2]', '[1,)']),
  ('jsonb', ARRAY['{}', '[]', 'null', 'true', '1.50', '"a"', '[1,[false,{}]]', '{"b":{"c":null},"aa":[]}'])) v (type, texts);
SELECT hashint2(7::int2), hashint4(-7), hashint8(7000000000), hashint4extended(7, 1), hashfloat4(1.5), hashfloat8extended(0, 5),
       hash_numeric(12.50), hash_numeric(0), hash_array('{1,2}'::int[]), hash_range(int4range(1, 5)), jsonb_hash('{"a":[true,false]}'),
       hash_record(ROW (1, 'a'::text)), timetz_hash('10:00+01'), uuid_hash_extended('a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', 3);

CREATE TABLE h (a int, b text) PARTITION BY HASH (a, b);
CREATE TABLE h0 PARTITION OF h FOR VALUES WITH (MODULUS 2, REMAINDER 0);
CREATE TABLE h1 PARTITION OF h FOR VALUES WITH (MODULUS 4, REMAINDER 1);
CREATE TABLE h3 PARTITION OF h FOR VALUES WITH (MODULUS 4, REMAINDER 3);
INSERT INTO h SELECT nullif(n % 7, 0), nullif(n % 5, 0) FROM generate_series(1, 35) n;
SELECT tableoid::regclass, string_agg(h::text, '' ORDER BY a, b) FROM h GROUP BY 1;
SELECT count(*) FROM h WHERE a = 3::int8 AND b = '2' OR a IS NULL AND b IN ('1', '4');
SELECT satisfies_hash_partition('h'::regclass, NULL, 0, 1, 'a'::text);
SELECT satisfies_hash_partition('h'::regclass, 2, 2, 1, 'a'::text);
SELECT satisfies_hash_partition('h'::regclass, 2, 0, 1);
SELECT satisfies_hash_partition('h'::regclass, 2, 0, 1, 2);
SELECT satisfies_hash_partition('h0'::regclass, 2, 0, 1, 'a'::text);
SELECT hashoidvector('1 2 3'), hashoidvectorextended('', 7), hash_aclitem('postgres=r*w/postgres'),
  hash_aclitem_extended('=a/postgres', 7);
