CREATE EXTENSION citext;
CREATE TABLE users (email citext PRIMARY KEY);
INSERT INTO users VALUES ('Émile@Example.org'), ('bob@example.org'), ('Carol@example.org');
INSERT INTO users VALUES ('BOB@example.org');
SELECT email::text FROM users WHERE email = 'émile@example.ORG';
SELECT email::text, email LIKE 'c%', email ~ '^B', email = 'BOB@example.org'::text, length(email) FROM users ORDER BY email;
SELECT max(email)::text, count(DISTINCT w::citext) FROM users, unnest(ARRAY['a', 'A']) w;
SELECT replace(t, 'B', '-'), strpos(t, 'B'), split_part(t, 'B', 2), translate(t, 'b', '!'), regexp_replace(t, 'B', '-'), regexp_replace(t, 'B', '-', 'c'),
       regexp_match(t, 'A(B)'), regexp_split_to_array(t, 'B')
FROM (VALUES ('abcBd'::citext)) v (t);
SELECT regexp_matches('aA'::citext, 'a'::citext, 'g');
