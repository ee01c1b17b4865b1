-- compare notices
SELECT p, xpath(p, d), xpath_exists(p, d), xmlexists(p PASSING d)
  FROM (VALUES ('<a b="é&lt;" xmlns:q="u:q">é&amp;<q:c>1</q:c><!--c--><?p q?><![CDATA[<]]></a>'::xml)) v (d),
       unnest(ARRAY['/', '/a', 'a/*', '//text()', '//@b', '//node()', '//namespace::q', 'nothing', 'count(//*)', '1 div 3',
                    '1 div 0', '0 div 0', '1 = 2', 'string(//@b)', '""', NULL]) p;
SELECT xpath('//n:b/text()', '<a xmlns="u:n"><b>1</b><b>2</b></a>', ARRAY[['n', 'u:n']]), xpath('/a', '<a/>', '{}');
SELECT xpath('/a/text()', '<?xml version="1.0" encoding="latin1"?><a>é</a>');
SELECT xpath('/a', d), xpath('string(/a)', d) FROM xmlparse(DOCUMENT '<!DOCTYPE a [<!ENTITY e "x<b/>"><!ATTLIST a c CDATA "d">]><a>&e;</a>') d;
SELECT xpath('/*', '<a xmlns="relative"/>');
SELECT xpath('/*', '<a:b/>');
SELECT xpath('/*', 'a');
SELECT xpath('/*', '');
SELECT xpath('', '<a/>');
SELECT xpath('/[', '<a/>');
SELECT xpath('f()', '<a/>');
SELECT xpath('n:a', '<a/>');
SELECT xpath('$v', '<a/>');
SELECT xpath(repeat('(', 100000) || '1' || repeat(')', 100000), '<a/>');
SELECT xpath('a', '<a/>', ARRAY['n']);
SELECT xpath('a', '<a/>', ARRAY[['n', NULL]]);
SELECT xpath('a', '<a/>', ARRAY[['', 'u']]);

-- Work that is too long for the session's own thread.
CREATE TABLE long_ones AS SELECT xmlelement(NAME r, xmlagg(xmlelement(NAME n, n))) d FROM generate_series(1, 20000) n;
SELECT xpath('sum(//n)', d), cardinality(xpath('//n', d)), d IS DOCUMENT FROM long_ones;
SELECT count(*), sum(n), max(o) FROM long_ones, XMLTABLE('/r/n' PASSING d COLUMNS n int PATH '.', o FOR ORDINALITY);
SELECT xpath('count(//a[count(//a) > 1])', ('<r>' || repeat('<a/>', 1000) || '</r>')::xml);

-- XMLTABLE.
SELECT * FROM XMLTABLE('/r/a' PASSING '<r><a id="1"><b>x</b><B>2.555</B></a><a/></r>'
  COLUMNS o FOR ORDINALITY, id int PATH '@id', b text DEFAULT 'none' NOT NULL, "B" numeric(4, 1), whole xml PATH '.');
SELECT * FROM XMLTABLE('/a' PASSING '<a><b>1</b><b>&lt;</b></a>'
  COLUMNS nodes xml PATH 'b', texts xml PATH 'b/text()', nothing xml PATH 'c', third xml PATH '1 div 3', escaped xml PATH '"<"',
          number int PATH 'true()', word text PATH 'true()', truth bool PATH '1 = 2', empty text PATH '""', big numeric PATH '1e20');
SELECT * FROM XMLTABLE(XMLNAMESPACES('u:n' AS n), '/n:a' PASSING '<a xmlns="u:n"><b>1</b></a>' COLUMNS b int PATH 'n:b', c xml PATH 'n:b') AS t (renamed);
SELECT * FROM XMLTABLE('count(/a)' PASSING '<a/>' COLUMNS b text);
SELECT * FROM XMLTABLE(NULL PASSING NULL COLUMNS b text);
SELECT p, t, t.v FROM (VALUES ('b', 7), ('c', 8), ('d', 9)) v (p, n)
  LEFT JOIN XMLTABLE(('/a[' || n || ' < 9]') PASSING '<a><b>1</b></a>' COLUMNS v int PATH p DEFAULT n + (SELECT n)) t ON true;
