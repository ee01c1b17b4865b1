SELECT 'unaccent'::regdictionary;
CREATE SCHEMA app;
CREATE EXTENSION unaccent SCHEMA app;
SELECT app.unaccent('Crème brûlée, Œuvre, ёж, ά, ½ ©'), app.unaccent('app.unaccent', U&'e\0301'), app.unaccent('simple', 'É'), app.unaccent('');
SELECT ts_lexize('app.unaccent', 'Hôtel'), ts_lexize('app.unaccent', 'hotel');
ALTER EXTENSION unaccent SET SCHEMA public;
SELECT dictname, dictnamespace::regnamespace, dictinitoption, tmplinit, tmpllexize
FROM pg_ts_dict JOIN pg_ts_template t ON t.oid = dicttemplate WHERE tmplname = 'unaccent';
SELECT pg_describe_object(classid, objid, 0) FROM pg_depend
WHERE deptype = 'e' AND refobjid = (SELECT oid FROM pg_extension WHERE extname = 'unaccent') ORDER BY 1;
CREATE TEXT SEARCH CONFIGURATION plain_french (copy = french);
ALTER TEXT SEARCH CONFIGURATION plain_french ALTER MAPPING FOR hword, hword_part, word WITH unaccent, french_stem;
SELECT to_tsvector('plain_french', 'Hôtels de la Mer'), ts_headline('plain_french', 'Hôtel de la Mer', to_tsquery('plain_french', 'Hotels'));
SELECT * FROM ts_debug('plain_french', 'Hôtels');
CREATE TEXT SEARCH DICTIONARY mine (template = unaccent, rules = 'unaccent');
CREATE TEXT SEARCH DICTIONARY bad (template = unaccent);
SELECT unaccent('mine', 'é');
DROP TEXT SEARCH DICTIONARY mine;
DROP TEXT SEARCH DICTIONARY unaccent;
DROP EXTENSION unaccent;
DROP EXTENSION unaccent CASCADE;
SELECT count(*) FROM pg_ts_dict WHERE dictname = 'unaccent';

-- The usual immutable wrapper.
CREATE FUNCTION bare(regdictionary, text) RETURNS text LANGUAGE c IMMUTABLE STRICT AS '$libdir/unaccent', 'unaccent_dict';
CREATE FUNCTION bare(text) RETURNS text LANGUAGE c IMMUTABLE STRICT AS '$libdir/unaccent', 'unaccent_dict';
SELECT bare('unaccent', 'Hôtel'), bare('Élan');
