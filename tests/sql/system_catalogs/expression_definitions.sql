-- Defaults, checks and indexes read back in PostgreSQL's spelling, plain and pretty.
CREATE TABLE defaults (a int DEFAULT -1, b int8 DEFAULT 5, c numeric(6,2) DEFAULT 1.50, d numeric DEFAULT '7', e varchar(9) DEFAULT 'it''s',
  f char(2) DEFAULT '', g bool DEFAULT 't', h timestamptz DEFAULT now(), i timestamp DEFAULT CURRENT_TIMESTAMP, j date DEFAULT CURRENT_DATE + 1,
  k text[] DEFAULT '{}', l int[] DEFAULT ARRAY[1, 2], m float8 DEFAULT 0.5, n text DEFAULT 1::text || E'\\', o name DEFAULT CURRENT_USER,
  p interval DEFAULT '1 day', q int8 DEFAULT 3000000000, r varchar(3) DEFAULT 'abc'::varchar(2), s timestamp DEFAULT (now() AT TIME ZONE 'utc'),
  t time DEFAULT LOCALTIME(2), u varchar(5) DEFAULT NULL, v int2 DEFAULT 0);
SELECT adnum, pg_get_expr(adbin, adrelid), pg_get_expr(adbin, adrelid, true) FROM pg_attrdef ORDER BY adnum;
CREATE TABLE checked (i int, n numeric, t text, v varchar(9), "Odd" bool, a int[], d date,
  CONSTRAINT c01 CHECK (i BETWEEN 1 AND 9 OR NOT "Odd" AND n > 0),
  CONSTRAINT c02 CHECK (v IN ('a', 'b') AND i NOT IN (1, 2)),
  CONSTRAINT c03 CHECK ((i + 1) * 2 - (i - 3) > i / 2 + -i),
  CONSTRAINT c04 CHECK (v LIKE 'a%' AND t NOT ILIKE '%b' AND t ~ '^x'),
  CONSTRAINT c05 CHECK (CASE i WHEN 1 THEN t ELSE v END IS NOT NULL),
  CONSTRAINT c06 CHECK (coalesce(n, i, 0) <> nullif(i, 2) AND greatest(i, 1) IS DISTINCT FROM 3),
  CONSTRAINT c07 CHECK (a[1] = ANY (a[2:3]) AND "Odd" IS NOT TRUE),
  CONSTRAINT c08 CHECK (extract(year FROM d) > 2000 AND trim(v) <> substring(t FROM 2 FOR 3) AND position('a' IN t) = 0),
  CONSTRAINT c09 CHECK ((i, n) < (3, 4) AND t COLLATE "C" > left(v, 1)),
  CONSTRAINT c10 CHECK (i::text::numeric(5,1) > length(v)::int8) NO INHERIT,
  CONSTRAINT k1 PRIMARY KEY (i, "Odd") INCLUDE (t),
  CONSTRAINT k2 UNIQUE NULLS NOT DISTINCT (v) DEFERRABLE INITIALLY DEFERRED);
ALTER TABLE checked ADD CONSTRAINT k3 FOREIGN KEY (i, "Odd") REFERENCES checked MATCH FULL ON UPDATE RESTRICT ON DELETE SET NULL (i) NOT VALID;
SELECT conname, pg_get_constraintdef(oid), pg_get_constraintdef(oid, true) FROM pg_constraint WHERE conrelid = 'checked'::regclass ORDER BY 1;
CREATE UNIQUE INDEX x1 ON checked (lower(v), (i + 1) DESC NULLS LAST, t COLLATE "C" text_pattern_ops NULLS FIRST) WITH (fillfactor = 80) WHERE n IS NULL;
CREATE INDEX x2 ON checked USING gin (a);
CREATE INDEX x3 ON checked ((v::text), i int4_ops);
SELECT pg_get_indexdef(oid), pg_get_indexdef(oid, 0, true), pg_get_indexdef(oid, 2, true), pg_get_indexdef(oid, 9, false)
FROM pg_class WHERE relname IN ('x1', 'x2', 'x3', 'k1') ORDER BY relname;
ALTER TABLE checked RENAME i TO renamed;
SELECT pg_get_constraintdef(oid) FROM pg_constraint WHERE conname = 'c03';
SELECT pg_get_expr(conbin, 0) FROM pg_constraint WHERE conname = 'c03';
SELECT pg_get_constraintdef(0), pg_get_indexdef(0), pg_get_viewdef(0), pg_get_function_result(0);
