-- One that is made by ARRAY[] counts from 1, and still equals one that counts from 0.
SELECT v, v = '23 25', v < '23 25', v > '23 25' FROM (VALUES (ARRAY[23, 25]::oidvector), (ARRAY[23, 4000000000]::oidvector),
  (ARRAY[99]::oidvector), (ARRAY[1, 1, 1]::oidvector)) given (v);
SELECT count(DISTINCT v) FROM (VALUES (ARRAY[23]::oidvector), ('23')) given (v);
SELECT proname FROM pg_proc WHERE proname = 'lower' AND proargtypes = ARRAY['text'::regtype]::oidvector;
SELECT ARRAY[1, NULL]::oidvector = '1 2';
SELECT ARRAY[1]::int2vector = '1'::int2vector;
select a, pg_typeof(a), array_dims(a) from (select array(select '1 2'::int2vector union all select '')) t(a);
select array(select proargtypes from pg_proc where proname = 'pi');
select array[]::oidvector;
