-- The functions behind a type's modifier.
SELECT typname, typmodin::text, typmodout::text FROM pg_type
WHERE typname IN ('numeric', '_numeric', 'varchar', 'bpchar', 'bit', 'varbit', 'time', 'timetz', 'interval', 'int4', 'date');
CREATE DOMAIN price AS numeric(5, 2);
SELECT typname, typmodin::text, typinput::text, typoutput::text FROM pg_type WHERE typname IN ('price', '_price');
SELECT numerictypmodin('{12,3}'), numerictypmodin('{12}'), varchartypmodin('{40}'), bpchartypmodin('{1}');
SELECT bittypmodin('{8}'), varbittypmodin('{8}'), timetypmodin('{2}'), timestamptztypmodin('{0}');
SELECT intervaltypmodin('{32767,3}'), intervaltypmodin('{4}'), numerictypmodin(NULL);
SELECT numerictypmodout(786439), numerictypmodout(-1), varchartypmodout(44), bpchartypmodout(-1), bittypmodout(8);
SELECT numerictypmodout(2), varchartypmodout(2), bpchartypmodout(4), varbittypmodout(0);
SELECT timetypmodout(2), timetztypmodout(-1), timestamptypmodout(0), timestamptztypmodout(6);
SELECT intervaltypmodout(intervaltypmodin('{32767,3}')), intervaltypmodout(intervaltypmodin('{4}')), intervaltypmodout(-1);
SELECT intervaltypmodin('{5}');
SELECT intervaltypmodin('{32767,1,2}');
SELECT numerictypmodin('{}');
SELECT numerictypmodin('{{1},{2}}');
SELECT numerictypmodin('{1,2,3}');
SELECT numerictypmodin('{NULL}');
SELECT varchartypmodin('{0}');
SELECT varchartypmodin('{wide}');
SELECT timetypmodin('{-1}');
SELECT bittypmodin('{1,2}');

-- Functions and operators are different objects.
SELECT 177::regproc, 177::regprocedure, 551::regoper, 551::regoperator, 177::regoper, 551::regproc;
SELECT '+(int4,int4)'::regoperator::oid, '-(NONE,int4)'::regoperator::oid, '|/'::regoper::oid, '|/'::regoper, 'now'::regproc::oid;
SELECT pg_operator_is_visible(551), pg_operator_is_visible(177), pg_function_is_visible(551), pg_opclass_is_visible(1978);
SELECT castsource::regtype, casttarget::regtype, castfunc::regproc, castmethod FROM pg_cast
WHERE (castsource, casttarget) IN ((23, 26), (23, 20), (25, 1042), (114, 3802));

-- An extension's members are where the extension is.
CREATE SCHEMA elsewhere;
CREATE EXTENSION citext SCHEMA elsewhere;
SELECT typinput::text, typsend::text FROM pg_type WHERE typname = 'citext';
SELECT elsewhere.citextout(elsewhere.citextin('Ab'));
SELECT oid::regoperator, oid::regoper, pg_operator_is_visible(oid) FROM pg_operator
WHERE oprname = '=' AND oprleft = 'elsewhere.citext'::regtype;
SELECT opcname, pg_opclass_is_visible(oid), pg_opfamily_is_visible(opcfamily) FROM pg_opclass WHERE opcname ~ 'citext';

-- A function is not known by its name.
CREATE FUNCTION elsewhere.unnest(int[]) RETURNS SETOF int LANGUAGE sql AS 'SELECT 7';
CREATE VIEW both_lists AS SELECT * FROM ROWS FROM (elsewhere.unnest('{1}'::int[]), elsewhere.unnest('{2}'::int[])) r(a, b);
SELECT pg_get_viewdef('both_lists');
SELECT * FROM (VALUES ('1'::xid)) a(x) FULL JOIN (VALUES (1)) b(y) ON x = y;
SELECT * FROM (SELECT ROW(1) AS x) a FULL JOIN (SELECT ROW(1) AS y) b ON x *= y;
