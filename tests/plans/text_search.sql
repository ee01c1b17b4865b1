CREATE TABLE article (id int, body text, words tsvector GENERATED ALWAYS AS (to_tsvector('english', body)) STORED);
INSERT INTO article SELECT n, 'word' || n || ' cats' FROM generate_series(1, 3000) n;
CREATE INDEX by_words ON article USING gin (words);
CREATE INDEX by_simple_words ON article USING gin (to_tsvector('simple', body));
EXPLAIN (ANALYZE, COSTS OFF, TIMING OFF, SUMMARY OFF) SELECT id FROM article WHERE words @@ to_tsquery('cat & (word1 | word2)');
EXPLAIN (COSTS OFF) SELECT id FROM article WHERE 'word1' @@ to_tsvector('simple', body);
EXPLAIN (COSTS OFF) SELECT id FROM article, plainto_tsquery('word1') q WHERE words @@ q ORDER BY ts_rank(words, q);
