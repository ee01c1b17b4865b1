-- version 17
create table spans (i interval primary key);
insert into spans values ('infinity'), (' -Infinity '), ('1 mon 2 days 03:00');
select i, -i, isfinite(i), i * -2, i / 3, i::interval year, justify_days(i), justify_hours(i), justify_interval(i), date_trunc('day', i), to_char(i, 'DD'), interval_send(i) from spans order by i;
select i from spans where i > '1000000 years';
select to_json(i) from spans;
select extract(epoch from i), extract(hour from i), extract(day from i), extract(year from i), extract(month from i), date_part('second', i) from spans;
select extract(dow from interval 'infinity');
select extract(week from interval 'infinity');
select date_trunc('nonsense', interval 'infinity');
set intervalstyle = iso_8601;
select i from spans;
reset intervalstyle;
select interval '+infinity' + '1 day', interval '1 day' - 'infinity', interval 'infinity' - '-infinity', interval '-1 s' * 'infinity';
select interval 'infinity' - 'infinity';
select interval 'infinity' * 0;
select interval 'infinity' * 'nan';
select interval '0' * 'infinity';
select interval 'infinity' / 'infinity';
select interval 'infinity' / 0;
select interval '2147483647 mons 2147483647 days 9223372036854775806 us' + '1 us';
select sum(i), avg(i) from spans where i > '0';
select sum(i) from spans;
select i, sum(i) over (order by i rows 1 preceding), min(i) over () from spans;
select timestamp '2000-01-01' + i, timestamptz '2000-01-01' - i, date '2000-01-01' + i from spans;
select timestamp 'infinity' + interval 'infinity', timestamp '2000-01-01' - timestamp 'infinity', age(timestamp 'infinity', '-infinity');
select timestamp 'infinity' - interval 'infinity';
select timestamp 'infinity' - timestamp 'infinity';
select age(timestamptz '-infinity', '-infinity');
select time '10:00' + interval 'infinity';
select timetz '10:00' - interval 'infinity';
select interval 'infinity'::time;
select timestamp '2000-01-01' at time zone interval 'infinity';
select date_bin('infinity', timestamp '2000-01-01', '2000-01-01');
select generate_series(timestamp '2000-01-01', '2000-01-02', 'infinity');
select i, count(*) over (order by i range between 'infinity' preceding and 'infinity' preceding),
  count(*) over (order by i range between 'infinity' following and 'infinity' following),
  count(*) over (order by i desc range between '1 day' preceding and 'infinity' following) from spans;
select t, count(*) over (order by t range between 'infinity' preceding and 'infinity' preceding),
  count(*) over (order by t range between 'infinity' following and unbounded following),
  count(*) over (order by t desc range between 'infinity' preceding and '1 day' following)
  from (values (timestamp '-infinity'), ('2000-01-01'), ('2000-01-05'), ('infinity')) v(t);
select count(*) over (order by t range between 'infinity' preceding and current row) from (values (time '10:00'), ('11:00')) v(t);
select count(*) over (order by i range '-infinity' preceding) from spans;
select interval 'infinity ago';
select interval '1 day infinity';
select interval '1 day ago ago';
select interval 'ago 1 day';
select interval 'day 1 hour';
select interval '1 day hour';
select interval '1 10:00 ago', interval '10:00 hour';
select make_interval(years => 178956971, months => -12);
select make_interval(secs => 1e308);
select make_interval(hours => -1, secs => 9223372036855);
