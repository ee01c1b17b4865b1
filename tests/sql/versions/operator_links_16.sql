-- version 16
CREATE OPERATOR === (leftarg = int, rightarg = int, function = int4eq);
CREATE OPERATOR !== (leftarg = int, rightarg = int, function = int4ne);
CREATE OPERATOR <<< (leftarg = int, rightarg = int, function = int4lt);
ALTER OPERATOR === (int, int) SET (commutator = ===, negator = !==, hashes = true, merges = true);
ALTER OPERATOR === (int, int) SET (negator = !==);
ALTER OPERATOR === (int, int) SET (negator = <<<);
ALTER OPERATOR === (int, int) SET (hashes = false);
ALTER OPERATOR <<< (int, int) SET (negator = <<<);
ALTER OPERATOR <<< (int, int) SET (negator = !==);
ALTER OPERATOR <<< (int, int) SET (commutator = >>>);
CREATE OPERATOR =!= (leftarg = int, rightarg = int, function = int4ne, negator = ===);
SELECT oprname, oprcom::regoper, oprnegate::regoper, oprcanhash, oprcanmerge FROM pg_operator
WHERE oprnamespace = 'public'::regnamespace;
