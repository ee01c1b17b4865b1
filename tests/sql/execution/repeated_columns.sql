-- Rows that begin as the one before them did reuse its bytes, which must never go stale.
SELECT o.*, i FROM (VALUES (1, 'one', 1.5::float4, NULL), (1, 'one', 1.5, 'x'), (1, 'uno', 2.5, 'x')) o, generate_series(1, 4) i
ORDER BY 2, 4, 5;
SELECT 1, 2, 3, repeat(chr(96 + i), 2), i FROM generate_series(1, 6) i ORDER BY i;
SELECT 1, 2, date '2024-03-04', set_config('DateStyle', CASE WHEN i < 4 THEN 'ISO' ELSE 'German' END, true) FROM generate_series(1, 6) i;
SELECT i / 3, 'a', 'b', repeat('x', 70000 * (i % 2)) = '' FROM generate_series(1, 9) i;
SELECT i, o.* FROM (VALUES (1, 'one', 1.5::float4, NULL), (1, 'one', 1.5, 'x'), (1, 'uno', 2.5, 'x')) o, generate_series(1, 6) i
ORDER BY 3, 5, 1;
