"""Reading back a schema of 1,000 tables, as ORMs, migration tools and pg_dump do."""

from __future__ import annotations

from harness.servers import Server

from .jobs import Job, Workload, sql
from .workloads import schema_of

DATABASE = "reflected"
TABLES = 1000
# Some ORMs ask about each table in turn. A tenth of the tables shows what each costs among all the others.
ASKED_ABOUT = [f"t{n}" for n in range(0, TABLES, 10)]

FOR_EACH_TABLE = [
    """SELECT a.attname, format_type(a.atttypid, a.atttypmod), pg_get_expr(d.adbin, d.adrelid), a.attnotnull,
              c.collname, col_description(a.attrelid, a.attnum), pg_get_serial_sequence('{0}', a.attname)
       FROM pg_attribute a LEFT JOIN pg_attrdef d ON a.attrelid = d.adrelid AND a.attnum = d.adnum
       LEFT JOIN pg_type t ON a.atttypid = t.oid
       LEFT JOIN pg_collation c ON a.attcollation = c.oid AND a.attcollation <> t.typcollation
       WHERE a.attrelid = '"{0}"'::regclass AND a.attnum > 0 AND NOT a.attisdropped ORDER BY a.attnum""",
    """SELECT i.relname, d.indisunique, d.indkey, pg_get_indexdef(d.indexrelid), obj_description(i.oid, 'pg_class')
       FROM pg_class t JOIN pg_index d ON t.oid = d.indrelid JOIN pg_class i ON d.indexrelid = i.oid
       LEFT JOIN pg_namespace n ON n.oid = i.relnamespace
       WHERE i.relkind = 'i' AND t.relname = '{0}' AND n.nspname = ANY (current_schemas(false)) ORDER BY 1""",
    """SELECT c.conname, t2.oid::regclass::text, a1.attname, a2.attname, c.confdeltype, pg_get_constraintdef(c.oid)
       FROM pg_constraint c JOIN pg_class t1 ON c.conrelid = t1.oid JOIN pg_class t2 ON c.confrelid = t2.oid
       JOIN pg_attribute a1 ON a1.attnum = c.conkey[1] AND a1.attrelid = t1.oid
       JOIN pg_attribute a2 ON a2.attnum = c.confkey[1] AND a2.attrelid = t2.oid
       WHERE c.contype = 'f' AND t1.relname = '{0}' AND pg_table_is_visible(t1.oid) ORDER BY 1""",
    """SELECT a.attname, s.relname FROM pg_class s, pg_attribute a, pg_depend d, pg_constraint c
       WHERE s.oid = d.objid AND s.relkind = 'S' AND a.attrelid = d.refobjid AND a.attnum = d.refobjsubid
         AND a.attrelid = c.conrelid AND a.attnum = c.conkey[1] AND c.contype = 'p'
         AND d.classid = 'pg_class'::regclass AND d.refobjid = '{0}'::regclass""",
]
STANDARD_FOR_EACH_TABLE = [
    "SELECT table_type FROM information_schema.tables WHERE table_name = '{0}' AND table_schema = current_schema()",
    """SELECT column_name, data_type, column_default, is_nullable FROM information_schema.columns
       WHERE table_name = '{0}' AND table_schema = current_schema() ORDER BY ordinal_position""",
    """SELECT c.constraint_name, k.column_name FROM information_schema.table_constraints c
       JOIN information_schema.key_column_usage k USING (constraint_schema, constraint_name, table_name)
       WHERE c.table_name = '{0}' ORDER BY 1, 2""",
]
ALL_AT_ONCE = [
    """SELECT c.relname, obj_description(c.oid, 'pg_class') FROM pg_class c
       JOIN pg_namespace n ON n.oid = c.relnamespace
       WHERE c.relkind = 'r' AND n.nspname = 'public' AND pg_table_is_visible(c.oid) ORDER BY 1""",
    """SELECT table_name, column_name, udt_name, column_default, is_nullable, format_type(atttypid, atttypmod)
       FROM information_schema.columns JOIN pg_attribute
         ON attname = column_name AND attrelid = format('%I.%I', table_schema, table_name)::regclass
       WHERE table_schema = 'public' ORDER BY 1, ordinal_position""",
    """SELECT t.relname, c.conname, pg_get_constraintdef(c.oid), a.attname FROM pg_constraint c
       JOIN pg_class t ON t.oid = c.conrelid JOIN pg_namespace n ON n.oid = c.connamespace
       LEFT JOIN pg_attribute a ON a.attrelid = c.conrelid AND a.attnum = ANY (c.conkey)
       WHERE n.nspname = 'public' ORDER BY 1, 2, 4""",
    "SELECT tablename, indexname, indexdef FROM pg_indexes WHERE schemaname = 'public' ORDER BY 1, 2",
]


def create(server: Server) -> None:
    sql(f"CREATE DATABASE {DATABASE}")(server)
    sql(*schema_of(TABLES), "VACUUM ANALYZE", database=DATABASE)(server)


def for_each_table(queries: list[str]) -> Job:
    return sql(*(query.format(table) for table in ASKED_ABOUT for query in queries), database=DATABASE)


def dump(server: Server) -> object:
    lines = server.run("pg_dump", "--schema-only", DATABASE).stdout.splitlines()
    return [line for line in lines if not line.startswith((b"--", b"\\"))]


JOBS = {
    "each-table": for_each_table(FOR_EACH_TABLE),
    "each-table-standard": for_each_table(STANDARD_FOR_EACH_TABLE),
    "all-at-once": sql(*ALL_AT_ONCE, database=DATABASE),
    "dump": dump,
}
WORKLOADS = [Workload(f"reflect-{name}", create, job, "wall", 1) for name, job in JOBS.items()]
