select num_nulls(1, null::text, 'a', null), num_nonnulls(1, null::text, 'a', null::date, row(null)), num_nulls(0);
select num_nulls(variadic array[[1, null], [null, null::int]]), num_nonnulls(variadic '{}'::int[]);
select num_nulls(variadic null::text[]);
select num_nulls();
