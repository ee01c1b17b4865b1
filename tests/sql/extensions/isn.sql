CREATE EXTENSION isn;
CREATE FUNCTION read_as(value text, type text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format('SELECT %L::%s::text', value, type) INTO value;
  RETURN value;
EXCEPTION WHEN OTHERS THEN RETURN SQLSTATE || ' ' || split_part(split_part(SQLERRM, ' for', 1), ' "', 1);
END $$;
SELECT value, read_as(value, 'ean13'), read_as(value, 'isbn'), read_as(value, 'ismn'), read_as(value, 'issn'), read_as(value, 'upc')
FROM unnest(ARRAY['978-0-393-04002-9', '0-393-04002-x', '039304002?', '039304002', '0393040021', '0393040021!', '9780393040028',
                  '978039304002?!', '9791234567896', '9790123456785', 'm-1234-5678-5', 'M12345678X', 'M123456785 ', '1436-4522',
                  '1436452X', '14364522 ', '14364522!', '220356483481!',
                  '9771436452107', '220356483481', '0220356483481', '1234567890128', ' 9780393040029 ', '039304002X ',
                  '', '!', '12345678901234', '0393?04002', '123456789012X', '039304002X!0']) value;
SELECT '039304002X'::isbn13, 'M123456785'::ismn13, '14364522'::issn13, '{14364522,NULL}'::issn[], '039304002X'::isbn::ean13::isbn13;
-- The hyphens of numbers from all over the ranges.
SELECT first, md5(string_agg((lpad((first + n * step)::text, 12, '0') || '?')::ean13::text, ' ' ORDER BY n))
FROM (VALUES (0, 499999937), (978000000000, 499979), (978990000000, 4999), (979000000000, 99991)) ranges(first, step), generate_series(0::int8, 1999) n
GROUP BY 1 ORDER BY 1;
SELECT md5(string_agg((lpad((n * 499979)::text, 9, '0') || '?')::isbn::text, ' ' ORDER BY n)) FROM generate_series(0, 1999) n;
SELECT '9790123456785'::ean13::isbn;
SELECT '1234567890128'::ean13::upc;
SELECT '039304002X'::isbn::issn;
SELECT '039304002X'::isbn = '14364522'::issn;
SELECT a = b, a < b, b >= a, btisbncmp(a, b), is_valid(a), make_valid(a) = b, hashisbn(a), hashean13(b)
FROM (SELECT '039304002X!'::isbn, '9780393040029'::ean13) pair(a, b);

CREATE TABLE books (id isbn13 PRIMARY KEY, code ean13);
CREATE INDEX ON books USING hash (code);
INSERT INTO books VALUES ('039304002X', '220356483481'::upc), ('0-11-000322-5', '14364522'::issn), ('978055215372?', NULL);
INSERT INTO books VALUES ('978-0-393-04002-9');
SELECT * FROM books ORDER BY id;
SELECT id FROM books WHERE id = '0110003225'::isbn OR code = '220356483481'::upc ORDER BY 1;
SELECT count(*) FROM books a JOIN books b ON a.id::isbn = b.id::ean13;

BEGIN;
SELECT isn_weak(true);
ROLLBACK;
SELECT isn_weak(), '9780393040028'::ean13;
SELECT isn_weak(false);
SELECT isn_weak(), '9780393040028'::ean13;
SELECT (SELECT count(*) FROM pg_operator WHERE oprcode::text LIKE '%isn%' AND oprcom <> 0 AND oprnegate <> 0),
       (SELECT count(*) FROM pg_cast WHERE castsource > 16383), (SELECT count(*) FROM pg_opfamily WHERE opfname = 'isn_ops');
