from django.contrib.postgres.fields import ArrayField, CIEmailField, DateRangeField
from django.contrib.postgres.indexes import BrinIndex, GinIndex, HashIndex
from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Lower


class Author(models.Model):
    name = models.CharField(max_length=120, unique=True)
    born = models.DateField(null=True)
    mentor = models.ForeignKey("self", models.SET_NULL, null=True)


class Genre(models.Model):
    slug = models.SlugField(primary_key=True)


class Book(models.Model):
    title = models.TextField(db_index=True)
    pages = models.PositiveIntegerField()
    price = models.DecimalField(max_digits=8, decimal_places=2)
    author = models.ForeignKey(Author, models.CASCADE, related_name="books")
    genres = models.ManyToManyField(Genre)
    tags = ArrayField(models.CharField(max_length=20), default=list)
    details = models.JSONField(default=dict)
    published = models.DateTimeField(null=True)
    code = models.CharField(max_length=13, default="", db_collation="C")

    class Meta:
        unique_together = [("author", "title")]
        indexes = [
            GinIndex(fields=["tags"], name="book_tags", fastupdate=False),
            GinIndex(fields=["details"], name="book_details", opclasses=["jsonb_path_ops"]),
            BrinIndex(fields=["published"], name="book_published", pages_per_range=4),
            HashIndex(fields=["code"], name="book_code"),
            models.Index(Lower("title").desc(), "pages", name="book_lower_title"),
            models.Index(fields=["-price"], name="book_long", condition=Q(pages__gt=400), include=["title"]),
        ]
        constraints = [models.CheckConstraint(check=Q(price__gte=0) & Q(price__lt=F("pages")), name="fair_price")]


class Member(models.Model):
    id = models.UUIDField(primary_key=True)
    email = CIEmailField(unique=True)
    address = models.GenericIPAddressField(null=True)
    photo = models.BinaryField(null=True)
    place_in_queue = models.SmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["place_in_queue"], name="one_place", deferrable=models.Deferrable.DEFERRED)
        ]


class Loan(models.Model):
    book = models.ForeignKey(Book, models.PROTECT)
    member = models.ForeignKey(Member, models.CASCADE)
    period = DateRangeField()
    grace = models.DurationField()
    returned = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["book"], condition=Q(returned=False), name="lent_once")]


class Shelf(models.Model):
    name = models.TextField(primary_key=True)
    books = models.BigIntegerField()

    class Meta:
        managed = False
