CREATE EXTENSION citext;
SELECT citext_hash('Éa') = citext_hash('éA'), citext_hash('Word'), citext_hash_extended('Word', 1), '10.0.0.1'::inet::citext;
SELECT a, b, a ~<~ b, a ~<=~ b, a ~>=~ b, a ~>~ b, sign(citext_pattern_cmp(a, b))
FROM unnest('{a,B}'::citext[]) a, unnest('{A,b,é}'::citext[]) b;
CREATE TABLE words (word citext);
CREATE INDEX ON words (word citext_pattern_ops);
INSERT INTO words VALUES ('a'), ('B'), ('c'), ('D');
SET enable_seqscan = off;
SELECT word FROM words WHERE word ~>~ 'A' AND word ~<=~ 'C' ORDER BY word;
SELECT word FROM words WHERE word = 'b';
CREATE EXTENSION "uuid-ossp";
SELECT right(uuid_generate_v1()::text, 12) = right(uuid_generate_v1()::text, 12) OR get_bit(uuid_send(uuid_generate_v1()), 80) = 1,
       right(uuid_generate_v1mc()::text, 12) <> right(uuid_generate_v1mc()::text, 12);
