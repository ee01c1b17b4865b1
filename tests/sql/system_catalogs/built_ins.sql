-- The built-ins are consistent: no two share a signature, and all that they refer to exists.
SELECT proname, proargtypes FROM pg_proc GROUP BY proname, proargtypes HAVING count(*) > 1;
SELECT oprname, oprleft, oprright FROM pg_operator GROUP BY 1, 2, 3 HAVING count(*) > 1;
SELECT castsource, casttarget FROM pg_cast GROUP BY 1, 2 HAVING count(*) > 1;
SELECT proname FROM pg_proc, unnest(proargtypes::oid[] || prorettype) used WHERE used NOT IN (SELECT oid FROM pg_type);
SELECT typname FROM pg_type WHERE typinput = 0 OR typoutput = 0 OR (typarray <> 0 AND typarray NOT IN (SELECT oid FROM pg_type));
SELECT oid FROM pg_type GROUP BY oid HAVING count(*) > 1;
SELECT proname FROM pg_proc WHERE oid IN (SELECT oid FROM pg_type WHERE oid >= 7000);
SELECT count(pg_get_function_arguments(oid)) = count(*) AS all_spelled FROM pg_proc;
