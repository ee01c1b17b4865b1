CREATE EXTENSION earthdistance;
CREATE EXTENSION earthdistance CASCADE;
SELECT earth(), sec_to_gc(d), gc_to_sec(d) FROM unnest('{-1,0,1000,1e7,2e7,3e7,NaN,NULL}'::float8[]) d;
SELECT e, latitude(e), longitude(e), earth_distance(e, ll_to_earth(51.5, -0.12)), earth_box(e, 1000)
FROM (VALUES (0, 0), (90, 0), (-90, 10), (48.85, 2.35), (-33.87, 151.21), (-51.5, 179.88)) v (a, o), ll_to_earth(a, o) e;
SELECT '1,2,3'::earth;
SELECT '(6378168),(0)'::earth;
SELECT '6378168,0,0,0'::earth;
SELECT ll_to_earth('NaN', 0);
SELECT point(-0.12, 51.5) <@> point(2.35, 48.85), geo_distance('179,0', '-179,0'), point '0,0' <@> '180,0';

CREATE TABLE towns AS SELECT n AS id, n % 40 + 20.5 AS north, n / 40 - 10.5 AS east FROM generate_series(1, 1000) n;
CREATE INDEX ON towns USING gist (ll_to_earth(north, east));
SELECT id FROM towns WHERE earth_box(ll_to_earth(48.85, 2.35), 100000) @> ll_to_earth(north, east) ORDER BY id;
DROP EXTENSION cube;
