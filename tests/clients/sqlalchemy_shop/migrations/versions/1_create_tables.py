import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql as pg

revision = "1"
down_revision = None


def upgrade():
    op.execute("CREATE SCHEMA inventory")
    op.create_table(
        "customers",
        sa.Column("id", sa.BigInteger, sa.Identity(start=100, increment=10), primary_key=True),
        sa.Column("mail", sa.String(50)),
        sa.Column("token", pg.UUID, server_default=sa.text("gen_random_uuid()")),
        sa.Column("joined", sa.DateTime(timezone=True), server_default=sa.func.now()),
    )
    op.create_table(
        "products",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("sku", sa.String(20), nullable=False),
        sa.Column("price", sa.Text, nullable=False),
        sa.Column("stock", sa.Integer, nullable=False, server_default="1"),
        sa.Column("sizes", pg.ARRAY(sa.Integer), server_default="{}"),
        sa.Column("attributes", pg.JSON),
        sa.Column("parent_id", sa.Integer, sa.ForeignKey("inventory.products.id")),
        sa.Column("version", sa.Integer, nullable=False, server_default="1"),
        sa.UniqueConstraint("sku", name="one_sku"),
        schema="inventory",
    )
    op.create_table(
        "orders",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("customer_id", sa.BigInteger, sa.ForeignKey("customers.id"), nullable=False, index=True),
        sa.Column("status", sa.Enum("new", "paid", name="status"), nullable=False, server_default="new"),
        sa.Column("placed", pg.TIMESTAMP(precision=3)),
        sa.Column("delivery", sa.Interval, server_default=sa.text("'2 days'::interval")),
    )
    op.execute("""INSERT INTO inventory.products (sku, price, attributes) VALUES ('bag', '0.105', '{"free": false}')""")


def downgrade():
    op.drop_table("orders")
    op.drop_table("customers")
    op.execute("DROP TYPE status; DROP SCHEMA inventory CASCADE")
