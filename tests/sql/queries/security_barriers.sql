-- What is not leakproof never sees the rows that a security_barrier view hides: `spy` fails on those, as does the cast.
CREATE TABLE note (id int PRIMARY KEY, body text, shown boolean, team int);
CREATE TABLE member (team int);
CREATE TABLE other (id int, body text);
INSERT INTO note VALUES (1, '1', true, 1), (2, 'secret', false, 1), (3, 'secret', true, 2), (4, '4', true, 1), (5, '5', true, 1);
INSERT INTO member VALUES (1);
INSERT INTO other VALUES (1, '1'), (2, '2'), (3, '3'), (4, '4');
CREATE FUNCTION spy(text) RETURNS boolean IMMUTABLE LANGUAGE plpgsql COST 0.001 AS $$
BEGIN IF $1 = 'secret' THEN RAISE 'leaked'; END IF; RETURN true; END $$;
CREATE VIEW joined WITH (security_barrier) AS SELECT id, body FROM note JOIN member USING (team) WHERE shown;
CREATE VIEW own WITH (security_barrier = on) AS SELECT id, body, length(body) AS size FROM note WHERE shown AND team IN (SELECT team FROM member);
CREATE VIEW united WITH (security_barrier) AS SELECT id, body FROM note JOIN member USING (team) WHERE shown UNION TABLE other;
CREATE VIEW counted WITH (security_barrier) AS SELECT body, count(*) FROM note GROUP BY body HAVING count(*) = 1;
CREATE VIEW above AS SELECT * FROM own WHERE spy(body);

SELECT * FROM joined WHERE spy(body);
SELECT * FROM joined WHERE body::int > 1;
SELECT * FROM joined WHERE id = 3 AND spy(body);
SELECT * FROM joined WHERE id = 1 OR spy(body);
SELECT * FROM joined WHERE body::int IN (1, 4);
SELECT * FROM joined WHERE CASE WHEN id > 0 THEN spy(body) END;
SELECT * FROM joined WHERE spy(body) IS TRUE;
SELECT * FROM joined WHERE nullif(body::int, 4) IS NOT NULL;
SELECT * FROM joined WHERE 1 / (id - 3) < 1;
SELECT * FROM joined j WHERE spy((j).body);
SELECT * FROM joined WHERE (SELECT spy(body));
SELECT * FROM joined WHERE EXISTS (SELECT FROM other WHERE other.id = joined.body::int);
SELECT * FROM other WHERE id IN (SELECT body::int FROM joined WHERE spy(body));
SELECT * FROM other WHERE NOT EXISTS (SELECT FROM own WHERE own.id = other.id AND spy(own.body));
SELECT * FROM other JOIN own ON own.id = other.id AND own.body::int = other.id;
SELECT * FROM other LEFT JOIN own ON own.id = other.id AND spy(own.body);
SELECT * FROM other, LATERAL (SELECT body FROM own WHERE id = other.id AND spy(body)) found;
SELECT * FROM (SELECT DISTINCT body FROM own) wrapped WHERE spy(body);
WITH inlined AS (TABLE own) SELECT * FROM inlined WHERE spy(body);
SELECT * FROM united WHERE spy(body);
SELECT * FROM counted WHERE spy(body);
SELECT * FROM above WHERE body::int = 4;
SELECT max(id) FROM own WHERE spy(body);
SELECT * FROM own WHERE spy(body) FOR UPDATE;

UPDATE own SET body = body || '0' WHERE spy(body) AND id > 1 RETURNING *;
UPDATE own SET body = own.body || '0' FROM other WHERE other.id = own.body::int RETURNING own.*;
UPDATE own SET body = body WHERE id = 3 AND spy(body);
UPDATE above SET body = body WHERE body::int = 40 RETURNING id;
WITH gone AS (DELETE FROM own WHERE body::int = 50 RETURNING id) TABLE gone;
DELETE FROM other USING own WHERE other.id = own.id AND spy(own.body) AND own.id = 4;
MERGE INTO other USING own ON other.id = own.id AND spy(own.body) WHEN MATCHED THEN UPDATE SET body = own.body;
TABLE note;
TABLE other;

-- Each barrier hides its rows from the next.
CREATE VIEW outermost WITH (security_barrier) AS SELECT * FROM own WHERE spy(body) AND EXISTS (SELECT FROM other WHERE other.id = own.id);
SELECT * FROM outermost WHERE 1 / (id - 4) = 0;
UPDATE outermost SET body = '7' WHERE 1 / (id - 4) = 0 RETURNING *;

-- A view whose trigger takes the rows is a barrier too.
CREATE FUNCTION take() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN old; END';
CREATE TRIGGER take INSTEAD OF DELETE ON joined FOR EACH ROW EXECUTE FUNCTION take();
DELETE FROM joined WHERE spy(body) RETURNING *;

-- The option counts from the moment it changes, in prepared statements and routines too.
CREATE VIEW later AS SELECT id, body FROM note WHERE shown AND team IN (SELECT team FROM member);
PREPARE peek AS SELECT * FROM later WHERE spy(body);
CREATE FUNCTION touch() RETURNS SETOF int BEGIN ATOMIC UPDATE later SET id = id WHERE spy(body) RETURNING id; END;
EXECUTE peek;
ALTER VIEW later SET (security_barrier = true);
EXECUTE peek;
SELECT touch();
-- A function that is declared LEAKPROOF is trusted.
ALTER FUNCTION spy(text) LEAKPROOF;
EXECUTE peek;
SELECT touch();
