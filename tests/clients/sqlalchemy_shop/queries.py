"""Prints what SQLAlchemy answers to the shop's queries and writes."""

import io
from contextlib import contextmanager
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy import func, orm, select
from sqlalchemy.dialects import postgresql as pg

from models import Customer, Line, Order, Product, Status


@contextmanager
def shown_error():
    try:
        yield
    except sa.exc.DBAPIError as error:
        fields = error.orig.diag
        print(type(error.orig).__name__, fields.message_primary, fields.message_detail, fields.schema_name,
              fields.table_name, fields.column_name, fields.constraint_name, fields.statement_position, sep=" | ")
    else:
        raise AssertionError("it should have failed")


def fill(session):
    shoe = Product(sku="shoe", price=59.9, sizes=[38, 42], attributes={"colours": ["red", "blue"], "weight": 310})
    lace = Product(sku="lace", price=1.25, stock=0, parent_id=2, attributes={"colours": ["red"]})
    for number, status in enumerate(Status, 1):
        lines = [Line(product=each, quantity=number, price=each.price) for each in (shoe, lace)[:number]]
        order = Order(status=status, placed=datetime(2024, number, 28, 23, 59, 59, 999600), lines=lines)
        session.add(Customer(email=f"customer{number}@example.com", orders=[order]))
        session.flush()
    session.commit()
    for load in (orm.joinedload, orm.selectinload, orm.subqueryload):
        first_two = select(Customer).order_by(Customer.id).limit(2).options(load(Customer.orders).options(
            load(Order.lines)))
        for customer in session.scalars(first_two).unique():
            print(customer.id, customer.token.version, [[line.total for line in o.lines] for o in customer.orders])
        session.expunge_all()


def report(session):
    tree = select(Product.id, Product.sku.cast(sa.Text).label("path")).filter_by(parent_id=None).cte(recursive=True)
    tree = tree.union_all(select(Product.id, tree.c.path + "/" + Product.sku).where(Product.parent_id == tree.c.id))
    best = select(Line.total).where(Line.order_id == Order.id).order_by(Line.total.desc()).limit(1).lateral()
    colour = func.jsonb_array_elements_text(Product.attributes["colours"]).table_valued("value")
    month = func.date_trunc("month", Order.placed)
    session.execute(sa.text("REFRESH MATERIALIZED VIEW CONCURRENTLY sales"))
    for query in [
        select(tree).order_by(tree.c.path),
        select(Order.status, Order.placed + Order.delivery, best).join(best, sa.true()).order_by(Order.status.desc()),
        select(colour.c.value, pg.array_agg(pg.aggregate_order_by(Product.sku, Product.price)))
        .select_from(Product).join(colour, sa.true()).group_by(colour.c.value).order_by(colour.c.value),
        select(month, func.sum(Line.total), func.count().filter(Line.quantity > 1))
        .join(Order.lines).group_by(func.rollup(month)).order_by(month.nulls_first()),
        select(func.percentile_cont(0.5).within_group(Line.total), func.avg(Line.quantity)),
        select(Line.total, func.sum(Line.total).over(order_by=Line.total, rows=(-1, 0))).order_by(Line.total),
        select(Product.sku, Product.sizes[1], Product.attributes["weight"].as_integer())
        .where(Product.sizes.any(42), Product.attributes.contains({"colours": ["blue"]})),
        select(Customer.email).where(Customer.orders.any(Order.status > Status.paid)),
        select(Line.total).where(sa.tuple_(Line.order_id, Line.product_id).in_([(1, 2), (3, 3)])).order_by(Line.total),
        sa.text("SELECT * FROM sales ORDER BY sku"),
    ]:
        print(session.execute(query).all())


def write(session):
    restock = pg.insert(Product).values([{"sku": "lace", "stock": 5}, {"sku": "sock", "stock": 7}])
    restock = restock.on_conflict_do_update("one_sku", set_={"stock": Product.stock + restock.excluded.stock})
    print(session.execute(restock.returning(Product.id, Product.stock, sa.literal_column("xmax = 0"))).all())
    session.execute(sa.insert(Product), [{"sku": f"part-{n}", "price": n, "sizes": [n, None]} for n in range(1500)])
    with session.connection().connection.cursor() as cursor:
        cursor.copy_expert("COPY inventory.products (sku, sizes) FROM STDIN CSV", io.StringIO('"a,b","{1,2}"\nc,\n'))
    streamed = session.scalars(select(Product.price).order_by(Product.id).execution_options(yield_per=400))
    print([sum(batch) for batch in streamed.partitions()])
    sold = sa.update(Product).where(Product.id == Line.product_id, Line.order_id == 2).values(stock=Product.stock - 1)
    print(session.connection().execute(sold).rowcount)
    session.delete(session.get(Customer, 100))
    session.commit()
    print(session.scalar(select(func.count()).select_from(Line)))


def violate(session):
    for wrong in [Product(sku="shoe"), Product(sku=""), Product(sku="x" * 21), Order(customer_id=1), Order()]:
        with shown_error(), session.begin_nested():
            session.add(wrong)
    for text in ["UPDATE orders SET status = 'lost'", "SELECT nothing FROM orders", "UPDATE lines SET total = 1"]:
        with shown_error(), session.begin_nested():
            session.execute(sa.text(text))
    session.add(Line(order_id=2, product_id=-1, quantity=1, price=1))
    session.flush()
    with shown_error():
        session.commit()
    session.rollback()


def contend(engine):
    snapshots = engine.execution_options(isolation_level="REPEATABLE READ")
    with orm.Session(snapshots) as first, orm.Session(snapshots) as second:
        locked = first.get(Product, 1, with_for_update=True)
        print(second.scalar(select(Product.sku).order_by(Product.id).limit(1).with_for_update(skip_locked=True)))
        with shown_error(), second.begin_nested():
            second.get(Product, 1, with_for_update={"nowait": True, "read": True})
        locked.stock = 9
        first.commit()
        second.get(Product, 1).stock = 8
        with shown_error():
            second.commit()


def run(engine):
    with orm.Session(engine, future=True) as session:
        fill(session)
        report(session)
        write(session)
        violate(session)
    contend(engine)
