import enum

import sqlalchemy as sa
from sqlalchemy import orm
from sqlalchemy.dialects import postgresql as pg

Base = orm.declarative_base()


class Status(enum.Enum):
    new = 1
    paid = 2
    shipped = 3


class Customer(Base):
    __tablename__ = "customers"
    __table_args__ = {"comment": "Those who've ordered"}
    id = sa.Column(sa.BigInteger, sa.Identity(start=100, increment=10), primary_key=True)
    email = sa.Column(sa.String(200), nullable=False, unique=True, comment="For receipts")
    token = sa.Column(pg.UUID(as_uuid=True), server_default=sa.text("gen_random_uuid()"))
    joined = sa.Column(sa.DateTime(timezone=True), server_default=sa.func.now())
    active = sa.Column(sa.Boolean, nullable=False, server_default=sa.true())
    orders = orm.relationship("Order", back_populates="customer", order_by="Order.id", passive_deletes="all")


class Product(Base):
    __tablename__ = "products"
    __table_args__ = (
        sa.UniqueConstraint("sku", name="one_sku"),
        sa.CheckConstraint("price >= 0 AND sku LIKE '_%'", name="sellable"),
        sa.Index("products_attributes", "attributes", postgresql_using="gin"),
        sa.Index("products_in_stock", "price", postgresql_where=sa.text("stock > 0"), postgresql_include=["sku"]),
        {"schema": "inventory"},
    )
    id = sa.Column(sa.Integer, primary_key=True)
    sku = sa.Column(sa.String(20), nullable=False)
    price = sa.Column(sa.Numeric(10, 2), nullable=False, server_default="0")
    stock = sa.Column(sa.Integer, nullable=False, server_default="1")
    sizes = sa.Column(pg.ARRAY(sa.Integer), server_default="{}")
    attributes = sa.Column(pg.JSONB, server_default=sa.text("'{}'::jsonb"))
    parent_id = sa.Column(sa.ForeignKey("inventory.products.id"))
    version = sa.Column(sa.Integer, nullable=False, server_default="1")
    __mapper_args__ = {"version_id_col": version}


class Order(Base):
    __tablename__ = "orders"
    id = sa.Column(sa.Integer, primary_key=True)
    customer_id = sa.Column(sa.ForeignKey("customers.id", ondelete="CASCADE"), nullable=False, index=True)
    status = sa.Column(sa.Enum(Status), nullable=False, server_default="new")
    placed = sa.Column(pg.TIMESTAMP(precision=3))
    delivery = sa.Column(sa.Interval, server_default=sa.text("'2 days'::interval"))
    customer = orm.relationship(Customer, back_populates="orders")
    lines = orm.relationship("Line", cascade="all, delete-orphan", order_by="Line.product_id")


class Line(Base):
    __tablename__ = "lines"
    order_id = sa.Column(sa.ForeignKey("orders.id", ondelete="CASCADE"), primary_key=True)
    product_id = sa.Column(sa.ForeignKey(Product.id, deferrable=True, initially="DEFERRED"), primary_key=True)
    quantity = sa.Column(sa.SmallInteger, nullable=False)
    price = sa.Column(sa.Numeric(10, 2), nullable=False)
    total = sa.Column(sa.Numeric, sa.Computed("quantity * price"))
    product = orm.relationship(Product)
