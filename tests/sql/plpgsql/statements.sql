-- compare notices
CREATE TABLE account (id serial PRIMARY KEY, owner text, balance int DEFAULT 0);
DO $$
DECLARE n int; new_id int; who text; r record;
BEGIN
  INSERT INTO account (owner) VALUES ('ann') RETURNING id INTO new_id;
  INSERT INTO account (owner, balance) SELECT 'user' || g, g FROM generate_series(1, 3) g;
  GET DIAGNOSTICS n = ROW_COUNT;
  RAISE NOTICE '% % %', new_id, n, FOUND;
  UPDATE account SET balance = 1 WHERE id = -1;
  RAISE NOTICE '%', FOUND;
  SELECT INTO who, n owner, balance FROM account ORDER BY balance DESC;
  SELECT owner FROM account WHERE id = new_id INTO STRICT who;
  PERFORM 1 FROM account;
  GET CURRENT DIAGNOSTICS new_id := ROW_COUNT;
  RAISE NOTICE '% % %', who, n, new_id;
  WITH gone AS (DELETE FROM account WHERE balance = 3 RETURNING *) SELECT * INTO r FROM gone;
  MERGE INTO account USING (SELECT n AS amount) s ON id = 1 WHEN MATCHED THEN UPDATE SET balance = amount;
  RAISE NOTICE '% %', r, FOUND;
  CREATE TEMP TABLE rich AS SELECT owner, n AS lowest FROM account WHERE balance >= n;
  GET DIAGNOSTICS n = ROW_COUNT;
  RAISE NOTICE '% %', n, (SELECT string_agg(rich::text, ' ') FROM rich);
END $$;
DO $$ DECLARE n int; BEGIN SELECT id INTO STRICT n FROM account; END $$;
DO $$ DECLARE n int; BEGIN SELECT id INTO STRICT n FROM account WHERE false; END $$;
DO $$ DECLARE n int; BEGIN UPDATE account SET balance = 0 RETURNING id INTO n; END $$;
DO $$ DECLARE n int; BEGIN DELETE FROM account INTO n; END $$;
DO $$ BEGIN SELECT 1; END $$;
DO $$ BEGIN SAVEPOINT s; END $$;
DO $$ BEGIN COPY account TO STDOUT; END $$;
DO $$ BEGIN VACUUM; END $$;
DO $$ #print_strict_params on
DECLARE n int := 99; t text; BEGIN SELECT id INTO STRICT n FROM account WHERE id = n OR owner = t; END $$;

DO $$
DECLARE n int; t text; r record;
BEGIN
  FOR i IN 1..3 LOOP
    EXECUTE format('INSERT INTO %I (owner, balance) VALUES (%L, %s + $1)', 'account', 'dyn' || i, i) USING 100;
  END LOOP;
  PERFORM WHERE false;
  EXECUTE 'SELECT owner, balance FROM account WHERE balance > $2 AND owner <> $1 ORDER BY 2' INTO t, n USING 'dyn1', 100;
  RAISE NOTICE '% % %', t, n, FOUND;
  GET DIAGNOSTICS n = ROW_COUNT;
  EXECUTE 'CREATE TABLE made (a int); INSERT INTO made VALUES (5); SELECT * FROM made' INTO r;
  EXECUTE '';
  EXECUTE 'SHOW search_path' INTO t;
  RAISE NOTICE '% % %', n, r, t;
  EXECUTE 'PREPARE p(int) AS SELECT $1 + 1';
  EXECUTE 'EXECUTE p(4)' INTO n;
  DEALLOCATE p;
  RAISE NOTICE '%', n;
END $$;
DO $$ BEGIN EXECUTE NULL; END $$;
DO $$ DECLARE n int; BEGIN EXECUTE 'SELECT n'; END $$;
DO $$ DECLARE n int; BEGIN EXECUTE 'SELECT id FROM account' INTO STRICT n; END $$;

-- A volatile function sees its own writes, and so do the stable ones that it calls; a stable one may not write.
CREATE FUNCTION accounts() RETURNS bigint STABLE LANGUAGE plpgsql AS $$ BEGIN RETURN (SELECT count(*) FROM account); END $$;
CREATE FUNCTION grow() RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE before bigint := accounts();
BEGIN
  INSERT INTO account DEFAULT VALUES;
  RETURN accounts() * 100 + before;
END $$;
SELECT grow(), accounts() FROM generate_series(1, 2);
CREATE FUNCTION sly() RETURNS void STABLE LANGUAGE plpgsql AS $$ BEGIN DELETE FROM account; END $$;
SELECT sly();

-- Plans follow the catalog and the search path.
CREATE FUNCTION scratch_work(n int) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE total bigint;
BEGIN
  CREATE TEMP TABLE scratch AS SELECT generate_series(1, n) AS v;
  SELECT sum(v) INTO total FROM scratch;
  IF n > 3 THEN ALTER TABLE scratch RENAME TO scratch_outer; total := total + scratch_work(3); DROP TABLE scratch_outer;
  ELSE DROP TABLE scratch; END IF;
  RETURN total;
END $$;
SELECT scratch_work(n) FROM generate_series(1, 5) n;
CREATE SCHEMA tenant;
CREATE TABLE tenant.account AS SELECT 1 AS id;
SET search_path = tenant, public;
SELECT accounts();
RESET search_path;
SELECT accounts();

SET plpgsql.extra_warnings = 'all';
DO $$ DECLARE n int; BEGIN SELECT id INTO n FROM account; END $$;
SET plpgsql.extra_warnings = 'nonsense';
