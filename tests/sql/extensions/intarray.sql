CREATE EXTENSION intarray;
CREATE TABLE lists (a int[]);
INSERT INTO lists VALUES ('{3,3,-1,2,3}'), ('{}'), ('[4:5]={2,1}'), ('{{3,3},{1,0}}'), (NULL);
SELECT a, #a, a # 2, sort(a), sort(a, 'Desc'), uniq(a), a + 7, a + a, a - 3, a - '{2,9}'::int[], a | 0, a | '{9,2}'::int[], a & '{3,1}' FROM lists;
SELECT subarray(a, 2), subarray(a, -2, 1), subarray(a, 0, -1), subarray(a, -9, 6), subarray(a, 9) FROM lists;
SELECT a @> '{3,2}', a <@ '{1,2,3,4,5,6,7,8,9,10}', a && '{0,-1}', a @> '{}', a && '{}', a @@ '3 & !0', '1|2'::query_int ~~ a FROM lists;
SELECT intset(4), icount('{1,NULL}');
SELECT sort('{1,2}', 'up');
SELECT '{1,NULL}'::int[] @> '{1}';
CREATE FUNCTION read(written text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN RETURN written::query_int; EXCEPTION WHEN OTHERS THEN RETURN SQLSTATE; END $$;
SELECT t, read(t) FROM unnest(ARRAY[' -1|010 | 2&!(3|4)', '!!1', '((1))&(2&3)', '', '1 2', '1&', '(1', '1)', '+1', '2147483648',
  repeat('!', 17) || '1']) t;

CREATE TABLE posts (tags int[]);
INSERT INTO posts SELECT (ARRAY[i % 3, i % 7, -(i % 11)])[1:i % 4] FROM generate_series(1, 500) i;
CREATE VIEW counts AS SELECT (SELECT count(*) FROM posts WHERE tags && '{5,-3}') a, (SELECT count(*) FROM posts WHERE tags @> '{1,6}') b,
  (SELECT count(*) FROM posts WHERE tags <@ '{0,1}') c, (SELECT count(*) FROM posts WHERE tags = '{}') d,
  (SELECT count(*) FROM posts WHERE tags @@ '1&5 | 2&-3') e, (SELECT count(*) FROM posts WHERE tags @@ '6 | !1') f;
TABLE counts;
SET enable_seqscan = off;
CREATE INDEX by_tags ON posts USING gin (tags gin__int_ops);
TABLE counts;
BEGIN;
INSERT INTO posts VALUES ('{NULL}');
ROLLBACK;
DROP INDEX by_tags;
CREATE INDEX by_tags ON posts USING gist (tags gist__intbig_ops);
INSERT INTO posts VALUES ('{NULL}');
TABLE counts;
DROP INDEX by_tags;
CREATE INDEX by_tags ON posts USING gist (tags gist__int_ops (numranges = 3));
TABLE counts;
INSERT INTO posts VALUES ('{1,2,3,4,5,5}');
INSERT INTO posts VALUES ('{1,2,3,4,5,6}');
