-- version 18
-- compare messages
CREATE VIEW listed AS
  SELECT conrelid::regclass::text AS holder, conname, conenforced, convalidated, condeferrable, pg_get_constraintdef(oid)
  FROM pg_constraint WHERE contype IN ('c', 'f') AND connamespace = 'public'::regnamespace;
CREATE TABLE owner (id int PRIMARY KEY);
CREATE TABLE pet (owner int REFERENCES owner ON DELETE RESTRICT NOT ENFORCED CHECK (owner < 0) NOT ENFORCED);
INSERT INTO pet VALUES (1);
TABLE listed;
SELECT constraint_name, enforced FROM information_schema.table_constraints WHERE table_name = 'pet';
SELECT relname, relhastriggers FROM pg_class WHERE relname IN ('owner', 'pet');
TRUNCATE owner;
ALTER TABLE pet VALIDATE CONSTRAINT pet_owner_fkey;
ALTER TABLE pet ALTER CONSTRAINT pet_owner_check ENFORCED;
ALTER TABLE pet ALTER CONSTRAINT pet_owner_fkey ENFORCED;
INSERT INTO owner VALUES (1);
ALTER TABLE pet ALTER CONSTRAINT pet_owner_fkey DEFERRABLE;
ALTER TABLE pet ALTER CONSTRAINT pet_owner_fkey ENFORCED;
TABLE listed;
SELECT count(*) FROM pg_trigger;
DELETE FROM owner;
ALTER TABLE pet ALTER CONSTRAINT pet_owner_fkey NOT ENFORCED;
DELETE FROM owner;
SELECT count(*) FROM pg_trigger;
CREATE TABLE wrong (a int UNIQUE NOT ENFORCED);
CREATE TABLE wrong (a int CHECK (a > 0) ENFORCED NOT ENFORCED);
CREATE DOMAIN wrong AS int CHECK (VALUE > 0) NOT ENFORCED;

-- A child may be stricter than its parent.
CREATE TABLE lax () INHERITS (pet);
CREATE TABLE strict (CONSTRAINT pet_owner_check CHECK (owner < 0)) INHERITS (pet);
CREATE TABLE wrong (CONSTRAINT pet_owner_check CHECK (owner < 0) NOT ENFORCED) INHERITS (strict);
CREATE TABLE copied (LIKE pet INCLUDING ALL);
ALTER TABLE copied INHERIT strict;
TABLE listed;
DROP TABLE pet, lax, strict, copied;

-- Partitioned tables, on both sides.
CREATE TABLE city (id int PRIMARY KEY) PARTITION BY RANGE (id);
CREATE TABLE city_low PARTITION OF city FOR VALUES FROM (0) TO (10);
CREATE TABLE city_rest PARTITION OF city DEFAULT;
CREATE TABLE visit (city int) PARTITION BY LIST (city);
CREATE TABLE visit_one PARTITION OF visit FOR VALUES IN (1);
INSERT INTO visit VALUES (1);
ALTER TABLE visit ADD CONSTRAINT known FOREIGN KEY (city) REFERENCES city NOT VALID;
CREATE TABLE visit_two PARTITION OF visit FOR VALUES IN (2);
INSERT INTO visit VALUES (2);
TABLE listed;
ALTER TABLE visit VALIDATE CONSTRAINT known;
INSERT INTO city VALUES (1);
ALTER TABLE visit VALIDATE CONSTRAINT known;
CREATE TABLE visit_three (city int);
INSERT INTO visit_three VALUES (3);
ALTER TABLE visit_three ADD FOREIGN KEY (city) REFERENCES city NOT VALID;
ALTER TABLE visit ATTACH PARTITION visit_three FOR VALUES IN (3);
ALTER TABLE visit_one ALTER CONSTRAINT known NOT ENFORCED;
ALTER TABLE visit ALTER CONSTRAINT known NOT ENFORCED;
ALTER TABLE visit ATTACH PARTITION visit_three FOR VALUES IN (3);
DELETE FROM city;
INSERT INTO visit VALUES (2);
TABLE listed;

CREATE COLLATION caseless (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
CREATE TABLE word (w text COLLATE caseless PRIMARY KEY);
CREATE TABLE wrong (w text REFERENCES word);
CREATE UNLOGGED TABLE wrong (a int) PARTITION BY LIST (a);

-- A deferred trigger runs as the role that queued it.
CREATE ROLE queuer SUPERUSER;
CREATE FUNCTION show_user() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN RAISE NOTICE '%', current_user; RETURN NULL; END$$;
CREATE CONSTRAINT TRIGGER late AFTER INSERT ON owner INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION show_user();
BEGIN;
SET ROLE queuer;
INSERT INTO owner VALUES (5);
RESET ROLE;
COMMIT;
DROP ROLE queuer;
