-- How far a RANGE frame reaches from each type's special values.
create table reals (x float8);
insert into reals values ('-inf'), (-1), (0), (2.5), ('inf'), ('nan');
select x, count(*) over (order by x range between 1 preceding and 'inf' following),
  count(*) over (order by x range between 'inf' preceding and 'inf' preceding),
  count(*) over (order by x::numeric range between 'inf' following and 'inf' following),
  count(*) over (order by x::numeric desc range between 'inf' preceding and 2.5 following)
from reals order by x;
select count(*) over (order by x range 'nan' preceding) from reals;
select n, count(*) over (order by n range between 9223372036854775807 preceding and 1 following)
from (values (-9223372036854775807), (0), (1), (9223372036854775807)) v(n) order by n;
select d, count(*) over (order by d range '1 month' preceding), count(*) over (order by d::time range '2 hours' preceding)
from (values (timestamp '2024-01-31 23:00'), ('2024-02-29 00:30'), ('2024-03-01 01:00')) v(d) order by d;
select count(*) over (order by now() range '-1 day' preceding);
