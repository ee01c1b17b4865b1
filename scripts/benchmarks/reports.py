"""Queries of the kind that ORMs and reports send, on orders and customers at two sizes."""

from __future__ import annotations

from .jobs import Job, Workload, sql

QUERIES = {
    "page": "SELECT id, total FROM orders ORDER BY id DESC LIMIT 20 OFFSET 100",
    "keyset": "SELECT id, total FROM orders WHERE id > 5000 AND status = 'paid' ORDER BY id LIMIT 50",
    "by-ids": "SELECT id, name FROM customers WHERE id IN (3, 141, 592, 653, 589, 793, 238, 462, 643, 383) ORDER BY id",
    "of-customer": "SELECT o.id, c.name FROM orders o JOIN customers c ON c.id = o.customer_id"
    " WHERE c.email = 'c77@example.com' ORDER BY o.placed DESC, o.id",
    "newest": "SELECT o.id, c.name FROM orders o LEFT JOIN customers c ON c.id = o.customer_id"
    " ORDER BY o.placed DESC LIMIT 10",
    "count": "SELECT count(*) FROM orders WHERE status <> 'open' AND total > 100",
    "extremes": "SELECT min(placed), max(placed), max(id) FROM orders",
    "monthly": "SELECT date_trunc('month', placed), count(*), sum(total) FROM orders GROUP BY 1 ORDER BY 1",
    "by-country": "SELECT c.country, count(*), avg(o.total) FROM orders o JOIN customers c ON c.id = o.customer_id"
    " GROUP BY c.country ORDER BY 1",
    "best-customers": "SELECT c.id, c.name, sum(o.total) AS spent FROM customers c"
    " JOIN orders o ON o.customer_id = c.id GROUP BY c.id ORDER BY spent DESC, c.id LIMIT 10",
    "without-orders": "SELECT count(*) FROM customers c"
    " WHERE NOT EXISTS (SELECT FROM orders o WHERE o.customer_id = c.id AND o.status = 'open')",
    "in-subquery": "SELECT count(*) FROM orders WHERE customer_id IN (SELECT id FROM customers WHERE country = 'c3')",
    "counted": "SELECT id, (SELECT count(*) FROM orders o WHERE o.customer_id = c.id) FROM customers c"
    " WHERE id <= 500 ORDER BY id",
    "latest-each": "SELECT c.id, o.id FROM customers c, LATERAL (SELECT id FROM orders WHERE customer_id = c.id"
    " ORDER BY placed DESC LIMIT 1) o WHERE c.id <= 500 ORDER BY c.id",
    "distinct-on": "SELECT sum(id) FROM (SELECT DISTINCT ON (customer_id) id FROM orders"
    " ORDER BY customer_id, total DESC, id) best",
    "ranked": "SELECT count(*) FROM (SELECT rank() OVER (PARTITION BY customer_id ORDER BY total DESC) AS place"
    " FROM orders) ranked WHERE place <= 2",
    "distinct-count": "SELECT status, count(DISTINCT customer_id) FROM orders GROUP BY status ORDER BY status",
    "search": "SELECT id FROM customers WHERE name ILIKE '%mer 99%' OR email LIKE 'c12%' ORDER BY id LIMIT 25",
    "three-way": "SELECT p.category, sum(o.total) FILTER (WHERE o.status = 'paid') FROM orders o"
    " JOIN products p ON p.id = o.product_id JOIN customers c ON c.id = o.customer_id"
    " WHERE c.country IN ('c1', 'c2') AND o.placed >= '2024-01-15' GROUP BY ROLLUP (1) ORDER BY 1",
    "above-average": "WITH spent AS (SELECT customer_id, sum(total) AS total FROM orders GROUP BY customer_id)"
    " SELECT count(*) FROM spent WHERE total > (SELECT avg(total) FROM spent)",
}


def shop(database: str, orders: int) -> Job:
    customers = orders // 10
    fill = sql(
        "CREATE TABLE customers (id int PRIMARY KEY, name text NOT NULL, email text UNIQUE, country text)",
        "CREATE TABLE products (id int PRIMARY KEY, category text)",
        "CREATE TABLE orders (id bigint PRIMARY KEY, customer_id int NOT NULL, product_id int NOT NULL,"
        " status text NOT NULL, total numeric(10, 2) NOT NULL, placed timestamptz NOT NULL)",
        "INSERT INTO customers SELECT i, 'Customer ' || i, 'c' || i || '@example.com', 'c' || i % 25"
        f" FROM generate_series(1, {customers}) i",
        "INSERT INTO products SELECT i, 'category ' || i % 12 FROM generate_series(1, 1000) i",
        f"INSERT INTO orders SELECT i, i * 7919 % {customers} + 1, i * 31 % 1000 + 1,"
        " (ARRAY['open', 'paid', 'paid', 'sent', 'sent', 'sent', 'void'])[i % 7 + 1], i * 104729 % 50021 / 100.0,"
        f" timestamptz '2024-01-01' + i * interval '1 minute' FROM generate_series(1::int8, {orders}) i",
        "CREATE INDEX ON orders (customer_id)",
        "CREATE INDEX ON orders (placed)",
        "VACUUM ANALYZE",
        database=database,
    )
    return lambda server: (sql(f"CREATE DATABASE {database}")(server), fill(server))


def repeated(query: str, database: str) -> Job:
    """Several times on one connection, so that connecting is a small part of it."""
    return sql(*[query] * 5, database=database)


WORKLOADS = [
    Workload(f"{database}-{name}", fixture, repeated(query, database), "wall", 1)
    for database, orders in (("shop100k", 100_000), ("shop1m", 1_000_000))
    for fixture in [shop(database, orders)]
    for name, query in QUERIES.items()
]
