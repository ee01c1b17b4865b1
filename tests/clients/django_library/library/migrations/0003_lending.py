from django.contrib.postgres.fields import CIEmailField, DateRangeField
from django.contrib.postgres.operations import CITextExtension
from django.db import migrations, models
from django.db.models.functions import Upper

SHELF = """CREATE VIEW library_shelf AS SELECT a.name::text, count(b.id) AS books
           FROM library_author a LEFT JOIN library_book b ON b.author_id = a.id GROUP BY a.id"""


def derive_codes(apps, schema_editor):
    apps.get_model("library", "Book").objects.update(code=Upper("title"))


class Migration(migrations.Migration):
    dependencies = [("library", "0002_rework_books")]
    operations = [
        CITextExtension(),
        migrations.CreateModel("Member", [
            ("id", models.UUIDField(primary_key=True)),
            ("email", CIEmailField(unique=True)),
            ("address", models.GenericIPAddressField(null=True)),
            ("photo", models.BinaryField(null=True)),
            ("place_in_queue", models.SmallIntegerField()),
        ]),
        migrations.AddConstraint(
            "Member",
            models.UniqueConstraint(fields=["place_in_queue"], name="one_place", deferrable=models.Deferrable.DEFERRED),
        ),
        migrations.CreateModel("Loan", [
            ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
            ("book", models.ForeignKey("library.Book", models.PROTECT)),
            ("member", models.ForeignKey("library.Member", models.CASCADE)),
            ("period", DateRangeField()),
            ("grace", models.DurationField()),
            ("returned", models.BooleanField(default=False)),
        ]),
        migrations.AddConstraint(
            "Loan", models.UniqueConstraint(fields=["book"], condition=models.Q(returned=False), name="lent_once")
        ),
        migrations.CreateModel(
            "Shelf",
            [("name", models.TextField(primary_key=True)), ("books", models.BigIntegerField())],
            options={"managed": False},
        ),
        migrations.RunSQL(SHELF, "DROP VIEW library_shelf"),
        migrations.RunPython(derive_codes, migrations.RunPython.noop),
    ]
