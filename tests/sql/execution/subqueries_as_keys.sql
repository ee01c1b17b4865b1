-- A correlated subquery may be the key of a hash join, a semi-join or a hashed look-up, on either side.
CREATE TABLE author (id int PRIMARY KEY, name text);
CREATE TABLE book (id int PRIMARY KEY, author int, title text, price numeric);
INSERT INTO author SELECT n, 'author ' || n FROM generate_series(1, 4) n;
INSERT INTO book SELECT n, n % 4 + 1, 'book ' || n, n * 2.5 FROM generate_series(1, 9) n;
SELECT a.id, b.id FROM book b LEFT JOIN author a ON b.price = (SELECT max(price) FROM book WHERE author = a.id);
SELECT a.id, b.id FROM author a LEFT JOIN book b ON (SELECT min(title) FROM book WHERE author = a.id) = b.title;
SELECT a.id, b.id FROM author a JOIN book b
  ON (SELECT name FROM author WHERE id = b.author) = (SELECT max(name) FROM author WHERE id < a.id);
SELECT a.id, b.id FROM author a FULL JOIN book b ON b.title = (SELECT max(title) FROM book WHERE author = a.id);
SELECT id FROM author WHERE name IN (SELECT (SELECT name FROM author WHERE id = b.id * 2) FROM book b);
SELECT id, name NOT IN (SELECT (SELECT name FROM author WHERE id = b.author) FROM book b WHERE id < 3) FROM author;
SELECT id FROM author a WHERE NOT EXISTS (SELECT FROM book b WHERE a.name = (SELECT name FROM author WHERE id = b.id + 1));
SELECT id, (SELECT count(*) FROM book b WHERE (SELECT name FROM author WHERE id = b.author) = a.name) FROM author a;
