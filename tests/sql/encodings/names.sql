-- Every encoding has PostgreSQL's id, name and aliases.
SELECT id, pg_encoding_to_char(id), pg_encoding_max_length(id) FROM generate_series(-1, 42) id ORDER BY id;
SELECT alias, pg_char_to_encoding(alias) FROM unnest('{utf-8,Unicode,Shift_JIS,mskanji,windows-932,WIN950,windows949,iso-8859-9,ISO_8859_5,
  koi8,KOI8-U,alt,win,abc,tcvn5712,vscii,windows-1252,euc-jp,sql_ascii,ascii,cp932,windows,utf16}'::name[]) alias;
SELECT getdatabaseencoding(), pg_client_encoding();
SET client_encoding = 'windows-932';
SELECT pg_client_encoding();
