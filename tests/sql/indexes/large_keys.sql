-- A B-tree refuses an entry that does not compress to a third of a page.
CREATE FUNCTION noise(size int) RETURNS text LANGUAGE sql IMMUTABLE
  AS $$ SELECT left(string_agg(md5(g::text), '' ORDER BY g), size) FROM generate_series(1, size / 32 + 1) g $$;
CREATE FUNCTION prose(words int) RETURNS text LANGUAGE sql IMMUTABLE AS $$
  SELECT string_agg(left(md5((('x' || left(md5(g::text), 4))::bit(16)::int % 150)::text), 7), ' ' ORDER BY g)
  FROM generate_series(1, words) g $$;
CREATE TABLE link (id int, url text UNIQUE, note text, padded char(300000), tags text[], extra jsonb, raw bytea);
INSERT INTO link (id, url) VALUES (1, noise(2692));
INSERT INTO link (url) VALUES (noise(2693));
INSERT INTO link (url) VALUES (noise(10000));
INSERT INTO link (url) VALUES (noise(2693)) ON CONFLICT (url) DO NOTHING;
UPDATE link SET url = url || 'x';
INSERT INTO link (url) VALUES (repeat('a', 230000));
INSERT INTO link (url) VALUES (repeat('a', 240000));
INSERT INTO link (url) VALUES (prose(600));
INSERT INTO link (url) VALUES (prose(1200));
INSERT INTO link (url) VALUES (noise(1500) || repeat('a', 5000));
SELECT length(url) FROM link;

-- Every column of the entry counts, and so does its map of NULLs.
TRUNCATE link;
CREATE INDEX covering ON link (id) INCLUDE (note);
INSERT INTO link (id, note) VALUES (1, noise(2688));
INSERT INTO link (id, note) VALUES (1, noise(2689));
INSERT INTO link (note) VALUES (noise(2684));
INSERT INTO link (note) VALUES (noise(2685));
DROP INDEX covering;
CREATE INDEX ON link ((note || note || 'x'), raw) WHERE id = 2;
INSERT INTO link (id, note, raw) VALUES (2, noise(1000), decode(noise(4000), 'hex'));
INSERT INTO link (id, note, raw) VALUES (3, noise(1000), decode(noise(4000), 'hex'));

-- An index cannot be built over such a row, but a hash index can.
INSERT INTO link (id, note, padded) VALUES (4, noise(3000), 'a');
CREATE INDEX ON link (note);
CREATE INDEX ON link (padded);
CREATE INDEX ON link USING hash (note);
DELETE FROM link WHERE id = 4;
CREATE INDEX ON link (note);

CREATE INDEX ON link (tags);
CREATE INDEX ON link (extra);
INSERT INTO link (tags) VALUES (ARRAY[noise(2668)]);
INSERT INTO link (tags) VALUES (ARRAY[noise(2669)]);
INSERT INTO link (extra) VALUES (to_jsonb(noise(2684)));
INSERT INTO link (extra) VALUES (to_jsonb(noise(2685)));
INSERT INTO link (extra) SELECT jsonb_agg(md5(g::text)) FROM generate_series(1, 300) g;
INSERT INTO link (extra) SELECT jsonb_agg(jsonb_build_object('kind', 'same', 'n', 1)) FROM generate_series(1, 300) g;

CREATE TABLE uncompressed (body text);
ALTER TABLE uncompressed ALTER body SET STORAGE EXTERNAL;
CREATE INDEX ON uncompressed (body);
INSERT INTO uncompressed VALUES (repeat('a', 3000));
