-- The longest match wins, and then the earlier groups.
SELECT regexp_match('abc', 'a|abc'), regexp_match('abcd', '(a|ab)(c|bcd)(d*)'), regexp_match('weeknights', '(week|wee)(night|knights)');
SELECT regexp_match('ab123cd', '(.*)(\d+)(.*)'), regexp_match('ab123cd', '(.*?)(\d+)(.*)'), regexp_match('ab123cd', '(?:(.*?)(\d+)(.*)){1,1}');
SELECT regexp_match('abab', '(a|b)*'), regexp_match('b', '(a*)*'), regexp_match('aab', '(a*)+'), regexp_match('b', '(a)?b'), regexp_match('ab', '((a)|b)+');
SELECT regexp_match('say bye bye', '\m(\w+) \1\M'), 'aA' ~* '^(a)\1$', 'abab' ~ '^(..)\1{2}$', regexp_match('x=12', '(?<=[a-z]+=)\d'), regexp_match('ab ac', 'a(?!b).');
SELECT 'é' ~ '^\w$', 'é' ~ '^\w$' COLLATE "C", 'É' ~* '[à-ë]', '-' ~ '[a\W]', '5' ~ '[^\D]', ']' ~ '[]]', '!' ~ '[[:punct:]]', 'A' ~ '\x41\y', 'A' ~ '\101';
SELECT E'a\nb' ~ '^b', E'a\nb' ~ '(?n)^b', E'a\nb' ~ 'a.b', E'a\nb' ~ '(?p)a.b', E'a\n' ~ 'a$', 'ab' ~ '(?x) a b # note', 'a+' ~ '***=a+', 'aa' ~ '(?b)^\(a\)\1$';
SELECT regexp_matches('a1b22', '([a-z])(\d+)', 'g');
SELECT regexp_matches('añ', 'x*', 'g');
SELECT regexp_replace('a b c', '(\w) (\w)', '\2\&\1\\\x'), regexp_replace('baac', 'a*', '-', 'g'), regexp_replace('ababab', 'B', 'X', 3, 2, 'i'), regexp_replace('ab', '', '-', 4);
SELECT regexp_split_to_array(' a  b ', '\s+'), regexp_split_to_array('a b', '\s*'), regexp_split_to_array('', ','), regexp_split_to_array('añ', '');
SELECT regexp_split_to_table('1,2;3', '[,;]');
SELECT regexp_count('ñaña', 'a', 3), regexp_instr('ñaña', '(ñ)(a)', 1, 2, 1, '', 1), regexp_substr('a1b2', '\d', 1, 2), regexp_like('A', 'a', 'i'), substring('a12' FROM '\d(\d)');
-- Neither of these may take exponential time.
SELECT repeat('a', 60) ~ '^(a|aa)*b', regexp_match(repeat('a', 60), '^((a*)*)*$') IS NOT NULL;
SELECT length(regexp_replace(repeat('ab ', 20000), '\s+', '', 'g')), repeat('a', 100000) || 'b' ~ '^a+b$';
SELECT 'ann@mail.example.org' ~* '^[a-z0-9.]{1,64}@(?:[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?\.){1,125}[a-z]{2,63}$';
SELECT 'a' ~ '(';
SELECT 'a' ~ '[b-a]';
SELECT 'a' ~ 'a{2,1}';
SELECT 'a' ~ '*';
SELECT 'a' ~ '\1';
SELECT 'a' ~ '\q';
SELECT 'a' ~ '[[:vowel:]]';
SELECT regexp_match('a', 'a', 'g');
SELECT regexp_like('a', 'a', 'z');
SELECT regexp_instr('a', 'a', 0);
SET statement_timeout = '50ms';
SELECT repeat('ab', 5000) || 'c' ~ '^(.*)(.*)(.*)(.*)\4\3\2\1$';
