-- Users' aggregates: plain, polymorphic, variadic, ordered-set and moving.
CREATE TABLE sale (shop text, n int);
INSERT INTO sale VALUES ('a', 3), ('a', NULL), ('a', 1), ('a', 3), ('b', NULL), ('c', 7);
CREATE AGGREGATE product(int) (sfunc = int4mul, stype = int);
CREATE AGGREGATE rows_seen(*) (sfunc = int8inc, stype = int8, initcond = 0);
CREATE AGGREGATE mean (basetype = int, sfunc1 = int4_avg_accum, stype1 = int8[], finalfunc = int8_avg, initcond1 = '{0,0}');
CREATE AGGREGATE spread(float8) (sfunc = float8_accum, stype = float8[], finalfunc = float8_stddev_samp, initcond = '{0,0,0}');
CREATE FUNCTION keep_first(anyelement, anyelement) RETURNS anyelement LANGUAGE sql STRICT AS 'SELECT $1';
CREATE AGGREGATE first(anyelement) (sfunc = keep_first, stype = anyelement);
CREATE AGGREGATE gather(anycompatible) (sfunc = array_append, stype = anycompatiblearray, initcond = '{}');
CREATE AGGREGATE glue(anycompatiblearray) (sfunc = array_cat, stype = anycompatiblearray);
SELECT shop, product(n), rows_seen(*), mean(n), spread(n), first(n ORDER BY n), gather(n), glue(ARRAY[shop]),
  product(DISTINCT n), gather(n) FILTER (WHERE n > 1) FROM sale GROUP BY ROLLUP (shop) ORDER BY 1;
SELECT product(n), rows_seen(*), mean(n), gather(shop), first(shop) FROM sale WHERE false;
SELECT cardinality(gather(n)) FROM generate_series(1, 50000) n;
SELECT n, gather(n) OVER (ORDER BY n), product(n) OVER (ORDER BY n ROWS 1 PRECEDING) FROM generate_series(1, 4) n;
CREATE FUNCTION lowest(anyelement, VARIADIC anyarray) RETURNS anyelement LANGUAGE sql
  AS 'SELECT least($1, min(v)) FROM unnest($2) v';
CREATE AGGREGATE least_of(VARIADIC items anyarray) (sfunc = lowest, stype = anyelement);
SELECT least_of(n, 2), least_of(VARIADIC ARRAY[shop, 'z']) FROM sale;

CREATE AGGREGATE moments(float8, float8) (sfunc = float8_regr_accum, stype = float8[], initcond = '{0,0,0,0,0,0}');
SELECT m, float8_regr_combine(m, '{2,180,200,740,57800,-3400}'), float8_corr(m), float8_regr_r2(m), float8_regr_slope(m),
  float8_regr_intercept(m), float8_covar_pop(m), float8_covar_samp(m), float8_regr_avgx(m), float8_regr_syy(m)
  FROM (SELECT shop, moments(n * n, n) AS m FROM sale GROUP BY shop) s ORDER BY shop;

-- A strict function leaves a state that has become NULL alone.
CREATE FUNCTION give_up(int, int) RETURNS int LANGUAGE sql STRICT AS 'SELECT nullif($1 + $2, 3)';
CREATE AGGREGATE until_three(int) (sfunc = give_up, stype = int);
SELECT n, until_three(n) OVER (ORDER BY n) FROM generate_series(1, 4) n;

-- The functions of built-in aggregates with an internal state.
CREATE AGGREGATE listed(anynonarray) (sfunc = array_agg_transfn, stype = internal, finalfunc = array_agg_finalfn, finalfunc_extra);
CREATE AGGREGATE average(numeric) (sfunc = numeric_avg_accum, stype = internal, finalfunc = numeric_avg);
CREATE AGGREGATE at_share(float8 ORDER BY anyelement) (sfunc = ordered_set_transition, stype = internal,
  finalfunc = percentile_disc_final, finalfunc_extra);
CREATE AGGREGATE place(VARIADIC "any" ORDER BY VARIADIC "any") (sfunc = ordered_set_transition_multi, stype = internal,
  finalfunc = rank_final, finalfunc_extra, hypothetical);
SELECT listed(n), average(n), at_share(0.5) WITHIN GROUP (ORDER BY n), place('a', 2) WITHIN GROUP (ORDER BY shop, n) FROM sale;

