-- format_type, pg_typeof and what pg_type says of types.
CREATE TABLE typed (a varchar(5), b char(3), c char, d bpchar, e numeric(8,2), f numeric(4), g timestamp(3), h timestamptz(0),
  i interval day to second(2), j interval(1), k time(2), l int[], m varchar(7)[], n "char", o float4, p timetz);
SELECT attname, format_type(atttypid, atttypmod), format_type(atttypid, NULL), attlen, attbyval, attalign, attstorage, attndims
FROM pg_attribute WHERE attrelid = 'typed'::regclass ORDER BY attnum;
SELECT format_type(0, 0), format_type(4000000, NULL), format_type(NULL, 1), format_type(22, NULL);
SELECT pg_typeof(1), pg_typeof(1.5), pg_typeof(NULL::text[]), pg_typeof(ROW(1)), pg_typeof('x'::char(2));
CREATE TYPE mood AS ENUM ('sad', 'fine');
CREATE DOMAIN short AS varchar(4) NOT NULL DEFAULT 'x' CHECK (VALUE <> '');
SELECT typname, typlen, typbyval, typtype, typcategory, typispreferred, typelem::regtype, typarray::regtype, typinput,
  typoutput, typreceive, typsend, typalign, typstorage, typnotnull, typbasetype::regtype, typtypmod, typcollation, typdefault
FROM pg_type WHERE typname IN ('bool', 'name', 'int8', '_int8', 'numeric', 'text', 'interval', 'int2vector', 'regclass', 'aclitem',
  'daterange', 'typed', '_typed', 'mood', 'short') ORDER BY typname;
SELECT enumlabel, enumsortorder FROM pg_enum WHERE enumtypid = 'mood'::regtype ORDER BY 2;
SELECT int4send(258), float8send(1.5), textsend('é'), int4in('12'), date_out('2001-02-03');
