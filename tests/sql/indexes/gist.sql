-- Each search of a GiST or SP-GiST index gives PostgreSQL's rows, and goes through an index where PostgreSQL's does.
SET enable_seqscan = off;
CREATE FUNCTION found(source text, condition text, OUT rows bigint, OUT ids bigint, OUT searched boolean)
LANGUAGE plpgsql AS $$
DECLARE query text := format('SELECT count(*), sum(id) FROM %s WHERE %s', source, condition); plan json;
BEGIN
  EXECUTE query INTO rows, ids;
  EXECUTE 'EXPLAIN (FORMAT JSON) ' || query INTO plan;
  searched := plan::text LIKE '%"Index Name"%';
END $$;

CREATE TABLE span (id int, whole int4range, part numrange);
INSERT INTO span SELECT n, int4range(n - 100, n - 100 + n % 9), numrange(n / 8.0, n / 8.0 + n % 3, '(]') FROM generate_series(1, 500) n;
INSERT INTO span (id, whole) VALUES (1001, NULL), (1002, '(,)'), (1003, '(,5)'), (1004, '[20,)'), (1005, '(,-200)');
CREATE INDEX ON span USING gist (whole);
CREATE INDEX ON span USING spgist (part);
SELECT symbol, operand, wholes.*, parts.*
FROM unnest('{<<,&<,&&,&>,>>,-|-,@>,<@,=}'::text[]) symbol, unnest(ARRAY['[5,20)', '[7,8]', '(,5)', '[20,)', '(,)', 'empty']) operand,
  found('span', format('whole %s %L::int4range', symbol, operand)) wholes, found('span', format('%L::numrange %s part', operand, symbol)) parts;
SELECT condition, (found('span', condition)).* FROM unnest(ARRAY[
  'whole @> 7', 'whole @> -300', 'part @> 7.125', $$whole && '[1,9)' AND whole && '[8,20)'$$, $$whole @> 7 OR part @> 30.0$$
]) condition;
SELECT n, count(id) FROM generate_series(0, 40, 10) n LEFT JOIN span ON whole && int4range(n, n + 3) GROUP BY n;

CREATE TYPE words AS RANGE (subtype = text, collation = "C");
CREATE TABLE shelf (id int, titles words, during tstzrange, network inet);
INSERT INTO shelf SELECT n, words('volume ' || n, 'volume ' || n || 'z'),
  tstzrange(timestamptz '2024-01-01 00:00+00' + n * interval '1 hour', timestamptz '2024-01-01 01:30+00' + n * interval '1 hour'),
  CASE WHEN n % 5 = 0 THEN format('2001:db8::%s/%s', n, 120 + n % 9) ELSE format('10.0.%s.%s/%s', n % 7, n, 22 + n % 11) END::inet
FROM generate_series(1, 200) n;
CREATE INDEX ON shelf USING gist (titles, during);
CREATE INDEX ON shelf USING gist (network inet_ops);
SELECT condition, (found('shelf', condition)).* FROM unnest(ARRAY[
  $$titles @> 'volume 17a'::text$$, $$during @> timestamptz '2024-01-02 00:15+00'$$, $$during && '[2024-01-09 00:00+00,infinity]'$$,
  $$network && '10.0.3.0/24'$$, $$network << '10.0.0.0/23'$$, $$network >>= '2001:db8::15'$$, $$network < '10.0.2.0'$$
]) condition;

CREATE EXTENSION btree_gist;
CREATE TYPE mood AS ENUM ('low', 'high');
CREATE TABLE visit (id int, room int, guest varchar(20), price numeric, day date, feeling mood, stay int4range);
INSERT INTO visit SELECT n, nullif(n % 10 - 3, 6), 'a long name ' || n % 20, n / 4.0, date '2024-01-01' + n % 30,
  (enum_range(NULL::mood))[n % 2 + 1], int4range(n, n + 5) FROM generate_series(1, 300) n;
CREATE INDEX ON visit USING gist (room, guest, price, day, feeling, stay);
SELECT symbol, test, (found('visit', format(test, symbol))).* FROM unnest('{<,<=,=,>=,>,<>}'::text[]) symbol,
  unnest(ARRAY['room %s -1', $$guest %s 'a long name 12'$$, 'price %s 10.250', $$day %s '2024-01-09'$$, $$feeling %s 'low'$$]) test;
SELECT * FROM found('visit', $$room = 2 AND stay && '[10,60)'$$);
SELECT 1 <-> 5, 7::int2 <-> 2::int2, 2.5::float8 <-> -1::float8, date '2024-01-01' <-> date '2024-03-01', time '10:00' <-> time '12:30',
  timestamp '2024-01-01' <-> timestamp '2024-02-03 04:05', interval '1 day' <-> interval '1 month 2 hours', 3::oid <-> 9::oid;
SELECT -2147483648 <-> 1;
SELECT date 'infinity' <-> date '2024-01-01';
SELECT opcname, opcintype::regtype, opcdefault, opckeytype::regtype FROM pg_opclass WHERE opcname LIKE 'gist\_%' AND opcname <> 'gist_cash_ops';
