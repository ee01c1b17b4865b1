from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import BrinIndex, GinIndex, HashIndex
from django.db import migrations, models
from django.db.models import F, Q
from django.db.models.functions import Lower


class Migration(migrations.Migration):
    dependencies = [("library", "0001_initial")]
    operations = [
        migrations.AlterField(
            "Author", "id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")
        ),
        migrations.AlterField("Author", "full_name", models.CharField(max_length=120, unique=True)),
        migrations.RenameField("Author", "full_name", "name"),
        migrations.AddField("Author", "mentor", models.ForeignKey("library.Author", models.SET_NULL, null=True)),
        migrations.RenameModel("Category", "Genre"),
        migrations.AlterField("Book", "title", models.TextField(db_index=True)),
        migrations.AlterField("Book", "pages", models.PositiveIntegerField()),
        migrations.AlterField("Book", "price", models.DecimalField(max_digits=8, decimal_places=2)),
        migrations.RemoveField("Book", "shelf_mark"),
        migrations.AddField("Book", "tags", ArrayField(models.CharField(max_length=20), default=list)),
        migrations.AddField("Book", "details", models.JSONField(default=dict)),
        migrations.AddField("Book", "published", models.DateTimeField(null=True)),
        migrations.AddField("Book", "code", models.CharField(max_length=13, default="", db_collation="C")),
        migrations.AlterUniqueTogether("Book", {("author", "title")}),
        migrations.AddIndex("Book", GinIndex(fields=["tags"], name="book_tags", fastupdate=False)),
        migrations.AddIndex("Book", GinIndex(fields=["details"], name="book_details", opclasses=["jsonb_path_ops"])),
        migrations.AddIndex("Book", BrinIndex(fields=["published"], name="book_published", pages_per_range=4)),
        migrations.AddIndex("Book", HashIndex(fields=["code"], name="book_code")),
        migrations.AddIndex("Book", models.Index(Lower("title").desc(), "pages", name="book_lower_title")),
        migrations.AddConstraint(
            "Book", models.CheckConstraint(check=Q(price__gte=0) & Q(price__lt=F("pages")), name="fair_price")
        ),
    ]
