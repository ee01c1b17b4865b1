CREATE SEQUENCE down AS smallint INCREMENT -2 MINVALUE -4 CYCLE;
SELECT currval('down');
SELECT lastval();
SELECT nextval('down') FROM generate_series(1, 4);
SELECT currval('down'), lastval();
ALTER SEQUENCE down NO CYCLE;
SELECT nextval('down');
SELECT setval('down', 1);
SELECT setval('down', -2, false), currval('down'), nextval('down');
SELECT last_value, is_called FROM down;

-- Values are used up by a rollback, but RESTART is undone.
CREATE SEQUENCE up START 5;
BEGIN;
SELECT nextval('up');
ALTER SEQUENCE up RESTART 100;
SELECT nextval('up');
ROLLBACK;
SELECT nextval('up');
ALTER SEQUENCE up AS int;
SELECT seqtypid::regtype, seqstart, seqmin, seqmax FROM pg_sequence;

CREATE SEQUENCE cached CACHE 10 MAXVALUE 12;
SELECT nextval('cached'), nextval('cached');
\c
SELECT nextval('cached'), nextval('cached');
SELECT nextval('cached');

CREATE SEQUENCE bad INCREMENT 0;
CREATE SEQUENCE bad MINVALUE 5 MAXVALUE 5;
CREATE SEQUENCE bad START 0;
CREATE SEQUENCE bad AS text;
CREATE SEQUENCE bad AS smallint MAXVALUE 40000;
CREATE SEQUENCE bad MAXVALUE 9223372036854775808;
CREATE SEQUENCE bad START 1 START 2;

CREATE TABLE tickets (a serial, b int);
ALTER SEQUENCE up OWNED BY tickets.b;
INSERT INTO tickets DEFAULT VALUES;
TRUNCATE tickets RESTART IDENTITY;
INSERT INTO tickets (b) VALUES (nextval('up')) RETURNING *;
SELECT nextval('tickets');
DROP TABLE tickets;
SELECT nextval('up');
BEGIN READ ONLY;
SELECT nextval('down');
ROLLBACK;
