-- Elements are assigned and appended where the array lies; the results must be those of building it anew.
CREATE FUNCTION edited(start anyarray, element anyelement, positions int[]) RETURNS anyarray LANGUAGE plpgsql AS $$
DECLARE
  place int;
BEGIN
  FOREACH place IN ARRAY positions LOOP
    IF place = 0 THEN start := start || element; ELSE start[place] := element; END IF;
  END LOOP;
  RETURN start;
END $$;
SELECT edited(a, e, p), a FROM (VALUES (NULL::int[]), ('{}'), ('{1,2,3}'), ('{1,NULL}'), ('{NULL,1}'), ('[2:3]={5,6}')) arrays(a),
  (VALUES (7), (NULL)) elements(e), (VALUES ('{1}'::int[]), ('{2,0,0}'), ('{4,5,-1}'), ('{0,1,2,3}')) positions(p);
SELECT edited(a, e, p), a FROM (VALUES (NULL::text[]), ('{ab,"",cde}'), ('{ab,NULL}')) arrays(a),
  (VALUES ('xy'), (''), ('longer than any'), (NULL)) elements(e), (VALUES ('{1}'::int[]), ('{2,0,0,1}'), ('{3,4,5}')) positions(p);
SELECT edited('{1.5,NULL,1e40}'::numeric[], 2.25, '{1,2,3,0}'), edited('{NULL,NULL}'::int[], 1, '{1,2}') = '{1,1}';
SELECT array_position(edited('{NULL,2}'::int[], 1, '{1}'), NULL), edited('{1,2}'::int[], NULL, '{0}') @> '{1}';
SELECT edited('{{1,2},{3,4}}'::int[], 1, '{0}');
SELECT edited('{{1,2},{3,4}}'::int[], 1, '{1}');
SELECT edited('{1}'::int[], 1, '{NULL}');
SELECT edited('[2147483646:2147483646]={1}'::int[], 1, '{0}');

CREATE FUNCTION sieve(n int) RETURNS int LANGUAGE plpgsql AS $$
DECLARE
  is_prime boolean[] := array_fill(true, ARRAY[n]);
  primes int[];
BEGIN
  FOR i IN 2..n LOOP
    CONTINUE WHEN NOT is_prime[i];
    primes := array_append(primes, i);
    FOR multiple IN 2 * i..n BY i LOOP is_prime[multiple] := false; END LOOP;
  END LOOP;
  RETURN cardinality(primes) + primes[cardinality(primes)];
END $$;
SELECT sieve(50000);

CREATE FUNCTION parts() RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  words varchar(3)[] := '{one,two}';
  grid int[] := '{{1,2},{3,4}}';
  document jsonb;
  copy varchar[];
BEGIN
  copy := words;
  words[3] := words[1];
  words[1] := words[2];
  grid[2][1] := '9';
  grid[1:1][1:2] := ARRAY[[7, 8]];
  document['a']['b'] := '[1]';
  copy[2] := max(x) FROM unnest(ARRAY['p', 'q']) x;
  RETURN format('%s %s %s %s', words, grid, document, copy);
END $$;
SELECT parts();
DO $$ DECLARE words varchar(3)[]; BEGIN words[1] := 'four'; END $$;
DO $$ DECLARE words varchar(3)[] := '{a}'; BEGIN words := words || 'four'::varchar; END $$;
DO $$ DECLARE n int; BEGIN n[1] := 1; END $$;
CREATE DOMAIN rising AS int[] CHECK (VALUE[1] < VALUE[2]);
DO $$ DECLARE r rising := '{1,2}'; BEGIN r[2] := 5; r[1] := 4; END $$;
DO $$ DECLARE r rising := '{1,2}'; BEGIN r[1] := 3; END $$;
