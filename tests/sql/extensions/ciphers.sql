CREATE EXTENSION pgcrypto;
SELECT name, size, encrypt('sixteen bytes ok', key, name), encrypt_iv('sixteen bytes ok', key, 'vector', name),
       decrypt_iv(encrypt_iv('sixteen bytes ok', key, key, name), key, key, name)
FROM unnest('{AES,rijndael-ecb,aes-cbc/pad:none,aes//pad:pkcs,3des,3des-ecb/pad:none}'::text[]) name,
     unnest('{0,16,17,25,40}'::int[]) size, decode(repeat('6b', size), 'hex') key ORDER BY 1, 2;
SELECT md5(encrypt(data, 'k', 'aes')), decrypt(encrypt(data, 'k', 'aes'), 'k', 'aes') = data FROM decode(repeat('0102', 50000), 'hex') data;
SELECT encrypt('', 'k', 'aes'), decrypt('', 'k', 'aes/pad:none'), encrypt(NULL, 'k', 'aes');
SELECT encrypt('a', 'k', 'aes/pad:none');
SELECT decrypt('a', 'k', 'aes');
SELECT decrypt(encrypt('a', 'k', 'aes'), 'other', 'aes');
SELECT encrypt('a', 'k', 'aes128');
SELECT encrypt('a', 'k', 'aes/pad:other');
SELECT encrypt('a', 'k', 'aes/other:none');
SELECT encrypt('a', 'k', 'aes/pad');
