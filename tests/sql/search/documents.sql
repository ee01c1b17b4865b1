SELECT * FROM ts_token_type('default');
SELECT * FROM ts_parse('default', 'Mail a.b@example.com, see https://example.com:8080/a?b=1 or /usr/lib; v1.2.3 -4.5e6 &amp; <p class="x">well-fed naïve-2b</p>');
SELECT * FROM ts_parse(3722, '');
SELECT * FROM ts_parse('missing', 'a');
SELECT * FROM ts_debug('english', 'The 2 cats-élan');
SELECT ts_lexize('english_stem', 'Skies'), ts_lexize('english_stem', 'the'), ts_lexize('simple', 'ÉA'), ts_lexize('simple', '');
SELECT cfgname, to_tsvector(oid::regconfig, 'The running houses: les maisons étaient, die Häuser und, las casas y, книги и дома, evler ve, σπίτια, الكتب')
FROM pg_ts_config WHERE cfgname <> 'nepali' ORDER BY 1;
SELECT to_tsvector('english', '{"b": "fat cats", "a": ["the", 1.50, "ate rats", true]}'::json),
  to_tsvector('{"b": "fat cats", "a": ["the", 1.50, "ate rats", true]}'::jsonb), to_tsvector('"cats"'::jsonb);
SELECT json_to_tsvector('{"cats": [1e2, false, null, "dogs"]}', '"all"'), jsonb_to_tsvector('simple', '{"cats": [1e2, false, "dogs"]}', '["Key", "numeric"]');
SELECT jsonb_to_tsvector('{}', '"some"');
SELECT jsonb_to_tsvector('{}', '[1]');
SELECT json_to_tsvector('{}', '{}');
SELECT ts_headline('{"a" : ["fat \"cats\"", 1.0], "b": {}}'::json, 'cat'), ts_headline('simple', '{"a": ["fat cats", 1]}'::jsonb, 'cats', 'StartSel=[,StopSel=]');
SELECT ts_headline('The <i>fat</i> cats sat on well-fed rats', to_tsquery('cat & fed'), options)
FROM (VALUES (''), ('HighlightAll=yes'), ($$startsel = '<''', "StopSel"=">, "$$), ('MaxWords=2 MinWords=1'),
  ('MaxFragments=2, MaxWords=2, MinWords=1, FragmentDelimiter=|')) AS sample(options);
SELECT ts_headline('a', 'a', 'MaxWords=3');
SELECT ts_headline('a', 'a', 'MinWords=0');
SELECT ts_headline('a', 'a', 'MaxWords=x');
SELECT ts_headline('a', 'a', 'Colour=red');
SELECT ts_headline('a', 'a', 'StartSel');
SET default_text_search_config = simple;
SHOW default_text_search_config;
SELECT get_current_ts_config(), to_tsvector('The cats');
CREATE FUNCTION in_english(t text) RETURNS tsvector SET default_text_search_config = english RETURN to_tsvector(t);
SELECT in_english(t), to_tsvector(t) FROM (VALUES ('cats'), ('dogs')) v(t);
SET default_text_search_config = missing;
SET default_text_search_config = 'missing.english';
RESET default_text_search_config;
SELECT 'english'::regconfig::oid, 3748::regconfig, 'pg_catalog.german_stem'::regdictionary, 1::regconfig, '{simple}'::regconfig[];
SELECT 'missing'::regconfig;
SELECT to_tsvector(1::regconfig, 'a');
SELECT to_tsvector('english'::text, 'a');
CREATE TABLE doc (body text, words tsvector GENERATED ALWAYS AS (to_tsvector(body)) STORED);
CREATE TABLE doc (body text, words tsvector GENERATED ALWAYS AS (to_tsvector('english', body)) STORED);
CREATE INDEX by_body ON doc USING gin (to_tsvector('simple', body));
CREATE INDEX ON doc USING gist (words);
INSERT INTO doc VALUES ('fat cats'), ('thin rats'), (NULL);
SELECT pg_get_indexdef('by_body'::regclass);
SELECT * FROM doc WHERE to_tsvector('simple', body) @@ 'cats' OR words @@ 'ra:*';
SELECT * FROM doc WHERE words @@ to_tsquery('english', 'the');
SELECT * FROM doc WHERE words @@ to_tsquery('english', 'the');
