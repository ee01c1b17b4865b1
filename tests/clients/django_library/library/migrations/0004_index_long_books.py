from django.contrib.postgres.operations import AddIndexConcurrently
from django.db import migrations, models


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("library", "0003_lending")]
    operations = [
        AddIndexConcurrently(
            "Book",
            models.Index(fields=["-price"], name="book_long", condition=models.Q(pages__gt=400), include=["title"]),
        )
    ]
