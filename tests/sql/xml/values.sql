-- compare notices
-- Content and documents.
SELECT ''::xml, 'a <b/> c'::xml, '<a:b xmlns="relative"/>'::xml, '<!-- c --> <?p q?> <!DOCTYPE a><a/>'::xml, '&lt;&#233;<![CDATA[<]]>'::xml;
SELECT '<a>'::xml;
SELECT '</a>'::xml;
SELECT '<a></b>'::xml;
SELECT '&unknown;'::xml;
SELECT '<a b="1" b="2"/>'::xml;
SELECT E'\x01'::xml;
SELECT ']]>'::xml;
SELECT '<!DOCTYPE a><a/><b/>'::xml;
SELECT 'x<!DOCTYPE a><a/>'::xml;
SELECT xmlparse(DOCUMENT '<!DOCTYPE a [<!ENTITY e "<b/>">]><a>&e;</a>'), xmlparse(CONTENT 1 PRESERVE WHITESPACE), xmlparse(CONTENT NULL);
SELECT xmlparse(DOCUMENT '<!DOCTYPE a [<!ENTITY e "<b>">]><a>&e;</a>');
SELECT xmlparse(DOCUMENT '<!DOCTYPE a [<!ENTITY e "&e;">]><a>&e;</a>');
SELECT xmlparse(DOCUMENT '');
SELECT xmlparse(DOCUMENT 'a');
SELECT xmlparse(DOCUMENT '<?xml version="2.0"?><a/>');
SELECT xmlparse(DOCUMENT '<?xml version="1.0" encoding="none"?><a/>');
SELECT xmlparse(DOCUMENT E'\uFEFF<a/>');
SELECT e, xml_is_well_formed_document(format('<?xml version="1.0" encoding="%s"?><é>€</é>', e))
  FROM unnest('{utf-8,utf-16,latin1,us-ascii,Shift_JIS,windows-1252}'::text[]) e;
SELECT xmlparse(DOCUMENT '<?xml version="1.5"?><a/>');
SELECT t, xml_is_well_formed(t), xml_is_well_formed_document(t), xml_is_well_formed_content(t)
  FROM unnest(ARRAY['', 'a', '<a/>', '<a/><b/>', '<a', ' <a/> ', '<?xml?><a/>', '<a>&b;</a>', '<a>&amp;</a>', NULL]) t;
SELECT n, xml_is_well_formed_document(repeat('<a>', n) || repeat('</a>', n)), xml_is_well_formed_content(repeat('<a>', n) || repeat('</a>', n))
  FROM unnest('{200,300,100000}'::int[]) n;
SELECT '<a/>' IS DOCUMENT, 'a' IS DOCUMENT, '<a/><b/>' IS NOT DOCUMENT, NULL::xml IS DOCUMENT;
SELECT 1 IS DOCUMENT;
SELECT 'plain'::xml;
SET XML OPTION DOCUMENT;
SELECT 'plain'::xml;
SELECT 'plain'::text::xml;
SELECT xml_is_well_formed('plain'), xmlparse(CONTENT 'plain');
RESET xmloption;

-- Declarations.
SELECT x, x::text, xml_send(x) FROM unnest(ARRAY[
  '<?xml version="1.0" encoding="latin1"?> <a>é</a>', E'<?xml version="1.0"?>\r\n<a/>', E'<?xml version="1.0"?>\n<a/>',
  E'<?xml  version = ''1.1'' standalone=''no'' ?>\n<a/>', E'\n<a/>', '<?xml-stylesheet a?>']::xml[]) x;
SELECT '<?xml?>'::xml;
SELECT '<?xml version="1.0" standalone="maybe"?>'::xml;
SELECT '<?xml version="1.0"encoding="a"?>'::xml;
SELECT '<?xml version="é"?>'::xml;
SELECT xmlconcat('<a/>', NULL, 'b'), xmlconcat(NULL), xmlconcat2(NULL, '<?xml version="1.0"?>a')::text,
       xmlconcat('<?xml version="1.1" standalone="yes"?>a', '<?xml version="1.1" standalone="no"?>b'),
       xmlconcat('<?xml version="1.1" standalone="yes"?>a', '<?xml version="1.0" standalone="yes"?>b');
SELECT xmlconcat(1);
SELECT xmlconcat(unnest('{a}'::xml[]));
SELECT xmlagg(x) OVER (ORDER BY n)::text FROM unnest(ARRAY[NULL, '<?xml version="1.1" ?>a', '<?xml version="1.1"?>b', 'c']::xml[]) WITH ORDINALITY u (x, n) ORDER BY n;
SELECT xmlagg(xmlelement(NAME n, n) ORDER BY n DESC), xmlagg(NULL::xml) FROM generate_series(1, 3) n;
SELECT xmlroot('<?xml version="1.1" standalone="yes"?><a/>', VERSION NO VALUE), xmlroot('<a/>', VERSION 2, STANDALONE NO),
       xmlroot('<?xml version="1.1" standalone="yes"?><a/>', VERSION NULL, STANDALONE NO VALUE), xmlroot(NULL, VERSION '1.0');