-- Direct arguments go to the final function, and nothing sorts the rows.
CREATE FUNCTION nth(int[], int) RETURNS int LANGUAGE sql AS 'SELECT $1[$2]';
CREATE AGGREGATE arrival(int ORDER BY int) (sfunc = array_append, stype = int[], finalfunc = nth);
CREATE AGGREGATE supposed(int ORDER BY int) (sfunc = array_append, stype = int[], finalfunc = nth, hypothetical);
SELECT arrival(1) WITHIN GROUP (ORDER BY n), supposed(3) WITHIN GROUP (ORDER BY n) FROM sale;
SELECT arrival(1, n) FROM sale;
SELECT arrival() WITHIN GROUP (ORDER BY n, n) FROM sale;

CREATE FUNCTION step_in(text, int) RETURNS text LANGUAGE sql STRICT AS $$ SELECT $1 || '+' || $2 $$;
CREATE FUNCTION step_out(text, int) RETURNS text LANGUAGE sql STRICT AS $$ SELECT $1 || '-' || nullif($2, 3) $$;
CREATE AGGREGATE steps(int) (sfunc = step_in, stype = text, initcond = 'plain', msfunc = step_in, minvfunc = step_out,
  mstype = text, minitcond = 'moving');
SELECT steps(nullif(n, 2)) OVER (ORDER BY n ROWS 2 PRECEDING), steps(n) OVER (ORDER BY n),
  steps(n) FILTER (WHERE n > 1) OVER (ORDER BY n ROWS BETWEEN CURRENT ROW AND 1 FOLLOWING) FROM generate_series(1, 7) n;
CREATE AGGREGATE spoiling(int) (sfunc = int4pl, stype = int, finalfunc = int4um, finalfunc_modify = read_write);
SELECT spoiling(n) OVER () FROM sale;

SELECT aggfnoid, pg_get_function_arguments(aggfnoid), pg_get_function_result(aggfnoid), aggkind, aggnumdirectargs,
  aggtransfn, aggfinalfn, aggminvtransfn, aggfinalextra, aggfinalmodify, aggmfinalmodify, aggtranstype::regtype, agginitval
  FROM pg_aggregate WHERE aggfnoid::oid >= 16384 ORDER BY aggfnoid::text;

CREATE AGGREGATE bad(int) (stype = int);
CREATE AGGREGATE bad(int) (sfunc = int8pl, stype = int8);
CREATE AGGREGATE bad(int) (sfunc = int84pl, stype = int8);
CREATE AGGREGATE bad(int) (sfunc = int4eq, stype = int);
CREATE AGGREGATE bad(int) (sfunc = missing, stype = int);
CREATE AGGREGATE bad(int) (sfunc = int4pl, stype = int, initcond = 'x');
CREATE AGGREGATE bad(int) (sfunc = keep_first, stype = anyelement);
CREATE AGGREGATE bad(anyelement) (sfunc = array_append, stype = anyarray);
CREATE AGGREGATE bad(int) (sfunc = int4pl, stype = int, msfunc = int4pl);
CREATE AGGREGATE bad(int) (sfunc = int4pl, stype = int, hypothetical);
CREATE AGGREGATE bad(int) (sfunc = int4pl, stype = record);
CREATE AGGREGATE bad(numeric) (sfunc = numeric_avg_accum, stype = internal);
CREATE AGGREGATE product(int) (sfunc = int4pl, stype = int);
CREATE OR REPLACE AGGREGATE product(int) (sfunc = int4_sum, stype = int8);
CREATE OR REPLACE FUNCTION product(int) RETURNS int RETURN 1;
ALTER FUNCTION product(int) STRICT;

CREATE VIEW totals AS SELECT product(n) OVER () FROM sale LIMIT 1;
CREATE OR REPLACE AGGREGATE product(int) (sfunc = int4pl, stype = int);
ALTER AGGREGATE product(int) RENAME TO total;
SELECT *, pg_get_viewdef('totals') FROM totals;
DROP AGGREGATE total(int);
DROP FUNCTION total(int);
DROP FUNCTION keep_first;
DROP AGGREGATE rows_seen(*), at_share(float8 ORDER BY anyelement);
