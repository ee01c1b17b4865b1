-- compare messages
CREATE TABLE batch (n int PRIMARY KEY);
CREATE PROCEDURE scale(factor int, INOUT amount numeric, OUT note text) LANGUAGE plpgsql AS $$
BEGIN amount := amount * factor; note := 'times ' || factor; END $$;
CALL scale(2, 1.5, NULL);
CALL scale(note => NULL, amount => 2, factor => 3);
CALL scale(2, 1.5);
SELECT scale(2, 1.5);
CALL upper('x');
CALL scale((SELECT 1), 1, NULL);
CREATE PROCEDURE add(n int DEFAULT 1, VARIADIC more int[] DEFAULT '{}') LANGUAGE sql AS $$
  INSERT INTO batch SELECT n UNION ALL SELECT unnest(more) $$;
CREATE PROCEDURE add_two(first int) LANGUAGE sql AS $$ CALL add(first); CALL add($1 + 1) $$;
CREATE PROCEDURE counted(OUT rows bigint) BEGIN ATOMIC SELECT count(*) FROM batch; END;
CALL add();
CALL add(2, 3, 4);
CALL add_two(5);
CALL counted(NULL);
DO $$
DECLARE amount numeric := 4; r record; note text; rows bigint;
BEGIN
  CALL scale(2, amount, note);
  SELECT 1.0 AS a, '' AS b INTO r;
  CALL scale(5, r.a, r.b);
  CALL counted(rows);
  RAISE NOTICE '% % % %', amount, note, r, rows;
END $$;
DO $$ DECLARE note text; BEGIN CALL scale(2, 1.0, note); END $$;
DO $$ DECLARE note CONSTANT text := ''; a numeric; BEGIN CALL scale(2, a, note); END $$;

TRUNCATE batch;
CREATE PROCEDURE fill(first int, last int) LANGUAGE plpgsql AS $$
BEGIN
  FOR i IN first..last LOOP
    INSERT INTO batch VALUES (i);
    IF i % 2 = 0 THEN COMMIT; ELSE ROLLBACK; END IF;
  END LOOP;
END $$;
CALL fill(1, 4);
DO $$ BEGIN CALL fill(5, 6); INSERT INTO batch VALUES (7); CALL fill(6, 6); END $$;
SELECT * FROM batch;
DO $$
DECLARE r record; c CURSOR FOR SELECT * FROM batch WHERE n < 10 ORDER BY n;
BEGIN
  FOR r IN SELECT * FROM batch ORDER BY n LOOP CALL fill(r.n + 10, r.n + 11); END LOOP;
  FOR each IN c LOOP ROLLBACK; UPDATE batch SET n = -n WHERE n = each.n; COMMIT; END LOOP;
END $$;
SELECT * FROM batch;
SELECT count(*) FROM pg_cursors;
DO $$
DECLARE first bigint := txid_current();
BEGIN
  SET LOCAL application_name = 'until the commit';
  COMMIT;
  SET TRANSACTION ISOLATION LEVEL REPEATABLE READ;
  COMMIT AND CHAIN;
  RAISE NOTICE '% %', txid_current() > first, current_setting('transaction_isolation');
  ROLLBACK;
  RAISE NOTICE '% %', current_setting('application_name') = 'until the commit', current_setting('transaction_isolation');
END $$;

-- Where a transaction cannot end.
BEGIN;
CALL fill(100, 100);
ROLLBACK;
CREATE FUNCTION commits() RETURNS void LANGUAGE plpgsql AS $$ BEGIN CALL fill(100, 100); END $$;
SELECT commits();
DO $$ BEGIN EXECUTE 'CALL fill(100, 100)'; END $$;
DO $$ BEGIN CALL fill(100, 100); EXCEPTION WHEN division_by_zero THEN NULL; END $$;
DO $$ DECLARE r record; BEGIN FOR r IN DELETE FROM batch RETURNING * LOOP COMMIT; END LOOP; END $$;
ALTER PROCEDURE fill SECURITY DEFINER;
CALL fill(100, 100);
DO $$ BEGIN PERFORM 1 / 0; EXCEPTION WHEN division_by_zero THEN INSERT INTO batch VALUES (50); COMMIT; RAISE; END $$;
CREATE TABLE child (n int REFERENCES batch DEFERRABLE INITIALLY DEFERRED);
DO $$ BEGIN INSERT INTO child VALUES (50); COMMIT; INSERT INTO child VALUES (51); COMMIT; INSERT INTO child VALUES (50); END $$;
SELECT * FROM child;
