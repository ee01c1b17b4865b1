-- Every geometric operator and cast, on shapes that cross, touch, nest and lie apart.
CREATE TABLE shapes (id serial, p point, s lseg, l line, b box, c circle, h path, g polygon);
INSERT INTO shapes (p, s, l, b, c, h, g) VALUES
  ('0,0', '0,0,4,4', '{1,-1,0}', '0,0,4,4', '0,0,5', '(0,0,4,0,4,4,0,4)', '0,0,4,0,4,4,2,1,0,4'),
  ('3,4', '0,4,4,0', '{0,2,-8}', '1,1,2,3', '3,4,0', '[-1,1,2,2,5,1]', '0,0,4,0,2,1'),
  ('3.0000005,-1.5', '5,-1,5,7', '{-1,0,5}', '4,4,6.5,9', '9,1,2.5', '[7,7]', '1,3,3,3,2,0.5');
CREATE VIEW pairs AS SELECT x, y FROM shapes x, shapes y ORDER BY x.id, y.id;

SELECT @-@ s, @-@ h, @@ s, @@ b, @@ c, @@ g, # h, # g, ?- s, ?| s, ?- l, ?| l FROM shapes;
SELECT area(b), area(c), area(h), width(b), height(b), diagonal(b), radius(c), diameter(c), center(c) FROM shapes;
SELECT isopen(h), isclosed(h), popen(h), pclose(h), npoints(g), length(s) FROM shapes;
SELECT p::box, b::circle, b::polygon, b::lseg, b::point, c::box, g::box, g::path, g::circle, s::point FROM shapes;
SELECT polygon(3, c), npoints(c::polygon), h::polygon FROM shapes WHERE id = 1;
SELECT (x).p + (y).p, (x).p - (y).p, (x).p * (y).p, (x).b * (y).p, (x).c * (y).p, (x).h + (y).p, (x).h + (y).h FROM pairs;
SELECT p / '1,2', b / '1,2', c / '1,2', h / '1,2', b - '1,2', c + '1,2', h * point '0,1' FROM shapes;
SELECT (x).p <-> (y).p, (x).p <-> (y).s, (x).p <-> (y).l, (x).p <-> (y).b, (x).p <-> (y).c, (x).p <-> (y).h, (x).p <-> (y).g FROM pairs;
SELECT (x).s <-> (y).s, (x).s <-> (y).l, (x).s <-> (y).b, (x).l <-> (y).l, (x).b <-> (y).b, (x).c <-> (y).c,
  (x).c <-> (y).g, (x).h <-> (y).h, (x).g <-> (y).g FROM pairs;
SELECT (x).p ## (y).s, (x).p ## (y).l, (x).p ## (y).b, (x).s ## (y).s, (x).s ## (y).b, (x).l ## (y).s FROM pairs;
SELECT (x).s # (y).s, (x).l # (y).l, (x).b # (y).b, bound_box((x).b, (y).b), slope((x).p, (y).p) FROM pairs;
SELECT (x).s ?# (y).s, (x).s ?# (y).l, (x).s ?# (y).b, (x).l ?# (y).l, (x).l ?# (y).b, (x).b ?# (y).b, (x).h ?# (y).h,
  (x).s ?-| (y).s, (x).s ?|| (y).s, (x).l ?-| (y).l, (x).l ?|| (y).l, (x).p ?- (y).p, (x).p ?| (y).p FROM pairs;
SELECT (x).p <@ (y).s, (x).p <@ (y).l, (x).p <@ (y).b, (x).p <@ (y).c, (x).p <@ (y).h, (x).p <@ (y).g, (x).s <@ (y).l,
  (x).s <@ (y).b, (x).b @> (y).b, (x).c @> (y).c, (x).g @> (y).g, (x).b && (y).b, (x).c && (y).c, (x).g && (y).g FROM pairs;
SELECT (x).b << (y).b, (x).b &< (y).b, (x).b <<| (y).b, (x).b <^ (y).b, (x).b >^ (y).b, (x).c >> (y).c, (x).c &> (y).c,
  (x).c |&> (y).c, (x).g |>> (y).g, (x).g &<| (y).g, (x).p << (y).p, (x).p <^ (y).p, (x).p |>> (y).p FROM pairs;
SELECT (x).b < (y).b, (x).b = (y).b, (x).c >= (y).c, (x).c <> (y).c, (x).s <= (y).s, (x).s = (y).s, (x).h > (y).h,
  (x).l = (y).l, (x).p ~= (y).p, (x).p <> (y).p, (x).b ~= (y).b, (x).c ~= (y).c, (x).g ~= (y).g FROM pairs;
SELECT g ~= '1,0,1,1,0,0', g ~= '1,1,1,0,0,0', g ~= '0,0,1,0,2,2' FROM CAST('0,0,1,0,1,1' AS polygon) g;
SELECT point 'nan,1' ~= 'nan,1', point 'inf,0' <-> 'nan,0', point '1e200,0' <-> '0,1e200', line '{1,2,3}' = '{-2,-4,-6}';
SELECT lseg '2,-2,1e300,0' <-> box '2,0,-2,-2';

SELECT point '1,1' / point '0,0';
SELECT point '1e300,1' * point '1e300,1';
SELECT point '1e-300,1' * point '1e-300,1';
SELECT polygon(path '[0,0,1,1]');
SELECT polygon(circle '0,0,0');
SELECT polygon(1, circle '0,0,1');
SELECT polygon(2000000000, circle '0,0,1');
