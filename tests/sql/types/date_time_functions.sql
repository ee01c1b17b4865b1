set timezone = 'UTC';
select unit, date_part(unit, timestamp '2021-01-03 04:05:06.789'), date_part(unit, timestamp '0101-12-31 BC'),
  date_part(unit, timestamp 'infinity')
from (values ('microseconds'), ('ms'), ('second'), ('hour'), ('day'), ('week'), ('quarter'), ('year'), ('decade'),
  ('century'), ('millennium'), ('dow'), ('isodow'), ('doy'), ('isoyear'), ('julian'), ('epoch')) v(unit);
select extract(second from time '01:02:03.5'), extract(epoch from date '1970-01-02'), extract(julian from date '2000-01-01');
select extract(hour from date '2024-01-01');
select extract(fortnight from now());
select unit, date_trunc(unit, timestamp '2000-08-17 04:05:06.789'), date_trunc(unit, timestamp '0055-08-17 BC')
from (values ('second'), ('week'), ('quarter'), ('decade'), ('century'), ('millennium')) v(unit);
select date_bin('15 min', timestamp '2024-01-01 10:44', '2030-01-01 00:05');
select date_bin('1 month', now(), now());
select date '2024-01-31' + interval '1 month', date '2024-03-01' - 1, date '2024-03-01' - date '2023-03-01',
  time '23:00' + interval '2 hours', time '01:00' - time '02:30', date '2024-01-01' + timetz '10:00+02';
select age(timestamp '2024-03-01', '2023-01-31 12:00'), age(timestamp '2023-01-31 12:00', '2024-03-01');
select timestamp '294276-12-31' + interval '1 day';
select timestamp 'infinity' - timestamp '2024-01-01';
select (date '2024-01-01', date '2024-01-05') overlaps (date '2024-01-05', interval '1 day'),
  (date '2024-01-09', date '2024-01-01') overlaps (date '2024-01-05', null::date),
  (date '2024-01-01', null::date) overlaps (date '2024-01-05', date '2024-01-06');
select make_date(-44, 3, 15), make_time(23, 59, 59.5), make_timestamp(2024, 2, 29, 24, 0, 0);
select make_date(2023, 2, 29);
select to_char(timestamptz '2024-03-02 15:04:05.678Z', 'FMDay, DDth Month YYYY HH12:MI:SS.MS am TZ "Q"Q IYYY-IW-ID J RM');
select to_char(interval '1 year 40 hours', 'YYYY HH24 HH12'), to_char(timestamp 'infinity', 'YYYY');
select to_char(interval '1 day', 'Day');
select to_timestamp('5 dec 24 3:07 pm -03', 'DD Mon YY HH:MI AM TZH'), to_timestamp('20240305101112.5', 'YYYYMMDDHH24MISS.MS');
select to_date('2020-53-7', 'IYYY-IW-ID'), to_date('2024 366', 'YYYY DDD'), to_date('44 BC XII', 'YYYY BC RM');
select to_date('2023-02-29', 'YYYY-MM-DD');
select to_date('2024-xx', 'YYYY-MM');
select to_date('2024-10', 'YYYY-IW');
select to_date('7 Sun', 'ID Dy');
