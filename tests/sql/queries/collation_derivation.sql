-- Explicit collations beat implicit ones, and two implicit ones clash only where one is needed.
CREATE TABLE words (c text COLLATE "C", p text COLLATE "POSIX", d text);
INSERT INTO words VALUES ('a', 'B', 'c');
SELECT c || p, c < d, c < p COLLATE "C" FROM words;
SELECT c < p FROM words;
SELECT c FROM words ORDER BY c || p;
SELECT c FROM words ORDER BY c || p COLLATE "C";
SELECT c COLLATE "C" < p COLLATE "POSIX" FROM words;
SELECT c FROM words UNION SELECT p FROM words;
SELECT c FROM words UNION ALL SELECT p FROM words;
SELECT 1 COLLATE "C";
SELECT 'a' COLLATE "no such collation";
