-- version 18
CREATE TABLE item (id int PRIMARY KEY, gone int, price int, twice int GENERATED ALWAYS AS (price * 2) STORED);
ALTER TABLE item DROP gone;
INSERT INTO item VALUES (1, 10), (2, NULL) RETURNING old, new, old.*, new.*, old.tableoid::regclass, new.ctid;
UPDATE item SET price = coalesce(price, 0) + 1 RETURNING old.price, new.price, price, new.twice - old.twice, (old).id, to_json(old);
INSERT INTO item VALUES (2, 5), (3, 6) ON CONFLICT (id) DO UPDATE SET price = excluded.price
  RETURNING WITH (OLD AS o, NEW AS n) o IS NULL AS added, o.price, n.price, o;
INSERT INTO item VALUES (9, 0) RETURNING (SELECT max(old.price + g) FROM generate_series(1, 2) g);
INSERT INTO item VALUES (3, 0) ON CONFLICT DO NOTHING RETURNING old.*;
UPDATE item SET price = price + 1 RETURNING (SELECT max(old.price * g) FROM generate_series(1, 3) g),
  (SELECT old.price FROM generate_series(1, 2) GROUP BY item.price), EXISTS (SELECT FROM item i WHERE i.price = old.price);
MERGE INTO item USING (VALUES (1), (2), (4)) s (k) ON id = k WHEN MATCHED AND k = 1 THEN DELETE
  WHEN MATCHED THEN UPDATE SET price = 0 WHEN NOT MATCHED THEN INSERT VALUES (k, 40) RETURNING merge_action(), old.*, new.*, item.*;
WITH d AS (DELETE FROM item WHERE id = 4 RETURNING old.id, new.id AS later, new) TABLE d;

-- Names.
UPDATE item old SET price = 1 WHERE id = 2 RETURNING old.price, new.price;
UPDATE item SET price = 2 FROM (SELECT 9 AS price) new WHERE id = 2 RETURNING old.price, new.price;
UPDATE item SET price = 3 WHERE id = 2 RETURNING WITH (OLD AS new) new.price;
UPDATE item SET price = 3 RETURNING WITH (OLD AS o) old.price;
UPDATE item SET price = 3 RETURNING WITH (OLD AS item) *;
UPDATE item SET price = 3 RETURNING WITH (OLD AS a, OLD AS b) *;
UPDATE item SET price = 3 RETURNING WITH (OLD AS a, NEW AS a) *;
UPDATE item SET price = old.price RETURNING id;
UPDATE item SET price = 3 RETURNING max(old.price);
DELETE FROM item RETURNING old.missing;

-- Views, rules and triggers.
CREATE VIEW priced AS SELECT id, price, 'tag' AS tag, (SELECT price + 100) AS dear FROM item;
INSERT INTO priced VALUES (5, 50) RETURNING old, old.tag, old.dear, new.*;
UPDATE priced SET price = 51 WHERE id = 5 RETURNING old, new.dear;
DELETE FROM priced WHERE id = 5 RETURNING old.*, new, new.tag;
CREATE RULE keep AS ON DELETE TO priced DO INSTEAD UPDATE item SET price = -1 WHERE id = old.id
  RETURNING WITH (OLD AS o) id, price, 'kept'::text, o.price;
DELETE FROM priced WHERE id = 3 RETURNING *, old.*, new.*;
SELECT pg_get_ruledef(oid) FROM pg_rewrite WHERE rulename = 'keep';
CREATE FUNCTION raise_price() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.price := NEW.price + 1000;
  RETURN CASE WHEN TG_OP = 'DELETE' THEN OLD ELSE NEW END;
END $$;
CREATE VIEW fixed AS SELECT DISTINCT id, price FROM item;
CREATE TRIGGER t INSTEAD OF INSERT OR UPDATE OR DELETE ON fixed FOR EACH ROW EXECUTE FUNCTION raise_price();
INSERT INTO fixed VALUES (7, 7) RETURNING old, new;
UPDATE fixed SET price = 0 RETURNING old, new;
DELETE FROM fixed RETURNING old, new;
CREATE TRIGGER t BEFORE UPDATE ON item FOR EACH ROW EXECUTE FUNCTION raise_price();
UPDATE item SET price = 0 RETURNING old.price, new.price;
DO $$ DECLARE old item; n int; BEGIN UPDATE item SET price = 0 WHERE id = 2 RETURNING old.price INTO n; END $$;
DO $$ DECLARE old item; r record; BEGIN UPDATE item SET price = 0 WHERE id = 2 RETURNING old.* INTO r; END $$;

-- A row that moves, and a column that came later.
CREATE TABLE parted (k int, v text) PARTITION BY LIST (k);
CREATE TABLE one PARTITION OF parted FOR VALUES IN (1);
CREATE TABLE two (v text, k int);
ALTER TABLE parted ATTACH PARTITION two FOR VALUES IN (2);
INSERT INTO parted VALUES (1, 'a'), (2, 'b');
ALTER TABLE parted ADD late int DEFAULT 9;
UPDATE parted SET k = 3 - k, late = 0 RETURNING old.tableoid::regclass, old.*, new.tableoid::regclass, new.*;

CREATE FUNCTION change() RETURNS void BEGIN ATOMIC
  UPDATE parted p SET v = 'x' FROM item WHERE item.id = p.k
    RETURNING WITH (NEW AS "the new") old.v, "the new".v AS w, old, (SELECT old.k + "the new".k);
END;
SELECT pg_get_functiondef('change'::regproc);

-- Reading OLD takes the privilege to read the column.
CREATE ROLE clerk;
GRANT UPDATE, SELECT (k) ON parted TO clerk;
SET ROLE clerk;
UPDATE parted SET v = '' RETURNING old.k;
UPDATE parted SET v = '' RETURNING old.v;
