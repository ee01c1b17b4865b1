"""Prints what the ORM answers to the library's queries and writes."""

from contextlib import closing
from datetime import date, timedelta

from django.contrib.postgres import aggregates
from django.db import DatabaseError, connection, transaction
from django.db.models import (
    Avg, Case, Count, Exists, F, FloatField, Max, OuterRef, Q, StdDev, Subquery, Sum, TextField, Value, When, Window,
    functions,
)
from django.db.models.fields.json import KeyTextTransform

from .models import Author, Book, Genre, Loan, Member, Shelf

books = Book.objects.order_by("id")


def show_error(action):
    try:
        with transaction.atomic():
            action()
    except DatabaseError as error:
        fields = error.__cause__.diag
        print(type(error).__name__, fields.sqlstate, fields.message_primary, fields.message_detail, fields.schema_name,
              fields.table_name, fields.column_name, fields.constraint_name, sep=" | ")
    else:
        raise AssertionError("it should have failed")


def look_ups():
    for condition in [
        Q(title__icontains="MM"), Q(title__iregex="^p.*n$"), Q(title__startswith="Per"), Q(title__iexact="emma"),
        Q(tags__contains=["classic"]), Q(tags__overlap=["japan", "england"]), Q(tags__len=1), Q(tags__0="japan"),
        Q(tags__0_1=["classic"]), Q(tags__contained_by=["classic", "other"]),
        Q(details__rating__gt=4), Q(details__editions__1__year=1833), Q(details__has_keys=["rating", "editions"]),
        Q(details__contains={"language": "ja"}), Q(details__language=None), Q(details__editions__isnull=True),
        Q(details__language__in=["en", "fr"]), Q(details__language__istartswith="J"),
        Q(published__year=1914), Q(published__week_day=1), Q(published__date=date(1817, 12, 21)),
        Q(published__hour__lt=2), Q(published__quarter=4), Q(price__range=(7, 10)), Q(pages__gt=F("price") * 30),
        Q(author__mentor__name__endswith="Shiki"), ~Q(genres="comedy"), Q(loan__period__contains=date(2024, 2, 29)),
        Q(loan__member__email="FIRST@EXAMPLE.COM"), Q(loan__grace__gt=timedelta(days=2)),
        Q(loan__period__overlap=(date(2024, 1, 1), date(2024, 2, 2))), Q(loan__period__endswith=date(2024, 3, 1)),
    ]:
        print(condition, list(books.filter(condition).values_list("title", flat=True)))


def reports():
    print(books.aggregate(Avg("price"), Sum("pages"), StdDev("pages"), long=Count("id", filter=Q(pages__gt=300))))
    authors = Author.objects.order_by(F("born").desc(nulls_last=True))
    own = books.filter(author=OuterRef("pk"))
    for query in [
        authors.annotate(
            titles=aggregates.ArrayAgg("books__title", ordering="-books__pages"),
            joined=aggregates.StringAgg("books__title", "; ", ordering="books__id", output_field=TextField()),
            all_details=aggregates.JSONBAgg("books__details", ordering="books__id"),
            dearest=Subquery(own.order_by("-price").values("title")[:1]),
            writes=Exists(own),
        ).values(),
        authors.annotate(count=Count("books")).filter(count__gte=1).values_list("name", "count"),
        books.annotate(
            rank=Window(functions.Rank(), partition_by=F("author"), order_by=F("price").desc()),
            running=Window(Sum("price"), order_by=F("id").asc()),
            month=functions.TruncMonth("published"),
            size=Case(When(pages__gt=400, then=Value("long")), default=Value("short")),
            rating=functions.Cast(KeyTextTransform("rating", "details"), FloatField()),
            label=functions.Concat(functions.Left("title", 2), functions.MD5("title"), output_field=TextField()),
            summary=functions.JSONObject(title="title", pages=F("pages") % 100),
            day=functions.TruncDate("published"),
        ).values_list("rank", "running", "month", "size", "rating", "label", "summary", "day"),
        books.order_by("author", "-pages").distinct("author").values_list("title"),
        books.order_by("tags").values("tags").annotate(Max("price")),
        Genre.objects.values_list("slug").union(Author.objects.values_list("name")).order_by("slug"),
        books.datetimes("published", "year"),
        Shelf.objects.order_by("name").values_list(),
        Loan.objects.values_list("period", "grace", "member__address"),
    ]:
        print(list(query))
    for book in books.select_related("author__mentor").prefetch_related("genres"):
        print(book.author.name, book.author.mentor_id, sorted(genre.slug for genre in book.genres.all()))


def writes():
    author, created = Author.objects.get_or_create(name="Anonymous")
    made = Book.objects.bulk_create(
        [Book(title=f"Volume {n}", pages=100 + n, price=n / 20, author=author, tags=[str(n)]) for n in range(600)], 250
    )
    print(author.pk, created, made[0].pk, made[-1].pk)
    for book in made[:50]:
        book.details, book.tags = {"volume": book.pk}, ["revised"]
    Book.objects.bulk_update(made[:50], ["details", "tags"])
    Genre.objects.bulk_create([Genre("novel"), Genre("epic")], ignore_conflicts=True)
    made[0].genres.set(["epic", "novel"])
    print(books.filter(author__name="Anonymous", pages__lt=110).update(price=F("price") + 1))
    print(sum(book.price for book in books.iterator(chunk_size=100)), books.filter(tags=["revised"]).count())
    print(Author.objects.update_or_create(name="Anonymous", defaults={"born": date(1000, 1, 1)})[1])
    print(author.delete())
    with transaction.atomic():
        Member.objects.filter(place_in_queue=1).update(place_in_queue=2)
        Member.objects.filter(email="second@example.com").update(place_in_queue=1)
        show_error(lambda: Author.objects.create(name="Jane Austen"))
    print(list(Member.objects.order_by("place_in_queue").values_list("email")))


def violations():
    loan = Loan.objects.get()
    show_error(lambda: books.filter(pk=2).update(price=-1))
    show_error(lambda: books.filter(pk=2).update(title=None))
    show_error(lambda: books.filter(pk=2).update(price=F("price") * 10**6))
    show_error(lambda: Author.objects.create(name="x" * 121))
    show_error(lambda: Book.objects.create(title="Orphan", pages=9, price=1, author_id=99))
    show_error(loan.member.delete)
    show_error(lambda: Member.objects.update(place_in_queue=7))
    show_error(lambda: Loan.objects.create(book_id=1, member=loan.member, period=loan.period, grace=loan.grace))


def locks():
    with closing(connection.copy()) as other, other.cursor() as cursor:
        cursor.execute("BEGIN; SELECT FROM library_book WHERE id = 1 FOR UPDATE")
        with transaction.atomic():
            free = books.select_related("author").select_for_update(skip_locked=True, of=["self"], no_key=True)
            print([book.title for book in free])
        show_error(lambda: list(books.select_for_update(nowait=True)))
        cursor.execute("ROLLBACK")


def run():
    look_ups()
    reports()
    writes()
    violations()
    locks()