-- Casts, and what the type lacks.
SELECT '<a/> '::char(7)::xml::text || '|', '<a/>'::varchar::xml, '<a/> '::xml::char(6), '<abc/>'::xml::varchar(3), to_json('<a/>'::xml);
SELECT xmlserialize(CONTENT 'a' AS char(3)), xmlserialize(DOCUMENT '<a/>' AS name), xmlserialize(DOCUMENT NULL AS text);
SELECT xmlserialize(CONTENT 'abcd' AS varchar(3));
SELECT xmlserialize(DOCUMENT 'a' AS text);
SELECT xmlserialize(CONTENT '1' AS int);
CREATE TABLE notes (body xml);
INSERT INTO notes SELECT '<a/>'::text;
INSERT INTO notes VALUES ('<a/>');
SELECT body = body FROM notes;
SELECT DISTINCT body FROM notes;
SELECT body FROM notes ORDER BY body;
CREATE INDEX ON notes (body);
CREATE INDEX ON notes ((xmlserialize(CONTENT body AS text))) WHERE body IS DOCUMENT;
SELECT indexdef FROM pg_indexes WHERE tablename = 'notes';
SELECT "xmlelement"(NULL);
SELECT "xmltable"(NULL);

-- Elements, and the text of values in them.
SELECT xmlelement(NAME a), xmlelement(NAME a, ''), xmlelement(NAME a, NULL), xmlelement(NAME a, xmlattributes(NULL AS b, 1 AS c), '<', '<b/>'::xml, 2);
SELECT xmlelement(NAME a, xmlattributes(E'\n\t\r"''é<>&' AS b, '<c/>'::xml AS c, ARRAY['<'] AS d), E'\r\n"''é<>&');
SET TimeZone = 'Asia/Kolkata';
SET DateStyle = German;
SELECT xmlforest(true AS b, date '0001-02-03 BC' AS d, timestamp '2024-01-02 03:04:05.5' AS t, timestamptz '2024-01-02 00:00+00' AS z,
                 ARRAY[[1, NULL], [2, 3]] AS a, ROW(1, '<') AS r, 'a'::char(3) AS c, interval '1 day' AS i, NULL AS n, '1 2'::int2vector AS v);
RESET DateStyle;
SELECT xmlforest(NULL AS a) IS NULL;
SELECT xmlelement(NAME a, date 'infinity');
SELECT xmlelement(NAME a, timestamptz '-infinity');
SELECT xmlelement(NAME a, repeat('z', 110)::bytea), xmlelement(NAME a, ''::bytea);
SET xmlbinary = hex;
SELECT xmlelement(NAME a, repeat('z', 110)::bytea), xmlelement(NAME a, ''::bytea);
SELECT xmlelement(NAME ":a:b_x c"), xmlforest("xml:a", 2 AS "xml:b", 3 AS "1é€😀") FROM (SELECT 1 AS "xml:a") t;
SELECT xmlelement(NAME a, xmlattributes(1));
SELECT xmlelement(NAME a, xmlattributes(1 AS b, 2 AS b));
SELECT xmlforest(1 + 1);
SELECT xmlelement(NAME a, generate_series(1, 2));
SELECT xmlelement(NAME g, xmlattributes(n % 2 AS odd), count(*)) FROM generate_series(1, 3) n GROUP BY n % 2;
SELECT xmlcomment('a - b'), xmlpi(NAME a), xmlpi(NAME a, '  b '), xmlpi(NAME a, NULL);
SELECT xmlcomment('a--b');
SELECT xmlcomment('a-');
SELECT xmlpi(NAME "XML");
SELECT xmlpi(NAME a, '?>');

-- Definitions.
CREATE VIEW forms AS
  SELECT xmlelement(NAME "a b", xmlattributes(1 AS ":one:", a), 'c', a + 1), xmlforest(a, b AS x_xy), xmlconcat(x, x),
         xmlparse(DOCUMENT b), xmlparse(CONTENT a PRESERVE WHITESPACE) p, xmlpi(NAME a, b || 'x'), xmlpi(NAME b) q,
         xmlroot(x, VERSION '1', STANDALONE NO) r1, xmlroot(x, VERSION NO VALUE) r2, xmlroot(x, VERSION a, STANDALONE NO VALUE) r3,
         xmlserialize(DOCUMENT x AS varchar(4)) s1, xmlserialize(CONTENT x AS text) s2, xmlserialize(CONTENT x AS char(9)) s3,
         x IS DOCUMENT d1, x IS NOT DOCUMENT d2, (b::xml IS DOCUMENT) = true d3, xmlexists(('a' || b) PASSING BY REF x) e
    FROM (SELECT 1 a, '<b/>'::text b, '<x/>'::xml x) t;
SELECT pg_get_viewdef('forms'), pg_get_viewdef('forms', true);
