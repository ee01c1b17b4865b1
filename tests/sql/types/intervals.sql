create table spans (span interval);
insert into spans values ('0'), ('1.5 years'), ('-1 day +2:03:04.5'), ('1-2 3 4:05'), ('2 weeks 1 s ago'),
  ('P1Y2M3DT4H5M6.7S'), ('P0001-02-03T04:05:06'), ('@ 1.75 mons'), ('100000000 years');
select span, justify_interval(span), span * 1.5, span / 7, extract(epoch from span), date_trunc('hour', span) from spans;
set intervalstyle = postgres_verbose;
select span from spans order by span;
set intervalstyle = sql_standard;
select span, interval '-1 2:03' from spans order by span;
set intervalstyle = iso_8601;
select span from spans order by span;
reset intervalstyle;
select interval '5' year, interval '5' minute, interval '1:30' minute to second, interval '1 2:03:04' day to hour,
  interval '1.2345' second(2);
select count(distinct x) from (values (interval '1 day'), ('24 hours'), ('1 month'), ('30 days')) v(x);
select justify_hours('-1 day 50 hours'), justify_days('1 month -35 days'), make_interval(weeks => 2, secs => 1.5);
select interval '1 day 1 day';
select interval '2147483648 days';
select interval '200000000 years';
select interval '2147483647 days' + '1 day';
select interval '1 day' * 'nan';
select interval '1 day' / 0;
