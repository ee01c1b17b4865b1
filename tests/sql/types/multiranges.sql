-- Text, and the order and merging of the ranges.
SELECT '{}'::int4multirange, ' { empty , EMPTY } '::int4multirange, '{[5,7],[1,2),[2,3),(,-4]}'::int4multirange;
SELECT '{[1,2),(2,3),[3,4]}'::nummultirange, '{[2024-01-01,2024-01-31],[2024-02-01,infinity)}'::datemultirange;
SELECT '{["2024-01-01 10:00","2024-01-02 00:00")}'::tsmultirange, '{(,)}'::tstzmultirange, '{[1,9999999999]}'::int8multirange;
SELECT ''::int4multirange;
SELECT '{'::int4multirange;
SELECT '{,}'::int4multirange;
SELECT '{[1,2),}'::int4multirange;
SELECT '{[1,2)[3,4)}'::int4multirange;
SELECT '{[1,2)} x'::int4multirange;
SELECT '{[1,2}'::int4multirange;
SELECT '{[2,1)}'::int4multirange;
SELECT '{[a,b)}'::int4multirange;
SELECT '[1,2)'::int4multirange;
SELECT multirange_send('{[1,2),[5,)}'::int4multirange), multirange_send('{}'::nummultirange);
SELECT ARRAY['{[1,2),[4,5)}'::int4multirange, '{}', NULL], '{"{[1,2]}"}'::nummultirange[], ROW('{[1,2)}'::int4multirange);

-- Constructors and casts.
SELECT int4multirange(), int4multirange(int4range(1, 3)), int4multirange('[7,9)', '[1,7)', 'empty'), int4multirange(NULL::int4range);
SELECT int4multirange(VARIADIC '{}'::int4range[]), int4range(1, 3)::int4multirange, multirange(numrange(1, 1)), pg_typeof(multirange(daterange(NULL, NULL)));
SELECT int4multirange(int4range(1, 2), NULL);
SELECT int4multirange(VARIADIC ARRAY[[int4range(1, 2)]]);
SELECT int4range(1, 3)::int8multirange;
SELECT multirange('empty');

-- Every operator on every pair, for a discrete and a continuous type.
CREATE TABLE texts (t text);
INSERT INTO texts VALUES ('{}'), ('{(,)}'), ('{[1,3)}'), ('{[3,5]}'), ('{(,1),(5,)}'), ('{[1,2],[4,5),[7,9)}'), ('{(2,4),[5,7)}');
SELECT m, lower(m), upper(m), lower_inc(m), upper_inc(m), lower_inf(m), upper_inf(m), isempty(m), range_merge(m),
       m @> 2.0, 5.0 <@ m, hash_multirange(m), hash_multirange_extended(m, 7), ARRAY(SELECT unnest(m))
  FROM (SELECT t::nummultirange m FROM texts) s ORDER BY m;
SELECT a, b, a + b, a * b, a - b, ARRAY[a @> b, a <@ b, a && b, a << b, a >> b, a &< b, a &> b, a -|- b, a < b, a = b]
  FROM (SELECT t::nummultirange a FROM texts) x, (SELECT t::nummultirange b FROM texts) y ORDER BY a, b;
SELECT a, b, a + b, a * b, a - b, ARRAY[a @> b, a && b, a << b, a -|- b]
  FROM (SELECT t::int4multirange a FROM texts) x, (SELECT t::int4multirange b FROM texts) y ORDER BY a, b;
SELECT m, r, ARRAY[m @> r, m <@ r, m && r, m << r, m >> r, m &< r, m &> r, m -|- r],
       ARRAY[r @> m, r <@ m, r && m, r << m, r >> m, r &< m, r &> m, r -|- m]
  FROM (SELECT t::nummultirange m FROM texts) x, unnest('{empty,"(2,4)","[1,9)","[9,)"}'::numrange[]) r ORDER BY m, r;
SELECT int4multirange() + nummultirange();
SELECT '{[1,5)}'::int4multirange @> '{[2,3)}', int4range(1, 5) @> '[2,3)';

-- Aggregates.
SELECT range_agg(t::int4multirange), range_intersect_agg(t::int4multirange) FILTER (WHERE t ~ '1,[23]') FROM texts;
SELECT g, range_agg(r) FROM (VALUES (1, int4range(5, 6)), (1, '[1,5)'), (1, '[8,9)'), (2, NULL), (3, 'empty')) v (g, r) GROUP BY g;
SELECT range_agg(int4range(n, n + 1)) OVER (ORDER BY n ROWS 2 PRECEDING) FROM unnest('{1,2,4,5,6}'::int[]) n ORDER BY n;
SELECT range_agg(int4range(1, 2)), range_intersect_agg(int4multirange()) WHERE false;
SELECT count(*) FROM unnest((SELECT range_agg(int4range(n * 7 % 30000, n * 7 % 30000 + 1)) FROM generate_series(1, 20000) n));
SELECT count(DISTINCT m) FROM unnest('{"{[1.0,2)}","{[1,2.00)}","{}"}'::nummultirange[]) m;

