-- SQL leaves these orders open, but suites rely on those that PostgreSQL gives for small tables that were never analysed.
CREATE TABLE owner (id serial PRIMARY KEY, name text UNIQUE, town text);
CREATE TABLE toy (id serial PRIMARY KEY, owner int REFERENCES owner, town text);
CREATE TABLE part (id serial PRIMARY KEY, toy int REFERENCES toy, label varchar(255), note varchar(255));
CREATE INDEX ON toy (owner);
INSERT INTO owner (name, town) VALUES ('pia', 'ulm'), ('abe', 'ayr'), ('quin', 'ulm'), ('zed', NULL), ('mo', 'rye'), ('lou', 'ayr');
INSERT INTO toy (owner, town) VALUES (3, 'ulm'), (1, 'ayr'), (3, 'ayr'), (2, 'ulm'), (1, 'rye'), (NULL, NULL);
INSERT INTO part (toy, label) VALUES (5, 'a'), (1, 'b'), (5, 'a'), (3, 'c'), (1, 'a'), (4, 'b');
-- The child is scanned, and parents with no child come last, by their buckets.
SELECT ARRAY(SELECT toy.id FROM owner JOIN toy ON toy.owner = owner.id);
SELECT ARRAY(SELECT (owner.id, toy.id) FROM owner LEFT JOIN toy ON toy.owner = owner.id);
SELECT ARRAY(SELECT (toy.id, owner.id) FROM toy LEFT JOIN owner ON toy.owner = owner.id);
-- A wide or filtered child is hashed, and its last match comes first.
SELECT ARRAY(SELECT part.id FROM toy JOIN part ON part.toy = toy.id);
SELECT ARRAY(SELECT toy.id FROM owner JOIN toy ON toy.owner = owner.id WHERE toy.town IN ('ulm', 'ayr'));
SELECT ARRAY(SELECT (owner.id, part.id) FROM owner JOIN toy ON toy.owner = owner.id JOIN part ON part.toy = toy.id);
SELECT ARRAY(SELECT (owner.id, toy.id, part.id) FROM owner LEFT JOIN toy ON toy.owner = owner.id LEFT JOIN part ON part.toy = toy.id);
-- With no key on either side, both are sorted and merged.
SELECT ARRAY(SELECT (owner.id, toy.id) FROM owner JOIN toy USING (town));
SELECT ARRAY(SELECT (owner.id, toy.id) FROM owner LEFT JOIN toy USING (town));
-- Few rows, or a LIMIT, make a loop.
SELECT ARRAY(SELECT toy.id FROM owner JOIN toy ON toy.owner = owner.id WHERE owner.name = 'quin');
SELECT ARRAY(SELECT toy.id FROM owner JOIN toy ON toy.owner = owner.id LIMIT 3);
SELECT ARRAY(SELECT toy.id FROM owner JOIN toy ON toy.owner = owner.id ORDER BY owner.id);
SELECT ARRAY(SELECT (owner.id, toy.id) FROM owner, toy WHERE owner.id > toy.id + 3);
-- Subqueries.
SELECT ARRAY(SELECT id FROM owner WHERE EXISTS (SELECT FROM toy WHERE toy.owner = owner.id));
SELECT ARRAY(SELECT id FROM owner WHERE NOT EXISTS (SELECT FROM toy WHERE toy.owner = owner.id));
SELECT ARRAY(SELECT id FROM toy WHERE id IN (SELECT toy FROM part WHERE label = 'a'));
SELECT ARRAY(SELECT id FROM toy WHERE owner IN (SELECT id FROM owner WHERE town = 'ulm'));
DROP TABLE part, toy, owner;

-- A cursor's plan is the one that starts soonest.
CREATE TABLE genre (slug varchar(50) PRIMARY KEY);
CREATE TABLE filed (id bigint PRIMARY KEY, book bigint NOT NULL, genre varchar(50) NOT NULL, UNIQUE (book, genre));
CREATE INDEX ON filed (book);
INSERT INTO genre VALUES ('novel'), ('comedy');
INSERT INTO filed VALUES (1, 1, 'novel'), (2, 1, 'comedy'), (3, 2, 'novel');
DECLARE genres NO SCROLL CURSOR WITH HOLD FOR SELECT slug FROM genre JOIN filed ON slug = genre WHERE book = 1;
FETCH 1 FROM genres;
