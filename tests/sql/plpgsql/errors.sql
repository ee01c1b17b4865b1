-- compare messages
CREATE TABLE log (id int PRIMARY KEY, note text CHECK (note <> ''));
DO $$
BEGIN
  RAISE NOTICE '100%% % and %', NULL::int, ARRAY[true];
  RAISE WARNING 'careful' USING DETAIL = 'Detail ' || 1, HINT = 'Hint.';
  RAISE INFO USING MESSAGE = 'info';
  RAISE DEBUG 'unseen';
END $$;
DO $$ BEGIN RAISE 'plain %', 1; END $$;
DO $$ BEGIN RAISE unique_violation; END $$;
DO $$ BEGIN RAISE SQLSTATE 'AB123' USING MESSAGE = 'own'; END $$;
DO $$ BEGIN RAISE EXCEPTION 'coded' USING ERRCODE = 'division_by_zero'; END $$;
DO $$ BEGIN RAISE USING ERRCODE = '22012'; END $$;
DO $$ BEGIN RAISE 'a' USING MESSAGE = 'b'; END $$;
DO $$ BEGIN RAISE 'a' USING HINT = NULL; END $$;
DO $$ BEGIN RAISE no_such_condition; END $$;
DO $$ BEGIN RAISE '% %', 1; END $$;
DO $$ BEGIN RAISE; END $$;
DO $$ BEGIN ASSERT true; ASSERT NULL, 'was ' || 'null'; END $$;
DO $$ BEGIN ASSERT false; EXCEPTION WHEN OTHERS THEN NULL; END $$;
SET plpgsql.check_asserts = off;
DO $$ BEGIN ASSERT false; END $$;

-- A handler undoes the block's work, settings and cursors, but not its assignments.
DO $$
DECLARE n int := 0; c refcursor;
BEGIN
  INSERT INTO log VALUES (1, 'kept');
  BEGIN
    n := 1;
    INSERT INTO log VALUES (2, 'undone');
    CREATE TABLE undone (a int);
    SET application_name = 'undone';
    OPEN c FOR SELECT 1;
    BEGIN
      INSERT INTO log VALUES (1, 'again');
    EXCEPTION WHEN division_by_zero OR SQLSTATE '22003' THEN
      n := -1;
    END;
  EXCEPTION
    WHEN check_violation THEN n := -2;
    WHEN integrity_constraint_violation THEN
      INSERT INTO log VALUES (3, SQLSTATE || ' ' || SQLERRM);
  END;
  RAISE NOTICE '% % % %', n, to_regclass('undone'), current_setting('application_name') = 'undone',
    (SELECT count(*) FROM pg_cursors WHERE name = c::text);
END $$;
SELECT * FROM log;

CREATE FUNCTION add_note(id int, note text) RETURNS void LANGUAGE plpgsql AS $$
DECLARE stack text;
BEGIN
  GET DIAGNOSTICS stack = PG_CONTEXT;
  RAISE NOTICE '%', stack;
  INSERT INTO log VALUES (id, note);
END $$;
DO $$
DECLARE state text; message text; detail text; hint text; context text; tab text; sch text; con text; col text; typ text;
BEGIN
  BEGIN
    BEGIN
      PERFORM add_note(1, 'x');
    EXCEPTION WHEN OTHERS THEN
      RAISE;
    END;
  EXCEPTION WHEN unique_violation THEN
    GET STACKED DIAGNOSTICS state = RETURNED_SQLSTATE, message = MESSAGE_TEXT, detail = PG_EXCEPTION_DETAIL,
      hint = PG_EXCEPTION_HINT, context = PG_EXCEPTION_CONTEXT, tab = TABLE_NAME, sch = SCHEMA_NAME, con = CONSTRAINT_NAME;
    RAISE NOTICE '% | % | % | % | % | % | % | %', state, message, detail, hint, tab, sch, con, context;
  END;
  RAISE 'own' USING COLUMN = 'c', DATATYPE = 't';
EXCEPTION WHEN raise_exception THEN
  GET STACKED DIAGNOSTICS col = COLUMN_NAME, typ = PG_DATATYPE_NAME, context = PG_EXCEPTION_CONTEXT;
  RAISE NOTICE '% % %', col, typ, context;
END $$;
DO $$ DECLARE t text; BEGIN GET STACKED DIAGNOSTICS t = MESSAGE_TEXT; END $$;
DO $$ DECLARE t text; BEGIN GET DIAGNOSTICS t = MESSAGE_TEXT; END $$;
DO $$ DECLARE n int := 1 / 0; BEGIN EXCEPTION WHEN OTHERS THEN NULL; END $$;
DO $$ BEGIN PERFORM 1 / 0; EXCEPTION WHEN OTHERS THEN RAISE 'from the handler'; WHEN raise_exception THEN NULL; END $$;

-- Errors that are caught in the middle of another statement's work leave that whole.
CREATE FUNCTION as_number(t text) RETURNS int LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO log VALUES ((SELECT max(id) + 1000 FROM log), t);
  RETURN t::int;
EXCEPTION WHEN data_exception THEN
  RETURN -1;
END $$;
CREATE TABLE parsed (t text PRIMARY KEY, n int);
INSERT INTO parsed SELECT t, as_number(t) FROM unnest(ARRAY['1', 'x', '3', 'y']) t;
UPDATE parsed SET n = as_number(t || '0') + n;
ALTER TABLE parsed ALTER t TYPE bigint USING as_number(t) * 100 + ascii(t);
SELECT * FROM parsed;
SELECT * FROM log WHERE id > 10;
BEGIN;
SAVEPOINT before;
SELECT as_number('7'), as_number('z');
ROLLBACK TO before;
SELECT count(*) FROM log;
COMMIT;
