SELECT a::inet, host(a::inet), text(a::inet), broadcast(a::inet), network(a::inet), netmask(a::inet), hostmask(a::inet), abbrev(a::inet::cidr)
FROM unnest('{192.168.1.226/24,10.1.2.3,10/8,::1,10:23::f1/64,::ffff:1.2.3.4/120,0.0.0.0/0,1:0:0:4::/70}'::text[]) a;
SELECT c::cidr FROM unnest('{10,128.1,192.168.1,224,10.1.2.3,0x0a01}'::text[]) c;
SELECT '10.1.2.3/8'::cidr;
SELECT '10.1'::inet;
SELECT '1.2.3.256'::inet;
SELECT '::1/129'::inet;
SELECT a FROM unnest('{::1,10.0.0.1/8,10.0.0.0/16,9.9.9.9,10.0.0.0/8}'::inet[]) a ORDER BY a;
SELECT inet '10.1.2.3' << '10/8', cidr '10/8' >>= '10/8', inet '::1' && '0.0.0.0/0', ~inet '10.0.0.1', inet '10.0.0.255' + 1,
       inet '::5' - inet '::9', inet_merge('10.1.0.0/16', '10.2.0.0/16'), set_masklen(cidr '10.1.2.0/24', 12);
SELECT inet '255.255.255.255' + 1;

SELECT m::macaddr, m::macaddr::macaddr8 FROM unnest('{08:00:2b:01:02:03,8-0-2B-1-2-3,08002b:010203,0800.2b01.0203,08002b010203}'::text[]) m;
SELECT '08:00:2b:01:02'::macaddr;
SELECT '08:00:2b:01:02:103'::macaddr;
SELECT trunc(m), ~m, m & 'ff:00:ff:00:ff:00:ff:00', macaddr8_set7bit(m) FROM (SELECT macaddr8 '0800.2b01.0203.0405') v (m);
SELECT macaddr8 '08:00:2b:01:02:03:04:05'::macaddr;
