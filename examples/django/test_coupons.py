from datetime import timedelta

import pytest

from coupons.models import Coupon


@pytest.mark.django_db
@pytest.mark.parametrize("attempt", range(8))
def test_a_coupon_is_redeemed_once(attempt):
    Coupon.objects.create(code="WELCOME")
    assert Coupon.redeem("WELCOME")
    assert not Coupon.redeem("WELCOME")


@pytest.mark.django_db(transaction=True)
def test_a_coupon_expires(pgwisp_db):
    pgwisp_db.set_clock("2030-01-01 00:00Z")
    Coupon.objects.create(code="WELCOME")
    pgwisp_db.advance_clock(timedelta(days=31))
    assert not Coupon.redeem("WELCOME")
