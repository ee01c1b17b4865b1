from django.db import migrations

GUARD = """
CREATE FUNCTION library_guard_loan() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF NOT OLD.returned THEN
    RAISE restrict_violation USING MESSAGE = format('loan %s is still open', OLD.id), TABLE = TG_TABLE_NAME;
  END IF;
  RETURN OLD;
END $$;
CREATE TRIGGER guard BEFORE DELETE ON library_loan FOR EACH ROW EXECUTE FUNCTION library_guard_loan();
"""


class Migration(migrations.Migration):
    dependencies = [("library", "0004_index_long_books")]
    operations = [migrations.RunSQL(GUARD, "DROP FUNCTION library_guard_loan CASCADE")]
