-- A parameter or an immutable call can prove an index's predicate, for as long as PostgreSQL plans with its value.
CREATE TABLE seat (number int, state text);
CREATE UNIQUE INDEX ON seat (number) WHERE state = 'held';
PREPARE hold (text) AS INSERT INTO seat VALUES (1, 'held') ON CONFLICT (number) WHERE state = $1 DO NOTHING;
EXECUTE hold ('held');
EXECUTE hold ('held');
EXECUTE hold ('held');
EXECUTE hold ('held');
EXECUTE hold ('held');
EXECUTE hold ('held');
SET plan_cache_mode = force_custom_plan;
EXECUTE hold ('held');
EXECUTE hold ('sold');
RESET plan_cache_mode;
CREATE FUNCTION held() RETURNS text IMMUTABLE LANGUAGE plpgsql AS $$ BEGIN RETURN 'held'; END $$;
INSERT INTO seat VALUES (1, 'held') ON CONFLICT (number) WHERE state = held() DO NOTHING;
CREATE FUNCTION in_sql(wanted text) RETURNS void LANGUAGE sql
  AS $$ INSERT INTO seat VALUES (1, 'held') ON CONFLICT (number) WHERE state = wanted DO NOTHING $$;
SELECT in_sql('held');
CREATE FUNCTION in_plpgsql(wanted text) RETURNS void LANGUAGE plpgsql
  AS $$ BEGIN INSERT INTO seat VALUES (1, 'held') ON CONFLICT (number) WHERE state = wanted DO NOTHING; END $$;
SELECT in_plpgsql('held') FROM generate_series(1, 5);
SELECT in_plpgsql('held');
SELECT * FROM seat;
