-- compare messages
CREATE ROLE ann; CREATE ROLE bob; CREATE ROLE staff; GRANT staff TO bob;
CREATE TABLE note (id int PRIMARY KEY, author name NOT NULL DEFAULT current_user, level int CHECK (level < 9), body text);
INSERT INTO note VALUES (1, 'ann', 1, 'a'), (2, 'ann', 5, 'b'), (3, 'bob', 1, 'c'), (4, 'bob', 5, 'd');
GRANT ALL ON note TO PUBLIC;
ALTER TABLE note ENABLE ROW LEVEL SECURITY;

-- With no policy, or only a restrictive one, nothing is allowed.
SET ROLE ann;
SELECT * FROM note;
INSERT INTO note VALUES (5);
RESET ROLE;
CREATE POLICY low ON note AS RESTRICTIVE TO ann USING (level < 3);
SET ROLE ann;
SELECT * FROM note;
UPDATE note SET body = 'x';
RESET ROLE;

CREATE POLICY own ON note USING (author = current_user);
CREATE POLICY staff_reads ON note FOR SELECT TO staff USING (true);
SET ROLE ann;
SELECT * FROM note;
SELECT count(*), max(id) FROM note;
SELECT n.id, m.id FROM (VALUES (1), (2), (3)) n(id) LEFT JOIN note m USING (id);
INSERT INTO note (id, level) VALUES (5, 1) RETURNING *;
INSERT INTO note (id, level) VALUES (6, 4);
INSERT INTO note VALUES (6, 'bob', 1);
-- The policy comes before the constraints, whose errors show no values.
INSERT INTO note VALUES (1, 'bob', 10);
INSERT INTO note VALUES (3, 'ann', 1);
INSERT INTO note VALUES (NULL, 'ann', 1);
UPDATE note SET body = 'changed' RETURNING id;
UPDATE note SET author = 'bob';
DELETE FROM note WHERE id IN (2, 3, 5) RETURNING id;
COPY note TO STDOUT;
COPY note FROM STDIN;
SET ROLE bob;
SELECT id FROM note;
SELECT id FROM note FOR SHARE;
SELECT id FROM (SELECT * FROM note) s FOR UPDATE;
WITH gone AS (DELETE FROM note WHERE level = 1 RETURNING id) SELECT * FROM gone;
RESET ROLE;

-- A write sees only what it could select once it reads the table.
CREATE TABLE box (id int PRIMARY KEY, shown bool, twice int GENERATED ALWAYS AS (id * 2) STORED);
INSERT INTO box VALUES (1, true), (2, false), (7, true);
GRANT ALL ON box TO ann;
ALTER TABLE box ENABLE ROW LEVEL SECURITY;
CREATE POLICY reads ON box FOR SELECT USING (shown);
CREATE POLICY adds ON box FOR INSERT WITH CHECK (twice < 100);
CREATE POLICY changes ON box FOR UPDATE USING (id < 5) WITH CHECK (id < 20);
CREATE POLICY removes ON box FOR DELETE USING (id = 1);
CREATE POLICY not_three ON box AS RESTRICTIVE FOR UPDATE USING (id <> 3);
SET ROLE ann;
INSERT INTO box VALUES (10, false);
INSERT INTO box VALUES (11, false) RETURNING 1;
INSERT INTO box VALUES (12, false) RETURNING id;
INSERT INTO box VALUES (50, true);
BEGIN;
UPDATE box SET shown = false;
ROLLBACK;
UPDATE box SET shown = false WHERE id = 1;
UPDATE box SET shown = true WHERE id > 0;
UPDATE box SET id = 3 WHERE id = 1;
INSERT INTO box VALUES (3, true);
INSERT INTO box VALUES (2, true) ON CONFLICT DO NOTHING;
INSERT INTO box VALUES (2, true) ON CONFLICT (id) DO UPDATE SET shown = true;
INSERT INTO box VALUES (2, false) ON CONFLICT ON CONSTRAINT box_pkey DO NOTHING;
INSERT INTO box VALUES (3, true) ON CONFLICT (id) DO UPDATE SET shown = true;
INSERT INTO box VALUES (7, true) ON CONFLICT (id) DO UPDATE SET shown = true WHERE false;
INSERT INTO box VALUES (1, true) ON CONFLICT (id) DO UPDATE SET id = 30;
INSERT INTO box VALUES (1, true) ON CONFLICT (id) DO UPDATE SET shown = true RETURNING *;
MERGE INTO box USING (VALUES (7)) v(n) ON id = n WHEN MATCHED THEN UPDATE SET shown = true;
MERGE INTO box USING (VALUES (3)) v(n) ON id = n WHEN MATCHED THEN UPDATE SET shown = true;
MERGE INTO box USING (VALUES (7)) v(n) ON id = n WHEN MATCHED THEN DELETE;
MERGE INTO box USING (VALUES (1)) v(n) ON id = n WHEN MATCHED THEN UPDATE SET shown = false;
MERGE INTO box USING (VALUES (2)) v(n) ON id = n WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT VALUES (n);
MERGE INTO box USING (VALUES (60)) v(n) ON id = n WHEN NOT MATCHED THEN INSERT VALUES (n);
MERGE INTO box USING (VALUES (1), (13)) v(n) ON id = n WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT VALUES (n);
RESET ROLE;

-- The check is of the row that the BEFORE triggers leave.
CREATE FUNCTION shrink() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN NEW.id := 100 - NEW.id; RETURN NEW; END $$;
CREATE TRIGGER shrink BEFORE INSERT ON box FOR EACH ROW EXECUTE FUNCTION shrink();
SET ROLE ann;
INSERT INTO box VALUES (70, true);
INSERT INTO box VALUES (20, true);
RESET ROLE;
SELECT * FROM box;

-- Foreign keys see every row.
CREATE TABLE tag (box int REFERENCES box ON DELETE CASCADE);
GRANT ALL ON tag TO ann;
ALTER TABLE tag ENABLE ROW LEVEL SECURITY;
CREATE POLICY adds ON tag FOR INSERT WITH CHECK (true);
ALTER POLICY removes ON box USING (true);
SET ROLE ann;
INSERT INTO tag VALUES (2), (7);
INSERT INTO tag VALUES (99);
DELETE FROM box WHERE id = 7;
RESET ROLE;
SELECT * FROM tag;
