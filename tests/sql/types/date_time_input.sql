-- compare messages
set timezone = 'UTC';
select '2024-02-29'::date, 'March 5, 2024'::date, '5-Mar-24'::date, '20240305'::date, '2024.065'::date, 'J2460375'::date;
select '3/5/24'::date, '3/5/70'::date, '0044-03-15 BC'::date, 'epoch'::date, '-infinity'::date, '5874897-12-31'::date;
select '2023-02-29'::date;
select '13/13/2024'::date;
select '0000-01-01'::date;
select '5874898-01-01'::date;
select 'soon'::date;
select '12:30'::time, '12:30 AM'::time, '1230'::time, 'T123045.5'::time, '24:00'::time, '23:59:60'::time, 'allballs'::time;
select '24:00:01'::time;
select '13:00 PM'::time;
select '10:00 PST'::timetz, '10:00+05:45'::timetz, '2024-07-01 10:00 Europe/Paris'::timetz, '100000-0330'::timetz;
select '10:00 Europe/Paris'::timetz;
select '10:00+16'::timetz;
select '2024-03-05T10:20:30.1234565Z'::timestamptz, 'Tue Mar 05 10:20:30 2024 EST'::timestamptz,
  '20240305 102030 asia/tokyo'::timestamptz, '2024-03-05 10:20:30+09'::timestamp, '2024-03-05 24:00'::timestamp;
select '2012-01-01 12:00 MSK'::timestamptz, '2020-01-01 12:00 MSK'::timestamptz, '2024-01-01 UTC+3'::timestamptz;
select '2024-01-01 Mars/Olympus'::timestamptz;
select '294277-01-01'::timestamp;
select '1999-12-31 23:59:59.995'::timestamp(2), '10:00:00.5'::time(0), '10:00'::time(7);
select 'now'::timestamptz = now(), 'tomorrow'::date - 'yesterday'::date, localtimestamp = now()::timestamp;
set datestyle = 'sql, dmy';
select '3/5/24'::date, '2024-07-01 10:00'::timestamptz;
set datestyle = 'postgres, ymd';
select '24/5/3'::date, '0001-07-01 10:00 BC'::timestamptz;
set datestyle = 'german';
select '3.5.2024'::date, '2024-07-01 10:00:00.25'::timestamp;
select 'msk 1986-11-09'::timestamptz;
