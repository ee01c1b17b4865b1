-- A deferrable unique key is checked again by a trigger, which can be seen and switched off.
CREATE TABLE book (id int PRIMARY KEY DEFERRABLE, rank int UNIQUE DEFERRABLE INITIALLY DEFERRED, code int UNIQUE);
CREATE VIEW rechecks AS SELECT regexp_replace(pg_get_triggerdef(t.oid), '\d+', 'N') AS definition, tgtype, tgenabled,
  tgisinternal, tgconstrrelid, tgconstrindid::regclass, tgdeferrable, tginitdeferred, conname
  FROM pg_trigger t JOIN pg_constraint c ON c.oid = tgconstraint WHERE tgrelid = 'book'::regclass;
SELECT * FROM rechecks;
INSERT INTO book VALUES (1, 1, 1);
SET session_replication_role = replica;
INSERT INTO book VALUES (1, 1, 2);
INSERT INTO book VALUES (2, 2, 2);
RESET session_replication_role;
INSERT INTO book VALUES (1, 3, 3);
ALTER TABLE book DISABLE TRIGGER USER;
INSERT INTO book VALUES (3, 1, 3);
ALTER TABLE book DISABLE TRIGGER ALL;
SELECT conname, tgenabled FROM rechecks;
INSERT INTO book VALUES (1, 1, 3);
ALTER TABLE book ENABLE TRIGGER ALL;
INSERT INTO book VALUES (4, 1, 4);
SELECT code FROM book WHERE id = 1;
CLUSTER book USING book_code_key;
DO $$ BEGIN
  EXECUTE format('ALTER TABLE book ENABLE ALWAYS TRIGGER %I',
    (SELECT tgname FROM pg_trigger WHERE tgrelid = 'book'::regclass AND tginitdeferred));
END $$;
SET session_replication_role = replica;
INSERT INTO book VALUES (1, 5, 5);
INSERT INTO book VALUES (6, 5, 6);
RESET session_replication_role;
ALTER TABLE book DROP CONSTRAINT book_pkey;
SELECT conname, tgenabled FROM rechecks;

-- ON CONFLICT refuses such a key only when a row reaches it, and tries the indexes in their order.
CREATE TABLE seat (id int PRIMARY KEY, place int UNIQUE DEFERRABLE, code int UNIQUE);
INSERT INTO seat VALUES (1, 1, 1);
INSERT INTO seat VALUES (1, 1, 1) ON CONFLICT DO NOTHING;
INSERT INTO seat VALUES (2, 2, 1) ON CONFLICT DO NOTHING;
INSERT INTO seat VALUES (2, 2, 2) ON CONFLICT (place) DO NOTHING;
INSERT INTO seat VALUES (2, 2, 2) ON CONFLICT ON CONSTRAINT seat_place_key DO UPDATE SET code = 3;
INSERT INTO seat SELECT 2, 2, 2 WHERE false ON CONFLICT (place) DO NOTHING;
PREPARE never_run AS INSERT INTO seat VALUES (2, 2, 2) ON CONFLICT (place) DO NOTHING;
INSERT INTO seat VALUES (2, 1, 2) ON CONFLICT (id) DO NOTHING;
SELECT * FROM seat;
