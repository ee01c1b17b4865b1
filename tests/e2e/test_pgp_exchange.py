"""Messages that one server encrypts, the other decrypts; damaged ones are refused."""

import random

import pytest

OPTIONS = ["", "disable-mdc=1", "sess-key=1, cipher-algo=aes256, s2k-cipher-algo=3des", "compress-algo=1, s2k-mode=1"]
TEXT = "repeat('é and more', 5000)"


@pytest.mark.parametrize("options", OPTIONS)
def test_postgres_and_pgwisp_read_each_other(options, connection, postgres):
    with postgres.connect() as reference:
        for each in (connection, reference):
            each.must("CREATE EXTENSION pgcrypto")
        for writer, reader in [(connection, reference), (reference, connection)]:
            [[armor]] = writer.must(f"SELECT armor(pgp_sym_encrypt({TEXT}, 'key', '{options}'))").rows
            assert reader.must(f"SELECT pgp_sym_decrypt(dearmor('{armor}'), 'key') = {TEXT}").rows == [["t"]]


def test_no_damage_goes_unnoticed(connection):
    connection.must("CREATE EXTENSION pgcrypto")
    [[text]] = connection.must("SELECT pgp_sym_encrypt('secret', 'key', 's2k-mode=1, compress-algo=2')").rows
    message = bytes.fromhex(text[2:])
    chance = random.Random(1)
    for place in range(len(message)):
        changed = message[:place] + bytes([message[place] ^ chance.randrange(1, 256)]) + message[place + 1 :]
        for damaged in (changed, message[:place]):
            outcome = connection.query(f"SELECT pgp_sym_decrypt('\\x{damaged.hex()}', 'key')")
            assert outcome.sqlstate == "39000" or outcome.rows == [["secret"]]
