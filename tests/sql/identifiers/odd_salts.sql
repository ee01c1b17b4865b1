CREATE EXTENSION pgcrypto;
-- What names no known method is a DES salt.
SELECT salt, crypt('secret', salt) FROM unnest(ARRAY['$2b$06$abcdefghijklmnopqrstuu', '$2y$', '$6$salt$hash', '$argon2id$',
  '!!', '*0', 'a b', '{z', 'ab !:', 'é', '_J9..!! ~ and more', '$1$ab$ !', '$1$', '$1$0123456789',
  '$2a$04$abcdefghijklmnopqrstuu !']) salt;
SELECT crypt('secret', 'aé') = 'aé', crypt(repeat('x', 600), 'ab');
SELECT crypt('secret', '!');
SELECT crypt('secret', '');
SELECT crypt('secret', '_J9..');
SELECT crypt('secret', '_....abcd');
SELECT crypt('secret', '$2$06$abcdefghijklmnopqrstuu');
SELECT crypt('secret', '$2a$');
SELECT crypt('secret', '$2a$03$abcdefghijklmnopqrstuu');
