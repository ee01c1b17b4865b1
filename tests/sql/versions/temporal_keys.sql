-- version 18
-- compare messages
CREATE EXTENSION btree_gist;
CREATE TABLE room (id int, open int4range, PRIMARY KEY (id, open WITHOUT OVERLAPS));
CREATE TABLE stay (room int, during int4range, FOREIGN KEY (room, PERIOD during) REFERENCES room);
SELECT conname, contype, conperiod, conexclop::regoperator[], conpfeqop::regoperator[], pg_get_constraintdef(oid)
  FROM pg_constraint WHERE connamespace = 'public'::regnamespace;
SELECT indisunique, indisprimary, indisexclusion, pg_get_indexdef(indexrelid) FROM pg_index WHERE indrelid = 'room'::regclass;

INSERT INTO room VALUES (1, '[1,5)'), (1, '[5,10)'), (1, '[20,)'), (2, '[1,5)');
INSERT INTO room VALUES (1, '[9,11)');
INSERT INTO room VALUES (3, 'empty');
INSERT INTO room VALUES (1, '[2,3)'), (3, '[2,3)') ON CONFLICT DO NOTHING RETURNING *;
INSERT INTO room VALUES (1, '[2,3)') ON CONFLICT (id, open) DO NOTHING;
INSERT INTO room VALUES (1, '[2,3)') ON CONFLICT ON CONSTRAINT room_pkey DO UPDATE SET id = 9;

-- Several rows may cover one period between them.
INSERT INTO stay VALUES (1, '[3,8)'), (1, '[30,)'), (NULL, '[0,1)'), (7, NULL);
INSERT INTO stay VALUES (1, '[8,21)');
INSERT INTO stay VALUES (2, '[0,2)');
INSERT INTO stay VALUES (1, 'empty');
UPDATE room SET open = '[3,5)' WHERE id = 1 AND open = '[1,5)';
UPDATE room SET open = '[4,5)' WHERE id = 1 AND open = '[3,5)';
DELETE FROM room WHERE id = 1 AND open = '[5,10)';
DELETE FROM room WHERE id = 2;
ALTER TABLE stay ALTER CONSTRAINT stay_room_during_fkey DEFERRABLE INITIALLY DEFERRED;
BEGIN;
DELETE FROM room WHERE id = 1 AND open <@ '[1,10)';
INSERT INTO room VALUES (1, '[2,9)');
COMMIT;
TABLE room;

CREATE TABLE wrong (a int, b int, UNIQUE (a, b WITHOUT OVERLAPS));
CREATE TABLE wrong (a int4range, UNIQUE (a WITHOUT OVERLAPS));
CREATE TABLE wrong (a int, b int4range, FOREIGN KEY (a, b) REFERENCES room);
CREATE TABLE wrong (a int, b int4range, FOREIGN KEY (a, b) REFERENCES room (id, open));
CREATE TABLE wrong (a int, b int4range, FOREIGN KEY (a, PERIOD b) REFERENCES room (id, open));
CREATE TABLE wrong (a int, b int4range, FOREIGN KEY (a, PERIOD b) REFERENCES room ON DELETE CASCADE);
CREATE TABLE wrong (a bigint, b int4range, FOREIGN KEY (a, PERIOD b) REFERENCES room);
CREATE TABLE wrong (a int, b int8range, FOREIGN KEY (a, PERIOD b) REFERENCES room);
CREATE TABLE wrong (a int, b int4range, UNIQUE (a, b WITHOUT OVERLAPS)) PARTITION BY LIST (b);
ALTER TABLE room ALTER open TYPE text;

-- Multiranges, partitions, and rows that are there already.
CREATE TABLE shift (who text, hours nummultirange, UNIQUE (who, hours WITHOUT OVERLAPS)) PARTITION BY LIST (who);
CREATE TABLE shift_ann PARTITION OF shift FOR VALUES IN ('ann');
CREATE TABLE shift_rest PARTITION OF shift DEFAULT;
INSERT INTO shift VALUES ('ann', '{[1,2),[5,6)}'), ('ann', '{[2,5)}'), ('bob', '{[1,2),(2,3)}');
INSERT INTO shift VALUES ('ann', '{[0,1]}');
INSERT INTO shift VALUES ('ann', '{}');
CREATE TABLE task (who varchar, hours nummultirange);
INSERT INTO task VALUES ('ann', '{[1,3),[4,6)}'), ('bob', '{[1,3)}');
ALTER TABLE task ADD FOREIGN KEY (who, PERIOD hours) REFERENCES shift (who, PERIOD hours);
UPDATE task SET hours = '{[1,1.5),[2.5,3)}' WHERE who = 'bob';
ALTER TABLE task ADD FOREIGN KEY (who, PERIOD hours) REFERENCES shift (who, PERIOD hours);
UPDATE shift SET hours = '{[2,3),[4,5)}' WHERE hours = '{[2,5)}';
UPDATE shift SET who = 'cy' WHERE hours = '{[2,3),[4,5)}';
ALTER TABLE shift DETACH PARTITION shift_rest;
INSERT INTO task VALUES ('ann', '{[1,2)}');
ALTER TABLE task ADD UNIQUE (who, hours WITHOUT OVERLAPS);

CREATE TABLE spare (id int, open int4range, UNIQUE NULLS NOT DISTINCT (id, open WITHOUT OVERLAPS));
INSERT INTO spare VALUES (1, NULL), (1, '[1,2)'), (NULL, NULL), (NULL, '[1,3)');
INSERT INTO spare VALUES (1, NULL);
INSERT INTO spare VALUES (NULL, NULL);
INSERT INTO spare VALUES (NULL, '[2,4)');
CREATE TABLE named (id text, open int4range, UNIQUE NULLS NOT DISTINCT (id, open WITHOUT OVERLAPS));
INSERT INTO named VALUES (NULL, NULL), (NULL, '[1,3)'), (NULL, NULL), (NULL, '[2,4)'), ('a', NULL), ('a', NULL)
  ON CONFLICT DO NOTHING RETURNING *;
