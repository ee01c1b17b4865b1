-- compare notices
CREATE TABLE point3 (x int, y int, label text);
INSERT INTO point3 VALUES (1, 10, 'a'), (2, 20, 'b'), (3, 30, NULL);

CREATE FUNCTION kind_of(n int) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  IF n < 0 THEN RETURN 'negative';
  ELSIF n = 0 THEN RETURN 'zero';
  ELSEIF n IS NULL THEN NULL;
  ELSE
    CASE n % 10
      WHEN 1, 2 THEN CASE n > 10 WHEN true THEN RETURN 'teen'; ELSE RETURN 'small'; END CASE;
      WHEN 3 THEN CASE WHEN n = 3 THEN RETURN 'three'; END CASE;
      ELSE RETURN 'other';
    END CASE;
  END IF;
END $$;
SELECT n, kind_of(n) FROM unnest(ARRAY[-1, 0, 1, 12, 3, 4]) n;
SELECT kind_of(13);
SELECT kind_of(NULL);

DO $$
DECLARE n int := 0; seen text := '';
BEGIN
  <<counting>>
  LOOP
    n := n + 1;
    FOR i IN REVERSE 5..1 BY 2 LOOP
      CONTINUE counting WHEN i < n;
      EXIT counting WHEN n = 4;
      seen := seen || format('%s:%s ', n, i);
      i := 100;
    END LOOP;
  END LOOP counting;
  WHILE n > 0 LOOP n := n - 1; CONTINUE WHEN n % 2 = 0; seen := seen || n; END LOOP;
  <<block>> BEGIN LOOP EXIT block; END LOOP; seen := 'not reached'; END;
  FOR i IN 2147483646..2147483647 LOOP seen := seen || '.'; END LOOP;
  RAISE NOTICE '% %', seen, FOUND;
  FOR i IN 1.6..1 LOOP END LOOP;
  RAISE NOTICE '%', FOUND;
END $$;
DO $$ BEGIN FOR i IN 1..NULL LOOP END LOOP; END $$;
DO $$ BEGIN FOR i IN 1..2 BY 0 LOOP END LOOP; END $$;
DO $$ BEGIN EXIT; END $$;
DO $$ BEGIN LOOP EXIT nowhere; END LOOP; END $$;
DO $$ <<b>> BEGIN LOOP CONTINUE b; END LOOP; END $$;
DO $$ <<a>> BEGIN END b $$;
DO $$ BEGIN FOR r IN SELECT 1 LOOP END LOOP; END $$;
DO $$ BEGIN IF true THEN END; $$;
DO $$ BEGIN IF true RETURN; END IF; END $$;

-- A loop over a query does not see its own writes, and keeps the values that it started with.
DO $$
DECLARE r record; a int; b text; bound int := 3;
BEGIN
  FOR r IN SELECT * FROM point3 WHERE x <= bound ORDER BY x LOOP
    bound := 0;
    INSERT INTO point3 VALUES (r.x - 10, r.y);
  END LOOP;
  RAISE NOTICE '% %', r, FOUND;
  FOR a, b IN UPDATE point3 SET y = y + 1 WHERE x > 0 RETURNING y, label LOOP EXIT; END LOOP;
  FOR r IN EXECUTE 'SELECT sum(y) AS total FROM point3 WHERE x > $1' USING 0 LOOP RAISE NOTICE '%', r.total; END LOOP;
  FOR b IN SHOW standard_conforming_strings LOOP RAISE NOTICE '%', b; END LOOP;
  FOR a IN SELECT 1 WHERE false LOOP END LOOP;
  RAISE NOTICE '% %', a, FOUND;
END $$;
DO $$ DECLARE r record; BEGIN FOR r IN SELECT * FROM point3 LOOP TRUNCATE point3; END LOOP; END $$;
DO $$ DECLARE r record; BEGIN FOR r IN DELETE FROM point3 LOOP END LOOP; END $$;

DO $$
DECLARE n int; part int[]; p point3; a int; b text;
BEGIN
  FOREACH n IN ARRAY '{{1,2},{NULL,4}}'::int[] LOOP RAISE NOTICE '%', n; END LOOP;
  FOREACH part SLICE 1 IN ARRAY '[1:2][0:1]={{1,2},{3,4}}'::int[] LOOP RAISE NOTICE '%', part; END LOOP;
  FOREACH p IN ARRAY ARRAY[(1, 2, 'x'), NULL]::point3[] LOOP RAISE NOTICE '%', p; END LOOP;
  FOREACH a, n, b IN ARRAY ARRAY[(1, 2, 'x')]::point3[] LOOP RAISE NOTICE '% % %', a, n, b; END LOOP;
  FOREACH n IN ARRAY '{}'::int[] LOOP END LOOP;
  RAISE NOTICE '%', FOUND;
END $$;
DO $$ DECLARE n int; BEGIN FOREACH n IN ARRAY NULL::int[] LOOP END LOOP; END $$;
DO $$ DECLARE n int; BEGIN FOREACH n IN ARRAY 1 LOOP END LOOP; END $$;
DO $$ DECLARE n int; BEGIN FOREACH n SLICE 1 IN ARRAY ARRAY[1] LOOP END LOOP; END $$;
DO $$ DECLARE n int[]; BEGIN FOREACH n SLICE 2 IN ARRAY ARRAY[1] LOOP END LOOP; END $$;

-- The body's own comments and quotes.
DO $body$ BEGIN /* end; /* nested */ */ RAISE NOTICE E'it\'s; %'
  ' %', $x$ ; $x$, 'a''; b'; END $body$;
DO LANGUAGE plpgsql 'BEGIN END';
DO LANGUAGE sql 'SELECT 1';
