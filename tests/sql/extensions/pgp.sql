-- The keys and messages were made for this test with GnuPG, and protect nothing.
CREATE EXTENSION pgcrypto;
CREATE TABLE keys (name text, password text, public bytea, secret bytea, message bytea);
INSERT INTO keys VALUES ('rsa', '', dearmor('
-----BEGIN PGP PUBLIC KEY BLOCK-----

mI0EazXeXwEEAMZPRnrkpd2CByWcKZTAwQZaMHIwEJ7Ymot8qtvd1bZMsqogNSlc
JU76XPlLap83/1jYLuKljf9X3LGe7/bl7vZ5SW7/4j2WI+5Orvz+DqJNAq93VF6b
/iYjRh7ARbdlLou+vnq8abpcWvYjezckG/T3+MSjQjkDOgznBpB9faxLABEBAAG0
CHJzYS10ZXN0iM4EEwEKADgWIQQwX6cZbsFtf2Ymx/UhtwZaW78X7wUCazXeXwIb
AwULCQgHAgYVCgkICwIEFgIDAQIeAQIXgAAKCRAhtwZaW78X7+S2A/0cClJDc+Mf
hepbCnLG+l7LW9ZsNJDX28dOHMQdKgxCIycfzHPeaa9PYfSXZpgRHsWBg8zPp6+O
7v9NyTlKk2T6c52OaiFTbrp3nzuEhJ2wTifNQXaIygAyUNYU6TRcKSlw3DLt/0JK
LIunvVYTlNossPMWRcDG70b6oWFzBs3iY7iNBGs13mABBADVy7FNYF9Wpw20Q7E1
07xz7qhjB2p0XU5iekSs87jBGmYqo4aMKsoHDYp7wElqZJYrFIdTxj8i8Bw4N8Ip
Gu4poBljvpx2z/NJKS6QAbJ8xzx17TVSGf6EZyxMazS61cdN2+XpnPAZQ7K5DBgS
NqEaxeGjA631q8FJ5pp65D+ZhwARAQABiLYEGAEKACAWIQQwX6cZbsFtf2Ymx/Uh
twZaW78X7wUCazXeYAIbDAAKCRAhtwZaW78X7x4qA/4wncOC7acMwfFy6aIugMJL
pH9DdTxARxyjuIaHih0xJsFRxwK4WVMfpZI82fVl2/ISQMcv/KtKaKg3KdYmV7Y8
z7sX+PnKJzCianV70NarfcX4hTBGpDK1186lG4RXoyf4GDolr2j6mlAmvZMEbXmL
EmOhHupcl466zIacldkYzw==
=RZ+A
-----END PGP PUBLIC KEY BLOCK-----
'), dearmor('
-----BEGIN PGP PRIVATE KEY BLOCK-----

lQHYBGs13l8BBADGT0Z65KXdggclnCmUwMEGWjByMBCe2JqLfKrb3dW2TLKqIDUp
XCVO+lz5S2qfN/9Y2C7ipY3/V9yxnu/25e72eUlu/+I9liPuTq78/g6iTQKvd1Re
m/4mI0YewEW3ZS6Lvr56vGm6XFr2I3s3JBv09/jEo0I5AzoM5waQfX2sSwARAQAB
AAP9E7WWUil+aKz/K9hA87VSmeCF1xt602bAuWNLEe4SyvsFeM4ZqoIrfRV5/xbl
QmzM1pYp1sHQgpPHbenXfKjunmizF01jX+KojVmTKdwa662YTXp7T7PHilXeUctv
xpCge2wH7nagEll/3RT5EPVuw0HqK3OBY6UNiM4E5QAiAPECANuMQEeAXLgGBTt9
MxFPbzOK4ke+VwZBh1uvT2q4Ec0kDi7jp8tYTjP3uPUSF4XNx4fPt0Tiwxp8EpSh
Eelt05ECAOc8TtTjw5XrcfFQldFwny6dHecttleR0JSCP36uXdSa40IFXqRT3Xwx
YUSSWuMnz3AkwPn1xNn6DtsGhJw8nBsB/AszGdP1vXYKpNdtb/A1wAlB/5wm+eKU
LUzi6zjmmTHFks27TCL30B1gAP+TxH71n4nXu0fd8LovOxG3oUsIvuenvrQIcnNh
LXRlc3SIzgQTAQoAOBYhBDBfpxluwW1/ZibH9SG3BlpbvxfvBQJrNd5fAhsDBQsJ
CAcCBhUKCQgLAgQWAgMBAh4BAheAAAoJECG3Blpbvxfv5LYD/RwKUkNz4x+F6lsK
csb6Xstb1mw0kNfbx04cxB0qDEIjJx/Mc95pr09h9JdmmBEexYGDzM+nr47u/03J
OUqTZPpznY5qIVNuunefO4SEnbBOJ81BdojKADJQ1hTpNFwpKXDcMu3/Qkosi6e9
VhOU2iyw8xZFwMbvRvqhYXMGzeJjnQHYBGs13mABBADVy7FNYF9Wpw20Q7E107xz
7qhjB2p0XU5iekSs87jBGmYqo4aMKsoHDYp7wElqZJYrFIdTxj8i8Bw4N8IpGu4p
oBljvpx2z/NJKS6QAbJ8xzx17TVSGf6EZyxMazS61cdN2+XpnPAZQ7K5DBgSNqEa
xeGjA631q8FJ5pp65D+ZhwARAQABAAP9HP8pfFh2gHwxLE0vZcuNTclau+5aOTob
0tjJI7lSn5jYWS7LUDYlfIYQ+EPWMUCUlXc3+4bHMr06NphpacXQne5ibGbferrJ
D/HLTcu3btAuWkSlF2EH3+u+CDDdaK5gf9oepWb9gARKuiDTLcfZTssTopxf0zXl
C1+MGw+5ePECANnfRBeo/C2t/cSgDsfrCcOOp/1XYvJduEoNpT7y8Z5CQWTZ1+u6
PT+j7c/J+RC3NbELaot0E8kfpsRChb4idNUCAPs1zNKFON1WXKYIYc2z3mUCz6y4
231v9li9E/6cGVPTXGD4sL2C1/OLDBuRqp6nQC01hYVYv96+3LzdZxH58usCANxB
m28YSq5fP1y+IlEOv4OQB6s5fm/XMQhQig8dxSSyqo6n9sgLVcHYW+Xr8xiEbefh
Upxc7jxP/bXLbolmSEmnsoi2BBgBCgAgFiEEMF+nGW7BbX9mJsf1IbcGWlu/F+8F
Ams13mACGwwACgkQIbcGWlu/F+8eKgP+MJ3Dgu2nDMHxcumiLoDCS6R/Q3U8QEcc
o7iGh4odMSbBUccCuFlTH6WSPNn1ZdvyEkDHL/yrSmioNynWJle2PM+7F/j5yicw
omp1e9DWq33F+IUwRqQytdfOpRuEV6Mn+Bg6Ja9o+ppQJr2TBG15ixJjoR7qXJeO
usyGnJXZGM8=
=VydE
-----END PGP PRIVATE KEY BLOCK-----
'), dearmor('
-----BEGIN PGP MESSAGE-----

hIwDQBlw0KezvykBBACGE6+0rY0ZfylsJQxBLC76bnnos889y1w/7SkvFPs2Qsvs
6ql++zs+J3O9ewanzrJVJ0ySwWtaoEsAH3u3Njz866aVJt+bLpIveItN6opwNPlc
hU6oMIKnbZMQNluN5pcaSiqb345HtVaYUjKLncZvEd/lPj3dZNd4XyZiXg+C9NJC
AXX8y4FhMzJBwc60IR2zTHxE6hM8pwt5RoXOW7qpzijRKoxiQbTQ+T1tx4ICoeSl
/22gqs0a8wgrdn71kIZSlaix
=ghHx
-----END PGP MESSAGE-----
'));
INSERT INTO keys VALUES ('elg', 'open', dearmor('
-----BEGIN PGP PUBLIC KEY BLOCK-----

mQGiBGs13mARBACHoV9QW289U/SVatpvrVxaxI4Tv4hg6m+RJpYPilDyWwjmlQJ9
a0SvXHBIb05FE/idS05rqPeXPP4SNB3wDNYX9vuUxyOPA6GLiWFwQXJUkdIfsnf7
E2mb+kbolS3a0jodttt9WATx1yiTJbtHx8A8F/UZtaFooywxxi/7Kb7VywCgx0ZI
LIxiLPesAcSg7xEKkIEbFoUD/1kqEkwsruHbq6IiJbQHlsSzMivCEZ9qUGRe5mXb
gY52UryluyKf/QER1pQq+1XBPw82qLYuyuBgUbxSq2d+fAQTxefqCuEXTil0Pg71
rrkfAh/iGGElhrdG1dzAZ/rzzpok1JSnPl5CTu01wlZugHDCo979JbJ6Cpr+Ffzf
ZepkA/0QUIaAjQtKhd7ABGIpKuAW5OwhVrqbqmBAJoegpSLJOfX8a0Tbb/HrMaG8
N1kLaHu9NLQ5m00qyaO6tgqMK1XSE7uOjvFOQ7/o1iw9/chLmsBDLE0jkOL8GN4y
pYYk1YQpcEIPL4fy0Nr84wjgPfL0rb8wtSJzcGeG9GDeSZ+hnbQIZWxnLXRlc3SI
eAQTEQIAOBYhBCUlDBl5MSbUIrCujQOLyj+W4z6LBQJrNd5gAhsDBQsJCAcCBhUK
CQgLAgQWAgMBAh4BAheAAAoJEAOLyj+W4z6L5/YAn2ExLkx2ekHVSnGo2lqIAaO7
mNBwAKCJ3/7/M53YlqrNMjRh+1ubjCZ6drkBDQRrNd5jEAQAsr62fvg0y3/wyCpc
GueDQVrWe5IUZWzjO+ZBtM/gM5rICGepEfgBnIU/UEVjF7xfLYijvAt6394JurO9
lSUBnb8lTRUo8XT3dzyX1QFW09Phxk3DWwmTpzmf+u1EnnPsFnmgwSoKOXiYrno2
BO8eQT714L0bl4gV4LxCEVOKf7sAAwUD/iarbMnpLMrUGeT+KgRhfoC9IXRm4lc+
CrUgP8kwYNCEIvSNpr8u5ciXuRTLGFOqJOkgCYsBGJUKxkqb0T0vq/kxKB7Is1y9
RJ3cFQDaB2nDcmNK5PmoPTpH/J0BOx3zOIAqaw20BNl1Ts3PdBMfCOKpV/rPkufq
j5fFpgREPA5LiGAEGBECACAWIQQlJQwZeTEm1CKwro0Di8o/luM+iwUCazXeYwIb
DAAKCRADi8o/luM+i5dAAJ0VdyVNRnEOhz6xapRxa+1WqMyGbgCcD0ANql77pVTm
OVuvtSKDfmi/7to=
=xfez
-----END PGP PUBLIC KEY BLOCK-----
'), dearmor('
-----BEGIN PGP PRIVATE KEY BLOCK-----

lQHpBGs13mARBACHoV9QW289U/SVatpvrVxaxI4Tv4hg6m+RJpYPilDyWwjmlQJ9
a0SvXHBIb05FE/idS05rqPeXPP4SNB3wDNYX9vuUxyOPA6GLiWFwQXJUkdIfsnf7
E2mb+kbolS3a0jodttt9WATx1yiTJbtHx8A8F/UZtaFooywxxi/7Kb7VywCgx0ZI
LIxiLPesAcSg7xEKkIEbFoUD/1kqEkwsruHbq6IiJbQHlsSzMivCEZ9qUGRe5mXb
gY52UryluyKf/QER1pQq+1XBPw82qLYuyuBgUbxSq2d+fAQTxefqCuEXTil0Pg71
rrkfAh/iGGElhrdG1dzAZ/rzzpok1JSnPl5CTu01wlZugHDCo979JbJ6Cpr+Ffzf
ZepkA/0QUIaAjQtKhd7ABGIpKuAW5OwhVrqbqmBAJoegpSLJOfX8a0Tbb/HrMaG8
N1kLaHu9NLQ5m00qyaO6tgqMK1XSE7uOjvFOQ7/o1iw9/chLmsBDLE0jkOL8GN4y
pYYk1YQpcEIPL4fy0Nr84wjgPfL0rb8wtSJzcGeG9GDeSZ+hnf4HAwJbqWNJ3nFo
UP/6r/2pKu1dQhUJfznLOmY1wIiwWWs4OlV0FYPy5VrdIBxXNlJlaDtgZ3uAzg4o
mSI6gl/RbqNkoPGwtAhlbGctdGVzdIh4BBMRAgA4FiEEJSUMGXkxJtQisK6NA4vK
P5bjPosFAms13mACGwMFCwkIBwIGFQoJCAsCBBYCAwECHgECF4AACgkQA4vKP5bj
Povn9gCfYTEuTHZ6QdVKcajaWogBo7uY0HAAoInf/v8zndiWqs0yNGH7W5uMJnp2
nQFfBGs13mMQBACyvrZ++DTLf/DIKlwa54NBWtZ7khRlbOM75kG0z+AzmsgIZ6kR
+AGchT9QRWMXvF8tiKO8C3rf3gm6s72VJQGdvyVNFSjxdPd3PJfVAVbT0+HGTcNb
CZOnOZ/67USec+wWeaDBKgo5eJiuejYE7x5BPvXgvRuXiBXgvEIRU4p/uwADBQP+
JqtsyeksytQZ5P4qBGF+gL0hdGbiVz4KtSA/yTBg0IQi9I2mvy7lyJe5FMsYU6ok
6SAJiwEYlQrGSpvRPS+r+TEoHsizXL1EndwVANoHacNyY0rk+ag9Okf8nQE7HfM4
gCprDbQE2XVOzc90Ex8I4qlX+s+S5+qPl8WmBEQ8Dkv+BwMCL5Vi+YAPYVf/2LKN
7WqGkIBadcuFvVkWnPRCc7KN1NcdrBVi6fmSHNrvlx5hPv/YUFDICX4xXL48ssd/
EMe/61l17iX0/DjhCHg0yXxqiGAEGBECACAWIQQlJQwZeTEm1CKwro0Di8o/luM+
iwUCazXeYwIbDAAKCRADi8o/luM+i5dAAJ0VdyVNRnEOhz6xapRxa+1WqMyGbgCc
D0ANql77pVTmOVuvtSKDfmi/7to=
=pw4S
-----END PGP PRIVATE KEY BLOCK-----
'), dearmor('
-----BEGIN PGP MESSAGE-----

hQEOA2JxU7ntknegEAP+O/A6r4yZqJhvaQPdLHQMNbLrXsmLMI0/9UYjt5FPs9Cq
18O5FTWZvpbYmTDOktwHKTNyWRZu3+RlDhWAUusoPyz71Vby2zVg/Jiv2tfQ+CD+
AqdJuLoWhDR/v4abUV4K2VK1fiqDkD0xkC/GOCr20F3Yj/rdnrfqU9WQpOeg7bsD
/3v4QYfMidbVHZgym/Z8FLjkIWa1kpUFBLujOO3UDVLDYJ7tijM7fSHHQFeOu8D3
OGbAG7l0eepvTdIK56aBN0Yb1/VvFAYjSvlMkHZilE/5/ypGunCLLiBANeDVafTR
kzp5tuqPbHBtFgDyc9I31qR8afxeKlqxZgfn3IgS2t6x0kIB7LtLVnBkJd5BEq7H
ob2/o/rxklSjKjES15b2WjT1fpq7d5EZsf/Vc5Lcg6jEQF7lvhVvWGCNaXY5Q+wI
69j1h64=
=q0h6
-----END PGP MESSAGE-----
'));
CREATE TABLE messages (name text, message bytea);
INSERT INTO messages VALUES ('zip', dearmor('
-----BEGIN PGP MESSAGE-----

jA0ECQMCj9MERPTgvLL/0pEBi6Jk5Ne7uI8Gqny41bT7w5bjkLPOFt2f/cKiQRSg
MY61oLb3wwWYL8Ewpbj/FDvI4+GcHayeLVqmOJnvtPBo+bncEnN1b6ErVV/kd2pz
hoR1zg422+VXAeJaAZJRSC7XXMbjWKpliNkXZuFWHqOQUomzKK32zz0HbHZOuAWD
VEQsL2Tvu933+r3xX2GEZEbD
=IDgM
-----END PGP MESSAGE-----
'));
INSERT INTO messages VALUES ('zlib', dearmor('
-----BEGIN PGP MESSAGE-----

jA0EAgMKZFzQF2FvtdD/0pABx6tKRDh2fLphOJ6JUmYL1F1o3GVvlgMFwoEHY4XZ
jdm3OZB4H3wV+4U0OzrFGGRmypRwyVLJt3OrrEortfRubApyHZBJX20yQSrR8C/c
x02tpTtcqkidcHnfmsWVD1xc5YsQ8WKiu6wnryAIdUMClk/5saxLuKYaaQ56GGUT
yGZM98NjB9knjLCNXcdNrgw=
=FfDT
-----END PGP MESSAGE-----
'));
INSERT INTO messages VALUES ('bzip2', dearmor('
-----BEGIN PGP MESSAGE-----

jA0ECQMCcKN8QLi206D/0oABs14ebL5iu4nM/r49ohzQ6b/jSj6mhaCcAUTBkJmu
HRTJyBh9o2pMcLjy3vBCBHWfluvSgi+YPwcmO8D7NszhGIX04aDrO2IxBl1c7MfC
ohoBQivMYGu2Sr7knGfC1HQavL8YNvLZiPFVBUe3+L0w8+Yh/qlMH/1npZe42EAi
rA==
=RF8O
-----END PGP MESSAGE-----
'));
SELECT name, pgp_key_id(public), pgp_key_id(secret), pgp_key_id(message), pgp_pub_decrypt(message, secret, password) FROM keys ORDER BY 1;
SELECT name, pgp_pub_decrypt(pgp_pub_encrypt('é', public), secret, password),
       pgp_pub_decrypt_bytea(pgp_pub_encrypt_bytea('\x00ff', public, 'cipher-algo=aes256, compress-algo=2'), secret, password, 'expect-cipher-algo=aes'),
       pgp_key_id(pgp_pub_encrypt('', public, 'disable-mdc=1')) FROM keys ORDER BY 1;
SELECT pgp_pub_decrypt(message, secret) FROM keys WHERE name = 'elg';
SELECT pgp_pub_decrypt(message, public) FROM keys;
SELECT pgp_pub_decrypt(a.message, b.secret) FROM keys a, keys b WHERE a.name = 'elg' AND b.name = 'rsa';
SELECT pgp_pub_encrypt('a', secret) FROM keys;
SELECT pgp_pub_encrypt('a', public || public) FROM keys;
SELECT pgp_pub_encrypt('a', '');
SELECT pgp_pub_encrypt('a', 'abc');
SELECT name, md5(pgp_sym_decrypt_bytea(message, 'key')), pgp_key_id(message) FROM messages WHERE name <> 'bzip2' ORDER BY 1;
SELECT pgp_sym_decrypt_bytea(message, 'key') FROM messages WHERE name = 'bzip2';
SELECT pgp_sym_decrypt(message, 'key') FROM messages WHERE name = 'zip';

-- Every option makes a message of PostgreSQL's size, which reads back.
SELECT options, length(pgp_sym_encrypt('foo', 'key', options)), pgp_sym_decrypt(pgp_sym_encrypt('foo', 'key', options), 'key')
FROM unnest(ARRAY['', 'cipher-algo=3des', 'CIPHER-ALGO=AES256', 'sess-key=1,', 'sess-key = 1 , disable-mdc=1', 's2k-mode=0', 's2k-mode=1',
                  's2k-count=2000', 's2k-digest-algo=md5, cipher-algo=aes192', 's2k-cipher-algo=aes256, sess-key=1', 'compress-algo=1',
                  'compress-algo=2, compress-level=9', 'compress-algo=1, compress-level=0', 'unicode-mode=1']) options;
SELECT size, pgp_sym_decrypt(pgp_sym_encrypt(repeat('x', size), 'k'), 'k') = repeat('x', size) FROM unnest('{0,185,186,8377,8378,100000}'::int[]) size;
SELECT pgp_sym_decrypt(pgp_sym_encrypt('a', 'k', 's2k-count=1025'), 'k',
  'expect-cipher-algo=aes256, expect-disable-mdc=1, expect-sess-key=1, expect-s2k-mode=0, expect-s2k-digest-algo=md5, expect-compress-algo=1, expect-s2k-count=2000, expect-unicode-mode=1');
SELECT pgp_sym_decrypt_bytea(m, 'k'), pgp_sym_decrypt(m, 'k', 'convert-crlf=1')::bytea FROM pgp_sym_encrypt(E'1\n2\r\n', 'k', 'convert-crlf=1') m;
SELECT pgp_sym_encrypt('a', 'k', 'foo=1');
SELECT pgp_sym_encrypt('a', 'k', 'sess-key=1 disable-mdc=1');
SELECT pgp_sym_encrypt('a', 'k', 's2k-mode=2');
SELECT pgp_sym_encrypt('a', 'k', 's2k-mode=1, s2k-count=2000');
SELECT pgp_sym_encrypt('a', 'k', 'cipher-algo=twofish');
SELECT pgp_sym_encrypt('a', 'k', 'compress-algo=3');
SELECT pgp_sym_encrypt('a', '');
SELECT pgp_sym_decrypt(pgp_sym_encrypt('a', 'k'), 'other');
SELECT pgp_sym_decrypt(set_byte(m, 60, get_byte(m, 60) # 1), 'k') FROM pgp_sym_encrypt('abc', 'k') m;
SELECT pgp_sym_decrypt(substr(pgp_sym_encrypt('abc', 'k'), 1, 40), 'k');
SELECT pgp_sym_decrypt('', 'k');

SELECT armor(''), armor(repeat('a', 57)::bytea), armor('\x00ff', '{Version,Comment}', '{1,""}');
SELECT dearmor(E'before\n' || replace(armor('abc', '{a}', '{b}'), E'\n', E'\r\n') || 'after');
SELECT * FROM pgp_armor_headers(armor('abc', '{a:b,c,c}', '{"d: e","",f}'));
SELECT dearmor(replace(armor('abc'), 'YWJj', 'YWJk'));
SELECT dearmor(replace(armor('abc'), 'YWJj', 'YW*j'));
SELECT dearmor('abc');
SELECT armor('', '{a}', '{b,c}');
SELECT armor('', '{NULL}', '{b}');
SELECT armor('', '{"a: b"}', '{b}');
SELECT armor('', '{a}', '{é}');
