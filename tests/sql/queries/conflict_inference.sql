-- Which unique indexes ON CONFLICT finds.
CREATE TABLE account (id int PRIMARY KEY, email text, rank int, seen int DEFAULT 0, CONSTRAINT small CHECK (id < 100));
CREATE UNIQUE INDEX ON account (lower(email));
CREATE UNIQUE INDEX ON account (rank) WHERE rank > 10;
INSERT INTO account VALUES (1, 'a@x', 20);
INSERT INTO account AS a VALUES (2, 'A@X') ON CONFLICT (lower(email)) DO UPDATE SET seen = a.seen + excluded.id RETURNING *;
INSERT INTO account VALUES (3, 'c@x', 20) ON CONFLICT (rank) WHERE rank >= 15 AND id > 0 DO NOTHING RETURNING *;
INSERT INTO account VALUES (1) ON CONFLICT ON CONSTRAINT account_pkey DO UPDATE SET seen = 9 WHERE excluded.email IS NULL RETURNING *;
INSERT INTO account VALUES (3, 'c@x', 20) ON CONFLICT (rank) WHERE rank >= 10 DO NOTHING;
INSERT INTO account VALUES (1) ON CONFLICT (email) DO NOTHING;
INSERT INTO account VALUES (1) ON CONFLICT (id, rank) DO NOTHING;
INSERT INTO account VALUES (1) ON CONFLICT ON CONSTRAINT small DO NOTHING;
INSERT INTO account VALUES (1) ON CONFLICT DO UPDATE SET seen = 1;
INSERT INTO account VALUES (1) ON CONFLICT (id) DO UPDATE SET seen = seen + 1;
INSERT INTO account VALUES (1) ON CONFLICT (id) DO UPDATE SET seen = 1 RETURNING excluded.id;
INSERT INTO account VALUES (1) ON CONFLICT (email) DO UPDATE SET seen = excluded.missing;
