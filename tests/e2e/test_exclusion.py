"""Exclusion constraints under many writers at once."""
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

OVERLAPS = "SELECT count(*) FROM booking a JOIN booking b USING (room) WHERE a.id < b.id AND (a.stay && b.stay) IS TRUE"


@pytest.mark.concurrent
@pytest.mark.parametrize("timing", ["", "DEFERRABLE INITIALLY DEFERRED"])
def test_no_two_writers_book_the_same_room(server, connection, timing):
    connection.must(
        "CREATE EXTENSION btree_gist; CREATE TABLE booking"
        f" (id serial, room int, stay int4range, EXCLUDE USING gist (room WITH =, stay WITH &&) {timing})"
    )

    def write(seed):
        chance = random.Random(seed)
        with server.connect() as writer:
            writer.must("SET deadlock_timeout = '5ms'")
            for _ in range(60):
                room, start = chance.randrange(2), chance.randrange(60)
                insert = f"INSERT INTO booking (room, stay) VALUES ({room}, '[{start},{start + 4})')"
                move = f"UPDATE booking SET room = 1 - room WHERE stay @> {start}"
                cancel = f"DELETE FROM booking WHERE room = {room} AND stay @> {start}"
                choices = [insert, move, cancel, insert if timing else f"{insert} ON CONFLICT DO NOTHING"]
                writer.must("BEGIN")
                for statement in (chance.choice(choices), "COMMIT"):
                    assert writer.query(statement).sqlstate in ("", "23P01", "40P01")
                assert writer.value(OVERLAPS) == "0"

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, range(4)))
    assert connection.value("SELECT count(*) > 0 FROM booking") == "t"
