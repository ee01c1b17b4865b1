-- What made format_1.wisp. Neither file may change.
CREATE ROLE clerk LOGIN CONNECTION LIMIT 3 VALID UNTIL '2040-01-01';
CREATE ROLE staff;
GRANT staff TO clerk WITH ADMIN OPTION;
COMMENT ON ROLE staff IS 'everybody';
CREATE SCHEMA archive AUTHORIZATION clerk;
CREATE SCHEMA "Add Ons";
COMMENT ON SCHEMA archive IS 'old things';
GRANT USAGE ON SCHEMA archive TO staff WITH GRANT OPTION;
ALTER DEFAULT PRIVILEGES IN SCHEMA archive GRANT SELECT ON TABLES TO staff;
ALTER DEFAULT PRIVILEGES FOR ROLE clerk REVOKE EXECUTE ON FUNCTIONS FROM PUBLIC;
CREATE COLLATION caseless (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
CREATE TYPE mood AS ENUM ('sad', 'fine');
ALTER TYPE mood ADD VALUE 'so-so' BEFORE 'fine';
CREATE TYPE point_in_time AS (day date, note varchar(9) COLLATE "C", marks int[]);
CREATE DOMAIN amount AS numeric(9,2) DEFAULT 0 CHECK (VALUE >= 0);
CREATE DOMAIN code AS char(3) COLLATE "C" NOT NULL;
CREATE DOMAIN codes AS code[];
ALTER DOMAIN code ADD CONSTRAINT upper_case CHECK (VALUE = upper(VALUE)) NOT VALID;
COMMENT ON TYPE mood IS 'how it goes';
COMMENT ON DOMAIN amount IS 'money';
COMMENT ON CONSTRAINT upper_case ON DOMAIN code IS 'ISO';
COMMENT ON COLUMN point_in_time.day IS 'when';
REVOKE USAGE ON TYPE mood FROM PUBLIC;
CREATE SEQUENCE ticket AS smallint START 5 INCREMENT -1 MINVALUE 1 MAXVALUE 9 CYCLE CACHE 2;
CREATE UNLOGGED SEQUENCE scratch_number;
GRANT USAGE ON SEQUENCE ticket TO staff;
CREATE FUNCTION twice(n int DEFAULT 1) RETURNS int LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE AS 'SELECT n * 2';
CREATE FUNCTION spread(VARIADIC n int[]) RETURNS TABLE (v int, w text) LANGUAGE sql SECURITY DEFINER COST 7 ROWS 3
  SET search_path = public, pg_temp AS 'SELECT unnest(n), ''x''';
CREATE FUNCTION label(m mood, OUT t text) RETURN m::text;
COMMENT ON FUNCTION twice IS 'doubles';
REVOKE ALL ON FUNCTION spread FROM PUBLIC;
GRANT EXECUTE ON FUNCTION spread TO staff;
CREATE TABLE customer (
  id serial PRIMARY KEY, gone int, name varchar(40) COLLATE "C" NOT NULL UNIQUE, feeling mood DEFAULT 'fine',
  tags text[], grid int[][],
  nick text COLLATE caseless, seen point_in_time, country code DEFAULT 'JPN',
  number smallint DEFAULT nextval('ticket'), doc jsonb,
  wait interval day to second(2), opens time(3) with time zone, flags bit varying(5), stay daterange,
  UNIQUE NULLS NOT DISTINCT (id, name) INCLUDE (tags));
ALTER TABLE customer DROP gone, ALTER tags SET STORAGE EXTERNAL, ALTER name SET STATISTICS 50, ALTER name
  SET (n_distinct = -1), ADD vip bool DEFAULT true;
ALTER TABLE customer ALTER doc SET COMPRESSION pglz;
CREATE TABLE "order" (
  id bigint GENERATED ALWAYS AS IDENTITY (START 10 INCREMENT 5) PRIMARY KEY, customer int REFERENCES customer
  ON DELETE CASCADE, name varchar(40),
  net amount, gross numeric GENERATED ALWAYS AS (net * 1.2) STORED, placed timestamptz DEFAULT now(),
  place int UNIQUE DEFERRABLE INITIALLY DEFERRED,
  CHECK (placed > '2000-01-01'), FOREIGN KEY (customer, name) REFERENCES customer (id, name) ON UPDATE SET DEFAULT
  ON DELETE SET NULL (name) DEFERRABLE) WITH (fillfactor = 90, autovacuum_enabled = off);
ALTER TABLE "order" ADD CONSTRAINT small CHECK (twice(place) < 100) NOT VALID,
  ADD FOREIGN KEY (name) REFERENCES customer (name) MATCH FULL NOT VALID;
CREATE UNLOGGED TABLE archive.old (LIKE "order" INCLUDING ALL);
ALTER TABLE archive.old OWNER TO clerk, REPLICA IDENTITY FULL;
ALTER TABLE customer REPLICA IDENTITY USING INDEX customer_name_key;
CREATE INDEX ON "order" (customer NULLS FIRST, placed DESC) INCLUDE (gross) WITH (fillfactor = 70) WHERE net > 0;
CREATE INDEX ON customer (lower(name) text_pattern_ops, twice(id), nick COLLATE "C");
CREATE INDEX ON customer USING gin (doc jsonb_path_ops, tags);
CREATE INDEX ON customer USING gist (stay);
CREATE INDEX ON customer USING hash (feeling);
CREATE INDEX CONCURRENTLY ON "order" USING brin (placed);
CREATE VIEW totals WITH (security_barrier) AS SELECT c.name, sum(net), twice(1) FROM customer c LEFT JOIN "order" o
  ON o.customer = c.id GROUP BY c.name;
CREATE VIEW happy AS SELECT id, name, upper(name) FROM customer WHERE feeling = 'fine' WITH LOCAL CHECK OPTION;
ALTER VIEW happy ALTER name SET DEFAULT 'none';
CREATE VIEW by_key AS SELECT id, name FROM customer GROUP BY id;
CREATE MATERIALIZED VIEW names AS SELECT name FROM customer;
CREATE MATERIALIZED VIEW later AS SELECT * FROM names WITH NO DATA;
CREATE UNIQUE INDEX ON names (name);
COMMENT ON TABLE customer IS 'who buys';
COMMENT ON COLUMN customer.name IS 'as on the invoice';
COMMENT ON CONSTRAINT small ON "order" IS 'few';
COMMENT ON INDEX names_name_idx IS 'for refreshing';
COMMENT ON VIEW happy IS 'it''s fine';
COMMENT ON SEQUENCE ticket IS 'counts down';
GRANT SELECT, UPDATE (name) ON customer TO clerk;
GRANT INSERT (name), REFERENCES (id) ON customer TO staff WITH GRANT OPTION;
INSERT INTO customer (name, tags) VALUES ('山田', '{a,"b c"}');
INSERT INTO "order" (customer, net, placed) VALUES (1, 9.5, '2020-02-02');
COMMENT ON DATABASE postgres IS 'the shop';
CREATE EXTENSION citext SCHEMA "Add Ons";
CREATE EXTENSION "uuid-ossp";
CREATE EXTENSION btree_gist SCHEMA "Add Ons";
CREATE EXTENSION btree_gin SCHEMA "Add Ons";
CREATE TABLE site (at point DEFAULT '(0,0)', plots box[], zone circle, rent money, seen pg_lsn,
  CHECK (at[0] >= 0 AND at <@ zone), EXCLUDE USING gist (zone WITH &&));
CREATE INDEX ON site USING spgist (at kd_point_ops);
INSERT INTO site VALUES ('(1,2)', '{1,2,3,4;5,6,7,8}', '<(0,0),5>', 1234.5, '16/B374D848');
CREATE EXTENSION tsm_system_rows SCHEMA "Add Ons";
CREATE VIEW some_customers AS SELECT id FROM customer TABLESAMPLE "Add Ons".system_rows (5);
CREATE TABLE reservation (
  room int, first date, last date, code text, cancelled boolean,
  EXCLUDE USING gist (room WITH =, daterange(first, last) WITH &&) WHERE (NOT cancelled) DEFERRABLE,
  CONSTRAINT one_code EXCLUDE (code COLLATE "C" DESC WITH =) INCLUDE (room) WITH (fillfactor = 80));
CREATE INDEX ON reservation USING gin (room, code);
COMMENT ON CONSTRAINT one_code ON reservation IS 'as good as unique';
CREATE EXTENSION bloom SCHEMA "Add Ons";
CREATE EXTENSION hstore SCHEMA "Add Ons";
CREATE EXTENSION ltree SCHEMA "Add Ons";
CREATE EXTENSION pg_trgm SCHEMA "Add Ons";
CREATE TABLE article (
  shelf int, title text, place "Add Ons".ltree,
  details "Add Ons".hstore DEFAULT 'a=>1' CHECK (details['a'] <> '0'));
CREATE INDEX ON article USING bloom (shelf, title) WITH (length = 64, col2 = 4);
CREATE INDEX ON article USING gist (
  title "Add Ons".gist_trgm_ops (siglen = 32), place "Add Ons".gist_ltree_ops (siglen = 16));
CREATE INDEX ON article USING gin (details, title "Add Ons".gin_trgm_ops);
INSERT INTO article VALUES (1, 'lamp', 'home.light', 'a=>NULL, "b c"=>"\\"');
CREATE TYPE floatrange AS RANGE (subtype = float8, subtype_diff = float8mi);
CREATE TYPE span AS RANGE (subtype = text, collation = "C", multirange_type_name = spans);
CREATE TABLE visit OF point_in_time (day WITH OPTIONS PRIMARY KEY, note DEFAULT 'none' NOT NULL);
CREATE TABLE "Odd ""Name""" (
  "select" uuid DEFAULT uuid_generate_v4(),
  email "Add Ons".citext UNIQUE CHECK (email OPERATOR("Add Ons".~) '@'), size floatrange, letters span,
  number int GENERATED BY DEFAULT AS IDENTITY (SEQUENCE NAME numbers CYCLE), raw bytea, codes codes);
CREATE TABLE agenda (busy tstzmultirange, letters spans DEFAULT '{[a,c)}', body xml CHECK (body IS DOCUMENT),
  EXCLUDE USING gist (busy WITH &&));
INSERT INTO agenda (busy, body) VALUES ('{[2024-01-01,2024-01-02)}', '<day n="1">é</day>');
CREATE VIEW agenda_days AS SELECT xmlelement(NAME day, xmlattributes(n), letters) AS day
  FROM agenda, XMLTABLE('/day' PASSING body COLUMNS n int PATH '@n' DEFAULT 0);
CREATE TABLE nothing ();
CREATE TEMPORARY TABLE passing (id serial);
ALTER TABLE "Odd ""Name""" RENAME raw TO bytes;
ALTER TABLE "order" ALTER place TYPE int USING place + 1;
ALTER TABLE "order" RENAME CONSTRAINT order_placed_check TO recent;
ALTER INDEX customer_stay_idx RENAME TO by_stay;
ALTER TYPE mood RENAME VALUE 'sad' TO 'low';
CLUSTER customer USING customer_pkey;
CREATE VIEW archive.ranked WITH (security_invoker) AS
  WITH RECURSIVE steps(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM steps WHERE n < 3) CYCLE n SET again USING path
  SELECT id, rank() OVER (w ROWS 1 PRECEDING), make_interval(days => n),
         CASE WHEN EXISTS (SELECT FROM ONLY visit WHERE day > current_date) THEN 'soon' END AS "when"
  FROM customer FULL JOIN "order" USING (id), steps GROUP BY id, ROLLUP (n) WINDOW w AS (ORDER BY id)
  UNION ALL VALUES (0, 0, interval '1 day', NULL) ORDER BY 1 LIMIT 5;
CREATE FOREIGN DATA WRAPPER faraway VALIDATOR postgresql_fdw_validator;
CREATE FOREIGN DATA WRAPPER unchecked OPTIONS ("two words" 'it''s');
CREATE SERVER depot TYPE 'archive' VERSION '2' FOREIGN DATA WRAPPER unchecked OPTIONS (shelf '4');
CREATE USER MAPPING FOR clerk SERVER depot OPTIONS (badge '7');
CREATE USER MAPPING FOR PUBLIC SERVER depot;
GRANT USAGE ON FOREIGN DATA WRAPPER faraway TO staff;
GRANT USAGE ON FOREIGN SERVER depot TO clerk WITH GRANT OPTION;
COMMENT ON SERVER depot IS 'never reached';
CREATE FOREIGN TABLE shelved (id int OPTIONS (label 'key') NOT NULL, n int DEFAULT 1 CHECK (n > 0))
  SERVER depot OPTIONS (box '9');
COMMENT ON FOREIGN TABLE shelved IS 'never read';
CREATE TABLE published (id int PRIMARY KEY, n int, secret text);
CREATE PUBLICATION feed FOR TABLE published (id, n) WHERE (id > 0) WITH (publish = 'insert, update');
CREATE PUBLICATION archived FOR TABLES IN SCHEMA archive WITH (publish = 'insert', publish_via_partition_root);
COMMENT ON PUBLICATION feed IS 'never sent';
CREATE FUNCTION watch_drops() RETURNS event_trigger LANGUAGE plpgsql AS 'BEGIN END';
CREATE EVENT TRIGGER watcher ON sql_drop WHEN TAG IN ('drop table', 'drop view') EXECUTE FUNCTION watch_drops();
ALTER EVENT TRIGGER watcher ENABLE ALWAYS;
COMMENT ON EVENT TRIGGER watcher IS 'does nothing';
GRANT USAGE ON LANGUAGE plpgsql TO staff;
CREATE FUNCTION record_visit(day date) RETURNS text BEGIN ATOMIC
  DELETE FROM visit WHERE note = 'old';
  INSERT INTO visit (day) VALUES (record_visit.day) ON CONFLICT DO NOTHING RETURNING note;
END;
REVOKE EXECUTE ON FUNCTION pg_sleep(float8), uuid_nil() FROM PUBLIC;
GRANT SELECT ON pg_authid TO staff;
INSERT INTO visit VALUES ('2020-02-02', 'first', '{1,NULL}');
INSERT INTO "Odd ""Name""" VALUES (uuid_nil(), 'A@b', '[1.5,2)', '[a,"b c")', DEFAULT, '\x005c', '{JPN}');
REFRESH MATERIALIZED VIEW names;
ALTER INDEX customer_lower_twice_nick_idx ALTER 1 SET STATISTICS 20;
CREATE STATISTICS by_place ON country, name FROM customer;
CREATE STATISTICS "By sum" (mcv) ON (number + 1), twice(id), vip FROM customer;
ALTER STATISTICS by_place SET STATISTICS 30;
COMMENT ON STATISTICS by_place IS 'names go by country';
CREATE FUNCTION stamp() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN NEW.placed := '2021-01-01'; RETURN NEW; END $$;
CREATE PROCEDURE halve(whole int, OUT half int) LANGUAGE plpgsql AS $$ BEGIN half := whole / 2; END $$;
CREATE TRIGGER stamped BEFORE INSERT OR UPDATE OF net ON "order" FOR EACH ROW WHEN (NEW.net > 1)
  EXECUTE FUNCTION stamp('a');
CREATE CONSTRAINT TRIGGER at_last AFTER UPDATE ON "order" INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION stamp();
ALTER TABLE "order" DISABLE TRIGGER at_last, ENABLE ALWAYS TRIGGER stamped;
COMMENT ON TRIGGER stamped ON "order" IS 'sets the date';
GRANT EXECUTE ON PROCEDURE halve TO clerk;
CREATE TABLE reading (place text, placed date NOT NULL, level numeric) PARTITION BY RANGE (placed, lower(place) COLLATE "C");
CREATE TRIGGER stamped AFTER UPDATE ON reading FOR EACH ROW EXECUTE FUNCTION stamp();
CREATE TABLE archive.old_reading PARTITION OF reading FOR VALUES FROM (MINVALUE, MINVALUE) TO ('2020-01-01', 'm')
  PARTITION BY LIST (level);
CREATE TABLE low_reading PARTITION OF archive.old_reading (place DEFAULT 'here') FOR VALUES IN (0, -1.5, NULL);
CREATE TABLE other_reading (level numeric, placed date NOT NULL, place text);
ALTER TABLE reading ATTACH PARTITION other_reading DEFAULT;
ALTER TABLE other_reading DISABLE TRIGGER stamped;
INSERT INTO reading VALUES ('North', '2019-01-01', 0), ('South', '2021-01-01', 2);
CREATE TABLE vehicle (id serial PRIMARY KEY, wheels int NOT NULL DEFAULT 4 CHECK (wheels >= 0));
CREATE TABLE insured (premium numeric, yearly numeric GENERATED ALWAYS AS (premium * 12) STORED);
CREATE TABLE bicycle (wheels int DEFAULT 2, bell boolean, CHECK (wheels < 4) NO INHERIT) INHERITS (vehicle, insured);
ALTER TABLE ONLY bicycle ALTER premium SET NOT NULL;
INSERT INTO vehicle DEFAULT VALUES;
INSERT INTO bicycle (premium) VALUES (3);
CREATE TABLE depot (id int PRIMARY KEY) PARTITION BY RANGE (id);
CREATE TABLE depot_north PARTITION OF depot FOR VALUES FROM (0) TO (10);
CREATE TABLE trip (depot int REFERENCES depot, vehicle int REFERENCES vehicle, UNIQUE (depot, vehicle))
  PARTITION BY LIST (depot);
CREATE TABLE trip_first PARTITION OF trip FOR VALUES IN (1);
CREATE INDEX ON trip (vehicle);
CREATE EXTENSION unaccent SCHEMA "Add Ons";
CREATE TEXT SEARCH PARSER archive.words (start = prsd_start, gettoken = prsd_nexttoken, end = prsd_end, lextypes = prsd_lextype);
CREATE TEXT SEARCH TEMPLATE archive.plain (init = dsimple_init, lexize = dsimple_lexize);
CREATE TEXT SEARCH DICTIONARY stops (template = archive.plain, stopwords = french, accept = false);
CREATE TEXT SEARCH CONFIGURATION prose (copy = french);
ALTER TEXT SEARCH CONFIGURATION prose ALTER MAPPING FOR word, hword WITH "Add Ons".unaccent, stops, french_stem;
COMMENT ON TEXT SEARCH CONFIGURATION prose IS 'without accents';
CREATE TABLE essay (body text, language regconfig DEFAULT 'prose', words tsvector, sought tsquery DEFAULT 'a <-> b:*');
CREATE INDEX ON essay USING gin (to_tsvector('prose', body));
CREATE INDEX ON essay USING gist (words);
CREATE TRIGGER words BEFORE INSERT ON essay FOR EACH ROW EXECUTE FUNCTION tsvector_update_trigger_column(words, language, body);
INSERT INTO essay VALUES ('Les hôtels de la mer');
CREATE TABLE ledger (id int PRIMARY KEY, keeper name, amounts int[]);
CREATE TABLE ledger_log (id int, what text DEFAULT 'added');
CREATE RULE logs AS ON INSERT TO ledger WHERE NEW.id > 0 DO INSERT INTO ledger_log VALUES (NEW.id, DEFAULT);
CREATE RULE keeps AS ON DELETE TO ledger DO INSTEAD (UPDATE ledger SET amounts[1] = 0 WHERE id = OLD.id; NOTIFY kept);
CREATE VIEW ledger_ids AS SELECT DISTINCT id FROM ledger;
CREATE RULE adds AS ON INSERT TO ledger_ids DO INSTEAD INSERT INTO ledger (id) VALUES (NEW.id) RETURNING id;
CREATE POLICY own ON ledger TO clerk, staff USING (keeper = current_user) WITH CHECK (id > 0);
CREATE POLICY logged ON ledger AS RESTRICTIVE FOR SELECT USING (id IN (SELECT l.id FROM ledger_log l WHERE what <> keeper));
ALTER TABLE ledger ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY, DISABLE RULE logs, ENABLE ALWAYS RULE keeps;
COMMENT ON RULE logs ON ledger IS 'off for now';
COMMENT ON POLICY own ON ledger IS 'by keeper';
CREATE FUNCTION badge_in(cstring) RETURNS badge LANGUAGE internal IMMUTABLE STRICT AS 'int4in';
CREATE FUNCTION badge_out(badge) RETURNS cstring LANGUAGE internal IMMUTABLE STRICT AS 'int4out';
CREATE TYPE badge (input = badge_in, output = badge_out, like = int, default = 1);
CREATE CAST (badge AS int) WITHOUT FUNCTION AS ASSIGNMENT;
CREATE FUNCTION badge_eq(badge, badge) RETURNS boolean LANGUAGE internal IMMUTABLE STRICT AS 'int4eq';
CREATE FUNCTION badge_cmp(badge, badge) RETURNS int LANGUAGE sql IMMUTABLE AS 'SELECT btint4cmp($1::int, $2::int)';
CREATE OPERATOR = (leftarg = badge, rightarg = badge, function = badge_eq, commutator = =, negator = <>, restrict = eqsel);
CREATE OPERATOR CLASS badge_ops DEFAULT FOR TYPE badge USING btree AS OPERATOR 3 =, FUNCTION 1 badge_cmp(badge, badge);
ALTER OPERATOR FAMILY badge_ops USING btree ADD OPERATOR 1 < (int2, int8), FUNCTION 1 btint28cmp(int2, int8);
CREATE TABLE badge_holder (worn badge UNIQUE);
INSERT INTO badge_holder DEFAULT VALUES;
CREATE AGGREGATE running(int) (sfunc = int4pl, stype = int, initcond = 0, msfunc = int4pl, minvfunc = int4mi, mstype = int);
CREATE AGGREGATE at_share(float8 ORDER BY anyelement) (sfunc = ordered_set_transition, stype = internal,
  finalfunc = percentile_disc_final, finalfunc_extra);
CREATE FUNCTION checksum(text, text) RETURNS bytea LANGUAGE c STRICT AS '$libdir/pgcrypto', 'pg_digest';
ALTER FUNCTION checksum DEPENDS ON EXTENSION "uuid-ossp";
COMMENT ON OPERATOR = (badge, badge) IS 'same number';
COMMENT ON CAST (badge AS int) IS 'its number';

-- Values of every type, with those that a client could not send.
CREATE EXTENSION cube; CREATE EXTENSION isn; CREATE EXTENSION intarray;
CREATE TABLE scalars (
  a bool, b int2, c int4, d int8, e float4, f float8, g numeric, h money, i text, j varchar(5), k char(6), l name,
  m "char", n bytea, o bit(3), p varbit, q date, r time, s timetz, t timestamp, u timestamptz, v interval, w uuid,
  x oid, y tid, z xid8);
INSERT INTO scalars VALUES
  (true, -32768, 2147483647, -9223372036854775808, '-0', 'NaN', '-1234567890123456789012345.678900', -1.5, 'é' || repeat('x', 200),
   'ab ', 'ab', 'n', 'c', '\x00ff', '101', '1', '0044-03-15 BC', '24:00', '01:02:03.4+05:30', 'infinity',
   '2024-02-29 12:00:00.000001+00', '1 year -2 days 03:04', 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', 4294967295, '(1,2)', '9'),
  (false, 0, 0, 0, 1.5, 1e-310, 'Infinity', 0, '', '', '', '', '', '', '000', '', '-infinity', '00:00',
   timetz '12:00+00' AT TIME ZONE interval '20 hours', '2000-01-01', '-infinity', '0', NULL, 0, NULL, NULL);
INSERT INTO scalars DEFAULT VALUES;
CREATE TABLE documents (
  a json, b jsonb, c jsonpath, d xml, e tsvector, f tsquery, g inet, h cidr, i macaddr, j macaddr8, k point, l lseg,
  m line, n box, o path, p polygon, q circle, r pg_snapshot, s aclitem, t int2vector, u oidvector, v cube, w isbn13,
  x query_int, y "Add Ons".lquery, z "Add Ons".ltxtquery);
INSERT INTO documents VALUES
  ('{"b": 1,  "b": 2}', '{"a": [1.50, null, "é"], "": {}}', 'strict $.a[*] ? (@ > 1)',
   '<?xml version="1.0" standalone="yes"?><a/>', 'a:1A,3 b', '!a:*B & (b <2> c)', '::1/64', '10.1/16', '08:00:2b:01:02:03',
   '08002b0102030405', '(1,NaN)', '0,0,1,1', '{1,-1,0}', '1,2,3,4', '[(0,0),(1,1)]', '0,0,1,1,2,0', circle(point(0, 0), -1),
   '10:20:12,15', 'clerk=ar*/postgres', '', '1 2', '(1,2),(3,4)', '978-0-393-04002-9!', '1 & !2', '*.a.*', 'a & b');
CREATE TYPE pair AS (gone int, first mood, rest amount[]);
CREATE TABLE containers (a int[], b pair[], c floatrange, d int4multirange, e code, f customer, g regclass[]);
INSERT INTO containers VALUES
  ('[0:1][-1:-1]={{1},{NULL}}', ARRAY[(1, 'fine', '{1.5}')::pair, NULL], '(,2]', '{[1,3),[5,)}', 'ABC', NULL, '{customer,pg_class,pg_views}'),
  ('{}', '{}', 'empty', '{}', 'XYZ', (SELECT c FROM customer c), '{}');
ALTER TYPE pair DROP ATTRIBUTE gone, ADD ATTRIBUTE added text;
ALTER DOMAIN code ADD CONSTRAINT early CHECK (VALUE < 'M') NOT VALID;

-- The order of rows, and indexes that disagree with it.
CREATE TABLE shuffled (id int PRIMARY KEY, word text COLLATE "de-x-icu" UNIQUE, gone int);
INSERT INTO shuffled SELECT n * 7 % 10, chr(228 + n * 3 % 10) FROM generate_series(1, 10) n;
UPDATE shuffled SET gone = 1 WHERE id < 3;
DELETE FROM shuffled WHERE id = 5;
ALTER TABLE shuffled DROP gone, ADD added text[] DEFAULT '{late}';
CREATE UNIQUE INDEX ON shuffled (twice(id) DESC) WHERE id <> 7;
ANALYZE shuffled;
INSERT INTO nothing SELECT FROM generate_series(1, 2);
CREATE TABLE spread (id int, word text) PARTITION BY HASH (id, word);
CREATE TABLE spread_0 PARTITION OF spread FOR VALUES WITH (MODULUS 2, REMAINDER 0);
CREATE TABLE spread_1 PARTITION OF spread FOR VALUES WITH (MODULUS 2, REMAINDER 1);
INSERT INTO spread SELECT id, word FROM shuffled;
CREATE TABLE days (day date PRIMARY KEY);
CREATE TABLE moments (moment timestamp REFERENCES days);

-- What the forms of SQL/XML and the methods of sampling keep in constants.
CREATE VIEW marked_up AS SELECT xmlroot('<a/>', VERSION '1.0', STANDALONE YES) AS a, xmlroot('<a/>', VERSION NO VALUE) AS b,
  xmlroot('<a/>', VERSION '1.0', STANDALONE NO) AS c, xmlroot('<a/>', VERSION '1.0', STANDALONE NO VALUE) AS d,
  xmlserialize(DOCUMENT xmlparse(CONTENT '<b/>') AS varchar(9)), xmlpi(NAME p, 'q'), xmlforest(1 AS one), t.*
  FROM xmltable('/r' PASSING '<r><n>1</n></r>' COLUMNS o FOR ORDINALITY, n int NOT NULL, m text PATH 'x' DEFAULT 'none') t;

SELECT lo_from_bytea(7001, 'first'), lo_put(7001, 5000, 'far'), lo_create(16385);
BEGIN;
SELECT lo_truncate(lo_open(16385, 131072), 4096);
COMMIT;
COMMENT ON LARGE OBJECT 7001 IS 'has a hole';
GRANT SELECT ON LARGE OBJECT 7001 TO staff;

ALTER ROLE clerk PASSWORD 'md5b3a7e4a1d4bd6a7b1b5cd3e2b3a1c9f0';
ALTER ROLE clerk SET work_mem = '9MB';
ALTER ROLE clerk IN DATABASE postgres SET search_path = archive;
GRANT SET ON PARAMETER log_statement TO clerk;
CREATE DATABASE second OWNER clerk TEMPLATE template0 LOCALE 'C' CONNECTION LIMIT 7;
ALTER DATABASE second SET timezone = 'Asia/Tokyo';
