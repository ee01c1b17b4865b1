from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True
    operations = [
        migrations.CreateModel("Author", [
            ("id", models.AutoField(primary_key=True)),
            ("full_name", models.CharField(max_length=40, db_index=True)),
            ("born", models.DateField(null=True)),
        ]),
        migrations.CreateModel("Category", [("slug", models.SlugField(primary_key=True))]),
        migrations.CreateModel("Book", [
            ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
            ("title", models.CharField(max_length=100, db_index=True)),
            ("pages", models.CharField(max_length=5)),
            ("price", models.FloatField(null=True)),
            ("author", models.ForeignKey("library.Author", models.CASCADE, related_name="books")),
            ("genres", models.ManyToManyField("library.Category")),
            ("shelf_mark", models.CharField(max_length=5, null=True, unique=True)),
        ]),
    ]
