CREATE ROLE ann;
CREATE TABLE person (id serial PRIMARY KEY, name text UNIQUE, city int, gone bool DEFAULT false);
CREATE TABLE city (id int, name text);
INSERT INTO city VALUES (1, 'Oslo'), (2, 'Lima');
CREATE VIEW resident AS SELECT p.id, p.name, c.name AS city FROM person p LEFT JOIN city c ON c.id = p.city WHERE NOT gone;
CREATE VIEW writable AS SELECT table_name, is_insertable_into, is_updatable, pg_relation_is_updatable(table_name::text::regclass, false)
  FROM information_schema.views WHERE table_name IN ('resident', 'in_oslo');
CREATE VIEW in_oslo AS SELECT id, name, city FROM resident WHERE city = 'Oslo' WITH CHECK OPTION;
ALTER VIEW resident ALTER city SET DEFAULT 'Oslo';

CREATE RULE adds AS ON INSERT TO resident WHERE NEW.name <> '' DO INSTEAD INSERT INTO person (name) VALUES (NEW.name);
INSERT INTO resident (name) VALUES ('a');
SELECT * FROM writable;
CREATE OR REPLACE RULE adds AS ON INSERT TO resident DO INSTEAD
  INSERT INTO person (name, city) VALUES (NEW.name, (SELECT id FROM city WHERE name = NEW.city))
  ON CONFLICT (name) DO UPDATE SET gone = DEFAULT
  RETURNING id, name, (SELECT name FROM city WHERE id = city);
CREATE RULE changes AS ON UPDATE TO resident DO INSTEAD
  UPDATE person p SET name = NEW.name, city = c.id FROM city c WHERE p.id = OLD.id AND c.name = NEW.city
  RETURNING p.id, OLD.name, NEW.city;
CREATE RULE removes AS ON DELETE TO resident DO INSTEAD UPDATE person SET gone = true WHERE id = OLD.id;
SELECT * FROM writable;
SELECT column_name, is_updatable FROM information_schema.columns WHERE table_name = 'in_oslo';

INSERT INTO resident (name) VALUES ('a') RETURNING *;
INSERT INTO resident (name, city) VALUES ('b', 'Lima'), ('c', DEFAULT) RETURNING upper(city), resident, (SELECT id + 1);
INSERT INTO in_oslo (name, city) VALUES ('d', 'Lima') RETURNING id, name;
UPDATE resident r SET name = r.name || v.suffix FROM (VALUES ('!')) v(suffix) WHERE city = 'Lima' RETURNING r.*, suffix;
UPDATE in_oslo SET city = 'Lima' WHERE name = 'c';
DELETE FROM in_oslo;
DELETE FROM resident RETURNING id;
WITH names AS (VALUES ('e'), ('f')) INSERT INTO resident (name) SELECT * FROM names RETURNING name;
WITH town AS (SELECT 'Lima' AS name), added AS (INSERT INTO resident (name, city) VALUES ('g', (SELECT name FROM town)) RETURNING *)
  SELECT name, city FROM added;
COPY (INSERT INTO resident (name) VALUES ('h') RETURNING name) TO STDOUT;
INSERT INTO resident (name) VALUES ('a') ON CONFLICT DO NOTHING;

-- The index of ON CONFLICT is found when the action runs.
ALTER TABLE person DROP CONSTRAINT person_name_key;
INSERT INTO resident (name) VALUES ('a');
CREATE UNIQUE INDEX ON person (name);
INSERT INTO resident (name) VALUES ('a');
SELECT name, city, gone FROM person;

