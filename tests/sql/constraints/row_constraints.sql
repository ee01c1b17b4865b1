-- compare messages
CREATE TABLE items (
  id int PRIMARY KEY,
  "Label" text NOT NULL,
  price numeric CONSTRAINT z_positive CHECK (price > 0) CONSTRAINT a_not_minus_one CHECK (price <> -1),
  doubled numeric GENERATED ALWAYS AS (price * 2) STORED CHECK (doubled < 1000)
);
INSERT INTO items VALUES (1, 'pen', 2), (2, 'ink', NULL) RETURNING *;
INSERT INTO items VALUES (3, NULL, 1);
INSERT INTO items VALUES (3, repeat('é', 40), -1);
INSERT INTO items VALUES (3, 'gold', 500);
INSERT INTO items VALUES (3, 'cap', 1), (1, 'again', 1);
UPDATE items SET price = 7 WHERE id = 2 RETURNING *;
UPDATE items SET id = id + 1;
UPDATE items SET id = id - 1;
SELECT * FROM items ORDER BY id;

-- Unique indexes: NULLs, expressions and predicates.
CREATE TABLE accounts (email text, "Realm" int, active bool);
CREATE UNIQUE INDEX one_active ON accounts (lower(email), ("Realm" + 1), "Realm") WHERE active;
INSERT INTO accounts VALUES ('A@x', 1, true), ('a@x', 1, false), ('a@x', NULL, true), ('a@x', NULL, true);
INSERT INTO accounts VALUES ('a@X', 1, true);
UPDATE accounts SET active = true WHERE NOT active;
DELETE FROM accounts WHERE email = 'A@x';
UPDATE accounts SET active = true WHERE NOT active;
CREATE UNIQUE INDEX strict_realm ON accounts ("Realm") NULLS NOT DISTINCT;
CREATE UNIQUE INDEX loose_realm ON accounts ("Realm");
CREATE TABLE singleton (a int UNIQUE NULLS NOT DISTINCT);
INSERT INTO singleton VALUES (NULL), (NULL);

-- Existing rows, some of them older than a column.
ALTER TABLE accounts ALTER "Realm" SET NOT NULL;
ALTER TABLE accounts ADD CONSTRAINT is_short CHECK (length(email) < 2);
ALTER TABLE items ADD stock int DEFAULT 5;
ALTER TABLE items ADD UNIQUE (stock);
UPDATE items SET stock = 6 WHERE id = 0;
ALTER TABLE items ADD UNIQUE (stock);
INSERT INTO items (id, "Label") VALUES (9, 'new');
DELETE FROM items WHERE stock = 5;
INSERT INTO items (id, "Label") VALUES (9, 'new') RETURNING stock;
