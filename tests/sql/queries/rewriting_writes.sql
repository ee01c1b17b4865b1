-- compare messages
-- A write to a view is moved to its table when it is planned, one view at a time.
CREATE DOMAIN seven AS int DEFAULT 7;
CREATE DOMAIN present AS int NOT NULL;
CREATE TABLE base (id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, a int DEFAULT 1, b int DEFAULT 2, c seven DEFAULT 3,
  p present DEFAULT 4, list int[], twice int GENERATED ALWAYS AS (a * 2) STORED);
CREATE VIEW middle AS SELECT b, a, id, c, p, list, list AS same, twice, a + b AS total FROM base;
CREATE VIEW top AS TABLE middle;
ALTER VIEW middle ALTER b SET DEFAULT 20;
INSERT INTO top DEFAULT VALUES RETURNING *;
INSERT INTO top (a, b, p) VALUES (DEFAULT, 5, DEFAULT), (6, DEFAULT, 8) RETURNING *;
INSERT INTO top (id, a, twice) VALUES (DEFAULT, DEFAULT, DEFAULT), (DEFAULT, NULL, DEFAULT) RETURNING *;
INSERT INTO top (id, a) OVERRIDING USER VALUE VALUES (100, 9) RETURNING id, a;
INSERT INTO top (id, a) OVERRIDING SYSTEM VALUE VALUES (100, 9), (DEFAULT, 10) RETURNING id, a;
INSERT INTO top (list[1], same[2]) VALUES (1, 2) RETURNING list;
UPDATE top SET list[1] = list[2], same[2] = same[1] WHERE list IS NOT NULL RETURNING list;
UPDATE top SET a = DEFAULT, b = DEFAULT, c = DEFAULT WHERE id = 1 RETURNING *;
UPDATE middle SET b = DEFAULT WHERE id = 1 RETURNING middle;
UPDATE top SET list = NULL, same = NULL;
INSERT INTO top (id, a) OVERRIDING SYSTEM VALUE VALUES (2, 50) ON CONFLICT (id) DO UPDATE SET a = excluded.total + top.total RETURNING *;
INSERT INTO top (a) VALUES (1) ON CONFLICT (a) DO NOTHING;

-- A routine that is stored bound follows the view.
CREATE TABLE one (n int PRIMARY KEY);
CREATE TABLE two (m int PRIMARY KEY);
CREATE VIEW door AS SELECT n FROM one;
CREATE FUNCTION put(int) RETURNS int BEGIN ATOMIC INSERT INTO door VALUES ($1) ON CONFLICT (n) DO NOTHING RETURNING n; END;
SELECT put(1);
CREATE OR REPLACE VIEW door AS SELECT m AS n FROM two;
SELECT put(2), put(2);
SELECT * FROM one, two;
SELECT pg_get_functiondef('put'::regproc);
DROP TABLE one;

-- Privileges are those of each view's owner, for locks too, and only for the columns that are used.
CREATE ROLE rewriting_owner;
CREATE ROLE rewriting_user;
CREATE TABLE closed (n int);
CREATE VIEW window_on AS SELECT m, (SELECT count(*) FROM closed) AS hidden FROM two;
CREATE VIEW plain AS TABLE two;
ALTER VIEW window_on OWNER TO rewriting_owner;
ALTER VIEW plain OWNER TO rewriting_owner;
GRANT ALL ON window_on, plain TO rewriting_user;
GRANT SELECT, DELETE ON two TO rewriting_owner;
SET ROLE rewriting_user;
TABLE plain;
SELECT * FROM plain FOR UPDATE;
DELETE FROM window_on WHERE m = 0;
DELETE FROM window_on WHERE hidden = 0;
UPDATE window_on SET m = 1;
PREPARE refused AS TABLE closed;
EXECUTE refused;
RESET ROLE;
DROP OWNED BY rewriting_owner, rewriting_user;
DROP ROLE rewriting_owner, rewriting_user;
