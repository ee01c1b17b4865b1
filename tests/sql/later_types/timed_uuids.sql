-- version 18
select uuid_extract_version(uuidv4()), uuid_extract_version(uuidv7()), uuid_extract_version('00000000-0000-5000-0000-000000000000');
select uuid_extract_timestamp(id::uuid) from unnest(array['01890a5d-ac96-774b-bcce-b302099a8057', '6ba7b810-9dad-11d1-80b4-00c04fd430c8',
  '00000000-0000-1000-8000-000000000000', 'ffffffff-ffff-7fff-bfff-ffffffffffff', '6ba7b810-9dad-41d1-80b4-00c04fd430c8']) id;
create table keys as select n, uuidv7() as id from generate_series(1, 5000) n;
select count(*) from (select id, lag(id) over (order by n) as before from keys) t where id > before;
select bool_and(uuid_extract_timestamp(id) between now() - interval '1 min' and now() + interval '1 min') from keys;
select round(extract(epoch from uuid_extract_timestamp(uuidv7(shift => '-48 hours')) - now()) / 3600);
select uuidv7('infinity');
select uuidv7('-200 years');
select uuidv7('10000 years');
