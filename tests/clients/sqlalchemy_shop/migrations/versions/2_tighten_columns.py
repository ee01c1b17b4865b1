import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql as pg

revision = "2"
down_revision = "1"
INVENTORY = {"schema": "inventory"}


def point_orders_at_customers(**actions):
    op.drop_constraint("orders_customer_id_fkey", "orders")
    op.create_foreign_key(None, "orders", "customers", ["customer_id"], ["id"], **actions)


def upgrade():
    op.alter_column(
        "customers", "mail", new_column_name="email", type_=sa.String(200), nullable=False, comment="For receipts"
    )
    op.create_unique_constraint(None, "customers", ["email"])
    op.create_table_comment("customers", "Those who've ordered")
    op.add_column("customers", sa.Column("active", sa.Boolean, nullable=False, server_default=sa.true()))
    point_orders_at_customers(ondelete="CASCADE")
    op.alter_column(
        "products", "price", type_=sa.Numeric(10, 2), postgresql_using="price::numeric", server_default="0", **INVENTORY
    )
    op.alter_column("products", "attributes", type_=pg.JSONB, server_default=sa.text("'{}'::jsonb"), **INVENTORY)
    op.create_check_constraint("sellable", "products", "price >= 0 AND sku LIKE '_%'", **INVENTORY)
    op.create_index("products_attributes", "products", ["attributes"], postgresql_using="gin", **INVENTORY)
    op.create_index(
        "products_in_stock", "products", ["price"], postgresql_where=sa.text("stock > 0"), postgresql_include=["sku"],
        **INVENTORY
    )


def downgrade():
    op.drop_index("products_in_stock", **INVENTORY)
    op.drop_index("products_attributes", **INVENTORY)
    op.drop_constraint("sellable", "products", **INVENTORY)
    op.alter_column("products", "attributes", type_=pg.JSON, server_default=None, **INVENTORY)
    op.alter_column("products", "price", type_=sa.Text, server_default=None, **INVENTORY)
    point_orders_at_customers()
    op.drop_column("customers", "active")
    op.drop_table_comment("customers")
    op.drop_constraint("customers_email_key", "customers")
    op.alter_column("customers", "email", new_column_name="mail", type_=sa.String(50), nullable=True, comment=None)
