SELECT '\x00 Ff10a0b1'::bytea, 'a\\\001é'::bytea, ''::bytea, '\x00'::bytea < '\xff', '\x01'::bytea || '\x02'::bytea;
SELECT '\x0'::bytea;
SELECT '\xzz'::bytea;
SELECT '\400'::bytea;
SELECT encode(b, 'hex'), encode(b, 'base64'), encode(b, 'escape'), decode(encode(b, 'base64'), 'base64') = b
FROM (VALUES (''::bytea), ('\x00'), ('\x5cff'), ('\x0a7f41'), (repeat('x', 56)::bytea), (repeat('x', 57)::bytea), (repeat('x', 58)::bytea)) t (b);
SELECT decode('YQ', 'base64');
SELECT decode('Y!==', 'base64');
SELECT encode('a', 'base32');
SELECT length(b), bit_count(b), substr(b, 2, 1), position('\x03' IN b), btrim(b, '\x0103'), overlay(b PLACING '\xff' FROM 2),
       get_byte(b, 2), get_bit(b, 9), set_bit(b, 0, 0), set_byte(b, 1, 511), b LIKE '\x015f25'
FROM (VALUES ('\x010203'::bytea)) t (b);
SELECT get_byte('\x01', 1);
SELECT set_bit('\x01'::bytea, 0, 2);
SELECT md5('\x00'::bytea), sha224('a'), sha256('a'), sha384('a'), sha512('a');
SET bytea_output = escape;
SELECT '\x005c417f80'::bytea, ARRAY['\x00'::bytea];
