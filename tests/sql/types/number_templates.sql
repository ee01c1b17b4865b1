create table amounts (amount numeric);
insert into amounts values (0), (0.5), (-0.05), (12), (-1234.567), (1000000), ('nan');
select amount, to_char(amount, '9,999.99'), to_char(amount, 'FM9999.099'), to_char(amount, '0000'),
  to_char(amount, 'S9999'), to_char(amount, '9999.9S'), to_char(amount, '9999PR'), to_char(amount, 'MI9999'),
  to_char(amount, 'SG9999'), to_char(amount, '99V99'), to_char(amount, '9.99EEEE'), to_char(amount, 'L9999 "and 9"')
from amounts;
select to_char(1994, 'RN'), to_char(49, 'FMrn'), to_char(0, 'RN'), to_char(22, '99th'), to_char(112, '999TH');
select to_char(1.23456789::float4, '9.99999999'), to_char(1e20::float8, '9.9EEEE'), to_char(5::int8, '');
select to_char(1, '9.9.9');
select to_char(1, 'S9MI');
select to_char(1, '9EEEE9');
select to_number('-12,345.678', '99,999.99'), to_number('<5>', '9PR'), to_number('7-', '9S'), to_number('$ 3', 'L9');
select to_number('1234', '99V99'), to_number('3rd', '9th'), to_number('1', '');
select to_number('abc', '999');
