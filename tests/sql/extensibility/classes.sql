-- Users' operator classes sort, group, index and partition.
CREATE TYPE part AS (name text, size int);
CREATE FUNCTION part_cmp(part, part) RETURNS int LANGUAGE sql IMMUTABLE AS 'SELECT btint4cmp($1.size, $2.size)';
CREATE FUNCTION part_lt(part, part) RETURNS boolean LANGUAGE sql IMMUTABLE AS 'SELECT $1.size < $2.size';
CREATE FUNCTION part_eq(part, part) RETURNS boolean LANGUAGE sql IMMUTABLE AS 'SELECT $1.size = $2.size';
CREATE FUNCTION part_gt(part, part) RETURNS boolean LANGUAGE sql IMMUTABLE AS 'SELECT $1.size > $2.size';
CREATE OPERATOR < (leftarg = part, rightarg = part, function = part_lt, commutator = >);
CREATE OPERATOR = (leftarg = part, rightarg = part, function = part_eq, commutator = =);
CREATE OPERATOR > (leftarg = part, rightarg = part, function = part_gt, commutator = <);
CREATE OPERATOR CLASS part_ops DEFAULT FOR TYPE part USING btree AS
  OPERATOR 1 <, OPERATOR 3 =, OPERATOR 5 >, FUNCTION 1 part_cmp(part, part);
CREATE TABLE stock (id int, p part);
INSERT INTO stock VALUES (1, '(a,30)'), (2, '(b,10)'), (3, NULL), (4, '(c,20)'), (5, '(d,10)');
CREATE INDEX by_part ON stock (p);
SELECT id FROM stock ORDER BY p, id;
SELECT id FROM stock ORDER BY p USING >, id LIMIT 3;
SELECT (p).size, count(*) FROM stock GROUP BY p ORDER BY p;
SELECT count(DISTINCT p), (SELECT count(*) FROM (SELECT p FROM stock UNION SELECT '(z,20)') s) FROM stock;
SELECT id, rank() OVER (ORDER BY p), count(*) OVER (PARTITION BY p), greatest(p, '(z,15)') FROM stock ORDER BY id;
SELECT id, (p, id) > ('(z,10)'::part, 2) FROM stock WHERE p = '(z,10)'::part ORDER BY id;
SELECT a.id, b.id FROM stock a JOIN stock b USING (p) WHERE a.id < b.id;
SELECT count(*) FROM (SELECT DISTINCT ROW(n, n % 700)::part FROM generate_series(1, 1500) n) s;
SELECT pg_get_indexdef('by_part'::regclass);
CREATE UNIQUE INDEX ON stock (p);
DELETE FROM stock WHERE id = 5;
ALTER TABLE stock ADD UNIQUE (p);
INSERT INTO stock VALUES (6, '(e,20)');
INSERT INTO stock VALUES (6, '(e,20)'), (7, '(a,40)'), (8, NULL) ON CONFLICT (p) DO UPDATE SET id = -stock.id RETURNING *;
UPDATE stock SET p = '(z,30)' WHERE id = 1;
UPDATE stock SET p = '(z,30)' WHERE id = 2;
SELECT * FROM stock ORDER BY p, id;
DROP OPERATOR CLASS part_ops USING btree;
DROP OPERATOR < (part, part);

-- A class that is not the default.
CREATE FUNCTION abs_cmp(int, int) RETURNS int LANGUAGE sql IMMUTABLE AS 'SELECT btint4cmp(abs($1), abs($2))';
CREATE FUNCTION abs_lt(int, int) RETURNS boolean LANGUAGE sql IMMUTABLE AS 'SELECT abs($1) < abs($2)';
CREATE FUNCTION abs_eq(int, int) RETURNS boolean LANGUAGE sql IMMUTABLE AS 'SELECT abs($1) = abs($2)';
CREATE FUNCTION abs_ge(int, int) RETURNS boolean LANGUAGE sql IMMUTABLE AS 'SELECT abs($1) >= abs($2)';
CREATE OPERATOR |< (leftarg = int, rightarg = int, function = abs_lt);
CREATE OPERATOR |= (leftarg = int, rightarg = int, function = abs_eq);
CREATE OPERATOR |>= (leftarg = int, rightarg = int, function = abs_ge);
CREATE OPERATOR FAMILY magnitude USING btree;
CREATE OPERATOR CLASS abs_ops FOR TYPE int USING btree FAMILY magnitude AS
  OPERATOR 1 |<, OPERATOR 3 |=, FUNCTION 1 abs_cmp(int, int);
