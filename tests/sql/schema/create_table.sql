CREATE TABLE orders (
  id serial PRIMARY KEY,
  code varchar(8) NOT NULL UNIQUE,
  amount numeric(6, 2) DEFAULT 1 CHECK (amount > 0),
  doubled numeric GENERATED ALWAYS AS (amount * 2) STORED,
  a int, b int,
  CHECK (a < b), CHECK (a <> 7), CHECK (a <> 8), UNIQUE (a, b), UNIQUE (id)
) WITH (fillfactor = 70);
INSERT INTO orders (code) VALUES ('x'), ('y') RETURNING *;
SELECT conname, contype, conkey FROM pg_constraint WHERE conrelid = 'orders'::regclass;
SELECT relname, relkind, reloptions FROM pg_class WHERE relnamespace = 'public'::regnamespace;
CREATE TABLE orders (a int);
CREATE TABLE IF NOT EXISTS orders (a int);

-- Generated names are cut to fit, and numbered when they are taken.
CREATE TABLE a_table_whose_name_is_long_enough_to_be_cut_in_generated_names (
  a_column_whose_name_is_long_as_well_as_the_table_is serial UNIQUE
);
CREATE TABLE taken_pkey ();
CREATE TABLE taken (a int PRIMARY KEY, b text);
CREATE INDEX ON taken (a);
CREATE INDEX ON taken (a);
CREATE INDEX ON taken (lower(b), (a + 1), (a + 2)) INCLUDE (b);
SELECT relname FROM pg_class WHERE relname LIKE 'a\_table%' OR relname LIKE 'taken%';

-- An array type makes way for a table of its name.
CREATE TABLE _taken (a int);
SELECT typname, typarray::regtype FROM pg_type WHERE typname LIKE '%taken';

CREATE TABLE bad (a int, a int);
CREATE TABLE bad (xmin int);
CREATE TABLE bad (a int NULL NOT NULL);
CREATE TABLE bad (a serial DEFAULT 1);
CREATE TABLE bad (a serial[]);
CREATE TABLE bad (a int PRIMARY KEY, b int PRIMARY KEY);
CREATE TABLE bad (a int, UNIQUE (b));
CREATE TABLE bad (a int, UNIQUE (a, a));
CREATE TABLE bad (a anyarray);
CREATE TABLE bad (a int COLLATE "C");
CREATE TABLE bad (a int DEFAULT true);
CREATE TABLE bad (a int CHECK (a > 0) DEFERRABLE);
CREATE TABLE bad (a int GENERATED ALWAYS AS (1) STORED, b int GENERATED ALWAYS AS (a) STORED);
CREATE TABLE bad (a float8 GENERATED ALWAYS AS (random()) STORED);
CREATE TABLE bad (a text GENERATED ALWAYS AS IDENTITY);
CREATE TABLE bad (a int) WITH (fillfactor = 5);
CREATE TABLE bad (a int) WITH (nonsense = 5);
CREATE TABLE bad (a int) ON COMMIT DROP;
CREATE TABLE nowhere.bad (a int);
CREATE TABLE pg_catalog.bad (a int);

CREATE TABLE copied (first int, LIKE orders INCLUDING ALL);
INSERT INTO copied (code, amount) VALUES ('x', 4) RETURNING *;
INSERT INTO copied (code) VALUES ('x');
INSERT INTO copied (code, a, b) VALUES ('y', 2, 1);
SELECT conname, conkey FROM pg_constraint WHERE conrelid = 'copied'::regclass;
CREATE TABLE bare (LIKE orders);
INSERT INTO bare (code) VALUES ('x');

CREATE TABLE filled (n, square) AS SELECT i, i * i, 'text' AS t FROM generate_series(1, 3) i;
SELECT * FROM filled;
CREATE TABLE unfilled AS SELECT * FROM filled WITH NO DATA;
SELECT n INTO selected FROM filled WHERE n > 1;
SELECT (SELECT count(*) FROM unfilled) AS unfilled, (SELECT count(*) FROM selected) AS selected;
CREATE TABLE bad (a, b) AS SELECT 1;

-- LIKE names the copy of an index after the index's own columns, which a rename leaves alone.
CREATE TABLE renamed (id int PRIMARY KEY, old int, UNIQUE (old, id));
CREATE INDEX ON renamed (old, abs(old)) INCLUDE (id);
ALTER TABLE renamed RENAME old TO new;
CREATE TABLE renamed_copy (LIKE renamed INCLUDING ALL);
SELECT indexdef FROM pg_indexes WHERE tablename = 'renamed_copy';