-- The user needs the privilege on the view, and its owner those of the action.
SET ROLE ann;
INSERT INTO resident (name) VALUES ('i');
RESET ROLE;
GRANT INSERT, DELETE ON resident TO ann;
SET ROLE ann;
INSERT INTO resident (name) VALUES ('i');
INSERT INTO resident (name) VALUES ('j') RETURNING id;
INSERT INTO resident (name) SELECT name FROM city;
RESET ROLE;
CREATE TABLE counter (id int PRIMARY KEY, n int);
GRANT INSERT, UPDATE, SELECT (id) ON counter TO ann;
SET ROLE ann;
INSERT INTO counter VALUES (1, 1) ON CONFLICT (id) DO UPDATE SET n = excluded.id;
INSERT INTO counter VALUES (1, 1) ON CONFLICT (id) DO UPDATE SET n = excluded.n;
RESET ROLE;
ALTER VIEW resident OWNER TO ann;
INSERT INTO resident (name) VALUES ('k');
GRANT ALL ON person, city, person_id_seq TO ann;
ALTER TABLE person ENABLE ROW LEVEL SECURITY;
CREATE POLICY early ON person USING (name < 'c');
INSERT INTO resident (name) VALUES ('k');
DELETE FROM resident;
SELECT name FROM person WHERE gone;

-- A view that is written through fires its own rules and those of its table.
CREATE TABLE stock (id int, amount int DEFAULT 1);
CREATE TABLE trail (what text);
CREATE VIEW low WITH (security_barrier) AS SELECT amount, id FROM stock WHERE amount < 10;
CREATE RULE adds AS ON INSERT TO low DO INSERT INTO trail VALUES ('view ' || NEW::text);
CREATE RULE adds AS ON INSERT TO stock DO INSERT INTO trail VALUES ('table ' || NEW::text);
CREATE RULE changes AS ON UPDATE TO stock DO INSERT INTO trail VALUES (OLD::text || NEW::text);
INSERT INTO low (id, amount) VALUES (1, DEFAULT), (2, 20);
UPDATE low SET amount = amount + 1;
SELECT * FROM trail;

-- A rule on SELECT makes a view.
CREATE TABLE shell (a int, b text);
CREATE RULE "_RETURN" AS ON SELECT TO shell DO INSTEAD NOTHING;
CREATE RULE "_RETURN" AS ON SELECT TO shell DO ALSO SELECT 1 AS a, 'x' AS b;
CREATE RULE "_RETURN" AS ON SELECT TO shell WHERE true DO INSTEAD SELECT 1 AS a, 'x' AS b;
CREATE RULE "_RETURN" AS ON SELECT TO shell DO INSTEAD SELECT 1 AS a;
CREATE RULE "_RETURN" AS ON SELECT TO shell DO INSTEAD SELECT 1 AS a, 'x' AS c;
CREATE RULE "_RETURN" AS ON SELECT TO shell DO INSTEAD SELECT 1 AS a, 2 AS b;
CREATE RULE "_RETURN" AS ON SELECT TO shell DO INSTEAD SELECT OLD.a, 'x' AS b;
CREATE RULE other AS ON SELECT TO shell DO INSTEAD SELECT 1 AS a, 'x' AS b;
CREATE RULE "_RETURN" AS ON SELECT TO trail DO INSTEAD SELECT 'x' AS what;
BEGIN;
CREATE RULE "_RETURN" AS ON SELECT TO shell DO INSTEAD SELECT 1 AS a, 'x' AS b;
ROLLBACK;
SELECT * FROM shell;
CREATE RULE "_RETURN" AS ON SELECT TO shell DO INSTEAD SELECT 1 AS a, 'x' AS b;
CREATE RULE "_RETURN" AS ON SELECT TO shell DO INSTEAD SELECT 2 AS a, 'y' AS b;
CREATE OR REPLACE RULE "_RETURN" AS ON SELECT TO shell DO INSTEAD SELECT id AS a, name AS b FROM city;
SELECT *, pg_get_viewdef('shell') FROM shell;
SELECT relkind, relhasrules, relreplident, relam FROM pg_class WHERE relname = 'shell';
DROP RULE "_RETURN" ON shell;
ALTER RULE "_RETURN" ON shell RENAME TO other;
DROP TABLE shell;
DROP VIEW shell;
