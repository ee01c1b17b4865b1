"""The application's own tests, which Django runs in a database that it creates, migrates and drops."""

from django.db import IntegrityError, connection, transaction
from django.test import TestCase, TransactionTestCase

from .models import Author, Book


class RolledBackTests(TestCase):
    fixtures = ["catalogue"]

    def test_a_delete_cascades(self):
        Author.objects.get(pk=2).delete()
        self.assertEqual(Book.objects.count(), 2)

    def test_each_test_starts_from_the_fixture(self):
        self.assertEqual(Book.objects.count(), 3)

    def test_a_deferred_key_can_be_checked_early(self):
        with self.assertRaises(IntegrityError), transaction.atomic():
            Book.objects.update(author_id=99)
            connection.check_constraints()


class TruncatedTests(TransactionTestCase):
    reset_sequences = True

    def test_a_clone_has_the_committed_rows(self):
        self.assertEqual(Author.objects.create(name="Homer").pk, 1)
        connection.creation.clone_test_db("clone", verbosity=0)
        clone = connection.copy()
        clone.settings_dict.update(connection.creation.get_test_db_clone_settings("clone"))
        with clone.cursor() as cursor:
            cursor.execute("SELECT name FROM library_author")
            self.assertEqual(cursor.fetchall(), [("Homer",)])
        clone.close()

    def test_sequences_start_again(self):
        self.assertEqual(Author.objects.create(name="Sappho").pk, 1)
