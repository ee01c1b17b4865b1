-- The spellings of the geometric types, their arrays, binary forms and subscripts.
SELECT t::point FROM unnest('{"1,2"," ( -1.5e3 , +.5 ) ","(nan,-inf)","(-0,0x10)"}'::text[]) t;
SELECT t::lseg, t::line FROM unnest('{"1,2,3,5","(1,2),(1,5)","((1,2),(3,2))","[(1,2)(3,4))","(1,2,3,4)"}'::text[]) t;
SELECT t::box FROM unnest('{"1,4,3,2","((1,2),(3,4))","(nan,1),(2,3)","(0,0),(-0,-0)"}'::text[]) t;
SELECT t::path FROM unnest('{"1,2","[(1,2),(3,4)]","((1,2),(3,4))","(1,2,3,4)","[1,2,3,4]","([1,2])"}'::text[]) t;
SELECT t::polygon FROM unnest('{"1,2","(1,2),(3,4),(5,0)","(1,2,3,4)"}'::text[]) t;
SELECT t::circle FROM unnest('{"<(1,2),3>","((1,2),3)","1,2,3","(1,2) 3","<1,2,nan>"}'::text[]) t;
SELECT ' { 1 , -1 , 0 } '::line;
SELECT '[3,0-1,-2]'::lseg, '<1,2+3>'::circle;
SELECT '(1,2'::point;
SELECT '(1 2)'::point;
SELECT '(1,2) x'::point;
SELECT '(1e999,2)'::point;
SELECT '[(1,2),(3,4)]'::box;
SELECT '{0,0,1}'::line;
SELECT '[(1,1),(1,1)]'::line;
SELECT line(point(1, 1), point(1, 1));
SELECT '<(1,2),-3>'::circle;
SELECT '[(1,2),(3)]'::path;
SELECT '()'::polygon;
SET extra_float_digits = -12;
SELECT point(pi(), 1e-7 / 3), circle(point(1, 2), pi());
RESET extra_float_digits;

SELECT ARRAY[box '1,2,3,4', NULL], '{{(1,2),(3,4);"1,1,0,0"};{NULL;5,6,7,8}}'::box[], ARRAY[point '1,2'], ROW(box '1,2,3,4');
CREATE DOMAIN plot AS box;
SELECT '{1,2,3,4;5,6,7,8}'::plot[], to_json(ARRAY[box '1,2,3,4']);
SELECT typname, typlen, typcategory, typdelim, typelem::regtype, typinput FROM pg_type
WHERE typcategory = 'G' OR typname IN ('_box', '_plot', '_point') ORDER BY 1;
SELECT point_send('1,2'), lseg_send('1,2,3,4'), box_send('1,2,3,4'), line_send('{1,2,3}');
SELECT circle_send('1,2,3'), path_send('[1,2]'), path_send('(1,2)'), poly_send('1,2,3,4');

CREATE TABLE parts (p point, s lseg, b plot, l line);
INSERT INTO parts VALUES ('1,2', '1,2,3,4', '1,2,3,4', '{1,2,3}'), (NULL, NULL, NULL, NULL);
SELECT p[0], p[1], p[2], p[-1], p[NULL], p[0][0], s[1], (s[1])[0], b[0], l[2] FROM parts;
UPDATE parts SET p[0] = 5, p[1] = NULL, s[0] = '9,9', b[0] = '0,0', l[1] = 0 RETURNING *;
UPDATE parts SET p[2] = 5;
UPDATE parts SET p[NULL] = 5;
UPDATE parts SET p[0][0] = 5;
SELECT p[0:1] FROM parts;
SELECT (circle '1,2,3')[0];
CREATE FUNCTION lifted(p point) RETURNS point LANGUAGE plpgsql AS 'BEGIN p[1] := p[1] + 1; RETURN p; END';
SELECT lifted('1,2');
CREATE VIEW across AS SELECT p[0], @@ s AS middle, p <-> '0,0' AS away FROM parts;
SELECT pg_get_viewdef('across');

-- Shapes have no order and no equality that could group them.
SELECT DISTINCT p FROM parts;
SELECT b FROM parts ORDER BY b;
SELECT ARRAY[p] = ARRAY[p] FROM parts;
CREATE INDEX ON parts (p);
SELECT box '0,0,1,4' IN (box '0,0,2,2', box '0,0,1,1'), box '0,0,1,4' = ANY ('{5,5,7,7}'), nullif(circle '0,0,1', '5,5,1');
SELECT count(*) FROM parts one JOIN parts other ON one.s = other.s;
