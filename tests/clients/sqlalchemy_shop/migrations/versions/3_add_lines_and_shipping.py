import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade():
    with op.get_context().autocommit_block():
        op.execute("ALTER TYPE status ADD VALUE IF NOT EXISTS 'shipped' AFTER 'paid'")
    product = sa.ForeignKey("inventory.products.id", deferrable=True, initially="DEFERRED")
    op.create_table(
        "lines",
        sa.Column("order_id", sa.Integer, sa.ForeignKey("orders.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("product_id", sa.Integer, product, primary_key=True),
        sa.Column("quantity", sa.SmallInteger, nullable=False),
        sa.Column("price", sa.Numeric(10, 2), nullable=False),
        sa.Column("total", sa.Numeric, sa.Computed("quantity * price")),
    )
    op.execute(
        """CREATE MATERIALIZED VIEW sales AS SELECT p.sku, sum(l.total) AS revenue
           FROM lines l JOIN inventory.products p ON p.id = l.product_id JOIN orders o ON o.id = l.order_id
           WHERE o.status IN ('paid', 'shipped') GROUP BY p.sku"""
    )
    op.create_index("sales_sku", "sales", ["sku"], unique=True)


def downgrade():
    op.execute("DROP MATERIALIZED VIEW sales")
    op.drop_table("lines")
    op.execute("ALTER TYPE status RENAME TO status_old; CREATE TYPE status AS ENUM ('new', 'paid')")
    op.execute(
        """ALTER TABLE orders ALTER status DROP DEFAULT,
           ALTER status TYPE status USING replace(status::text, 'shipped', 'paid')::status,
           ALTER status SET DEFAULT 'new'"""
    )
    op.execute("DROP TYPE status_old")
