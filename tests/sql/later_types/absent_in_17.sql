-- version 17
select uuid_extract_timestamp('01890a5d-ac96-774b-bcce-b302099a8057'), uuid_extract_version('01890a5d-ac96-774b-bcce-b302099a8057');
select array_sort('{1}'::int[]);
select casefold('a');
select regexp_like(string => 'a', pattern => 'a');
select 'a' collate pg_unicode_fast;
create collation failing (provider = builtin, locale = 'PG_UNICODE_FAST');
create collation failing (provider = icu, locale = 'und', rules = '!!');
create collation loose (provider = icu, locale = 'und-u-ks-level1', deterministic = false);
select 'a' like 'A' collate loose;
select replace('a' collate loose, 'A', 'b');
select to_char(1, 'RNRN'), parse_ident(E'a\013.b');
