-- version 17
select t, v, pg_input_is_valid(v, t), (pg_input_error_info(v, t)).sql_error_code from (values ('1', 'int'), ('x', 'int'), ('70000', 'smallint'),
  ('abc', 'varchar(2)'), ('ab ', 'char(2)'), ('123.4', 'numeric(3,1)'), ('2021-02-30', 'date'), ('{1,x}', 'int[]'), ('[2,1]', 'int4range'), ('{', 'jsonb'),
  ('(', 'tsquery'), ('<a', 'xml'), ('nothing', 'regclass'), ('no.thing', 'regclass'), ('a b', 'regrole'), ('(1)', 'record'), (null, 'int')) c(v, t);
select * from pg_input_error_info('x', 'integer');
select * from pg_input_error_info(value => '1', type_name => 'integer');
select pg_input_is_valid('1', 'no_type');
select pg_input_is_valid('1', 'anyelement');
select pg_input_is_valid('a b', 'regtype');
create domain small as int not null check (10 / value > 0);
create domain smaller as small check (value < 5);
create type pair as (a smaller, b text);
select v, t, (pg_input_error_info(v, t)).* from (values ('1', 'smaller'), ('7', 'smaller'), ('-1', 'smaller'), ('{null}', 'small[]'), ('(7,x)', 'pair')) c(v, t);
select pg_input_is_valid('0', 'small');
select pg_input_is_valid('{0}', 'small[]');
select pg_basetype('smaller'), pg_basetype('small[]'), pg_basetype('text'), pg_basetype(1);
select to_regtypemod('varchar(10)'), to_regtypemod('numeric(5,2)[]'), to_regtypemod('int'), to_regtypemod('no_type'), to_regtypemod('');
select to_regtypemod('a b');
select to_regtype('setof int'), pg_column_toast_chunk_id('a'::text);
select to_regtype('23'), to_regclass('-'), to_regclass('a b'), to_regrole('a.b'), to_regprocedure('f'), to_regprocedure('f(no_type)'), to_regtype('');
select to_regclass('a.b.c.d');
select 'no.thing'::regclass;
select 'no.thing'::regproc;
select 'no.thing'::regtype;