-- Indexes find what a scan does.
CREATE TABLE spans (id int, m int4multirange, r int4range);
INSERT INTO spans SELECT n, int4multirange(int4range(n, n + 2), int4range(n + 10, n + 12)), int4range(n, n + 5) FROM generate_series(1, 3000) n;
INSERT INTO spans VALUES (0, '{}', 'empty'), (-1, '{(,0)}', '(,0)'), (-2, NULL, NULL);
CREATE INDEX ON spans USING gist (m);
CREATE INDEX ON spans USING gist (r);
CREATE INDEX ON spans USING hash (m);
SET enable_seqscan = off;
SELECT id FROM spans WHERE m @> 100;
SELECT id FROM spans WHERE m && '{[50,51),[2000,2001)}'::int4multirange;
SELECT id FROM spans WHERE int4range(70, 72) <@ m;
SELECT id FROM spans WHERE m <@ int4range(20, 33);
SELECT id FROM spans WHERE m -|- int4range(40, 50);
SELECT id FROM spans WHERE m = '{[5,7),[15,17)}';
SELECT id FROM spans WHERE m << '{[14,15)}'::int4multirange;
SELECT count(*) FROM spans WHERE m @> '{}'::int4multirange;
SELECT id FROM spans WHERE r <@ '{[20,26),[30,35)}'::int4multirange;
SELECT id FROM spans WHERE r @> '{[20,21),[23,24)}'::int4multirange;
RESET enable_seqscan;
CREATE TABLE bookings (during int4multirange UNIQUE, EXCLUDE USING gist (during WITH &&));
INSERT INTO bookings VALUES ('{[1,3),[7,9)}'), ('{[3,7)}'), ('{}');
INSERT INTO bookings VALUES ('{[8,20)}');
INSERT INTO bookings VALUES ('{empty}');
CREATE TABLE hashed (m int4multirange) PARTITION BY HASH (m);
CREATE TABLE hashed_0 PARTITION OF hashed FOR VALUES WITH (MODULUS 2, REMAINDER 0);
CREATE TABLE hashed_1 PARTITION OF hashed FOR VALUES WITH (MODULUS 2, REMAINDER 1);
INSERT INTO hashed SELECT t::int4multirange FROM texts;
SELECT tableoid::regclass, m FROM hashed;

-- Those of users' ranges.
CREATE TYPE words AS RANGE (subtype = text, collation = "C");
SELECT '{["a]",b),[c\),"d"""]}'::words_multirange, words_multirange(words('a', 'c'), words('b', 'x')), words('a', 'b')::words_multirange;
SELECT range_agg(words(w, w || 'z')), pg_typeof(range_agg(words(w, w))) FROM unnest('{a,ab,q}'::text[]) w;
SELECT castcontext, castmethod, castfunc::regprocedure FROM pg_cast WHERE castsource = 'words'::regtype;
SELECT rngtypid::regtype, rngmultitypid::regtype, rngcanonical, rngsubdiff FROM pg_range;
SELECT typname, typtype, typcategory, typalign, typelem, typinput, typsend FROM pg_type WHERE typtype = 'm';
DROP TYPE words_multirange;
DROP FUNCTION words_multirange();
CREATE TABLE shelves (m words_multirange);
DROP TYPE words;
DROP TYPE words CASCADE;
SELECT count(*) FROM pg_cast WHERE oid >= 16384;
CREATE TYPE nested AS RANGE (subtype = int4multirange);
SELECT nested_multirange(nested('{[1,2)}', '{[3,4),[6,7)}')) @> '{[2,9)}'::int4multirange;
CREATE DOMAIN small AS int4multirange CHECK (upper(VALUE) < 10);
SELECT '{[1,5)}'::small + '{[20,21)}', '{[1,5)}'::small @> 2;
SELECT '{[1,50)}'::small;
SELECT int4range_subdiff(1, 5), daterange_subdiff('2024-03-01', '2024-02-01'), numrange_subdiff(1.5, 1), tsrange_subdiff('2024-01-02', '2024-01-01'), int4range_canonical('[1,2]');

-- Polymorphism.
CREATE FUNCTION with_point(anymultirange, anyelement) RETURNS anyrange LANGUAGE sql RETURN NULL;
CREATE FUNCTION widen(r anyrange, m anymultirange) RETURNS anymultirange LANGUAGE sql AS 'SELECT multirange(r) + m';
SELECT widen(int4range(1, 2), '{[5,6)}'), widen('[1,2]', nummultirange());
SELECT widen(int4range(1, 2), nummultirange());
SELECT widen('[1,2]', '{}');
CREATE FUNCTION ends(m anycompatiblemultirange, e anycompatible) RETURNS anycompatiblearray LANGUAGE plpgsql
  AS 'BEGIN RETURN ARRAY[lower(m), e]; END';
SELECT ends(nummultirange(numrange(1.5, 2)), 3);
SELECT ends(int4multirange(), 3.5);
SELECT ends(NULL, 3);
CREATE FUNCTION unknowable(anyelement) RETURNS anymultirange LANGUAGE sql AS 'SELECT NULL';
CREATE FUNCTION unknowable(anyrange) RETURNS anycompatiblemultirange LANGUAGE sql AS 'SELECT NULL';
