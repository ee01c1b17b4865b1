"""A shop in SQLAlchemy with Alembic: migrations both ways, autogenerate, reflection and queries."""

from pathlib import Path

import sqlalchemy as sa
from alembic import autogenerate, command, config, migration

import queries
from models import Base


def pending_changes(engine):
    """The migration that autogenerate would write."""
    options = {"compare_type": True, "compare_server_default": True, "include_schemas": True}
    with engine.connect() as connection:
        context = migration.MigrationContext.configure(connection, opts=options)
        return autogenerate.produce_migrations(context, Base.metadata).upgrade_ops


def reflect(engine):
    inspector = sa.inspect(engine)
    print(inspector.default_schema_name, inspector.get_enums("*"))
    for schema in inspector.get_schema_names():
        if schema == "information_schema":
            continue
        views = sorted(inspector.get_view_names(schema))
        print(schema, sorted(inspector.get_sequence_names(schema)))
        print([inspector.get_view_definition(view, schema) for view in views])
        for table in sorted(inspector.get_table_names(schema)) + views:
            print(table, inspector.get_pk_constraint(table, schema), inspector.get_table_comment(table, schema))
            for part in ("columns", "foreign_keys", "indexes", "unique_constraints", "check_constraints"):
                print(*sorted(map(str, getattr(inspector, f"get_{part}")(table, schema))), sep="\n")


def main():
    engine = sa.create_engine("postgresql+psycopg2://", future=True)
    alembic = config.Config(attributes={"engine": engine})
    alembic.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))

    command.upgrade(alembic, "1")
    reflect(engine)
    print(autogenerate.render_python_code(pending_changes(engine)))
    command.upgrade(alembic, "head")
    assert pending_changes(engine).as_diffs() == []
    reflect(engine)
    queries.run(engine)
    command.downgrade(alembic, "1")
    reflect(engine)
    command.downgrade(alembic, "base")

    with engine.connect() as connection:
        connection.execute(sa.schema.CreateSchema("inventory"))
        Base.metadata.create_all(connection)
        reflect(connection)
        connection.rollback()
    assert sa.inspect(engine).get_table_names() == ["alembic_version"]
    command.upgrade(alembic, "head")
    print("finished")


if __name__ == "__main__":
    main()
