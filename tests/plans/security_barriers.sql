-- Only leakproof conditions pass a security barrier, and those reach the indexes behind it.
CREATE TABLE note (id int PRIMARY KEY, title text UNIQUE, body text, team int);
CREATE TABLE member (team int PRIMARY KEY);
CREATE TABLE pin (note int);
INSERT INTO note SELECT n, 't' || n, n::text, n % 10 FROM generate_series(1, 5000) n;
CREATE INDEX ON note (lower(body));
CREATE FUNCTION trusted(text) RETURNS boolean IMMUTABLE LEAKPROOF LANGUAGE plpgsql AS 'BEGIN RETURN true; END';
CREATE VIEW own WITH (security_barrier) AS SELECT * FROM note WHERE team < 5;
CREATE VIEW shared WITH (security_barrier) AS SELECT * FROM own WHERE team IN (TABLE member) AND body::int > 0;
EXPLAIN (COSTS OFF) SELECT * FROM own WHERE id = 5 AND body::int = 5;
EXPLAIN (COSTS OFF) SELECT * FROM own WHERE id IN (1, 2) OR title = 't7';
EXPLAIN (COSTS OFF) SELECT * FROM own WHERE lower(body) = '5';
EXPLAIN (COSTS OFF) SELECT * FROM own WHERE trusted(body);
EXPLAIN (COSTS OFF) SELECT * FROM pin JOIN own ON own.id = pin.note + 1 AND own.body::int = pin.note;
EXPLAIN (COSTS OFF) UPDATE own SET body = '' WHERE id = 5 AND body::int = 5;
EXPLAIN (COSTS OFF) DELETE FROM shared WHERE id = 5 AND lower(body) = '5';
EXPLAIN (COSTS OFF) DELETE FROM own USING pin WHERE own.id = pin.note;
