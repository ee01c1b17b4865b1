"""Coupons that expire, and can be redeemed once."""

from sqlalchemy import Boolean, Column, DateTime, Engine, MetaData, Table, Text, false, func, text
from sqlalchemy.exc import OperationalError

metadata = MetaData()
coupon = Table(
    "coupon",
    metadata,
    Column("code", Text, primary_key=True),
    Column("expires", DateTime(timezone=True), nullable=False, server_default=text("now() + interval '30 days'")),
    Column("is_used", Boolean, nullable=False, server_default=false()),
)


def issue(engine: Engine, code: str) -> None:
    with engine.begin() as connection:
        connection.execute(coupon.insert().values(code=code))


def redeem(engine: Engine, code: str, retries: int = 3) -> bool:
    use = coupon.update().where(coupon.c.code == code, ~coupon.c.is_used, coupon.c.expires > func.now())
    try:
        with engine.begin() as connection:
            return connection.execute(use.values(is_used=True)).rowcount == 1
    except OperationalError as error:
        if getattr(error.orig, "sqlstate", None) != "40001" or retries == 0:
            raise
        return redeem(engine, code, retries - 1)
