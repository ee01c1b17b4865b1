SELECT u::uuid FROM unnest(ARRAY['A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11', '{a0eebc999c0b4ef8bb6d6bb9bd380a11}', 'a0ee-bc99-9c0b-4ef8-bb6d-6bb9-bd38-0a11']) u;
SELECT 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a1'::uuid;
SELECT 'a0e-ebc99-9c0b-4ef8-bb6d-6bb9bd380a11'::uuid;
SELECT count(DISTINCT u), bool_and(u::text ~ '^.{14}4.{4}[89ab]') FROM (SELECT gen_random_uuid() FROM generate_series(1, 100)) v (u);

SELECT uuid_generate_v4();
CREATE EXTENSION "uuid-ossp";
SELECT uuid_nil(), uuid_generate_v3(uuid_ns_dns(), 'example.com'), uuid_generate_v5(uuid_ns_url(), 'é');
SELECT count(DISTINCT u), bool_and(u::text ~ '^.{14}1.{4}[89ab]') FROM (SELECT uuid_generate_v1mc() FROM generate_series(1, 100)) v (u);

CREATE EXTENSION pgcrypto;
SELECT digest('abc', 'SHA256'), digest('\x00'::bytea, 'md5'), hmac('data', '', 'sha1'), length(gen_random_bytes(33));
SELECT digest('abc', 'none');
SELECT gen_random_bytes(0);
SELECT crypt('secret', '$2a$06$abcdefghijklmnopqrstuu'), crypt('secret', '$1$saltsalt'), crypt('secret', 'ab');
SELECT kind, length(hash), crypt('right', hash) = hash, crypt('wrong', hash) = hash
FROM (SELECT kind, crypt('right', gen_salt(kind)) AS hash FROM unnest('{bf,md5,des,xdes}'::text[]) kind) hashes;
SELECT gen_salt('bf', 3);
SELECT gen_salt('rot13');
