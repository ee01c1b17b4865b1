create table samples (small int2, big int8, exact numeric, single float4, double float8, flag bool);
select count(*), count(small), sum(small), avg(big), sum(exact), sum(double), bool_and(flag), stddev(exact) from samples;
insert into samples values
  (1, 9223372036854775807, 1.5, 0.1, 0.1, true),
  (32767, 9223372036854775807, 2.125, 0.2, 0.7, false),
  (-4, 5, 100000000000000000000000, 0.3, 1e6, true),
  (7, -1, 3, 7.5, -3.25, null),
  (null, null, null, null, null, null);
select count(*), count(flag), sum(small), sum(big), sum(exact), sum(single), sum(double) from samples;
select avg(small), avg(big), avg(exact), avg(single), avg(double) from samples;
select min(small), max(big), min(exact), max(single), bool_and(flag), bool_or(flag), every(flag) from samples;
select bit_and(small), bit_or(small), bit_xor(big) from samples;
select var_pop(small), var_samp(big), stddev_pop(exact), stddev_samp(small) from samples;
select var_pop(double), variance(single), stddev_pop(double), stddev(double) from samples;
select corr(double, single), covar_pop(double, single), covar_samp(double, single), regr_count(double, single),
  regr_slope(double, single), regr_intercept(double, single), regr_r2(double, single), regr_sxx(double, single),
  regr_syy(double, single), regr_sxy(double, single), regr_avgx(double, single), regr_avgy(double, single)
from samples;
select var_pop(exact), var_samp(exact), var_pop(double), corr(double, single) from samples where small = 1;
select sum(x), avg(x), var_pop(x) from (values (1), ('inf'::numeric)) v(x);
select sum(x), avg(x), var_pop(x) from (values ('-inf'), ('inf'::numeric)) v(x);
select sum(x), avg(x), var_pop(x) from (values (1), ('inf'::float8)) v(x);
select sum(x) from (values (1e308::float8), (1e308)) v(x);
select sum(x), avg(x) from (values (interval '1 month'), ('1 day'), ('1 hour')) v(x);
-- The squares of these are too large, or too fine, to be numerics themselves.
select var_pop(9e131071 + x) from generate_series(1, 3) x;
select trim_scale(var_pop(x) * 1e1000) from (values (0), (1e-499 - 1e-16383)) v(x);
