-- Stages that take an order from an index, and stop early under a LIMIT, give what sorting would.
CREATE TABLE author (id int PRIMARY KEY, name text);
CREATE TABLE post (id int PRIMARY KEY, author int, day int, score numeric, title text);
INSERT INTO author SELECT n, 'author ' || n FROM generate_series(1, 400) n;
INSERT INTO post SELECT n, nullif(n * 7 % 401, 5), n * 13 % 500, n % 11 / 2.0, md5(n::text) FROM generate_series(1, 3000) n;
CREATE INDEX ON post (author);
CREATE INDEX ON post (day);

-- Incremental sorts
SELECT id, day FROM post ORDER BY day DESC, title LIMIT 9 OFFSET 4;
SELECT id FROM post WHERE day IN (7, 3, 400) ORDER BY day DESC, id;
SELECT id FROM post WHERE day < 9 OR (day = 9 AND id < 1500) ORDER BY day DESC, id DESC LIMIT 8;
SELECT a.name, p.title FROM author a JOIN post p ON p.author = a.id ORDER BY a.id, p.title LIMIT 20;
SELECT a.name, p.id, q.id FROM author a JOIN post p ON p.author = a.id JOIN post q ON q.day = p.day ORDER BY a.id DESC, q.title, p.id LIMIT 60 OFFSET 30;
SELECT id, (SELECT name FROM author WHERE author.id = post.id % 400) AS name FROM post ORDER BY day, 2, 1 LIMIT 8;
SELECT id, generate_series(3, 1, -1) FROM post WHERE id < 4 ORDER BY title;
SELECT id, generate_series(1, id % 3) FROM post ORDER BY title LIMIT 12;

-- Groups
SELECT author, count(*), max(title), string_agg(id::text, ',' ORDER BY id DESC), count(DISTINCT score) FROM post GROUP BY author ORDER BY author DESC LIMIT 4;
SELECT a.id, a.name, sum(p.score) FROM author a LEFT JOIN post p ON p.author = a.id GROUP BY a.id HAVING count(*) < 8 ORDER BY a.id LIMIT 5;
SELECT day, left(title, 1), count(*) FROM post GROUP BY 2, 1 ORDER BY 1, 2 DESC LIMIT 8;
SELECT day, count(*) FROM post WHERE id < 0 GROUP BY day ORDER BY day LIMIT 3;
SELECT DISTINCT day FROM post ORDER BY day DESC LIMIT 4;
SELECT DISTINCT day, (SELECT post.id % 2) FROM post ORDER BY 1, 2 LIMIT 4;
SELECT DISTINCT ON (author) author, id FROM post ORDER BY author, title DESC LIMIT 4;

-- Subqueries and unions
SELECT * FROM (SELECT day, count(*) FROM post GROUP BY day) days ORDER BY day LIMIT 3;
SELECT * FROM (SELECT id, day FROM post ORDER BY day, id LIMIT 20) first ORDER BY day, id DESC LIMIT 8;
SELECT id, name FROM author UNION ALL SELECT id, title FROM post UNION ALL SELECT 2, 'alone' ORDER BY 1, 2 LIMIT 8;
SELECT * FROM (SELECT author, id FROM post UNION ALL SELECT day, -id FROM post) both_ WHERE id % 2 = 0 ORDER BY author DESC, id LIMIT 12;
SELECT day FROM post UNION SELECT id FROM author ORDER BY 1 LIMIT 4 OFFSET 398;
SELECT n, newest.id FROM generate_series(1, 3) n,
  LATERAL (SELECT id FROM post WHERE id > n * 100 UNION ALL SELECT id FROM author WHERE id > n * 101 ORDER BY id LIMIT 3) newest;

-- Windows, read far enough that their partitions grow several times
SELECT id, row_number() OVER w, lag(id, 2) OVER w, lead(id, 40) OVER w, lag(id, -3) OVER w, sum(score) OVER w FROM post WINDOW w AS (ORDER BY id) ORDER BY id LIMIT 5 OFFSET 125;
SELECT md5(string_agg(r::text, ',' ORDER BY r::text)) FROM (
  SELECT day, rank() OVER w, dense_rank() OVER w, count(*) OVER w, max(title) OVER w, sum(id) OVER (w GROUPS 2 PRECEDING EXCLUDE GROUP),
         avg(score) OVER (w RANGE BETWEEN 3 PRECEDING AND 0 PRECEDING)
  FROM post WINDOW w AS (ORDER BY day)) r;
SELECT md5(string_agg(r::text, ',' ORDER BY r::text)) FROM (
  SELECT id, min(title) OVER (w ROWS BETWEEN 30 PRECEDING AND 50 FOLLOWING), last_value(id) OVER (w ROWS BETWEEN 1 FOLLOWING AND 3 FOLLOWING),
         lead(id, id % 50) OVER w, ntile(7) OVER w, cume_dist() OVER w, count(*) OVER ()
  FROM post WINDOW w AS (ORDER BY id)) r;
SELECT * FROM (SELECT author, id, row_number() OVER (PARTITION BY author ORDER BY title) AS place FROM post) ranked WHERE place < 3 ORDER BY author, place LIMIT 6;

-- Filters on what divides the rows go inside; others must not.
CREATE VIEW latest AS SELECT DISTINCT ON (author) author, id, day FROM post ORDER BY author, id DESC;
CREATE VIEW placed AS SELECT id, author, day, count(*) OVER (PARTITION BY author) AS by_author, count(*) OVER (PARTITION BY day, author) AS by_both FROM post;
SELECT * FROM latest WHERE author = 7;
SELECT * FROM latest WHERE author < 9 AND day < 250;
SELECT * FROM latest WHERE author IS NULL;
SELECT * FROM placed WHERE author = 7 AND day > 200;
SELECT * FROM placed WHERE day = 7;
SELECT a.name, l.id FROM author a LEFT JOIN latest l ON l.author = a.id WHERE a.id BETWEEN 4 AND 6;

-- Children, of which one has no index
CREATE TABLE old_post (note text) INHERITS (post);
CREATE TABLE draft () INHERITS (post);
INSERT INTO old_post SELECT -id, author, day, score, title, 'old' FROM ONLY post WHERE id < 900;
INSERT INTO draft VALUES (0, 1, 499, 0, 'draft');
CREATE INDEX ON old_post (day);
SELECT tableoid::regclass, id FROM post ORDER BY day DESC, id LIMIT 12;
SELECT id FROM post WHERE id % 2 = 0 ORDER BY day DESC, id LIMIT 5 FOR UPDATE;
