SELECT t, p, t LIKE p, t ILIKE p
FROM unnest(ARRAY['', 'abc', 'aXbXc', 'É%', 'a_c']) t, unnest(ARRAY['', '%', '_%_', 'a%c', '%x%c', 'é\%', 'a\_c', '%%b_', '___']) p;
SELECT 'a%' LIKE 'a#%' ESCAPE '#', 'a\' LIKE 'a\' ESCAPE '', 'a#' LIKE 'a##' ESCAPE '#', 'é' ILIKE 'É' COLLATE "C", 'a' LIKE 'a\';
SELECT 'ab' LIKE 'a\';
SELECT 'a' LIKE 'a' ESCAPE 'xy';
SELECT repeat('a', 2000) LIKE repeat('%a', 100) || 'b';
SELECT 'abc' SIMILAR TO '(a|b)+_', 'abc' SIMILAR TO 'a', 'a.c' SIMILAR TO 'a.%', 'abc' SIMILAR TO 'a.%', '_' SIMILAR TO '[%_]', 'a+' SIMILAR TO 'a#+' ESCAPE '#';
SELECT similar_to_escape('[^]%][[:alpha:]_]%(\d)$');
SELECT substring('foobar' SIMILAR '%#"o_b#"%' ESCAPE '#'), substring('foobar' SIMILAR '#"o_b#"%' ESCAPE '#'), substring('aab' SIMILAR 'a*#"%' ESCAPE '#');
SELECT substring('a' SIMILAR '#"#"#"' ESCAPE '#');
