CREATE TABLE item (id serial PRIMARY KEY, name text DEFAULT 'new', price int, doubled int GENERATED ALWAYS AS (price * 2) STORED);
CREATE TABLE log (n serial, what text, id int, amount int);

-- An insert runs before its actions, and an update or a delete after them. Rules fire in the order of their names.
CREATE RULE b_added AS ON INSERT TO item DO INSERT INTO log (what, id, amount) SELECT 'count', NULL, count(*) FROM item;
CREATE RULE a_added AS ON INSERT TO item DO ALSO INSERT INTO log (what, id, amount) VALUES (NEW.name, NEW.id, NEW.doubled);
CREATE RULE changed AS ON UPDATE TO item WHERE NEW.price <> OLD.price DO
  INSERT INTO log (what, id, amount) VALUES ('from', OLD.id, OLD.price), (DEFAULT, NEW.id, NEW.doubled);
CREATE RULE removed AS ON DELETE TO item DO (
  INSERT INTO log (what, id) VALUES (OLD::text, OLD.id);
  INSERT INTO log (what) VALUES ('once, unless the WHERE reads the table'));
INSERT INTO item (price) VALUES (5);
INSERT INTO item VALUES (10, 'ten', 10), (11, DEFAULT, NULL) RETURNING *;
UPDATE item SET price = price + 1 WHERE id = 10;
UPDATE item SET name = 'same price';
UPDATE item SET price = v.price FROM (VALUES (1, 7), (10, 11)) v(id, price) WHERE v.id = item.id;
UPDATE item SET (name, price) = (SELECT 'x', 1);
DELETE FROM item WHERE id = 99;
DELETE FROM item WHERE id = 1;
SELECT * FROM log ORDER BY n;
TRUNCATE log;
DELETE FROM item;
SELECT what, id FROM log;

-- An action takes the defaults and the columns that its table has when it runs.
DROP RULE b_added ON item;
TRUNCATE log RESTART IDENTITY;
ALTER TABLE log ADD source text DEFAULT 'rule', ALTER what SET DEFAULT 'to';
INSERT INTO item VALUES (1, 'one', 1);
UPDATE item SET price = 2;
SELECT * FROM log ORDER BY n;

-- COPY and TRUNCATE fire no rules, and ON CONFLICT and MERGE refuse them.
COPY item (id) FROM STDIN;
2
\.
INSERT INTO item VALUES (1) ON CONFLICT DO NOTHING;
MERGE INTO item USING (VALUES (1)) v(n) ON id = n WHEN MATCHED THEN DO NOTHING;
WITH added AS (INSERT INTO item VALUES (3) RETURNING id) SELECT * FROM added;
WITH three AS (SELECT 3) INSERT INTO item SELECT * FROM three;
COPY (INSERT INTO item VALUES (3) RETURNING id) TO STDOUT;
SELECT count(*) FROM log;

-- The tag counts the statement itself, or else the last INSTEAD action of its command.
CREATE TABLE door (n int);
CREATE TABLE small (n int);
CREATE TABLE large (n int);
CREATE RULE to_large AS ON INSERT TO door WHERE n > 100 DO INSTEAD INSERT INTO large VALUES (NEW.n);
CREATE RULE no_zero AS ON INSERT TO door WHERE NEW.n = 0 DO INSTEAD NOTHING;
INSERT INTO door VALUES (0), (1), (NULL), (200);
INSERT INTO door VALUES (2) RETURNING n;
CREATE RULE to_small AS ON INSERT TO door DO INSTEAD INSERT INTO small SELECT sum(NEW.n);
INSERT INTO door SELECT generate_series(99, 103);
CREATE RULE frozen AS ON UPDATE TO door DO INSTEAD NOTHING;
UPDATE door SET n = 1 / 0;
CREATE RULE marks AS ON DELETE TO door DO INSTEAD UPDATE small SET n = -n;
DELETE FROM door;
SELECT 'door', * FROM door UNION ALL SELECT 'small', * FROM small UNION ALL SELECT 'large', * FROM large;

-- In routines and prepared statements.
PREPARE knock(int) AS INSERT INTO door VALUES ($1);
CREATE FUNCTION knock(n int) RETURNS text LANGUAGE plpgsql AS $$
DECLARE rows int;
BEGIN
  INSERT INTO door VALUES (n), (n + 1);
  GET DIAGNOSTICS rows = ROW_COUNT;
  RETURN rows || ' ' || FOUND;
END $$;
CREATE FUNCTION knock_in_sql(n int) RETURNS void LANGUAGE sql AS 'INSERT INTO door VALUES (n)';
EXECUTE knock(500);
SELECT knock(600), knock_in_sql(700);
ALTER TABLE door DISABLE RULE to_small, ENABLE REPLICA RULE to_large, ENABLE ALWAYS RULE no_zero;
EXECUTE knock(501);
SELECT knock(-1), knock(610), knock_in_sql(701);
SET session_replication_role = replica;
EXECUTE knock(502);
SELECT knock(-1), knock(620), knock_in_sql(702);
RESET session_replication_role;
SELECT 'door', * FROM door UNION ALL SELECT 'small', * FROM small UNION ALL SELECT 'large', * FROM large;
BEGIN READ ONLY;
UPDATE door SET n = 1;
DELETE FROM door;
ROLLBACK;

-- A failure undoes every action.
ALTER TABLE log ADD CHECK (amount < 100) NOT VALID;
INSERT INTO item VALUES (50, 'dear', 50);
SELECT id FROM item;

CREATE RULE back AS ON INSERT TO small DO INSERT INTO large VALUES (NEW.n);
CREATE RULE forth AS ON INSERT TO large WHERE NEW.n > 0 DO INSERT INTO small VALUES (NEW.n);
INSERT INTO small VALUES (0);

-- The actions of foreign keys go through rules.
CREATE TABLE team (id int PRIMARY KEY);
CREATE TABLE member (team int REFERENCES team ON DELETE CASCADE ON UPDATE CASCADE, name text);
CREATE TABLE guest (team int DEFAULT 9 REFERENCES team ON DELETE SET NULL ON UPDATE SET DEFAULT);
CREATE TABLE history (what text);
INSERT INTO team VALUES (1), (2), (3), (9);
INSERT INTO member VALUES (1, 'a'), (1, 'b'), (2, 'c'), (3, 'd');
INSERT INTO guest VALUES (1), (2);
CREATE RULE leaves AS ON DELETE TO member DO INSERT INTO history VALUES (OLD.name || ' left');
CREATE RULE moves AS ON UPDATE TO member DO INSERT INTO history VALUES (OLD.name || ' went to ' || NEW.team);
CREATE RULE moves AS ON UPDATE TO guest DO INSERT INTO history VALUES (format('%s to %L', OLD.team, NEW.team));
DELETE FROM team WHERE id = 1;
UPDATE team SET id = 4 WHERE id = 2;
SELECT * FROM history;
SELECT * FROM member;
SELECT * FROM guest;
CREATE RULE stays AS ON DELETE TO member DO INSTEAD NOTHING;
DELETE FROM team WHERE id = 3;
