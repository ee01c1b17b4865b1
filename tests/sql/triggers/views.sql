-- compare messages
CREATE FUNCTION trace() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE NOTICE '% % % % on %: % -> %', TG_NAME, TG_WHEN, TG_OP, TG_LEVEL, TG_TABLE_NAME, OLD, NEW;
  RETURN CASE WHEN TG_LEVEL = 'STATEMENT' THEN NULL WHEN TG_OP = 'DELETE' THEN OLD ELSE NEW END;
END $$;
CREATE TABLE people (id serial PRIMARY KEY, name text, city int);
CREATE TABLE cities (id serial PRIMARY KEY, name text UNIQUE);
INSERT INTO cities (name) VALUES ('Oslo'), ('Lima');
CREATE VIEW residents AS SELECT p.id, p.name, c.name AS city FROM people p LEFT JOIN cities c ON c.id = p.city;
CREATE FUNCTION write_resident() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF coalesce(NEW.name, OLD.name) = 'nobody' THEN RETURN NULL; END IF;
  IF TG_OP = 'DELETE' THEN
    DELETE FROM people WHERE id = OLD.id;
    OLD.name := 'ignored';
    RETURN OLD;
  ELSIF TG_OP = 'INSERT' THEN
    INSERT INTO people (name, city) VALUES (NEW.name, (SELECT id FROM cities WHERE name = NEW.city)) RETURNING id INTO NEW.id;
  ELSE
    UPDATE people SET name = NEW.name, city = (SELECT id FROM cities WHERE name = NEW.city) WHERE id = OLD.id;
  END IF;
  RETURN NEW;
END $$;
CREATE TRIGGER a_write INSTEAD OF INSERT OR UPDATE OR DELETE ON residents FOR EACH ROW EXECUTE FUNCTION write_resident();
CREATE TRIGGER b_trace INSTEAD OF INSERT OR UPDATE OR DELETE ON residents FOR EACH ROW EXECUTE FUNCTION trace();
CREATE TRIGGER before_all BEFORE INSERT OR UPDATE OF city OR DELETE ON residents EXECUTE FUNCTION trace();
CREATE TRIGGER after_all AFTER INSERT OR UPDATE OR DELETE ON residents EXECUTE FUNCTION trace();
ALTER VIEW residents ALTER city SET DEFAULT 'Oslo';
INSERT INTO residents (name) VALUES ('ann'), ('nobody'), ('bob') RETURNING *, residents;
UPDATE residents SET city = 'Lima' WHERE name = 'ann' RETURNING *;
UPDATE residents r SET name = r.name || c.id FROM cities c WHERE c.name = r.city AND c.id = 1 RETURNING r.*, c.id;
UPDATE residents SET city = DEFAULT WHERE id = 1;
UPDATE residents SET name = 'nobody';
INSERT INTO residents (name) VALUES ('cy') ON CONFLICT DO NOTHING;
INSERT INTO residents (name) VALUES ('cy') ON CONFLICT (id) DO NOTHING;
WITH gone AS (DELETE FROM residents WHERE id IN (SELECT 3) RETURNING *) SELECT * FROM gone;
COPY residents (name, city) FROM STDIN;
di	Lima
nobody	Lima
\.
SELECT * FROM residents;

-- A simple view over one with triggers hands its rows on, and checks what they return.
CREATE VIEW in_oslo AS SELECT name AS who, city FROM residents WHERE city = 'Oslo' WITH CHECK OPTION;
CREATE TRIGGER unused BEFORE INSERT ON in_oslo EXECUTE FUNCTION trace();
INSERT INTO in_oslo VALUES ('eve') RETURNING *;
INSERT INTO in_oslo VALUES ('fay', 'Lima');
DELETE FROM in_oslo WHERE who = 'eve' RETURNING *;

-- A trigger takes over only its own command.
CREATE VIEW names AS SELECT id, name FROM people;
CREATE TRIGGER soft INSTEAD OF DELETE ON names FOR EACH ROW EXECUTE FUNCTION trace();
DELETE FROM names WHERE id = 1;
UPDATE names SET name = 'al' WHERE id = 1 RETURNING *;
CREATE VIEW totals AS SELECT count(*) AS n, 'all' AS label FROM people;
CREATE TRIGGER seen INSTEAD OF UPDATE ON totals FOR EACH ROW EXECUTE FUNCTION trace();
UPDATE totals SET n = n + 1 RETURNING *;
CREATE OR REPLACE VIEW totals AS SELECT count(*) AS n, 'all' AS label, 1 AS more FROM people;
UPDATE totals SET more = 2;
SELECT table_name, is_updatable, is_trigger_updatable, is_trigger_deletable, is_trigger_insertable_into
  FROM information_schema.views WHERE table_schema = 'public';
