"""The tables of the stress test, their invariants, and the transactions that must keep them."""

SCHEMA = """
    CREATE TABLE journal (id bigint PRIMARY KEY);
    CREATE TABLE accounts (id int PRIMARY KEY, balance int NOT NULL);
    CREATE TABLE ledger (account int REFERENCES accounts, amount int);
    CREATE TABLE counters (id int PRIMARY KEY, hits int);
    CREATE TABLE hits (counter int REFERENCES counters);
    CREATE TABLE jobs (id bigint PRIMARY KEY);
    CREATE TABLE queued (job bigint);
    CREATE TABLE done (job bigint);
    CREATE TABLE on_call (id int PRIMARY KEY, active bool);
    CREATE TABLE lists (key int PRIMARY KEY, ids text);
    CREATE TABLE wide (id int PRIMARY KEY, generation int, touches int);
    CREATE TABLE touches (id int);
"""
# By DELETE, so that versions which are never freed add up from round to round.
RESET = """
    DELETE FROM journal; DELETE FROM ledger; DELETE FROM accounts; DELETE FROM hits; DELETE FROM counters;
    DELETE FROM jobs; DELETE FROM queued; DELETE FROM done; DELETE FROM on_call; DELETE FROM lists;
    DELETE FROM wide; DELETE FROM touches;
    INSERT INTO accounts SELECT i, 100 FROM generate_series(1, 40) i;
    INSERT INTO on_call SELECT i, true FROM generate_series(1, 3) i;
    INSERT INTO wide SELECT i, 0, 0 FROM generate_series(1, 9000) i
"""
INVARIANTS = """
    SELECT (SELECT sum(balance) = 4000 AND count(*) = 40 FROM accounts WHERE id > 0),
           NOT EXISTS (SELECT FROM accounts LEFT JOIN (SELECT account, sum(amount) FROM ledger GROUP BY 1) moved
                       ON account = id WHERE balance <> 100 + coalesce(sum, 0)),
           (SELECT coalesce(sum(hits), 0) FROM counters) = (SELECT count(*) FROM hits),
           array(SELECT job FROM queued ORDER BY 1) = array(SELECT id FROM jobs UNION ALL TABLE done ORDER BY 1),
           (SELECT count(*) = 9000 AND min(generation) = max(generation)
                   AND sum(touches) = (SELECT count(*) FROM touches) FROM wide)
"""
DISTURBANCES = [
    "CREATE INDEX IF NOT EXISTS up ON accounts ((balance + 1))",
    "CREATE INDEX CONCURRENTLY IF NOT EXISTS by_length ON lists (length(ids))",
    "DROP INDEX IF EXISTS up",
    "DROP INDEX CONCURRENTLY IF EXISTS by_length",
    "ALTER TABLE counters DROP CONSTRAINT IF EXISTS hit, ADD CONSTRAINT hit CHECK (hits > 0)",
    "BEGIN; ALTER TABLE jobs ADD extra int DEFAULT 1; TRUNCATE done; ROLLBACK",
    "CREATE TABLE scratch AS TABLE accounts; DROP TABLE scratch",
    "VACUUM",
]


def require_invariants(session):
    assert session.must(INVARIANTS).rows == [["t"] * 5]


def transfer(session, generator, _):
    amount = generator.randint(1, 9)
    for change in (-amount, amount):
        account = generator.randint(1, 40)
        changed = session.must(f"UPDATE accounts SET balance = balance + {change} WHERE id = {account}")
        assert changed.tags == ["UPDATE 1"]
        session.must(f"INSERT INTO ledger VALUES ({account}, {change})")


def upsert(session, generator, transaction):
    key = transaction.id // 100 * 2 + generator.randint(0, 1)
    session.must(f"INSERT INTO counters VALUES ({key}, 1) ON CONFLICT (id) DO UPDATE SET hits = counters.hits + 1")
    session.must(f"SAVEPOINT s; UPDATE accounts SET balance = 0 WHERE id = {generator.randint(1, 40)}; ROLLBACK TO s")
    session.must(f"INSERT INTO hits VALUES ({key})")


def work_queue(session, _, transaction):
    session.must(f"INSERT INTO jobs VALUES ({transaction.id}); INSERT INTO queued VALUES ({transaction.id})")
    for [job] in session.must("SELECT id FROM jobs ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED").rows:
        assert session.must(f"DELETE FROM jobs WHERE id = {job}").tags == ["DELETE 1"]
        session.must(f"INSERT INTO done VALUES ({job})")


def change_shift(session, generator, _):
    """Write skew: somebody stays on call, provided that transactions are serializable."""
    active = int(session.value("SELECT count(*) FROM on_call WHERE active"))
    assert active > 0 or session.value("SHOW transaction_isolation") != "serializable"
    session.must(f"UPDATE on_call SET active = {active < 2} WHERE id = {generator.randint(1, 3)}")


def touch(session, generator, _):
    """Meets the rows of a large commit while they are still being stamped."""
    id = generator.randint(1, 9000)
    assert session.must(f"UPDATE wide SET touches = touches + 1 WHERE id = {id}").tags == ["UPDATE 1"]
    session.must(f"INSERT INTO touches VALUES ({id})")


def read_and_append(session, generator, transaction):
    """Works on a window of keys that moves on, so that it also reads lists which do not exist yet."""
    window = range(transaction.id // 50, transaction.id // 50 + 8)
    for _ in range(generator.randint(1, 2)):
        low = generator.choice(window)
        high = low + generator.choice([0, 0, 3, 7])
        column = generator.choice(["key", "key", "key", "key + 0"])  # through the index, or past it
        found = dict(session.must(f"SELECT key, ids FROM lists WHERE {column} BETWEEN {low} AND {high}").rows)
        transaction.reads += [(key, parse_ids(found.get(str(key), ""))) for key in range(low, high + 1)]
    for key in generator.sample(window, generator.choice([0, 1, 1, 1, 2])):
        append = "ON CONFLICT (key) DO UPDATE SET ids = lists.ids || excluded.ids"
        session.must(f"INSERT INTO lists VALUES ({key}, ' {transaction.id}') {append}")
        transaction.appends.append(key)


def audit(session, *_):
    require_invariants(session)


def parse_ids(text):
    return [int(id) for id in text.split()]


BODIES = [transfer, upsert, work_queue, change_shift, touch, audit, *[read_and_append] * 4]
