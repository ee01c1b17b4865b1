-- Each statement comes again with other literals, and must not be answered from the plan of the one before.
-- compare messages
CREATE TABLE t (id int PRIMARY KEY, small smallint, price numeric(5, 2), code varchar(3), pad char(4), n int DEFAULT 7);
INSERT INTO t (id, small, price, code, pad) VALUES (1, 1, 1.005, 'a', 'x');
INSERT INTO t (id, small, price, code, pad) VALUES (2, 32767, 999.994, 'b''c', 'y     ');
INSERT INTO t (id, small, price, code, pad) VALUES (3, 32768, 1.5, 'c', 'z');
INSERT INTO t (id, small, price, code, pad) VALUES (3, 3, 999.995, 'c', 'z');
INSERT INTO t (id, small, price, code, pad) VALUES (3, 3, 1.5, 'long', 'z');
INSERT INTO t (id, small, price, code, pad) VALUES (3, -3, -1.5, '', 'z');
INSERT INTO t (id, small, price, code, pad) VALUES (4, -32768, -0.001, '--', '/*');
INSERT INTO t (id, small, price, code, pad) VALUES (2147483648, 1, 1.5, 'a', 'x');
INSERT INTO t (id, small, price, code, pad) VALUES (-2147483648, 1, 1.5, 'a', 'x');
SELECT * FROM t;

SELECT id FROM t WHERE id = 1;
SELECT id FROM t WHERE id = 2;
SELECT id FROM t WHERE id = 4294967297;
SELECT id FROM t WHERE id = 1.0;
SELECT id FROM t WHERE id = 1.5;
SELECT id FROM t WHERE id = '3';
SELECT id FROM t WHERE id = 'three';
SELECT id FROM t WHERE id = ' 4 ';
SELECT id FROM t WHERE id = 6 / 2;
SELECT id FROM t WHERE id = 6 / 0;
SELECT id FROM t WHERE id -1 = 1;
SELECT id FROM t WHERE id -2 = 1;
SELECT id FROM t WHERE id = - -1;
SELECT id FROM t WHERE id = - -2;
SELECT id FROM t WHERE id IN (1, 2);
SELECT id FROM t WHERE id IN (3, 4);
SELECT id FROM t WHERE 2 BETWEEN id AND small;
SELECT id FROM t WHERE 1 BETWEEN id AND small;
SELECT id FROM t WHERE code = 'b''cd'::varchar(3);
SELECT id FROM t WHERE code = 'b''cd'::varchar(2);
SELECT id FROM t WHERE code = ''
  'a';
SELECT id FROM t WHERE code = 'x'
  'a';

-- An error in a constant is raised even where no row is reached.
UPDATE t SET code = 'ok' WHERE id = 99;
UPDATE t SET code = 'too long' WHERE id = 99;
UPDATE t SET n = n + -5 WHERE id = 1 RETURNING n, 1;
UPDATE t SET n = n + -6 WHERE id = 2 RETURNING n, 2;

SELECT id, small FROM t WHERE id > 0 ORDER BY 1 LIMIT 2;
SELECT id, small FROM t WHERE id > 0 ORDER BY 2 LIMIT 2;
SELECT id, small FROM t WHERE id > 0 ORDER BY 2 LIMIT 3;
SELECT n = 7, count(*) FROM t GROUP BY n = 7;
SELECT n = 1, count(*) FROM t GROUP BY n = 7;

CREATE UNIQUE INDEX ON t (small) WHERE n = 7 AND id > 2;
INSERT INTO t (id, small) VALUES (10, -3) ON CONFLICT (small) WHERE n = 7 AND id > 2 DO NOTHING;
INSERT INTO t (id, small) VALUES (11, -3) ON CONFLICT (small) WHERE n = 8 AND id > 2 DO NOTHING;

-- A default is not one of the statement's literals, wherever it stood in its own text.
CREATE TABLE d (a text, b integer  DEFAULT 5);
INSERT INTO d (a) SELECT 'abcdefg'::varchar(5);
INSERT INTO d (a) SELECT 'abcdefg'::varchar(6);
SELECT * FROM d;

-- The same text can mean something else later.
CREATE TABLE times (at timestamptz);
INSERT INTO times SELECT 'now'::timestamptz;
INSERT INTO times SELECT 'now'::timestamptz;
INSERT INTO times VALUES ('now');
INSERT INTO times VALUES ('now');
SELECT count(DISTINCT at) FROM times;
SELECT '01/02/2003'::timestamp < '2003-01-15';
SET datestyle = dmy;
SELECT '01/02/2003'::timestamp < '2003-01-15';
CREATE SCHEMA other;
CREATE TABLE other.d AS SELECT 'other' AS a;
SELECT * FROM d;
SET search_path = other, public;
SELECT * FROM d;
BEGIN;
DROP TABLE d;
SELECT * FROM d;
ROLLBACK;
SELECT * FROM d;