ALTER OPERATOR FAMILY magnitude USING btree ADD OPERATOR 4 |>= (int, int), OPERATOR 2 <= (int2, int8);
CREATE TABLE signed (n int PRIMARY KEY);
CREATE UNIQUE INDEX by_size ON signed (n abs_ops);
INSERT INTO signed VALUES (2), (-3), (-1);
INSERT INTO signed VALUES (3);
CREATE VIEW by_magnitude AS SELECT n FROM signed ORDER BY n USING |<;
SELECT *, pg_get_viewdef('by_magnitude') FROM by_magnitude;
SELECT array_agg(n ORDER BY n USING |<), array_agg(n ORDER BY n) FROM signed;
SELECT (-1, 1) |< (1, 2), (-1, 3) |< (1, 2), (1, 2) |= (-1, -2);
ALTER TABLE signed DROP CONSTRAINT signed_pkey;
SELECT n FROM signed WHERE n > -2 ORDER BY n;
SELECT min(n), count(*) FILTER (WHERE n = 3), (SELECT n FROM signed WHERE n = 2) FROM signed;
CREATE TABLE ranged (n int) PARTITION BY RANGE (n abs_ops);
CREATE TABLE ranged_small PARTITION OF ranged FOR VALUES FROM (0) TO (10);
CREATE TABLE ranged_large PARTITION OF ranged FOR VALUES FROM (-10) TO (100);
INSERT INTO ranged VALUES (-5), (-50), (10) RETURNING tableoid::regclass, n;
SELECT n, pg_get_partition_constraintdef(tableoid) FROM ranged WHERE n < 0 ORDER BY n;

-- Hash classes.
CREATE FUNCTION own_hash(int, bigint) RETURNS bigint LANGUAGE sql IMMUTABLE AS 'SELECT $1::bigint';
CREATE OPERATOR CLASS plain_ops FOR TYPE int USING hash AS OPERATOR 1 =, FUNCTION 2 own_hash(int, bigint);
CREATE TABLE dealt (n int) PARTITION BY HASH (n plain_ops);
CREATE TABLE dealt_0 PARTITION OF dealt FOR VALUES WITH (MODULUS 2, REMAINDER 0);
CREATE TABLE dealt_1 PARTITION OF dealt FOR VALUES WITH (MODULUS 2, REMAINDER 1);
INSERT INTO dealt SELECT generate_series(1, 4) RETURNING tableoid::regclass, n;
SELECT * FROM dealt WHERE n = 3;
CREATE FUNCTION json_eq(json, json) RETURNS boolean LANGUAGE sql IMMUTABLE AS 'SELECT $1::jsonb = $2::jsonb';
CREATE FUNCTION json_hash(json) RETURNS int LANGUAGE sql IMMUTABLE AS 'SELECT jsonb_hash($1::jsonb)';
CREATE OPERATOR = (leftarg = json, rightarg = json, function = json_eq, commutator = =, hashes);
CREATE OPERATOR CLASS json_ops DEFAULT FOR TYPE json USING hash AS OPERATOR 1 =, FUNCTION 1 json_hash(json);
SELECT count(*) FROM (SELECT DISTINCT j::json FROM unnest(ARRAY['[1]', '[ 1 ]', '2', NULL]) j) s;
SELECT '1'::json ORDER BY 1;

