-- Estimates are near the truth with no ANALYZE, and follow the rows as they change.
CREATE TABLE shopper (id int PRIMARY KEY, tenant int, name text, body jsonb, tags int[]);
INSERT INTO shopper SELECT n, n % 5, 'name ' || n, jsonb_build_object('kind', n % 20), ARRAY[n % 10] FROM generate_series(1, 2000) n;
CREATE TABLE purchase (id int PRIMARY KEY, shopper int, tenant int, state text, placed timestamptz, gone date);
INSERT INTO purchase SELECT n, n % 2000 + 1, (n + 1) % 5, CASE WHEN n % 1000 = 0 THEN 'failed' WHEN n % 10 = 0 THEN 'open' ELSE 'paid' END, timestamptz '2024-01-01' + n * interval '1 hour', CASE WHEN n % 20 = 0 THEN date '2024-01-01' END FROM generate_series(1, 10000) n;
CREATE INDEX ON purchase (state);
CREATE INDEX ON purchase (placed DESC);
CREATE FUNCTION is_near(query text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE plan json; guessed float8; actual float8;
BEGIN
  EXECUTE 'EXPLAIN (FORMAT JSON) ' || query INTO plan;
  EXECUTE 'SELECT greatest(1, count(*)) FROM (' || query || ') q' INTO actual;
  guessed := plan -> 0 -> 'Plan' ->> 'Plan Rows';
  RETURN CASE WHEN guessed BETWEEN actual / 2 AND actual * 2 THEN 'near' ELSE guessed || ' for ' || actual END;
END $$;
SELECT condition, is_near('SELECT FROM purchase WHERE ' || condition) FROM unnest(ARRAY[
  $$state = 'paid'$$, $$state = 'open'$$, $$state = 'failed'$$, $$state = 'absent'$$, $$state <> 'paid'$$,
  $$state IN ('open', 'failed')$$, $$state NOT IN ('open', 'failed')$$, $$shopper = 7$$, $$gone IS NULL$$, $$gone IS NOT NULL$$,
  $$id BETWEEN 5000 AND 5020$$, $$id > 9990$$, $$100 > id$$, $$placed >= date '2024-03-01' AND placed < date '2024-03-02'$$,
  $$placed > '2025-02-20'$$, $$placed < now() + interval '100 years'$$, $$(placed, id) < ('2024-02-01', 5)$$,
  $$tenant = 1 AND gone IS NOT NULL$$, $$tenant = 2 AND shopper = 7$$, $$state = 'open' OR tenant = 3$$, $$id % 7 = 0$$]) condition;
SELECT condition, is_near('SELECT FROM shopper WHERE ' || condition) FROM unnest(ARRAY[
  $$name LIKE 'name 1%'$$, $$name LIKE '%7'$$, $$name !~ '1'$$, $$body @> '{"kind": 3}'$$, $$body ->> 'kind' = '3'$$,
  $$upper(name) = 'NAME 5'$$, $$tags && ARRAY[1, 2]$$]) condition;
SELECT query, is_near(query) FROM unnest(ARRAY[
  'SELECT FROM purchase GROUP BY tenant', 'SELECT FROM purchase GROUP BY shopper', 'SELECT FROM purchase GROUP BY shopper, tenant',
  'SELECT DISTINCT extract(month FROM placed) FROM purchase', 'SELECT FROM purchase p JOIN shopper s ON s.id = p.shopper',
  'SELECT FROM purchase p JOIN shopper s ON s.tenant = p.tenant WHERE s.id <= 20',
  'SELECT FROM purchase p JOIN purchase q ON p.state = q.state WHERE p.id <= 20']) query;
-- A sample is drawn again after enough changes, and after their rollback.
BEGIN;
UPDATE purchase SET tenant = 9 WHERE id > 2000;
SELECT is_near('SELECT FROM purchase WHERE tenant = 9');
ROLLBACK;
SELECT is_near('SELECT FROM purchase WHERE tenant = 1');
-- It is not read as the type of another column that was added in the same place.
BEGIN;
ALTER TABLE shopper ADD extra int8;
UPDATE shopper SET extra = 12345 WHERE id IN (SELECT generate_series(1, 300));
SELECT is_near('SELECT FROM shopper WHERE extra = 12345');
ROLLBACK;
ALTER TABLE shopper ADD extra text DEFAULT 'none';
SELECT is_near($$SELECT FROM shopper WHERE extra LIKE 'no%'$$), is_near($$SELECT FROM shopper WHERE extra = 'none'$$);
-- Trying a condition calls no function of a user's, and raises no error.
CREATE FUNCTION loud(int) RETURNS bool IMMUTABLE LANGUAGE plpgsql AS $$ BEGIN PERFORM nextval('calls'); RETURN true; END $$;
CREATE SEQUENCE calls;
CREATE DOMAIN checked AS int CHECK (loud(VALUE));
SELECT count(*) FROM (SELECT FROM purchase WHERE loud(id) AND shopper::checked > 0 LIMIT 0) q;
SELECT is_called FROM calls;
SELECT id FROM purchase WHERE id = 2 AND 1 / tenant = 0;
SELECT id FROM purchase WHERE id < 0 AND state::int = 1;
