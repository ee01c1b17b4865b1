-- compare messages
CREATE TABLE counters (name text PRIMARY KEY, code int UNIQUE, hits int NOT NULL DEFAULT 1);
INSERT INTO counters VALUES ('a', 1), ('a', 2), ('b', 1), ('c', 3) ON CONFLICT DO NOTHING RETURNING *;
INSERT INTO counters VALUES ('a', 7), ('d', 4) ON CONFLICT (name) DO UPDATE SET hits = counters.hits + 1
  RETURNING *, xmax::text = '0' AS inserted;
INSERT INTO counters VALUES ('e', 1) ON CONFLICT (name) DO NOTHING;
INSERT INTO counters VALUES ('a', 8), ('a', 9) ON CONFLICT (name) DO UPDATE SET hits = 0;
INSERT INTO counters VALUES ('f', 8), ('f', 9) ON CONFLICT (name) DO UPDATE SET hits = 0;
INSERT INTO counters VALUES ('a', 8), ('a', 9) ON CONFLICT (name) DO UPDATE SET hits = 0 WHERE false;
INSERT INTO counters VALUES ('a', 8, NULL) ON CONFLICT DO NOTHING;
INSERT INTO counters VALUES ('a', 8) ON CONFLICT (name) DO UPDATE SET code = 3;
BEGIN ISOLATION LEVEL REPEATABLE READ;
INSERT INTO counters VALUES ('g', 10);
INSERT INTO counters VALUES ('g', 11) ON CONFLICT (name) DO UPDATE SET code = excluded.code;
COMMIT;
SELECT * FROM counters ORDER BY name;

CREATE TABLE late (id int UNIQUE DEFERRABLE);
INSERT INTO late VALUES (1) ON CONFLICT DO NOTHING;
