-- compare messages
CREATE EXTENSION btree_gist;
CREATE TABLE booking (id int PRIMARY KEY, room int, during int4range, note text, EXCLUDE USING gist (room WITH =, during WITH &&));
INSERT INTO booking VALUES (1, 1, '[1,5)'), (2, 1, '[5,9)'), (3, 2, '[1,9)'), (4, NULL, '[1,9)'), (5, NULL, '[1,9)'),
  (6, 1, NULL), (7, 1, 'empty'), (8, 1, 'empty');
INSERT INTO booking VALUES (9, 1, '[4,6)');
INSERT INTO booking VALUES (9, 3, '[1,3)'), (10, 3, '[2,)');
UPDATE booking SET note = 'kept';
UPDATE booking SET during = '[0,4)' WHERE id = 1;
UPDATE booking SET room = 1 WHERE id = 3;
BEGIN;
DELETE FROM booking WHERE id = 2;
INSERT INTO booking VALUES (9, 1, '[4,6)');
ROLLBACK;
INSERT INTO booking VALUES (9, 1, '[8,10)'), (10, 4, '[1,3)'), (11, 4, '[2,4)'), (1, 5, '[1,2)') ON CONFLICT DO NOTHING RETURNING id;
INSERT INTO booking VALUES (12, 4, '[1,2)') ON CONFLICT ON CONSTRAINT booking_room_during_excl DO NOTHING;
INSERT INTO booking VALUES (12, 4, '[1,2)') ON CONFLICT ON CONSTRAINT booking_room_during_excl DO UPDATE SET note = '';
INSERT INTO booking VALUES (12, 4, '[1,2)') ON CONFLICT (room, during) DO NOTHING;
INSERT INTO booking VALUES (12, 4, '[1,2)') ON CONFLICT (id) DO NOTHING;
INSERT INTO booking VALUES (10, 4, '[1,2)') ON CONFLICT (id) DO UPDATE SET room = 2;
MERGE INTO booking USING (VALUES (12)) AS wanted (id) ON booking.id = wanted.id WHEN NOT MATCHED THEN INSERT VALUES (12, 2, '(,)');
SELECT * FROM booking;

-- Each method, with expressions, a predicate and other operators.
CREATE TABLE mixed (a int, b varchar(9), first date, last date, gone boolean, network cidr, span numrange,
  EXCLUDE (a WITH =, lower(b) COLLATE "C" text_pattern_ops DESC WITH OPERATOR(pg_catalog.=)) INCLUDE (gone) WITH (fillfactor = 50),
  CONSTRAINT dates EXCLUDE USING gist (daterange(first, last, '[]') WITH &&) WHERE (NOT gone),
  EXCLUDE USING hash (b WITH =), CONSTRAINT hashed EXCLUDE USING hash (b WITH =),
  EXCLUDE USING gist (network inet_ops WITH &&), EXCLUDE USING spgist (span WITH -|-), EXCLUDE USING gist (a WITH =, gone WITH <>));
INSERT INTO mixed VALUES (1, 'x', '2024-01-01', '2024-01-05', false, '10.0.0.0/16', '[1,2)');
INSERT INTO mixed (a, b) VALUES (1, 'X');
INSERT INTO mixed (a, b) VALUES (2, 'x');
INSERT INTO mixed (first, last, gone) VALUES ('2024-01-05', NULL, false);
INSERT INTO mixed (first, last, gone) VALUES ('2024-01-05', NULL, true);
UPDATE mixed SET gone = false;
INSERT INTO mixed (first, last, gone) VALUES ('2024-01-05', NULL, false) ON CONFLICT ON CONSTRAINT dates DO NOTHING;
INSERT INTO mixed (network) VALUES ('10.1.0.0/16'), ('10.0.7.0/24');
INSERT INTO mixed (span) VALUES ('[1,2)'), ('[2,3)');
INSERT INTO mixed (a, gone) VALUES (1, false), (1, true);
SELECT conname, contype, conkey, conexclop::regoperator[], connoinherit, conindid::regclass, pg_get_constraintdef(oid),
  pg_get_constraintdef(oid, true), pg_get_indexdef(conindid) FROM pg_constraint WHERE conrelid = 'mixed'::regclass;
