-- Elements are assigned where the array lies. Copying it at each turn would take hours.
CREATE TABLE seen (value text, whole text[]);
DO $$
DECLARE words text[] := '{}'; grid int[] := array_fill(0, ARRAY[300, 300]); sparse int[] := '{1}'; total int := 0;
BEGIN
  FOR i IN 1..90000 LOOP
    words := words || repeat('w', i % 7);
    words[(i + 1) / 2] := CASE WHEN i % 5 > 0 THEN words[i] || array_length(words, 1) END;
    grid[(i - 1) / 300 + 1][i % 300 + 1] := nullif(i, 7);
    sparse[i * 2] := i;
  END LOOP;
  INSERT INTO seen VALUES (md5(words::text)), (md5(grid::text)), (md5(sparse::text));
END $$;
SELECT value FROM seen;
TRUNCATE seen;
-- An edited array reads as any other, in part or whole.
DO $$
DECLARE a text[] := '[0:2]={a,b,c}'; b text[]; item text;
BEGIN
  a[1] := 'longer';
  a[2] := NULL;
  INSERT INTO seen VALUES (a[1] || cardinality(a) || array_to_string(a, '/', '*') || ('longer' = ANY (a)));
  a[5] := a[1];
  b := a;
  a[-1] := 'first';
  a[2] := '';
  INSERT INTO seen VALUES ('copy', b), ('changed', a);
  FOR item IN SELECT a[n] FROM generate_series(0, 2) n LOOP a[1] := repeat(item, 200); a := a || item; END LOOP;
  FOREACH item IN ARRAY a LOOP a[0] := concat(left(item, 1), a[0]); END LOOP;
  INSERT INTO seen VALUES ('looped', a);
  a := '{NULL,x}';
  a[1] := 'yy';
  INSERT INTO seen VALUES ('no null left', a);
END $$;
SELECT * FROM seen;
DO $$ DECLARE a int[] := '{{1,2},{3,4}}'; BEGIN a[1][1] := NULL; a[3][1] := 5; END $$;
DO $$ DECLARE a int[] := '{{1,2},{3,4}}'; BEGIN a[1][1] := NULL; a[1] := 5; END $$;
DO $$ DECLARE a int[] := '{{1,2},{3,4}}'; BEGIN a[1][NULL] := 5; END $$;
DO $$ DECLARE a text[] := '{a}'; BEGIN a[1] := 'bb'; a[2000000000] := 'c'; END $$;
