"""Random triggers on tables that reference each other fire as in PostgreSQL: in one order, and on the same rows."""

import os
import random

SCENARIOS = int(os.environ.get("PGWISP_SCENARIOS", "30"))
TABLES = ["a", "b", "c"]
FUNCTION = """
CREATE FUNCTION trace() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  seen text;
BEGIN
  IF TG_ARGV[0] = 'rows' THEN SELECT string_agg(changed::text, ' ') INTO seen FROM changed; END IF;
  RAISE NOTICE '% % % % % % %', TG_TABLE_NAME, TG_NAME, TG_OP, pg_trigger_depth(), OLD, NEW, seen;
  IF TG_ARGV[0] = 'skip' AND coalesce(NEW.id, OLD.id) % 3 = 0 THEN RETURN NULL; END IF;
  IF TG_ARGV[0] = 'change' AND TG_LEVEL = 'ROW' AND TG_OP <> 'DELETE' THEN NEW.v := NEW.v + 1; END IF;
  -- A deferred trigger always runs at depth 1, so a count must end the chain too.
  IF TG_ARGV[0] = 'write' AND pg_trigger_depth() < 3 AND nextval('writes') < 60 THEN EXECUTE TG_ARGV[1]; END IF;
  RETURN CASE WHEN TG_LEVEL = 'STATEMENT' THEN NULL WHEN TG_OP = 'DELETE' THEN OLD ELSE NEW END;
END $$
"""
WRITES = [
    "INSERT INTO {t} VALUES ({n} + 10, {m}, 0), ({m} + 20, NULL, 0)",
    "INSERT INTO {t} VALUES ({n}, NULL, 5), ({m} + 10, {n}, 5) ON CONFLICT (id) DO UPDATE SET v = excluded.v",
    "UPDATE {t} SET v = v + 10 WHERE id + 0 >= {n}",
    "UPDATE {t} SET id = id + 30 WHERE id + 0 <= {n}",
    "UPDATE {t} SET up = {m} WHERE id + 0 = {n}",
    "DELETE FROM {t} WHERE id + 0 <= {n}",
    "WITH gone AS (DELETE FROM {u} WHERE id + 0 = {m}) UPDATE {t} SET v = 7 WHERE id + 0 = {n}",
    "MERGE INTO {t} USING (SELECT {n} AS k) s ON id = k WHEN MATCHED AND v = 0 THEN DELETE"
    " WHEN MATCHED THEN UPDATE SET v = 0 WHEN NOT MATCHED THEN INSERT VALUES (k, NULL, 1)",
]
OTHERS = ["SET CONSTRAINTS ALL IMMEDIATE", "SET CONSTRAINTS ALL DEFERRED", "TRUNCATE {t} CASCADE"]


def fill(template, chance):
    tables, numbers = chance.choices(TABLES, k=2), chance.choices(range(1, 5), k=2)
    return template.format(t=tables[0], u=tables[1], n=numbers[0], m=numbers[1])


def make_table(name, chance):
    parent = chance.choice(TABLES[: TABLES.index(name) + 1])
    on_delete, on_update = chance.choices(["CASCADE", "CASCADE", "SET NULL", "NO ACTION"], k=2)
    deferral = chance.choice(["", "INITIALLY DEFERRED"])
    return (
        f"CREATE TABLE {name} (id int PRIMARY KEY,"
        f" up int REFERENCES {parent} ON DELETE {on_delete} ON UPDATE {on_update} {deferral}, v int);"
        f"INSERT INTO {name} VALUES (1, NULL, 0), (2, 1, 0), (3, 1, 1), (4, 2, 0); SET CONSTRAINTS ALL IMMEDIATE"
    )


def make_trigger(number, chance):
    name, table = f'"{chance.choice("Az")}{number}"', chance.choice(TABLES)
    level = chance.choice(["ROW", "STATEMENT"])
    events = " OR ".join(chance.sample(["INSERT", chance.choice(["UPDATE", "UPDATE OF up"]), "DELETE"], 2))
    effect = chance.choice(["'none'", "'skip'", "'change'", f"'write', '{fill(chance.choice(WRITES), chance)}'"])
    head = f"TRIGGER {name} {chance.choice(['BEFORE', 'AFTER'])} {events} ON {table}"
    match chance.randrange(5):
        case 0:
            event, side = chance.choice([("INSERT", "NEW"), ("UPDATE", "NEW"), ("UPDATE", "OLD"), ("DELETE", "OLD")])
            head, effect = f"TRIGGER {name} AFTER {event} ON {table} REFERENCING {side} TABLE changed", "'rows'"
        case 1:
            head, level = f"CONSTRAINT TRIGGER {name} AFTER {events} ON {table} INITIALLY DEFERRED", "ROW"
    return f"CREATE {head} FOR EACH {level} EXECUTE FUNCTION trace({effect})"


def make_scenario(chance):
    statements = [make_table(name, chance) for name in TABLES]
    statements += [make_trigger(number, chance) for number in range(8)]
    statements += ["CREATE SEQUENCE writes OWNED BY a.id", "BEGIN"]
    for _ in range(8):
        statements += ["SAVEPOINT s", fill(chance.choice(WRITES * 2 + OTHERS), chance)]
    statements += ["COMMIT", *(f"SELECT * FROM {name} ORDER BY id" for name in TABLES), "DROP TABLE a, b, c"]
    return statements


def answer(connection, statement):
    outcome = connection.query(statement)
    if outcome.status == "E":
        connection.must("ROLLBACK TO s")
    notices = [notice["M"] for notice in outcome.notices if notice["S"] == "NOTICE"]
    return outcome.sqlstate if outcome.error else outcome.tags, outcome.rows, notices


def test_random_triggers_fire_as_in_postgres(connection, postgres):
    with postgres.connect() as reference:
        for each in (connection, reference):
            each.must(FUNCTION)
        # So that PostgreSQL's foreign keys, too, meet rows in the order in which they were written.
        reference.must("SET enable_indexscan = off; SET enable_bitmapscan = off")
        for seed in range(SCENARIOS):
            statements = make_scenario(random.Random(seed))
            for index, statement in enumerate(statements):
                so_far = ";\n".join(statements[: index + 1])
                assert answer(connection, statement) == answer(reference, statement), so_far
