-- Each table of a family is searched through its own indexes.
CREATE TABLE animal (id int PRIMARY KEY, name text);
CREATE TABLE bird (span int, name text, id int NOT NULL);
ALTER TABLE bird INHERIT animal;
CREATE TABLE fish () INHERITS (animal);
CREATE INDEX ON bird (id, span);
INSERT INTO animal SELECT n, 'a' || n FROM generate_series(1, 2000) n;
INSERT INTO bird SELECT n, 'b' || n, n FROM generate_series(1, 2000) n;
EXPLAIN (COSTS OFF) SELECT * FROM animal WHERE id = 5;
EXPLAIN (COSTS OFF) SELECT * FROM ONLY animal WHERE id = 5;
EXPLAIN (COSTS OFF) SELECT * FROM animal WHERE name = 'a5';
EXPLAIN (COSTS OFF) UPDATE animal SET name = 'x' WHERE id BETWEEN 5 AND 9;
EXPLAIN (COSTS OFF) SELECT * FROM (VALUES (1), (2)) v (id) JOIN animal USING (id);
