CREATE EXTENSION cube;
SELECT t::cube FROM unnest(ARRAY['1', '1., -.5e1', '()', '(1,2),(1,2)', ' [ (3,1) , (0,2) ] ', '-inf, NaN', '(nan),(nan)']) t;
SELECT ''::cube;
SELECT '[(1)]'::cube;
SELECT '(1),(1,2)'::cube;
SELECT '1,'::cube;
SELECT '0x1'::cube;
SELECT '1e999'::cube;
SELECT (repeat('0,', 100) || '0')::cube;
SELECT cube(1), cube(1, 2), cube(cube(1), 2), cube(cube(1), 2, 3), cube('{1,2}'::float8[]), cube('{1,2}'::float8[], '{0,5}');
SELECT cube('{1,NULL}'::float8[]);
SELECT cube('{1}'::float8[], '{1,2}');
SELECT cube(cube(array_fill(0, '{100}')), 1);
SELECT cube_subset('(1,2,3),(4,2,6)', '{3,1,1}'), cube_subset('(1,2,3),(4,2,6)', '{2}');
SELECT cube_subset('1', '{2}');

CREATE TABLE cubes (id serial, c cube);
INSERT INTO cubes (c) VALUES ('(4,0),(0,3)'), ('1'), ('(1,1,-2),(2,7,2)'), ('9,9');
SELECT cube_dim(c), cube_size(c), cube_is_point(c), cube_ll_coord(c, 1), cube_ur_coord(c, 3), c -> 2, c ~> 2, c ~> -3,
  cube_enlarge(c, 1, 2), cube_enlarge(c, -1, 5) FROM cubes ORDER BY c;
SELECT x.c && y.c, x.c @> y.c, x.c <@ y.c, cube_cmp(x.c, y.c), x.c <-> y.c, x.c <#> y.c, x.c <=> y.c,
  cube_union(x.c, y.c), cube_inter(x.c, y.c) FROM cubes x JOIN cubes y ON x.id <> y.id ORDER BY x.id, y.id;
SELECT '1'::cube -> 3;
SELECT '1'::cube ~> 0;
SELECT c, count(*) FROM (TABLE cubes UNION ALL TABLE cubes) twice GROUP BY c ORDER BY c;

INSERT INTO cubes (c) SELECT cube_enlarge(cube(ARRAY[n * 37 % 101, n * 53 % 97]), n % 3, 2) FROM generate_series(1, 1000) n;
CREATE INDEX ON cubes USING gist (c);
SET enable_seqscan = off;
SELECT count(*) FROM cubes WHERE c && '(0,0),(10,10)';
SELECT count(*) FROM cubes WHERE c <@ '(0,0),(10,10)';
SELECT count(*) FROM cubes WHERE c @> '1,1';
SELECT id FROM cubes WHERE c = '9,9';

-- A B-tree keeps all its rows, though the operators order these cubes in a circle.
CREATE TABLE mixed AS SELECT CASE n % 3 WHEN 0 THEN cube(n % 7, n % 11) WHEN 1 THEN cube(cube(n % 7, n % 5), n % 4, 1)
  ELSE cube('NaN'::float8, n % 2) END AS c FROM generate_series(1, 3000) n;
CREATE INDEX ON mixed (c);
SELECT count(*) FROM (SELECT * FROM mixed ORDER BY c OFFSET 0) sorted;
SELECT a < b, b < c, c < a FROM (VALUES ('(0,1),(3,1)'::cube, '(0),(5)'::cube, '(0,0),(7,0)'::cube)) v (a, b, c);

CREATE TABLE crates (c cube, EXCLUDE USING gist (c WITH &&));
INSERT INTO crates VALUES ('(0,0,0),(1,1,1)'), ('(0,0,2),(1,1,3)');
INSERT INTO crates VALUES ('1,1,2.5');
SELECT cube_send(c) FROM crates WHERE '(0,0,0),(2,2,2)' @> c;
