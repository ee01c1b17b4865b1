CREATE TABLE points (id int PRIMARY KEY, x int, y int8, tag text);
INSERT INTO points SELECT i, nullif(i % 7, 3), nullif(i % 5, 0), 'tag ' || i % 4 FROM generate_series(1, 60) i;
CREATE INDEX ON points (x, y DESC);
CREATE INDEX ON points (y NULLS FIRST);
CREATE INDEX ON points (upper(tag));
CREATE INDEX ON points (tag) WHERE x > 4;

SELECT id FROM points WHERE id = 7::int8;
SELECT id FROM points WHERE id = NULL;
SELECT id FROM points WHERE 55 < id;
SELECT id FROM points WHERE id BETWEEN 10 AND 8;
SELECT id FROM points WHERE id = ANY ('{9,3,NULL,9,200}');
SELECT id FROM points WHERE id = ANY (NULL);
SELECT id FROM points WHERE x = 2 AND y > 2;
SELECT id FROM points WHERE x = 2 AND y <= 2;
SELECT id FROM points WHERE x IN (1, 2) AND y = 4;
SELECT id FROM points WHERE x IS NULL AND y IS NULL;
SELECT count(*) FROM points WHERE x > 4;
SELECT count(*) FROM points WHERE y < 2;
SELECT count(*) FROM points WHERE upper(tag) = 'TAG 1';
SELECT id FROM points WHERE tag = 'tag 1' AND x > 4;
SELECT count(*) FROM points WHERE tag = 'tag 1';

SELECT id FROM points ORDER BY id DESC LIMIT 3 OFFSET 1;
SELECT x, y FROM points ORDER BY x DESC, y LIMIT 12;
SELECT y FROM points WHERE x = 1 ORDER BY y DESC;
SELECT y FROM points ORDER BY y LIMIT 2;
SELECT y FROM points ORDER BY y DESC LIMIT 2;
SELECT min(x), max(x), min(y), max(y) FROM points;
SELECT max(y) FROM points WHERE x = 6;
SELECT min(id) FROM points WHERE id > 100;

-- A date is compared with a timestamp as a moment, not as its stored number.
CREATE TABLE days (day date PRIMARY KEY);
INSERT INTO days VALUES ('2000-01-01'), ('2000-01-02'), ('2000-01-03');
SELECT day FROM days WHERE day = timestamp '2000-01-02';
SELECT day FROM days JOIN (VALUES (timestamp '2000-01-03')) moments (moment) ON day = moment;