SELECT indexrelid::regclass, indisexclusion, indisunique, indimmediate FROM pg_index WHERE indrelid = 'booking'::regclass;
SELECT pg_describe_object(classid, objid, objsubid), pg_describe_object(refclassid, refobjid, refobjsubid), deptype FROM pg_depend
WHERE pg_describe_object(classid, objid, objsubid) ~ 'dates|mixed_a_';
SELECT (SELECT count(*) FROM information_schema.table_constraints WHERE table_name = 'mixed'),
  (SELECT count(*) FROM information_schema.key_column_usage WHERE table_name = 'mixed'),
  (SELECT count(*) FROM information_schema.constraint_column_usage WHERE table_name = 'mixed'),
  (SELECT count(*) FROM information_schema.constraint_table_usage WHERE table_name = 'mixed');
CREATE TABLE copied (extra int, LIKE mixed INCLUDING INDEXES);
SELECT conname, pg_get_constraintdef(oid) FROM pg_constraint WHERE conrelid = 'copied'::regclass;
INSERT INTO copied (b) VALUES ('x'), ('x');
ALTER TABLE mixed RENAME CONSTRAINT dates TO days;
ALTER INDEX hashed RENAME TO by_hash;
ALTER TABLE mixed DROP span;
ALTER TABLE mixed DROP last;
ALTER TABLE mixed DROP last CASCADE;
ALTER TABLE mixed DROP CONSTRAINT mixed_network_excl;
SELECT conname, conindid::regclass FROM pg_constraint WHERE conrelid = 'mixed'::regclass;

-- A child has none of its parent's.
CREATE TABLE past_booking () INHERITS (booking);
INSERT INTO past_booking VALUES (1, 1, '(,)'), (2, 1, '(,)');
DROP TABLE past_booking;

-- A partition may have one, though its table may not.
CREATE TABLE stay (room int, during int4range, EXCLUDE (room WITH =)) PARTITION BY LIST (room);
CREATE TABLE stay (room int, during int4range) PARTITION BY LIST (room);
CREATE TABLE first_stay PARTITION OF stay (EXCLUDE USING gist (during WITH &&)) FOR VALUES IN (1);
INSERT INTO stay VALUES (1, '[1,3)'), (1, '[2,4)');
INSERT INTO stay VALUES (1, '[1,3)'), (1, '[2,4)') ON CONFLICT DO NOTHING;

-- Existing rows.
CREATE TABLE later (room int, during int4range, price numeric);
INSERT INTO later VALUES (1, '[1,3)', 1.1), (1, '[7,9)', 1.2), (1, '[2,8)', 3);
ALTER TABLE later ADD EXCLUDE USING gist (room WITH =, during WITH &&);
DELETE FROM later WHERE price = 3;
ALTER TABLE later ADD EXCLUDE USING gist (room WITH =, during WITH &&), ADD EXCLUDE (price WITH =);
ALTER TABLE later ALTER price TYPE int;
ALTER TABLE later ALTER room TYPE bigint;
INSERT INTO later VALUES (1, '[8,10)');
SELECT conexclop::regoperator[] FROM pg_constraint WHERE conrelid = 'later'::regclass;
REINDEX TABLE later;
REINDEX TABLE CONCURRENTLY booking;
REINDEX INDEX CONCURRENTLY later_price_excl;
TRUNCATE later;
INSERT INTO later VALUES (1, '[1,3)'), (1, '[2,4)');

-- Deferrable ones are checked when the statement or the transaction ends.
CREATE TABLE slot (id int, during int4range, CONSTRAINT apart EXCLUDE USING gist (during WITH &&) DEFERRABLE);
INSERT INTO slot VALUES (1, '[1,2)'), (2, '[2,3)');
UPDATE slot SET during = int4range(lower(during) + 1, upper(during) + 1);
INSERT INTO slot VALUES (3, '[2,3)');
INSERT INTO slot VALUES (3, '[2,3)') ON CONFLICT DO NOTHING;
BEGIN;
SET CONSTRAINTS apart DEFERRED;
INSERT INTO slot VALUES (3, '[2,3)');
DELETE FROM slot WHERE id = 1;
COMMIT;
BEGIN;
SET CONSTRAINTS ALL DEFERRED;
INSERT INTO slot VALUES (4, '[2,3)');
UPDATE slot SET id = 5 WHERE id = 4;
COMMIT;
SELECT * FROM slot;
SELECT tgfoid::regproc, tgdeferrable FROM pg_trigger WHERE tgrelid = 'slot'::regclass;

-- The keys are shown only to those who may read them.
CREATE ROLE exclusion_clerk;
GRANT INSERT ON booking TO exclusion_clerk;
SET ROLE exclusion_clerk;
INSERT INTO booking VALUES (20, 2, '[4,6)');
RESET ROLE;
DROP OWNED BY exclusion_clerk;
DROP ROLE exclusion_clerk;
