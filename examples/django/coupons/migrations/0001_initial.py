from django.db import migrations, models
from django.db.models.functions import Now


class Migration(migrations.Migration):
    operations = [
        migrations.CreateModel(
            name="Coupon",
            fields=[
                ("code", models.TextField(primary_key=True, serialize=False)),
                ("issued", models.DateTimeField(db_default=Now())),
                ("is_used", models.BooleanField(default=False)),
            ],
        )
    ]
