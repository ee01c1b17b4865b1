-- Frames of many rows are answered from totals of blocks.
CREATE TABLE readings AS
SELECT i, i / 400 AS part, CASE WHEN i % 11 <> 0 AND i NOT BETWEEN 100 AND 180 THEN i * 7919 % 1009 END AS n
FROM generate_series(1, 1000) i;
CREATE VIEW framed AS
SELECT i, min(n) OVER w AS low, max(n::text) OVER w AS high, bit_xor(n) OVER w AS parity, bit_and(n | 5) OVER w AS common,
  bool_and(n > 20) OVER w AS all_large, bool_or(n > 990) OVER w AS any_huge,
  max(n) FILTER (WHERE i % 3 = 0) OVER w AS filtered, sum(round(n / 7.0, i % 3)) OVER w AS total,
  max(ARRAY[n, i]) OVER w AS pair
FROM readings WINDOW w AS (PARTITION BY part ORDER BY i ROWS BETWEEN 70 PRECEDING AND 3 FOLLOWING);
SELECT * FROM framed WHERE i % 85 = 0 OR i = 175 ORDER BY i;
SELECT md5(string_agg(framed::text, '' ORDER BY i)) FROM framed;
SELECT md5(string_agg(s::text, '' ORDER BY i)) FROM (
  SELECT i, min(n) OVER (ORDER BY i ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING),
    max(n) OVER (ORDER BY i / 30 GROUPS BETWEEN 4 PRECEDING AND 3 FOLLOWING EXCLUDE GROUP),
    bit_or(n) OVER (ORDER BY i / 30 RANGE BETWEEN 1 PRECEDING AND 1 FOLLOWING EXCLUDE TIES),
    sum(CASE i WHEN 300 THEN 'NaN' WHEN 600 THEN 'Infinity' ELSE n::numeric END) OVER (ORDER BY i ROWS 99 PRECEDING)
  FROM readings) s;
-- Of equal values, the same one is kept.
SELECT md5(string_agg(s::text, '' ORDER BY i)) FROM (
  SELECT i, max(round(1, i % 5)) OVER w, min(round(1, i % 7)) OVER w FROM readings
  WINDOW w AS (ORDER BY i ROWS 80 PRECEDING)) s;
