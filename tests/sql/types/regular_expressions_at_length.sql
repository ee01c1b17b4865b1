-- Each of these takes one pass. Trying again from each place would never end.
CREATE TABLE long AS SELECT repeat('some words ', 60000) AS words, repeat(' ', 600000) || 'x' AS blanks;
SELECT words ~* '.*absent.*', words ~ '[a-z ]+[0-9]{4}', words SIMILAR TO '%(s|w)%z%', words !~ '(\w+\s*)+!' FROM long;
SELECT words ~ '(?<=\d.*)s', words ~ '\m\w+\M.*\d', regexp_count(left(words, 2200), '\w+(?!.*z)') FROM long;
SELECT length(regexp_replace(blanks, '\s+$', '')), regexp_like(blanks, '\s*y'), regexp_replace(right(blanks, 2000) || ' ', '^\s+|\s+$', '', 'g') FROM long;
SELECT cardinality(regexp_split_to_array(blanks, '\s*,\s*')), substring(blanks FROM '\s+(y)'), regexp_substr(words, '[a-z ]*\d') FROM long;
SELECT length(m[1]), length(m[2]), m[3] FROM long, regexp_match(words, '^(.*?)(s.*) (\w+) $') m;
SELECT regexp_match(words, '^(\w+ )*$'), length(substring(words SIMILAR '%#"words%some#"%' ESCAPE '#')) FROM long;
SELECT left(words, 33000) ~ '\m(\w+)\s+\1\M', regexp_match(left(words, 3300) || 'words words', '\m(\w+)\s+\1\M') FROM long;
-- After each match, the other branch reads on in vain.
SELECT regexp_count(left(words, 11000), 's|s.*!'), regexp_count(left(words, 5500) || '!' || left(words, 5500), 's|s.*!') FROM long;
-- More states than are kept at once.
SELECT regexp_count(t, '0[01]{14}00'), t ~ '0[01]{16}2' FROM (SELECT string_agg(('x' || md5(n::text))::bit(128)::text, '' ORDER BY n) FROM generate_series(1, 200) n) s(t);
-- A long list of words.
SELECT t, t ~ ('^(' || (SELECT string_agg(md5(n::text), '|') FROM generate_series(1, 1000) n) || ')$') FROM (VALUES ('x'), (md5('777'))) v(t);
-- More lookarounds than a step is remembered for.
SELECT regexp_replace('ab ac ad', repeat('(?=a)', 40) || '.(?!c)', '-', 'g');
SELECT 'a' ~ '((a{255}){255}){255}';
