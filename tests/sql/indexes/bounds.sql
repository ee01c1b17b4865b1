-- Every kind of condition that narrows a B-tree search gives the rows that a table scan would.
SET enable_seqscan = off;

-- Rows
CREATE TABLE pair (id int PRIMARY KEY, a int, b int, c text);
INSERT INTO pair SELECT n, nullif(n % 7, 6), nullif(n % 5, 4), nullif(chr(97 + n % 3), 'c') FROM generate_series(1, 420) n;
CREATE INDEX pair_up ON pair (a, b, c);
CREATE VIEW pair_counts AS SELECT
  (SELECT count(*) FROM pair WHERE (a, b) > (2, 1)) AS above, (SELECT count(*) FROM pair WHERE (a, b) >= (2, 1)) AS from_on,
  (SELECT count(*) FROM pair WHERE (a, b) < (2, 1)) AS below, (SELECT count(*) FROM pair WHERE (2, 1) >= (a, b)) AS up_to,
  (SELECT count(*) FROM pair WHERE (a, b, c) > (2, 1, 'a')) AS three, (SELECT count(*) FROM pair WHERE (a, c) > (2, 'a')) AS gap,
  (SELECT count(*) FROM pair WHERE (a, b) >= (2, NULL)) AS null_last, (SELECT count(*) FROM pair WHERE (a, b) <= (NULL, 1)) AS null_first,
  (SELECT count(*) FROM pair WHERE a = 3 AND (b, c) <= (1, 'a')) AS after_equality,
  (SELECT count(*) FROM pair WHERE (a, 1) > (2, b)) AS crossed, (SELECT count(*) FROM pair WHERE (a, b) > (2, id % 4)) AS own_value,
  (SELECT count(*) FROM pair WHERE (a, b) > (1.5, 1)) AS fraction,
  (SELECT count(*) FROM pair WHERE a < 2 OR (a = 2 AND b < 3)) AS keyset,
  (SELECT count(*) FROM pair WHERE a > NULL::int OR (a = 4 AND b > 1) OR a >= 5) AS keyset_with_null,
  (SELECT count(*) FROM pair WHERE (a, b) IN ((1, 1), (2, 3), (1, 1), (NULL, 2), (9, 9))) AS listed,
  (SELECT count(*) FROM pair WHERE a IS NOT NULL) AS present, (SELECT count(*) FROM pair WHERE a IS NULL AND b IS NOT NULL) AS half;
SELECT * FROM pair_counts;
DROP INDEX pair_up;
CREATE INDEX pair_down ON pair (a DESC, b DESC NULLS LAST, c);
SELECT * FROM pair_counts;
DROP INDEX pair_down;
CREATE INDEX pair_mixed ON pair (a NULLS FIRST, b DESC, c DESC);
SELECT * FROM pair_counts;

-- Integers against numerics
CREATE TABLE whole (small int2, big int8);
INSERT INTO whole VALUES (-32768, -9223372036854775808), (-2, -2), (-1, -1), (0, 0), (1, 1), (2, 2), (32767, 9223372036854775807), (NULL, NULL);
CREATE INDEX ON whole (small);
CREATE INDEX ON whole (big DESC);
SELECT v, (SELECT count(*) FROM whole WHERE big < v) AS lt, (SELECT count(*) FROM whole WHERE big <= v) AS le,
       (SELECT count(*) FROM whole WHERE big = v) AS eq, (SELECT count(*) FROM whole WHERE v <= big) AS ge,
       (SELECT count(*) FROM whole WHERE big > v) AS gt, (SELECT count(*) FROM whole WHERE small > v) AS small_gt
FROM unnest('{-Infinity, -1e30, -9223372036854775808.4, -1.5, -0.5, 0, 0.4, 1.00, 1.5, 40000, 9223372036854775807,
              9223372036854775807.4, 9223372036854775807.5, Infinity, NaN, NULL}'::numeric[]) v;
SELECT big FROM whole WHERE big = ANY ('{1.0, 1, 1.5, -2, NULL, NaN, 1e30}'::numeric[]) ORDER BY big;

-- Dates and timestamps against each other, across both changes of the clocks
SET TimeZone = 'America/New_York';
CREATE TABLE moment (day date, wall timestamp, instant timestamptz);
INSERT INTO moment SELECT t::date, t, t FROM unnest('{-infinity, 1999-12-31 23:00, 2024-03-09 12:00, 2024-03-10, 2024-03-10 01:30,
  2024-03-10 04:00, 2024-03-11, 2024-11-03, 2024-11-03 01:30, 2024-11-03 02:30, infinity, NULL}'::timestamp[]) t;
CREATE INDEX ON moment (day);
CREATE INDEX ON moment (wall);
CREATE INDEX ON moment (instant DESC);
SELECT v, (SELECT count(*) FROM moment WHERE wall < v) AS wall_lt, (SELECT count(*) FROM moment WHERE wall = v) AS wall_eq,
       (SELECT count(*) FROM moment WHERE instant <= v) AS instant_le, (SELECT count(*) FROM moment WHERE instant > v) AS instant_gt
