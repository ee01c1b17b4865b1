-- char(n) and varchar(n): which operations see the blanks, and what may be cut.
CREATE TABLE codes (c char(5), v varchar(5));
INSERT INTO codes VALUES ('ab', 'ab '), ('', ''), ('日本語', '日本語です'), ('abcde   ', 'abcde   '), (NULL, NULL);
INSERT INTO codes (c) VALUES ('abcdef');
INSERT INTO codes (v) VALUES ('abcde f');
SELECT c, v, length(c), length(v), octet_length(c), c || '|', concat(c, '|'), format('%s|', c) FROM codes;
SELECT c = v, c::text = v, c LIKE 'ab', c LIKE 'ab___', c ~ ' $', upper(c), c::varchar, c::name FROM codes;
SELECT ARRAY[c], ROW(c, v), c::char(2), c::char(7), v::varchar(3), quote_literal(c) FROM codes;
SELECT min(c), max(c), count(DISTINCT c) FROM codes;
SELECT 'a'::char(3) = 'a'::char(100), 'a '::text = 'a'::char(3), E'a\t'::char(3) > 'a'::char(3);
SELECT 'a  b'::char(3), 'x '::bpchar, '{a,"b  "}'::char(2)[], octet_length(''::char(1000));
SELECT 'a'::char(0);
SELECT 'a'::varchar(10485761);
SELECT repeat('é', 40)::name, 'a'::name = 'a'::text, 'a'::name < 'b';
SELECT 'ab'::"char", ''::"char", '\351'::"char", '\351'::"char"::int, 65::"char", 'a'::"char" < '\351'::"char";
SELECT 128::"char";
-- Of values that differ only in their blanks, the first is both the greatest and the least.
SELECT max(c), min(c), bpchar_larger('a', 'a  '), bpchar_smaller('a  ', 'a') FROM (VALUES ('a '::bpchar), ('a'), ('a  ')) v(c);
