-- version 18
-- compare messages
CREATE EXTENSION vector;

-- Text
SELECT E' [ 1 ,\t-2.50\n, 3e2 ] '::vector, '[+1,.5,7.,0x1p4,-0,1e-45,1e-50]'::vector;
SELECT '[100000,1e6,123456789,0.0001,0.00001,3.4028235e38]'::vector;
SELECT '[0.1,-0,6e-8,2e-8,6.1e-5,65519,1.00048828125,1.00146484375]'::halfvec;
SELECT ' { 3 : 1.5 , +1:-2, 2:0, 9:-0 } / 4 '::sparsevec, '{}/1000000000'::sparsevec;
SET extra_float_digits = -3;
SELECT '[1.2345678]'::vector;
RESET extra_float_digits;
CREATE FUNCTION fault(input text, type text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format('SELECT %L::%s', input, type);
  RETURN 'none';
EXCEPTION WHEN OTHERS THEN
  RETURN SQLSTATE || ' ' || SQLERRM;
END $$;
SELECT type, input, fault(input, type)
FROM unnest('{vector,halfvec,vector(2)}'::text[]) type,
     unnest(ARRAY['', '7', '[', '[]', '[7', '[7,]', '[,7]', '[7 8]', '[7]]', '[7e]', '[0x]', '[+-7]', '[é]', '[nan]', '[-inf]',
                  '[7e38]', '[65520]', '[7,8]', '(7,8)']) input;
SELECT input, fault(input, 'sparsevec(3)')
FROM unnest(ARRAY['', '[1]', '{}', '{}/', '{}/0', '{}/2', '{}/3x', '{}/99999999999', '{1}/3', '{1:}/3', '{:1}/3', '{1:1,}/3',
                  '{0:1}/3', '{4:1}/3', '{-99999999999:1}/3', '{2:1,2:2}/3', '{2:0,2:2}/3', '{1:nan}/3', '{1:7e38}/3',
                  '{1:7e-50}/3', '{1:7e-45}/3']) input;
SELECT type, fault('[1]', type) FROM unnest(ARRAY['vector(0)', 'vector(16001)', 'halfvec(1,1)', 'sparsevec(1000000001)']) type;
SELECT vector_dims(('[' || repeat('1,', 15999) || '1]')::vector), fault('[' || repeat('1,', 16000) || '1]', 'vector');
SELECT fault('{' || repeat('1:1,', 16000) || '1:1}/1', 'sparsevec');
SELECT vector_send('[1,-2]'), halfvec_send('[1,-2]'), sparsevec_send('{2:1,5:-2}/6'), vector_typmod_in('{5}');
SELECT vector_in('[1,2]', 0, -1), halfvec_in('[1,2]', 0, 2), typmodin::text FROM pg_type WHERE typname = 'sparsevec';
SELECT vector_in('[1,2]', 0, 3);

-- Casts
SELECT ARRAY[1, 0, 16777217]::vector, ARRAY[0.1, 0]::halfvec, '{0,1e-50,2}'::float8[]::sparsevec, '[3:4]={1,2}'::real[]::vector(2);
SELECT '[0.1,0]'::vector::halfvec::sparsevec::vector::real[], '[0.1]'::halfvec::real[], '{2:1e-9}/2'::sparsevec::halfvec;
SELECT '{1,NULL}'::int[]::vector;
SELECT '{{1}}'::int[]::halfvec;
SELECT '{}'::int[]::sparsevec;
SELECT '{1e39}'::float8[]::vector;
SELECT '{1e39}'::numeric[]::vector;
SELECT '[70000]'::vector::halfvec;
SELECT '{}/16001'::sparsevec::vector;
SELECT '[1,2]'::vector::sparsevec(3);
SELECT ARRAY[1]::bigint[]::vector;
SELECT '[1,2]'::vector = '[1,2]'::halfvec, '[1,0]'::vector <-> '{1:1}/2'::sparsevec, to_json('[1,2]'::vector);
SELECT '[1]'::vector <-> ARRAY[1];
CREATE TABLE item (id int, v vector(2), many halfvec(1)[]);
INSERT INTO item VALUES (1, ARRAY[1.5, 2], '{[1],NULL}'), (2, '[3,4]'::halfvec, NULL), (3, '{1:1}/2'::sparsevec, NULL), (4, NULL, NULL);
INSERT INTO item (v) VALUES ('[1,2,3]');
INSERT INTO item (many) VALUES ('{"[1,2]"}');
SELECT *, pg_column_size(v::text::vector) FROM item;
SELECT format_type(atttypid, atttypmod), attstorage FROM pg_attribute WHERE attrelid = 'item'::regclass AND attnum > 1;

-- Arithmetic
SELECT a + b, a - b, a * b, a || b, binary_quantize(a), l2_normalize(a), vector_dims(a)
FROM (VALUES ('[0.1,-2,0]'::vector, '[0.2,3,-1]'::vector), ('[0,0]', '[1,1]'), (NULL, '[1]')) pair (a, b);
SELECT a + b, a - b, a * b, a || b, binary_quantize(a), l2_normalize(a), vector_dims(a)
FROM (VALUES ('[0.1,-2,0]'::halfvec, '[0.2,3,-1]'::halfvec), ('[2048]', '[1]')) pair (a, b);
SELECT '[2e38]'::vector + '[2e38]';
SELECT '[1e-30]'::vector * '[1e-30]';
SELECT '[65504]'::halfvec + '[16]';
SELECT '[1e-5]'::halfvec * '[1e-5]';
SELECT '[1]'::halfvec - '[1,2]';
SELECT array_fill(1, '{8001}')::halfvec || array_fill(1, '{8000}')::halfvec;
SELECT start, count, subvector('[1,2,3,4]'::vector, start, count), subvector('[1,2,3,4]'::halfvec, start, count)
FROM (VALUES (2, 2), (0, 2), (4, 2147483647), (-2147483645, 2147483647)) slice (start, count);
SELECT subvector('[1,2]'::vector, 3, 1);
SELECT subvector('[1,2]'::vector, -2147483648, -1);
SELECT sum(v), avg(v), sum(v::halfvec), avg(v::halfvec), avg(v) FILTER (WHERE id > 3) FROM item;
SELECT id, sum(v) OVER w, avg(v) OVER w FROM item WINDOW w AS (ORDER BY id ROWS 1 PRECEDING) ORDER BY id;
SELECT sum(v), avg(v) FROM unnest('{[2048],[1],[1]}'::halfvec[]) v;
SELECT sum(v) FROM unnest('{[1],"[1,2]"}'::vector[]) v;
SELECT avg(v) FROM unnest('{[1],"[1,2]"}'::vector[]) v;
SELECT vector_accum('{0}', '[1,2]'), halfvec_accum('{1,2}', '[3]'), vector_combine('{1,5}', '{2,2}'), halfvec_combine('{0}', '{1,2}'),
       vector_avg('{2,1,3}'), halfvec_avg('{0}');
SELECT vector_avg('{}');

-- Order
CREATE TABLE few AS SELECT v FROM unnest('{[0],[1],[-1],"[0,0]","[0,1]","[0,-1]","[1,0]","[0,0,-1]","[-1,0,2]"}'::vector[]) v;
SELECT array_agg(v ORDER BY v), array_agg(v ORDER BY v::halfvec), array_agg(v ORDER BY v::sparsevec DESC) FROM few;
SELECT string_agg(sparsevec_cmp(a.v, b.v)::text, ' ' ORDER BY a.v, b.v), count(*) FILTER (WHERE a.v = b.v) FROM few a, few b;
CREATE UNIQUE INDEX ON few (v);
INSERT INTO few VALUES ('[-0]');

-- Distances agree to the last bit, whatever is left over after the whole groups of elements.
CREATE TABLE pair AS
SELECT size, array_agg((i * size * 7919 % 1009 - 504) / 97.0 ORDER BY i)::vector AS a,
       array_agg(CASE WHEN i % 5 = 0 THEN 0 ELSE (i * i * 31 % 997 - 498) / 89.0 END ORDER BY i)::vector AS b
FROM unnest('{1,3,4,7,8,11,12,15,16,21,768,1535}'::int[]) size, generate_series(1, size) i GROUP BY size;
SELECT size, a <-> b, a <#> b, a <=> b, a <+> b, vector_norm(a), md5(l2_normalize(a)::text) FROM pair;
SELECT size, a <-> b, a <#> b, a <=> b, a <+> b, l2_norm(a), md5(l2_normalize(a)::text)
FROM (SELECT size, a::halfvec, b::halfvec FROM pair) halves;
SELECT size, a <-> b, a <#> b, a <=> b, b <+> a, l2_norm(b), md5(l2_normalize(b)::text)
FROM (SELECT size, a::sparsevec, b::sparsevec FROM pair) sparse;
SELECT size, binary_quantize(a) <~> binary_quantize(b), binary_quantize(a) <%> binary_quantize(b) FROM pair;
SELECT '[0,0]'::vector <=> '[1,2]', '[0]'::vector <#> '[1]', '{}/1'::sparsevec <#> '{}/1', '[2e38]'::vector <-> '[-2e38]', B'00' <%> B'00';
SELECT inner_product('[2,3]'::vector, '[4,5]'), vector_l2_squared_distance('[0]', '[3]'), vector_spherical_distance('[1,0]', '[0,1]');
SELECT '[1]'::vector <=> '[1,2]';
SELECT '{}/1'::sparsevec <+> '{}/2';
SELECT B'1' <~> B'10';

-- Members
SELECT oid::regoperator::text, oprcom::regoperator::text, oprnegate::regoperator::text FROM pg_operator
WHERE oid IN (SELECT objid FROM pg_depend WHERE deptype = 'e' AND classid = 'pg_operator'::regclass);
SELECT castsource::regtype::text, casttarget::regtype::text, castcontext FROM pg_cast
WHERE oid IN (SELECT objid FROM pg_depend WHERE deptype = 'e' AND classid = 'pg_cast'::regclass);