-- A base type with the comparisons of the type that it is stored as.
CREATE FUNCTION ticket_in(cstring) RETURNS ticket LANGUAGE internal IMMUTABLE STRICT AS 'int8in';
CREATE FUNCTION ticket_out(ticket) RETURNS cstring LANGUAGE internal IMMUTABLE STRICT AS 'int8out';
CREATE TYPE ticket (input = ticket_in, output = ticket_out, like = bigint);
CREATE FUNCTION ticket_lt(ticket, ticket) RETURNS boolean LANGUAGE internal IMMUTABLE STRICT AS 'int8lt';
CREATE FUNCTION ticket_eq(ticket, ticket) RETURNS boolean LANGUAGE internal IMMUTABLE STRICT AS 'int8eq';
CREATE FUNCTION ticket_cmp(ticket, ticket) RETURNS int LANGUAGE internal IMMUTABLE STRICT AS 'btint8cmp';
CREATE OPERATOR < (leftarg = ticket, rightarg = ticket, function = ticket_lt);
CREATE OPERATOR = (leftarg = ticket, rightarg = ticket, function = ticket_eq, commutator = =);
CREATE OPERATOR CLASS ticket_ops DEFAULT FOR TYPE ticket USING btree AS
  OPERATOR 1 <, OPERATOR 3 =, FUNCTION 1 ticket_cmp(ticket, ticket);
CREATE TABLE queue (t ticket PRIMARY KEY);
CREATE TABLE served (t ticket REFERENCES queue);
INSERT INTO queue VALUES ('10'), ('9'), ('100');
INSERT INTO queue VALUES ('9');
INSERT INTO served VALUES ('9');
INSERT INTO served VALUES ('8');
SELECT * FROM queue LEFT JOIN served s USING (t) WHERE t < '50' ORDER BY t;

CREATE OPERATOR CLASS uuid_array_ops DEFAULT FOR TYPE uuid[] USING gin AS OPERATOR 1 && (anyarray, anyarray),
  FUNCTION 1 uuid_cmp(uuid, uuid), FUNCTION 2 ginarrayextract(anyarray, internal, internal), STORAGE uuid;
SELECT pg_describe_object(classid, objid, 0), deptype, pg_describe_object(refclassid, refobjid, 0) FROM pg_depend
  WHERE classid IN ('pg_amop'::regclass, 'pg_amproc'::regclass, 'pg_opclass'::regclass) AND objid >= 16384
    AND pg_describe_object(classid, objid, 0) ~ 'magnitude|abs_ops|uuid_array|plain_ops' ORDER BY 1, 2, 3;

CREATE OPERATOR CLASS abs_ops FOR TYPE int USING btree AS STORAGE int;
CREATE OPERATOR CLASS bad DEFAULT FOR TYPE int USING btree AS STORAGE int;
CREATE OPERATOR CLASS bad FOR TYPE int USING btree AS STORAGE text;
CREATE OPERATOR CLASS bad FOR TYPE int USING btree AS OPERATOR 6 <;
CREATE OPERATOR CLASS bad FOR TYPE int USING btree AS OPERATOR 1 <, OPERATOR 1 >;
CREATE OPERATOR CLASS bad FOR TYPE int USING btree AS OPERATOR 1 +;
CREATE OPERATOR CLASS bad FOR TYPE int USING btree AS FUNCTION 1 abs_lt(int, int);
CREATE OPERATOR CLASS bad FOR TYPE int USING missing AS STORAGE int;
ALTER OPERATOR FAMILY magnitude USING btree ADD OPERATOR 1 < (int, int);
ALTER OPERATOR FAMILY magnitude USING btree ADD OPERATOR 5 >;
ALTER OPERATOR FAMILY magnitude USING btree DROP OPERATOR 1 (int, int);
ALTER OPERATOR FAMILY magnitude USING btree DROP OPERATOR 2 (int2, int8);
ALTER OPERATOR FAMILY magnitude USING btree DROP OPERATOR 2 (int2, int8);
ALTER OPERATOR FAMILY magnitude USING btree RENAME TO part_ops;
ALTER OPERATOR CLASS abs_ops USING btree RENAME TO size_ops;
SELECT pg_get_indexdef('by_size'::regclass);
DROP OPERATOR FAMILY magnitude USING btree;
DROP VIEW by_magnitude;
DROP OPERATOR FAMILY magnitude USING btree CASCADE;
DROP OPERATOR FAMILY integer_ops USING btree;
