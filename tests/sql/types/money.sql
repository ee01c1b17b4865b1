SELECT t, t::money FROM unnest(ARRAY['1', '', '$1,234,567.891', '-$.995', '($ 5)', '5-', '1,2.3,4', ' + $7 $ ',
  '92233720368547758.07', '-92233720368547758.08']) t;
SELECT '92233720368547758.08'::money;
SELECT '-92233720368547758.085'::money;
SELECT repeat('9', 100)::money;
SELECT '1.2.3'::money;
SELECT '€5'::money;
SELECT 12::money, 12345678901::money, 1.005::money, '-3.10'::money::numeric, cash_send('1');
SELECT 1.5::float8::money;
SELECT 92233720368547759::money;
SELECT 'NaN'::numeric::money;
SELECT m + '1', m - '20', m * 2, 2::int2 * m, m * 1.5::float4, m * 0.3333, m / 3, m / 6::int8, m / 6.0::float8, m / '4'::money
FROM CAST('10' AS money) m;
SELECT '92233720368547758.07'::money + '0.01';
SELECT '-92233720368547758.08'::money / -1;
SELECT '1'::money * 'NaN'::float8;
SELECT '1'::money / 0;
SELECT '1'::money / '0'::money;
SELECT '1'::money = 1;
SELECT cash_words(m) FROM unnest('{0,-0.01,1,20.2,110.11,120.45,3000,1000001,92233720368547758.07}'::money[]) m;

CREATE TABLE prices (amount money PRIMARY KEY, paid money DEFAULT 0);
INSERT INTO prices VALUES (3, 1), (-2.5, 1), ('$1,000', NULL);
INSERT INTO prices VALUES ('3.001');
SELECT paid, sum(amount), min(amount), max(amount), array_agg(amount ORDER BY amount) FROM prices GROUP BY 1 ORDER BY 1;
SELECT one.amount, to_jsonb(other) FROM prices one JOIN prices other USING (paid) WHERE one.amount > '0' ORDER BY other.amount;
SELECT sum(amount) OVER (ORDER BY amount ROWS 1 PRECEDING) FROM prices;
SELECT count(DISTINCT paid), bool_or(amount IN (SELECT paid * 3 FROM prices)) FROM prices;
SELECT paid FROM prices UNION SELECT amount FROM prices ORDER BY 1;
SELECT sum(amount) FROM prices WHERE false;
SELECT avg(amount) FROM prices;
CREATE INDEX ON prices USING hash (amount);
SELECT hash_array('{1}'::money[]);

CREATE EXTENSION btree_gist;
CREATE EXTENSION btree_gin;
CREATE INDEX ON prices USING gist (amount);
CREATE INDEX ON prices USING gin (paid);
SET enable_seqscan = off;
SELECT amount, amount <-> '1' FROM prices WHERE paid = '1' AND amount < '5' ORDER BY 1;
SELECT '92233720368547758.07'::money <-> '-1';
