set timezone = 'america/new_york';
show timezone;
select '2024-03-10 02:30'::timestamptz as skipped, '2024-11-03 01:30'::timestamptz as repeated,
  '1800-01-01'::timestamptz as mean_time, '9999-07-01'::timestamptz as far_ahead;
select t + '1 day', t + '24 hours', t + '1 month', t - '2024-03-11'::timestamptz, age('2024-03-11', t)
from (values ('2024-03-09 12:00'::timestamptz)) v(t);
select date_trunc('day', t), date_trunc('hour', t), date_trunc('day', t, 'Asia/Kathmandu'), extract(timezone from t)
from (values ('2024-11-03 01:30-05'::timestamptz)) v(t);
select * from generate_series('2024-11-02'::timestamptz, '2024-11-05', '1 day');
select t at time zone 'JST', t at time zone '+03', t at time zone interval '+03:00', t at time zone 'Europe/Dublin'
from (values ('2024-01-01 00:00Z'::timestamptz)) v(t);
select now() at time zone '../../etc/passwd';
select now() at time zone interval '1 day';
select date '2024-01-01' = timestamptz '2024-01-01 05:00Z', date '5000000-01-01' > timestamp '2024-01-01';
select make_timestamptz(2024, 7, 1, 0, 0, 0), make_timestamptz(2024, 7, 1, 0, 0, 0, '+2'), to_timestamp(0.5);
set timezone = -7.5;
show timezone;
set time zone interval '+05:45' hour to minute;
select '2024-01-01Z'::timestamptz;
set timezone = 'AAA-10BBB,M10.1.0,M4.1.0/3';
select '2024-01-01'::timestamptz, '2024-07-01'::timestamptz, '2024-10-06 02:30'::timestamptz;
set timezone = 'Nowhere/Land';

-- TZ keeps the case of an abbreviation.
SET TIME ZONE 'Pacific/Guam';
SELECT to_char(timestamptz '2020-01-01', 'TZ tz');
