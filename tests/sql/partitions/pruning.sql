CREATE TABLE plain AS SELECT nullif(a, 12) AS a, nullif(b, 4) AS b, (a + b) % 2 = 0 AS even FROM generate_series(-1, 12) a, generate_series(0, 4) b;
CREATE TABLE t (LIKE plain) PARTITION BY RANGE (a, b);
CREATE TABLE t1 PARTITION OF t FOR VALUES FROM (0, MINVALUE) TO (2, 2);
CREATE TABLE t2 PARTITION OF t FOR VALUES FROM (2, 2) TO (2, MAXVALUE);
CREATE TABLE t3 PARTITION OF t FOR VALUES FROM (3, MINVALUE) TO (6, 0) PARTITION BY LIST (b);
CREATE TABLE t31 PARTITION OF t3 FOR VALUES IN (0, 2);
CREATE TABLE t32 PARTITION OF t3 FOR VALUES IN (1);
CREATE TABLE t33 PARTITION OF t3 DEFAULT PARTITION BY LIST (even);
CREATE TABLE t331 PARTITION OF t33 FOR VALUES IN (true);
CREATE TABLE t332 PARTITION OF t33 FOR VALUES IN (false);
CREATE TABLE t4 (even bool, b int, a int) PARTITION BY HASH ((a + 1));
CREATE TABLE t41 PARTITION OF t4 FOR VALUES WITH (MODULUS 2, REMAINDER 0);
CREATE TABLE t42 PARTITION OF t4 FOR VALUES WITH (MODULUS 2, REMAINDER 1);
ALTER TABLE t ATTACH PARTITION t4 FOR VALUES FROM (8, 0) TO (11, 0);
CREATE TABLE td PARTITION OF t DEFAULT;
INSERT INTO t SELECT * FROM plain;

-- Every pair of tests finds what it finds in a plain table, by a scan and through an index.
CREATE VIEW tests (test) AS
  SELECT format('%s %s %s', key, symbol, value)
  FROM (VALUES ('a', '2'), ('a', '6'), ('a', '8::int8'), ('b', '2'), ('a + 1', '10')) v (key, value), unnest('{<,<=,=,>=,>}'::text[]) symbol
  UNION ALL VALUES ('a IS NULL'), ('b IS NULL'), ('b IS NOT NULL'), ('a IN (2, 4, NULL, 9)'), ('b IN (1, 3)'), ('even'), ('NOT even'),
                   ('even IS NOT TRUE'), ('3 < a'), ('(a = 1 OR b = 1)'), ('a = length(current_schema)'), ('a < NULL');
CREATE FUNCTION differences() RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE
  test text;
  differs bool;
BEGIN
  FOR test IN SELECT x.test || ' AND ' || y.test FROM tests x JOIN tests y ON x.test <= y.test LOOP
    EXECUTE format('SELECT (SELECT count(*) FROM t WHERE %s) <> (SELECT count(*) FROM plain WHERE %1$s)', test) INTO differs;
    IF differs THEN RETURN NEXT test; END IF;
  END LOOP;
END $$;
SELECT differences();
CREATE INDEX ON t (a, b);
SELECT differences();
SELECT x, (SELECT count(*) FROM t WHERE a = x), (SELECT count(*) FROM t WHERE a > x AND b = 1) FROM generate_series(0, 11) x;
SELECT count(*) FROM plain p JOIN t USING (a, b);
SELECT a, b FROM t WHERE b < 2 ORDER BY a DESC, b DESC LIMIT 7;
SELECT min(a), max(a) FROM t;

-- A statement locks only the partitions that it may read or write.
CREATE VIEW held AS SELECT string_agg(relname, ' ' ORDER BY relname) FROM pg_locks JOIN pg_class c ON c.oid = relation
  WHERE relkind IN ('r', 'p') AND relname ~ '^t' AND pid = pg_backend_pid();
BEGIN;
SELECT count(*) FROM t WHERE a = 2 AND b = 3;
TABLE held;
ROLLBACK;
BEGIN;
SELECT count(*) FROM t WHERE a = 2 AND b BETWEEN 1 AND 2;
TABLE held;
ROLLBACK;
PREPARE find (int, int) AS SELECT count(*) FROM t WHERE a = $1 AND b = $2 + 1;
BEGIN;
EXECUTE find(4, 0);
TABLE held;
ROLLBACK;
BEGIN;
INSERT INTO t VALUES (0, 0);
DELETE FROM t WHERE a = 7 AND b = 0;
TABLE held;
ROLLBACK;

-- A comparison in another order prunes nothing.
CREATE TABLE words (word text) PARTITION BY RANGE (word COLLATE "C");
CREATE TABLE capitals PARTITION OF words FOR VALUES FROM (MINVALUE) TO ('a');
CREATE TABLE small PARTITION OF words FOR VALUES FROM ('a') TO (MAXVALUE);
INSERT INTO words VALUES ('Zebra'), ('apple');
SELECT * FROM words WHERE word > 'b' COLLATE "und-x-icu";