CREATE SEQUENCE fallback;
SELECT * FROM XMLTABLE('//b' PASSING '<a><b/><b>7</b><b/></a>' COLUMNS b int PATH 'text()' DEFAULT nextval('fallback'));
CREATE DOMAIN positive AS int CHECK (VALUE > 0);
SELECT * FROM XMLTABLE('a' PASSING '<a>0</a>' COLUMNS b positive PATH '.');
SELECT * FROM XMLTABLE('a' PASSING '<a>long</a>' COLUMNS b varchar(2) PATH '.');
SELECT * FROM XMLTABLE('a' PASSING '<a/>' COLUMNS b varchar(2) DEFAULT 'long');
SELECT * FROM XMLTABLE('a' PASSING '<a><b/><b/></a>' COLUMNS b text);
SELECT * FROM XMLTABLE('a' PASSING '<a/>' COLUMNS b text NOT NULL);
SELECT * FROM XMLTABLE('a' PASSING 'a' COLUMNS b text);
SELECT * FROM XMLTABLE('a' PASSING 1 COLUMNS b text);
SELECT * FROM XMLTABLE(NULL PASSING '<a/>' COLUMNS b text);
SELECT * FROM XMLTABLE('' PASSING '<a/>' COLUMNS b text);
SELECT * FROM XMLTABLE('/[' PASSING '<a/>' COLUMNS b text);
SELECT * FROM XMLTABLE('a' PASSING '<a/>' COLUMNS b text PATH NULL);
SELECT * FROM XMLTABLE('a' PASSING '<a/>' COLUMNS b text PATH '');
SELECT * FROM XMLTABLE('a' PASSING '<a/>' COLUMNS b text PATH '/[');
SELECT * FROM XMLTABLE('a' PASSING '<a/>' COLUMNS b text, b int);
SELECT * FROM XMLTABLE('a' PASSING '<a/>' COLUMNS b FOR ORDINALITY, c FOR ORDINALITY);
SELECT * FROM XMLTABLE('a' PASSING '<a/>' COLUMNS b SETOF int);
SELECT * FROM XMLTABLE('a' PASSING '<a/>' COLUMNS b int DEFAULT true);
SELECT * FROM XMLTABLE('a' PASSING '<a/>' COLUMNS b int DEFAULT generate_series(1, 2));
SELECT * FROM XMLTABLE('a' PASSING '<a/>' COLUMNS b int DEFAULT sum(1));
SELECT * FROM XMLTABLE('a' PASSING '<a/>' COLUMNS b int) t (b, c);
SELECT * FROM XMLTABLE(XMLNAMESPACES('u' AS n, 'v' AS n), 'a' PASSING '<a/>' COLUMNS b int);
SELECT * FROM XMLTABLE(XMLNAMESPACES(NULL AS n), 'a' PASSING '<a/>' COLUMNS b int);
SELECT * FROM XMLTABLE(XMLNAMESPACES(DEFAULT 'u'), 'a' PASSING '<a/>' COLUMNS b int);
PREPARE cells AS SELECT * FROM XMLTABLE($1 PASSING $2 COLUMNS b varchar(3) DEFAULT $3);
EXECUTE cells('a', '<a/>', 'x');
CREATE VIEW shredded AS SELECT * FROM (SELECT '<a id="4"/>'::xml x, '.'::text p) t,
  XMLTABLE(XMLNAMESPACES('u' AS "A b", p AS q), ('/a/' || p) PASSING x
           COLUMNS a positive PATH '@id' DEFAULT 1 + 1 NOT NULL, o FOR ORDINALITY, "B" varchar(3), d xml PATH p DEFAULT '<a/>'),
  XMLTABLE('a' PASSING '<a/>' COLUMNS w text) y;
SELECT pg_get_viewdef('shredded'), pg_get_viewdef('shredded', true);
SELECT * FROM shredded;
DROP DOMAIN positive;
