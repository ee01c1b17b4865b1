-- Character classes follow the collation.
CREATE TABLE sample AS SELECT regexp_split_to_table(U&'aZ5_ $+!\0009\001c\0085\00a0\00aa\00b2\00e9\00c9\01c5\0301\0663\2003\20ac\2167\4e2d\ff21', '') AS c;
SELECT class, string_agg(to_hex(ascii(c)), ' ' ORDER BY c) FILTER (WHERE c COLLATE "C" ~ class) AS ascii,
       string_agg(to_hex(ascii(c)), ' ' ORDER BY c) FILTER (WHERE c ~ class) AS libc,
       string_agg(to_hex(ascii(c)), ' ' ORDER BY c) FILTER (WHERE c COLLATE "und-x-icu" ~ class) AS icu
FROM sample, unnest('{[[:alnum:]],[[:alpha:]],[[:ascii:]],[[:blank:]],[[:cntrl:]],[[:digit:]],[[:graph:]],[[:lower:]],[[:print:]],[[:punct:]],[[:space:]],[[:upper:]],[[:xdigit:]],\\d,\\D,\\s,\\w,[^\\W\\d],\\m,(?i)é}'::text[]) class
GROUP BY class;
SELECT '٣' COLLATE "en-x-icu" ~ '\d', '٣' ~ '\d', '٣' COLLATE "en-x-icu" SIMILAR TO '[[:digit:]]';
-- LC_CTYPE decides letters and their case, and LC_COLLATE the order.
CREATE COLLATION wide (lc_collate = 'C', lc_ctype = 'C.UTF-8');
CREATE COLLATION narrow (lc_collate = 'C.UTF-8', lc_ctype = 'C');
CREATE COLLATION copied FROM wide;
SELECT lower(t), upper(t), initcap(t), t ILIKE 'éé%', t ~ '^\w', t ~* 'éé' FROM (SELECT 'Éé éa' COLLATE copied) s(t);
SELECT lower(t), upper(t), initcap(t), t ILIKE 'éé%', t ~ '^\w', t ~* 'éé' FROM (SELECT 'Éé éa' COLLATE narrow) s(t);
SELECT collname, collcollate, collctype FROM pg_collation WHERE collname IN ('wide', 'narrow', 'copied');
CREATE COLLATION unknown (lc_collate = 'C', lc_ctype = 'nonsense');
