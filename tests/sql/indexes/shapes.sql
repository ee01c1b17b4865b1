-- An index on shapes finds what a scan does, also within the tolerance and for values that are not finite.
CREATE TABLE places AS
SELECT p, box(p, p + point(n % 7, n % 3)) AS b, circle(p, n % 5) AS c, polygon(box(p, p + point(n % 4, 2))) AS g
FROM generate_series(1, 1500) n, point(n * 37 % 101, n * 53 % 97) p;
INSERT INTO places VALUES (NULL, NULL, NULL, NULL), ('20.0000005,30', '0,0,19.9999995,30', '1e20,0,1e20', '20,30'),
  ('inf,30', '-inf,-inf,inf,inf', circle('25,35', -2), '0,0,1e9,0,0,1e9');
CREATE FUNCTION counts(key text, operand text, symbols text) RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE symbol text; found bigint;
BEGIN
  FOREACH symbol IN ARRAY string_to_array(symbols, ' ') LOOP
    EXECUTE format('SELECT count(*) FROM places WHERE %I %s %s', key, symbol, operand) INTO found;
    RETURN NEXT concat_ws(' ', key, symbol, found);
  END LOOP;
END $$;
CREATE VIEW searches AS SELECT counts(key, operand, symbols) FROM (VALUES
  ('p', $$point '20,30'$$, '<< >> <<| |>> <^ >^ ~='), ('p', $$box '20,30,40,50'$$, '<@'),
  ('p', $$circle '20,30,10'$$, '<@'), ('p', $$polygon '20,30,50,30,20,60'$$, '<@'),
  ('b', $$box '20,30,22,31'$$, '<< &< &> >> <<| &<| |&> |>> && @> <@ ~='),
  ('c', $$circle '20,30,9'$$, '<< &< &> >> <<| &<| |&> |>> <@ ~='),
  ('g', $$polygon '20,30,40,30,20,50'$$, '<< &< &> >> <<| &<| |&> |>> && @> <@ ~=')) v (key, operand, symbols);
CREATE TABLE scanned AS TABLE searches;
TABLE scanned;

SET enable_seqscan = off;
BEGIN;
CREATE INDEX ON places USING gist (p);
CREATE INDEX ON places USING gist (b, c);
CREATE INDEX ON places USING gist (g);
TABLE searches EXCEPT TABLE scanned;
SELECT p FROM places WHERE box '20,30,24,36' @> p ORDER BY p <-> '0,0';
ROLLBACK;
CREATE INDEX ON places USING spgist (p kd_point_ops);
CREATE INDEX ON places USING spgist (b);
CREATE INDEX ON places USING spgist (g);
CREATE INDEX ON places USING brin (b);
SELECT counts('b', $$box '20,30,22,31'$$, '&& @> <@') UNION ALL SELECT counts('p', $$box '20,30,40,50'$$, '<@');
CREATE INDEX ON places USING spgist (c);
CREATE INDEX ON places USING gist (lseg(b));
RESET enable_seqscan;

CREATE TABLE rooms (zone circle, door point, EXCLUDE USING gist (zone WITH &&), EXCLUDE USING spgist (door WITH ~=));
INSERT INTO rooms VALUES ('0,0,1', '0,1'), ('1.9,1.9,1', '1,1'), (NULL, NULL), (NULL, NULL), ('nan,0,1', 'nan,0');
INSERT INTO rooms VALUES ('-2.0000005,0,1', '5,5');
INSERT INTO rooms VALUES ('9,9,1', '0.0000005,1');
INSERT INTO rooms VALUES ('0,1,1', '7,7'), ('9,9,1', '8,8') ON CONFLICT DO NOTHING RETURNING *;
CREATE TABLE nested (b box, EXCLUDE USING gist (b WITH @>));
CREATE TABLE alike (b box, EXCLUDE USING gist (b WITH =));
