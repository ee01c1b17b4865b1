"""A lending library in Django: migrations both ways, reflection, queries, and its own test suite."""

import os

import django
from django.core.management import call_command
from django.db import connection


def reflect():
    introspection = connection.introspection
    with connection.cursor() as cursor:
        for table in sorted(introspection.get_table_list(cursor)):
            print(table, sorted(introspection.get_relations(cursor, table.name).items()))
            print(" ", introspection.get_sequences(cursor, table.name))
            for column in introspection.get_table_description(cursor, table.name):
                print(" ", introspection.data_types_reverse.get(column.type_code), column._replace(type_code=None))
            for constraint in sorted(introspection.get_constraints(cursor, table.name).items()):
                print(" ", constraint)
            call_command("inspectdb", table.name, include_views=True)


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "settings"
    django.setup()
    from library import queries

    call_command("migrate", "library", "0001")
    reflect()
    with connection.cursor() as cursor:
        cursor.execute("INSERT INTO library_author (full_name, born) VALUES ('Anonymous', NULL)")
        cursor.execute("INSERT INTO library_book (title, pages, price, author_id) VALUES ('Beowulf', '213', 4.5, 1)")
    call_command("migrate")
    call_command("makemigrations", check_changes=True, dry_run=True)
    call_command("dumpdata", "library")
    call_command("migrate", "library", "0001")
    reflect()
    call_command("migrate", "library", "zero")
    call_command("migrate")
    reflect()

    call_command("loaddata", "catalogue")
    queries.run()
    call_command("flush", interactive=False)
    call_command("loaddata", "catalogue")
    call_command("dumpdata", "library")
    call_command("test", "library", interactive=False, verbosity=0)
    print("finished")


if __name__ == "__main__":
    main()
