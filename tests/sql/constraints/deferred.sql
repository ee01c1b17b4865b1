-- compare messages
CREATE TABLE parents (id int PRIMARY KEY);
CREATE TABLE children (parent int CONSTRAINT has_parent REFERENCES parents DEFERRABLE INITIALLY DEFERRED, note text);
INSERT INTO children VALUES (1);
BEGIN;
INSERT INTO children VALUES (1);
INSERT INTO parents VALUES (1);
COMMIT;
BEGIN;
DELETE FROM parents;
COMMIT;

-- The check follows a row through its updates, and ends with it.
BEGIN;
INSERT INTO children VALUES (2);
UPDATE children SET note = 'changed';
COMMIT;
BEGIN;
INSERT INTO children VALUES (2);
DELETE FROM children WHERE parent = 2;
COMMIT;

-- A savepoint forgets later work, and brings back what was checked after it.
BEGIN;
SAVEPOINT s;
INSERT INTO children VALUES (3);
ROLLBACK TO s;
COMMIT;
BEGIN;
INSERT INTO children VALUES (4);
SAVEPOINT s;
INSERT INTO parents VALUES (4);
SET CONSTRAINTS has_parent IMMEDIATE;
INSERT INTO children VALUES (5);
ROLLBACK TO s;
INSERT INTO children VALUES (6);
COMMIT;
BEGIN;
INSERT INTO children VALUES (7);
TRUNCATE children;
ROLLBACK;

CREATE TABLE seats (place int CONSTRAINT one_each UNIQUE DEFERRABLE, guest text);
INSERT INTO seats VALUES (1, 'a'), (2, 'b');
UPDATE seats SET place = 3 - place;
UPDATE seats SET place = 1;
BEGIN;
SET CONSTRAINTS ALL DEFERRED;
UPDATE seats SET place = 1 WHERE guest = 'a';
SELECT count(*) FROM seats WHERE place = 1;
UPDATE seats SET place = 2 WHERE guest = 'b';
COMMIT;
BEGIN;
SET CONSTRAINTS one_each DEFERRED;
INSERT INTO seats VALUES (1, 'c');
UPDATE seats SET guest = 'd' WHERE guest = 'c';
SET CONSTRAINTS ALL IMMEDIATE;
ROLLBACK;
SELECT * FROM seats ORDER BY place;

-- Even a NULL reference leaves a pending check.
CREATE TABLE chain (id int PRIMARY KEY, up int REFERENCES chain MATCH FULL INITIALLY DEFERRED);
BEGIN;
INSERT INTO chain VALUES (1, NULL);
ALTER TABLE chain ADD note text;
ROLLBACK;
INSERT INTO chain VALUES (1, NULL);
BEGIN;
UPDATE chain SET up = NULL;
ALTER TABLE chain ADD note text;
COMMIT;
