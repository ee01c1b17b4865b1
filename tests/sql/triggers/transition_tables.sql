-- compare messages
CREATE FUNCTION show() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP <> 'INSERT' THEN
    RAISE NOTICE '% % old: %', TG_TABLE_NAME, TG_OP, (SELECT string_agg(o::text, ' ' ORDER BY o.id) FROM before AS o);
  END IF;
  IF TG_OP <> 'DELETE' THEN
    RAISE NOTICE '% % new: %', TG_TABLE_NAME, TG_OP, (SELECT string_agg(n::text, ' ' ORDER BY n.id) FROM after AS n);
  END IF;
  RETURN NULL;
END $$;
CREATE TABLE t (id int PRIMARY KEY, gone int, parent int REFERENCES t ON DELETE CASCADE);
INSERT INTO t VALUES (1, 0, NULL);
ALTER TABLE t DROP COLUMN gone, ADD COLUMN v text DEFAULT 'd';
CREATE TRIGGER i AFTER INSERT ON t REFERENCING NEW TABLE AS after EXECUTE FUNCTION show();
CREATE TRIGGER u AFTER UPDATE ON t REFERENCING OLD TABLE before NEW TABLE after EXECUTE FUNCTION show();
CREATE TRIGGER d AFTER DELETE ON t REFERENCING OLD TABLE AS before EXECUTE FUNCTION show();
INSERT INTO t VALUES (2, 1), (3, 2), (4, 3);
UPDATE t SET v = v || id WHERE id < 3;
UPDATE t SET v = NULL WHERE false;
INSERT INTO t VALUES (4), (5) ON CONFLICT (id) DO UPDATE SET v = 'clash';
WITH first AS (INSERT INTO t VALUES (6)) INSERT INTO t VALUES (7);
MERGE INTO t USING (VALUES (6), (7), (8)) AS s (id) ON t.id = s.id
  WHEN MATCHED AND t.id = 6 THEN DELETE WHEN MATCHED THEN UPDATE SET v = 'm' WHEN NOT MATCHED THEN INSERT VALUES (s.id);
COPY t (id) FROM STDIN;
9
10
\.
BEGIN;
DELETE FROM t WHERE id = 1;
ROLLBACK;
-- Once a row trigger has seen the table, each further step of the cascade starts a new one.
CREATE TRIGGER each_row AFTER DELETE ON t REFERENCING OLD TABLE AS before FOR EACH ROW EXECUTE FUNCTION show();
DELETE FROM t WHERE id = 1;

-- The name hides a table, but only in the trigger's own function, and nested triggers have their own rows.
CREATE TABLE added (id int);
INSERT INTO added VALUES (-1);
CREATE FUNCTION total_added() RETURNS bigint LANGUAGE plpgsql AS 'BEGIN RETURN (SELECT sum(id) FROM added); END';
CREATE TABLE halves (id int);
CREATE FUNCTION halve() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  total bigint;
  each record;
BEGIN
  FOR each IN SELECT id FROM added WHERE id > 2 ORDER BY id LOOP
    INSERT INTO halves SELECT id / 2 FROM added WHERE id = each.id;
  END LOOP;
  EXECUTE 'SELECT sum(a.id * b.id) FROM added a JOIN added b USING (id)' INTO total;
  RAISE NOTICE '% % % %', total, (SELECT array_agg(id) FROM added), total_added(), (SELECT id FROM public.added);
  RETURN NULL;
END $$;
CREATE TRIGGER halve AFTER INSERT ON halves REFERENCING NEW TABLE AS added EXECUTE FUNCTION halve();
INSERT INTO halves VALUES (8), (3);
CREATE FUNCTION run() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN EXECUTE TG_ARGV[0]; RETURN NULL; END';
CREATE OR REPLACE TRIGGER halve AFTER INSERT ON halves REFERENCING NEW TABLE AS added EXECUTE FUNCTION run('DELETE FROM added');
INSERT INTO halves VALUES (1);
CREATE OR REPLACE TRIGGER halve AFTER INSERT ON halves REFERENCING NEW TABLE AS added
  EXECUTE FUNCTION run('CREATE TABLE copied AS SELECT * FROM added');
INSERT INTO halves VALUES (1), (2);
SELECT * FROM copied;
