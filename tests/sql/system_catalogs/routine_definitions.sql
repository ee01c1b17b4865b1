-- pg_proc, and the functions that spell a routine's parameters, result and body.
CREATE FUNCTION pair(a int, VARIADIC rest text[] DEFAULT '{}', OUT x int, OUT "Y" text) LANGUAGE sql STABLE STRICT AS 'SELECT a, rest[1]';
CREATE FUNCTION listed(int) RETURNS TABLE (n int8, t varchar) LANGUAGE sql ROWS 5 SECURITY DEFINER SET search_path = public, pg_temp AS $$ SELECT 1::int8, 'a'::varchar $$;
CREATE FUNCTION next_of(n int) RETURNS int IMMUTABLE RETURN n + 1;
SELECT proname, prokind, proretset, provolatile, proisstrict, pronargs, pronargdefaults, prorettype::regtype, proargtypes, proallargtypes,
  proargmodes, proargnames, provariadic, pg_get_expr(proargdefaults, 0), proconfig
FROM pg_proc WHERE pronamespace = 'public'::regnamespace ORDER BY 1;
SELECT oid::regprocedure, pg_get_function_arguments(oid), pg_get_function_identity_arguments(oid), pg_get_function_result(oid),
  pg_get_function_sqlbody(oid), pg_get_functiondef(oid)
FROM pg_proc WHERE pronamespace = 'public'::regnamespace ORDER BY proname;
SELECT routine_name, routine_type, data_type, type_udt_name, routine_body, is_deterministic, security_type
FROM information_schema.routines WHERE routine_schema = 'public';
SELECT ordinal_position, parameter_mode, parameter_name, data_type, udt_name, parameter_default
FROM information_schema.parameters WHERE specific_name LIKE 'pair\_%';
