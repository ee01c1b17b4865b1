-- compare messages
CREATE TABLE stock (id int PRIMARY KEY, amount int);
INSERT INTO stock SELECT g, g * 10 FROM generate_series(1, 6) g;
DO $$
DECLARE
  within SCROLL CURSOR (low int, high int) FOR SELECT * FROM stock WHERE id BETWEEN low AND high ORDER BY id;
  free refcursor;
  r stock; a int; b int; n int;
BEGIN
  OPEN within(high := 5, low := 2);
  FETCH within INTO r; RAISE NOTICE '%', r;
  FETCH LAST FROM within INTO a, b; RAISE NOTICE '% %', a, b;
  FETCH PRIOR FROM within INTO r; RAISE NOTICE '%', r;
  FETCH RELATIVE -a + 3 IN within INTO r; RAISE NOTICE '%', r;
  MOVE FORWARD ALL IN within; GET DIAGNOSTICS n = ROW_COUNT;
  FETCH within INTO r; RAISE NOTICE '% % %', n, r, FOUND;
  MOVE BACKWARD 2 FROM within; MOVE within; FETCH ABSOLUTE 1 FROM within INTO r; RAISE NOTICE '%', r;
  CLOSE within;
  FOR each IN within(5, 9) LOOP RAISE NOTICE '%', each.amount; END LOOP;
  OPEN free FOR EXECUTE 'SELECT $1 * id FROM stock ORDER BY id' USING 7;
  FETCH NEXT FROM free INTO a; RAISE NOTICE '% % %', a, free, within;
END $$;
DO $$ DECLARE c CURSOR FOR SELECT 1; BEGIN OPEN c; OPEN c; END $$;
DO $$ DECLARE c refcursor; n int; BEGIN FETCH c INTO n; END $$;
DO $$ DECLARE c refcursor := 'none'; BEGIN CLOSE c; END $$;
DO $$ DECLARE c int; BEGIN OPEN c FOR SELECT 1; END $$;
DO $$ DECLARE c CURSOR (a int) FOR SELECT a; BEGIN OPEN c; END $$;
DO $$ DECLARE c refcursor; n int; BEGIN OPEN c FOR SELECT 1; FETCH ALL FROM c INTO n; END $$;
DO $$ DECLARE c refcursor; n int; BEGIN OPEN c NO SCROLL FOR SELECT 1; FETCH c INTO n; FETCH PRIOR FROM c INTO n; END $$;
DO $$
DECLARE c CURSOR FOR SELECT 1 / (id - 1) FROM stock; n int;
BEGIN
  OPEN c;
  BEGIN FETCH c INTO n; EXCEPTION WHEN division_by_zero THEN RAISE NOTICE 'caught'; END;
  FETCH c INTO n;
END $$;

CREATE FUNCTION opened(name refcursor, lowest int) RETURNS refcursor LANGUAGE plpgsql AS $$
BEGIN OPEN name FOR SELECT id FROM stock WHERE id >= opened.lowest ORDER BY id; RETURN name; END $$;
BEGIN;
SELECT opened('mine', 5);
FETCH ALL FROM mine;
COMMIT;

-- WHERE CURRENT OF follows the row through the transaction's own updates.
DO $$
DECLARE c CURSOR FOR SELECT * FROM stock ORDER BY id DESC FOR UPDATE;
BEGIN
  FOR r IN c LOOP
    UPDATE stock SET amount = amount + 1 WHERE CURRENT OF c;
    UPDATE stock SET amount = amount * 2 WHERE CURRENT OF c;
    IF r.id % 3 = 0 THEN DELETE FROM stock WHERE CURRENT OF c; DELETE FROM stock WHERE CURRENT OF c; RAISE NOTICE '%', FOUND; END IF;
  END LOOP;
END $$;
SELECT * FROM stock;
BEGIN;
DECLARE plain SCROLL CURSOR FOR SELECT amount FROM stock WHERE id = 2;
DECLARE summed CURSOR FOR SELECT sum(amount) FROM stock;
DECLARE joined CURSOR FOR SELECT * FROM stock a JOIN generate_series(4, 4) g ON g = id FOR UPDATE OF a;
SAVEPOINT s;
DELETE FROM stock WHERE CURRENT OF plain;
ROLLBACK TO s;
FETCH summed;
DELETE FROM stock WHERE CURRENT OF summed;
ROLLBACK TO s;
DELETE FROM stock WHERE CURRENT OF missing;
ROLLBACK TO s;
MOVE plain;
UPDATE stock SET amount = 0 WHERE CURRENT OF plain RETURNING *;
FETCH joined;
DELETE FROM stock WHERE CURRENT OF joined RETURNING *;
COMMIT;
SELECT id FROM stock WHERE ctid = (SELECT ctid FROM stock WHERE id = 5) AND amount > 0;
SELECT b.id FROM stock a JOIN stock b ON b.ctid = a.ctid;
SELECT id FROM stock WHERE ctid = '(900,1)' OR ctid = NULL;
