import pytest


@pytest.mark.parametrize("number", range(500))
def test_rows_are_written_and_read_back(db, number):
    parent, child = f"t{number % 50}", f"t{number % 50 + 1}"
    [key] = db.execute(f"INSERT INTO {parent} (name) VALUES (%s) RETURNING id", ["parent"]).fetchone()
    for name in ("first", "second", "third"):
        db.execute(f"INSERT INTO {child} (name, parent) VALUES (%s, %s)", [name, key])
    db.commit()
    db.execute(f"UPDATE {child} SET name = upper(name) WHERE name = %s", ["second"])
    joined = f"SELECT c.name FROM {child} c JOIN {parent} p ON p.id = c.parent WHERE p.name = %s ORDER BY c.id"
    assert db.execute(joined, ["parent"]).fetchall() == [("first",), ("SECOND",), ("third",)]