FROM unnest('{-infinity, 1999-12-31, 2024-03-10, 2024-03-11, 2024-11-03, 5000000-01-01, infinity}'::date[]) v;
SELECT v, (SELECT count(*) FROM moment WHERE day < v) AS day_lt, (SELECT count(*) FROM moment WHERE day = v) AS day_eq,
       (SELECT count(*) FROM moment WHERE day >= v) AS day_ge, (SELECT count(*) FROM moment WHERE instant = v) AS instant_eq
FROM unnest('{-infinity, 1999-12-31 23:00, 2024-03-10, 2024-03-10 00:00:01, 2024-11-03 01:30, infinity}'::timestamp[]) v;
SELECT v, (SELECT count(*) FROM moment WHERE day <= v) AS day_le, (SELECT count(*) FROM moment WHERE day = v) AS day_eq,
       (SELECT count(*) FROM moment WHERE wall > v) AS wall_gt, (SELECT count(*) FROM moment WHERE wall = v) AS wall_eq
FROM unnest('{-infinity, 2024-03-10 00:00-05, 2024-03-10 01:30-05, 2024-03-10 04:00-04, 2024-11-03 01:30-04, 2024-11-03 01:30-05,
              infinity}'::timestamptz[]) v;
SELECT count(*) FROM moment WHERE instant = ANY ('{2024-03-10, 2024-03-11, 2024-03-12}'::date[]);

-- Prefixes of patterns
CREATE TABLE word (plain text COLLATE "C", icu varchar(20) COLLATE "en-US-x-icu", padded char(4) COLLATE "C", id name);
INSERT INTO word SELECT w, w, left(w, 4), w FROM unnest(ARRAY['', 'a', 'a b', 'ab', 'Ab', 'aB', 'abb', 'abc', 'ab%', 'ab\', 'a.c', 'ac',
  'b', 'é', 'éa', 'ê', U&'\+10FFFF', U&'\+10FFFFa', NULL]) w;
CREATE INDEX ON word (plain DESC);
CREATE INDEX ON word (icu);
CREATE INDEX ON word (icu varchar_pattern_ops);
CREATE INDEX ON word (padded);
CREATE INDEX ON word (id);
SELECT p, (SELECT count(*) FROM word WHERE plain LIKE p) AS plain, (SELECT count(*) FROM word WHERE icu LIKE p) AS icu,
       (SELECT count(*) FROM word WHERE padded LIKE p) AS padded, (SELECT count(*) FROM word WHERE id LIKE p) AS id,
       (SELECT count(*) FROM word WHERE plain ^@ p) AS starts
FROM unnest(ARRAY['', '%', '%b', 'a', 'a%', 'a_', 'ab%', 'ab\%', 'ab\\', 'a %', 'ab  ', 'é%', U&'\+10FFFF%', NULL]) p;
SELECT p, (SELECT count(*) FROM word WHERE plain ~ p) AS plain, (SELECT count(*) FROM word WHERE icu ~ p) AS icu
FROM unnest(ARRAY['', '^', 'b', '^ab', '^ab$', '^ab*', '^ab?c', '^ab+', '^ab{0}c', '^a.c', '^a\.c', '^ab|^b', '^(ab|b)', '^é?a', '^a\w',
                  '^ab(?#no)*', '(?i)^ab', '^(?:ab)$', '^(?:ab)*(c)$', '***=^ab']) p;
SELECT plain FROM word WHERE plain SIMILAR TO 'ab_';
SELECT plain FROM word WHERE plain LIKE 'ab%' ORDER BY plain;
SELECT icu FROM word WHERE icu LIKE 'a%' ORDER BY icu;
SELECT icu FROM word WHERE icu > 'ab' AND icu < 'b' ORDER BY icu;
SELECT icu FROM word WHERE icu ~>=~ 'ab' AND icu ~<~ 'b';
SELECT icu FROM word WHERE icu IN ('ab', 'Ab', 'é', 'aB') ORDER BY icu DESC;
SELECT plain FROM word WHERE plain ~ '^zz(';
PREPARE matching (text) AS SELECT plain FROM word WHERE plain LIKE $1;
EXECUTE matching ('ab%');
EXECUTE matching ('%c');

-- Booleans
CREATE TABLE task (id int, done bool);
INSERT INTO task SELECT n, CASE n % 3 WHEN 0 THEN true WHEN 1 THEN false END FROM generate_series(1, 10) n;
CREATE INDEX ON task (done, id);
CREATE INDEX ON task ((id > 7));
SELECT id FROM task WHERE done ORDER BY id DESC;
SELECT id FROM task WHERE NOT done AND id > 1 ORDER BY done, id;
SELECT id FROM task WHERE done IS FALSE;
SELECT id FROM task WHERE done IS NOT TRUE;
SELECT id FROM task WHERE done IS UNKNOWN;
SELECT id FROM task WHERE id > 7;
SELECT id FROM task WHERE NOT id > 7;
