-- compare notices
CREATE TABLE item (id int PRIMARY KEY, name varchar(5), gone int, price numeric(6,2), tags text[]);
ALTER TABLE item DROP COLUMN gone;
INSERT INTO item VALUES (1, 'pen', 1.5, '{a,b}'), (2, 'ink', 20, NULL);
CREATE DOMAIN positive AS int NOT NULL CHECK (VALUE > 0);
CREATE TYPE pair AS (a int, b text);
CREATE TYPE nest AS (p pair, list pair[]);
CREATE DOMAIN ordered AS pair CHECK ((VALUE).a < 10);

-- Defaults, constants, copied types and scopes.
DO $$
<<outside>>
DECLARE
  n CONSTANT int := 2;
  m int NOT NULL DEFAULT n * 3;
  price item.price%TYPE = 1.005;
  same price%TYPE := 2.349;
  row1 item%ROWTYPE;
  other ALIAS FOR m;
  "Mixed Case" text COLLATE "C" := 'x';
BEGIN
  other := other + 1;
  DECLARE
    m text := m || '!';
  BEGIN
    RAISE NOTICE '% % % % % % %', m, outside.m, price, same, row1, row1 IS NULL, "Mixed Case";
  END;
END outside $$;
DO $$ DECLARE n CONSTANT int := 1; BEGIN n := 2; END $$;
DO $$ DECLARE n int NOT NULL; BEGIN END $$;
DO $$ DECLARE n int NOT NULL := 1; BEGIN n := NULL; END $$;
DO $$ DECLARE n int; n text; BEGIN END $$;
DO $$ BEGIN nothing := 1; END $$;
DO $$ DECLARE n no_such_type; BEGIN END $$;
DO $$ DECLARE n anyelement; BEGIN END $$;
DO $$ DECLARE r missing%ROWTYPE; BEGIN END $$;
DO $$ DECLARE n int COLLATE "C"; BEGIN END $$;

-- Assignment converts by a cast, or else through text.
DO $$
DECLARE i int; b boolean; t varchar(3); d date; f float8; c char(4);
BEGIN
  i := 2.6; b := 1; t := 12; d := '2024-02-29'::text; f := '1e3'; c := 'ab';
  RAISE NOTICE '% % % % % [%]', i, b, t, d, f, c;
END $$;
DO $$ DECLARE t varchar(3); BEGIN t := 'abcd'; END $$;
DO $$ DECLARE i smallint; BEGIN i := 40000; END $$;
DO $$ DECLARE i int; BEGIN i := 'x'; END $$;
DO $$ DECLARE i int; BEGIN i := 1, 2; END $$;
DO $$ DECLARE i int; BEGIN i := id FROM item; END $$;
DO $$ DECLARE i int := 5; BEGIN i := id FROM item WHERE false; RAISE NOTICE '%', i; END $$;
DO $$ DECLARE p positive; BEGIN END $$;
DO $$ DECLARE p positive := 1; BEGIN p := p - 1; END $$;
DO $$ DECLARE p positive := 1; BEGIN SELECT 1 INTO p WHERE false; END $$;

-- A value may be made from the variable that takes it.
DO $$
DECLARE s text := repeat('abcdefghij', 4); a text := 'left'; b text := 'right'; p pair := (1, 'one');
BEGIN
  s := substr(s, 36); s := s || s || s || s || s || s || s || s;
  SELECT b, a INTO a, b;
  p := ROW(length(p.b), p.a || p.b);
  RAISE NOTICE '% % % %', s, a, b, p;
END $$;

-- Rows and records.
DO $$
DECLARE r record; i item; p pair; n nest;
BEGIN
  SELECT * INTO r FROM item WHERE id = 1;
  r.name := 'cap'; r.price := 2.345;
  i := r;
  i.id := 3; i.tags[3] := 'c';
  INSERT INTO item VALUES (i.*);
  INSERT INTO item SELECT 4, r.name, r.price;
  RAISE NOTICE '% % %', r, i, row_to_json(r);
  SELECT * INTO r FROM item WHERE false;
  RAISE NOTICE '% % %', r, r IS NULL, r.id;
  p := '(7,seven)';
  n.p := p; n.p.a := 8; n.list[2].b := 'deep'; n.list[1] := (1, 'x');
  RAISE NOTICE '%', n;
  SELECT 1 INTO p;
  r := p;
  RAISE NOTICE '% % %', p, r.a, pg_typeof(r);
  r := ROW(1, 'x'::text);
  RAISE NOTICE '% %', r.f2, to_jsonb(r);
  p := NULL;
  RAISE NOTICE '% %', p, p.a;
END $$;
SELECT * FROM item;
DO $$ DECLARE r record; BEGIN RAISE NOTICE '%', r.a; END $$;
DO $$ DECLARE r record; BEGIN RAISE NOTICE '% %', r, r IS NULL; END $$;
DO $$ DECLARE r record; BEGIN SELECT 1 AS a INTO r; PERFORM (r).a; END $$;
DO $$ DECLARE r record; BEGIN SELECT 1 AS a INTO r; r := NULL; RAISE NOTICE '%', r; END $$;
DO $$ DECLARE r record; BEGIN SELECT 1 AS a INTO r; PERFORM r.*; END $$;
DO $$ DECLARE r pair; BEGIN r.c := 1; END $$;
DO $$ DECLARE r record; BEGIN r := 1; END $$;
DO $$ DECLARE r ordered := (1, 'a'); BEGIN r.a := 11; END $$;
DO $$ DECLARE r ordered; BEGIN SELECT 12, 'b' INTO r; END $$;
DO $$
DECLARE r record; source text;
BEGIN
  FOREACH source IN ARRAY ARRAY['SELECT 1 AS a', 'SELECT 2 AS b, 3 AS a', 'SELECT ''x'' AS a'] LOOP
    EXECUTE source INTO r;
    RAISE NOTICE '%', to_json(r);
    RAISE NOTICE '%', r.a;
  END LOOP;
END $$;

-- Names of both a variable and a column.
DO $$ DECLARE id int := 1; BEGIN PERFORM FROM item WHERE id = 1; END $$;
DO $$ <<b>> DECLARE id int := 2; BEGIN RAISE NOTICE '%', (SELECT name FROM item WHERE item.id = b.id); END $$;
DO $$ #variable_conflict use_variable
DECLARE id int := 9; BEGIN RAISE NOTICE '%', (SELECT max(id) FROM item); END $$;
DO $$ #variable_conflict use_column
DECLARE id int := 9; BEGIN RAISE NOTICE '%', (SELECT max(id) FROM item); END $$;
DO $$ DECLARE name text := 'n'; query int := 1; get int; BEGIN get := query; UPDATE item SET name = 'same' WHERE id = get; END $$;

-- A stable function is called afresh each time.
DO $$
BEGIN
  FOR i IN 1..3 LOOP
    PERFORM set_config('test.value', i::text, true);
    RAISE NOTICE '%', current_setting('test.value') || '!';
  END LOOP;
END $$;
