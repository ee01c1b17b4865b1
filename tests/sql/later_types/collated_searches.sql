-- version 18
create collation loose (provider = icu, locale = 'und-u-ks-level1', deterministic = false);
create collation no_marks (provider = icu, locale = 'und-u-ka-shifted', deterministic = false);
select t, p from unnest(array['', 'ÄBC', 'abc', U&'a\0308b', 'ß', 'a%', 'abab']) t, unnest(array['', '%', '_', 'ab_', '%B%', '_b', 'a_', 'ss', 's_', 'A\%', '%ab', 'a%_b', '%_%_%']) p where t like p collate loose;
select t, p from unnest(array['', '.', 'a', 'a.', '.foo.']) t, unnest(array['', '.', 'foo', 'f_o', '_oo', 'a%.', '_.', '._', '%.', 'a%']) p where t like p collate no_marks;
select 'b' like 'a\' collate loose;
select 'a' ilike 'a' collate loose;
select 'a' ~ 'a' collate loose;
select starts_with('a', 'A' collate loose);
select strpos('aÉb' collate loose, 'eB'), strpos('ß' collate loose, 'ss'), strpos('a' collate loose, 'b'), strpos('' collate loose, 'b'), strpos('a.b' collate no_marks, 'b');
select replace('aBcb' collate loose, 'b', 'x'), replace(U&'a\0308b' collate loose, 'a', 'x'), replace('a.b.c' collate no_marks, 'b', 'x'), replace('ab' collate no_marks, '.', 'x');
select split_part('aXbxc' collate loose, 'x', 2), split_part('aßbSSc' collate loose, 'ss', -1), string_to_array('aXbx' collate loose, 'x', 'B');
create extension pg_trgm;
create table names (name text collate loose);
insert into names values ('Émile'), ('emily'), ('Zoë');
create index on names (name);
create index on names using gin (name gin_trgm_ops);
select name from names where name like 'EMIL%';
select name from names where name like '%zoe%';
