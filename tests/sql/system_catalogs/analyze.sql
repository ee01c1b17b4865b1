-- compare notices
CREATE TYPE mood AS ENUM ('sad', 'fine', 'glad');
CREATE TABLE t (id int, kind text, score float8, mood mood, nothing int, body json, day date, tags text[]);
INSERT INTO t SELECT n, CASE WHEN n % 10 = 0 THEN NULL WHEN n % 3 = 0 THEN 'third' ELSE 'k' || n % 37 END, n * 7 % 23 / 2.0,
  (enum_range(NULL::mood))[1 + n * n % 3], NULL, '{}', date '2024-01-01' - least(n, 40), ARRAY['a' || n % 2] FROM generate_series(1, 60) n;
SELECT count(*) FROM pg_stats WHERE tablename = 't';
SET default_statistics_target = 5;
ANALYZE t (kind);
SELECT attname FROM pg_stats WHERE tablename = 't';
ALTER TABLE t ALTER score SET STATISTICS 30;
ANALYZE t;
SELECT schemaname, attname, inherited, null_frac, n_distinct, most_common_vals, most_common_freqs, histogram_bounds,
  round(correlation::numeric, 4) FROM pg_stats WHERE tablename = 't' ORDER BY attname;
SELECT attname, avg_width FROM pg_stats WHERE tablename = 't' AND attname <> 'tags' ORDER BY attname;
SELECT unnest(most_common_vals::text::text[]) FROM pg_stats WHERE tablename = 't' AND attname = 'kind';
SELECT array_to_json(histogram_bounds), array_length(histogram_bounds, 1) FROM pg_stats WHERE tablename = 't' AND attname = 'id';
SELECT unnest(most_common_vals) FROM pg_stats WHERE tablename = 't';
SELECT most_common_vals[1] FROM pg_stats WHERE tablename = 't';
SELECT staattnum, stanullfrac, stadistinct, stakind1, stakind2, stakind3, stacoll1, stavalues1 FROM pg_statistic
  WHERE starelid = 't'::regclass AND staattnum < 8 ORDER BY 1;
SELECT reltuples FROM pg_class WHERE relname = 't';
-- They are of the moment, and part of the transaction.
BEGIN;
DELETE FROM t WHERE id > 10;
SELECT histogram_bounds FROM pg_stats WHERE tablename = 't' AND attname = 'id';
ANALYZE t;
SELECT histogram_bounds FROM pg_stats WHERE tablename = 't' AND attname = 'id';
ROLLBACK;
SELECT histogram_bounds FROM pg_stats WHERE tablename = 't' AND attname = 'id';
ALTER TABLE t DROP mood, ALTER score TYPE numeric;
ALTER TABLE t RENAME day TO born;
DROP TYPE mood;
SELECT attname FROM pg_stats WHERE tablename = 't' ORDER BY 1;
-- Only those who may read a column see its values.
CREATE ROLE analyze_reader;
GRANT SELECT (id) ON t TO analyze_reader;
SET ROLE analyze_reader;
SELECT attname FROM pg_stats WHERE tablename = 't';
SELECT count(*) FROM pg_statistic;
ANALYZE t;
RESET ROLE;
DROP OWNED BY analyze_reader;
DROP ROLE analyze_reader;
CREATE TABLE empty (a int);
CREATE TABLE filled AS SELECT 1 AS a;
SELECT reltuples FROM pg_class WHERE relname = 'empty';
VACUUM ANALYZE empty, filled;
SELECT relname, reltuples, relpages FROM pg_class WHERE relname IN ('empty', 'filled');
ALTER TABLE filled ADD b text DEFAULT 'b';
INSERT INTO filled VALUES (2);
BEGIN READ ONLY;
ANALYZE;
COMMIT;
SELECT tablename, attname, n_distinct, most_common_vals FROM pg_stats WHERE tablename IN ('empty', 'filled');
