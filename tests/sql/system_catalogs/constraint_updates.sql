CREATE DOMAIN positive AS int CONSTRAINT above_zero CHECK (VALUE > 0);
CREATE TABLE parent (id int PRIMARY KEY);
CREATE TABLE child (parent int REFERENCES parent, n positive CHECK (n < 9));
ALTER TABLE child DISABLE TRIGGER ALL;
INSERT INTO child VALUES (1, 1);
ALTER TABLE child ENABLE TRIGGER ALL;
ALTER TABLE child VALIDATE CONSTRAINT child_parent_fkey;

-- As Rails verifies its fixtures.
UPDATE pg_catalog.pg_constraint SET convalidated = false
WHERE conname = 'child_parent_fkey' AND connamespace::regnamespace = 'public'::regnamespace;
ALTER TABLE child VALIDATE CONSTRAINT child_parent_fkey;
INSERT INTO child VALUES (2, 1);
INSERT INTO parent VALUES (1);
ALTER TABLE child VALIDATE CONSTRAINT child_parent_fkey;

BEGIN;
UPDATE pg_constraint SET convalidated = NOT convalidated FROM generate_series(1, 2)
WHERE conrelid = 'child'::regclass OR contypid = 'positive'::regtype RETURNING conname, convalidated;
SELECT pg_get_constraintdef(oid) FROM pg_constraint WHERE connamespace = 'public'::regnamespace;
ROLLBACK;
SELECT conname, convalidated FROM pg_constraint WHERE connamespace = 'public'::regnamespace;
UPDATE pg_constraint SET convalidated = NULL WHERE conname = 'above_zero';

CREATE ROLE visitor;
SET ROLE visitor;
UPDATE pg_constraint SET convalidated = false WHERE conname = 'above_zero';
