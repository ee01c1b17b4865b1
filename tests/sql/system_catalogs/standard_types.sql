CREATE TYPE mood AS ENUM ('fine');
CREATE DOMAIN code AS char(3) COLLATE "C" NOT NULL;
CREATE DOMAIN codes AS code[];
CREATE DOMAIN numbers AS int[];
CREATE TYPE entry AS (day date, gone int, note varchar(9) COLLATE "C", marks numeric(4, 1)[], country code);
ALTER TYPE entry DROP ATTRIBUTE gone;
CREATE TABLE t (a code, b codes, c mood[], d numeric(7, 2), e interval day to second(2), f time(3), g bit(4), h text[]);
CREATE VIEW v AS SELECT a, h FROM t WHERE d > 0;
CREATE FUNCTION f(a int[], OUT b mood[]) RETURN NULL::mood[];

SELECT domain_name, data_type, udt_name FROM information_schema.domains WHERE domain_schema = 'public';
SELECT * FROM information_schema.user_defined_types WHERE user_defined_type_schema = 'public';
SELECT * FROM information_schema.attributes WHERE udt_schema = 'public';
SELECT * FROM information_schema.element_types WHERE object_schema = 'public' AND object_type <> 'ROUTINE';
SELECT parameter_name, e.data_type, e.udt_name FROM information_schema.parameters p JOIN information_schema.element_types e
  ON (object_name, collection_type_identifier) = (specific_name, p.dtd_identifier) WHERE specific_schema = 'public';
SELECT * FROM information_schema.column_domain_usage WHERE table_schema = 'public';
SELECT * FROM information_schema.column_udt_usage WHERE table_schema = 'public';
SELECT * FROM information_schema.view_column_usage WHERE view_schema = 'public';

SET search_path = information_schema, public;
SELECT attname, _pg_char_max_length(type, modifier), _pg_char_octet_length(type, modifier),
  _pg_numeric_precision(type, modifier), _pg_numeric_precision_radix(type, modifier), _pg_numeric_scale(type, modifier),
  _pg_datetime_precision(type, modifier), _pg_interval_type(type, modifier)
FROM pg_attribute a JOIN pg_type t ON t.oid = atttypid, _pg_truetypid(a.*, t.*) type, _pg_truetypmod(a, t) modifier
WHERE attrelid = 't'::regclass;
SELECT _pg_truetypid(NULL, NULL), _pg_numeric_precision(700, -1), _pg_char_octet_length(25, 5);
SELECT '_pg_truetypid'::regproc::regprocedure;
