CREATE TABLE post (title varchar(20), body text, language regconfig, words tsvector, reads int);
CREATE TRIGGER words BEFORE INSERT OR UPDATE ON post
FOR EACH ROW EXECUTE FUNCTION tsvector_update_trigger(words, 'pg_catalog.english', title, body);
INSERT INTO post (title, body) VALUES ('Fat cats', 'ate the rats'), (NULL, NULL) RETURNING words;
UPDATE post SET words = 'kept', reads = 1 RETURNING words;
UPDATE post SET body = body RETURNING words;
CREATE OR REPLACE TRIGGER words BEFORE INSERT ON post
FOR EACH ROW EXECUTE FUNCTION tsvector_update_trigger_column(words, language, body);
INSERT INTO post (body, language) VALUES ('die Häuser', 'german'), ('die Häuser', 'simple') RETURNING words;
INSERT INTO post DEFAULT VALUES;
CREATE OR REPLACE TRIGGER words BEFORE INSERT ON post FOR EACH ROW EXECUTE FUNCTION tsvector_update_trigger(words, english, body);
INSERT INTO post DEFAULT VALUES;
CREATE OR REPLACE TRIGGER words BEFORE INSERT ON post FOR EACH ROW EXECUTE FUNCTION tsvector_update_trigger(body, 'pg_catalog.simple', body);
INSERT INTO post DEFAULT VALUES;
CREATE OR REPLACE TRIGGER words BEFORE INSERT ON post FOR EACH ROW EXECUTE FUNCTION tsvector_update_trigger(words, 'pg_catalog.simple', reads);
INSERT INTO post DEFAULT VALUES;
CREATE OR REPLACE TRIGGER words BEFORE INSERT ON post FOR EACH ROW EXECUTE FUNCTION tsvector_update_trigger(words, 'pg_catalog.simple', missing);
INSERT INTO post DEFAULT VALUES;
CREATE OR REPLACE TRIGGER words AFTER INSERT ON post FOR EACH ROW EXECUTE FUNCTION tsvector_update_trigger(words, 'pg_catalog.simple', body);
INSERT INTO post DEFAULT VALUES;
SELECT tsvector_update_trigger();
