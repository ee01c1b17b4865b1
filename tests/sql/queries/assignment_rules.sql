-- How INSERT, UPDATE and MERGE give values to columns and to their parts.
CREATE TYPE pair AS (a int, b text);
CREATE TABLE item (
  id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  code varchar(3) DEFAULT 'new',
  size int,
  twice int GENERATED ALWAYS AS (size * 2) STORED,
  tags int[],
  detail pair
);
INSERT INTO item DEFAULT VALUES RETURNING *;
INSERT INTO item VALUES (DEFAULT, DEFAULT, 1.6), (DEFAULT, 12, '3') RETURNING *;
INSERT INTO item (size, tags[2], tags[3], detail.b) SELECT '7', 1, 2, 'x' RETURNING *;
INSERT INTO item (id) OVERRIDING SYSTEM VALUE VALUES (50) RETURNING id;
INSERT INTO item (id, size) OVERRIDING USER VALUE VALUES (60, generate_series(8, 9)) RETURNING id, size;
UPDATE item SET (code, size) = (SELECT 'z', id + 1), tags[1:2] = '{8,9}', detail.a = 4 WHERE id = 4 RETURNING *;
UPDATE item SET (code, size) = (DEFAULT, 0), twice = DEFAULT WHERE id = 3 RETURNING *;
MERGE INTO item USING (VALUES (1), (99)) v (id) ON item.id = v.id
  WHEN MATCHED THEN UPDATE SET size = v.id WHEN NOT MATCHED THEN INSERT (size) VALUES (id);
SELECT size, twice FROM item ORDER BY id;
INSERT INTO item (id) VALUES (1);
INSERT INTO item (twice) VALUES (DEFAULT), (1);
INSERT INTO item (code) VALUES ('long');
INSERT INTO item (size) VALUES ('1'::text);
INSERT INTO item (size, size) VALUES (1, 2);
INSERT INTO item (size) VALUES (1, 2);
INSERT INTO item (size) VALUES (1), (1, 2);
INSERT INTO item (missing) VALUES (1);
UPDATE item SET size = 1, size = 2;
UPDATE item SET tags[1] = DEFAULT;
UPDATE item SET size.a = 1;
UPDATE item SET detail.c = 1;
UPDATE item SET (code, size) = ROW('a');
UPDATE item SET size = max(size);
UPDATE item SET size = n FROM LATERAL (SELECT item.id AS n) s;
MERGE INTO item USING (SELECT) s ON true WHEN NOT MATCHED THEN INSERT (size) VALUES (item.size);
MERGE INTO item USING (SELECT) s ON true WHEN MATCHED THEN DELETE WHEN MATCHED THEN DO NOTHING;

-- A value that OVERRIDING USER VALUE ignores takes no number.
CREATE TABLE numbered (id int GENERATED ALWAYS AS IDENTITY, word text);
INSERT INTO numbered OVERRIDING USER VALUE VALUES (DEFAULT, 'a'), (-1, 'b'), (DEFAULT, 'c') RETURNING *;
