# Triggers and procedural code that wait, retry and commit beside other sessions.

setup {
  CREATE TABLE meters (id int PRIMARY KEY, reading int);
  INSERT INTO meters VALUES (1, 10);
  CREATE FUNCTION announce() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN RAISE NOTICE '% % from % to %', TG_WHEN, TG_OP, OLD, NEW; RETURN coalesce(NEW, OLD); END $$;
  CREATE FUNCTION put(key int) RETURNS text LANGUAGE plpgsql AS $$
    BEGIN
      LOOP
        UPDATE meters SET reading = reading + 1 WHERE id = key;
        IF FOUND THEN RETURN 'updated'; END IF;
        BEGIN
          INSERT INTO meters VALUES (key, 0);
          RETURN 'inserted';
        EXCEPTION WHEN unique_violation THEN RAISE NOTICE 'again';
        END;
      END LOOP;
    END $$;
  CREATE FUNCTION nest(depth int) RETURNS void LANGUAGE plpgsql AS $$
    BEGIN
      IF depth = 0 THEN UPDATE meters SET reading = reading + 100; ELSE PERFORM nest(depth - 1); END IF;
    EXCEPTION WHEN raise_exception THEN NULL;
    END $$;
  CREATE FUNCTION gated(key int8) RETURNS bool IMMUTABLE LANGUAGE plpgsql AS $$
    BEGIN PERFORM pg_advisory_xact_lock_shared(key); RETURN true; END $$;
}
teardown { DROP TABLE meters; DROP FUNCTION announce, put, nest, gated; }

session first
step begin { BEGIN; }
step serializable { BEGIN ISOLATION LEVEL SERIALIZABLE; }
step watch {
  CREATE TRIGGER early BEFORE UPDATE OR DELETE ON meters FOR EACH ROW EXECUTE FUNCTION announce();
  CREATE TRIGGER late AFTER UPDATE OR DELETE ON meters FOR EACH ROW EXECUTE FUNCTION announce();
}
step raise { UPDATE meters SET reading = reading + 5; }
step remove { DELETE FROM meters; }
step put_first { SELECT put(2); }
step deep { SELECT nest(80); }
step gate { SELECT pg_advisory_xact_lock(1); }
step commit { COMMIT; }

session second
step serializable_too { BEGIN ISOLATION LEVEL SERIALIZABLE; }
step double { UPDATE meters SET reading = reading * 2 WHERE reading < 100; }
step if_low { DELETE FROM meters WHERE reading = 10; }
step merge { MERGE INTO meters USING (SELECT 1 AS k) s ON id = k WHEN MATCHED THEN UPDATE SET reading = reading * 2; }
step upsert { INSERT INTO meters VALUES (1, 0) ON CONFLICT (id) DO UPDATE SET reading = meters.reading * 2; }
step put_second { SELECT put(2); }
step catch_nowait {
  DO $$ BEGIN PERFORM FROM meters FOR UPDATE NOWAIT; EXCEPTION WHEN lock_not_available THEN RAISE NOTICE 'busy'; END $$;
}
step commit_then_wait {
  DO $$ BEGIN UPDATE meters SET reading = 0; COMMIT; PERFORM gated(1); RAISE NOTICE '%', (SELECT reading FROM meters); END $$;
}
step gated_index { CREATE INDEX CONCURRENTLY ON meters (reading) WHERE gated(1); }
step end { COMMIT; }
step look { SELECT * FROM meters ORDER BY id; }

permutation begin watch look double commit look
permutation watch begin raise double commit look
permutation watch begin raise if_low commit look
permutation watch begin remove double commit look
permutation watch begin raise merge commit look
permutation watch begin raise upsert commit look
permutation begin put_first put_second commit look
permutation serializable serializable_too put_first put_second commit end look
permutation begin deep look double commit look
permutation begin raise catch_nowait commit
permutation begin gate commit_then_wait raise commit
permutation begin gate gated_index commit
