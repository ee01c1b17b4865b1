from datetime import timedelta

import pytest

from coupons import issue, redeem


@pytest.mark.parametrize("attempt", range(8))
def test_a_coupon_is_redeemed_once(engine, attempt):
    issue(engine, "WELCOME")
    assert redeem(engine, "WELCOME")
    assert not redeem(engine, "WELCOME")


def test_a_coupon_expires(engine, pgwisp_db):
    pgwisp_db.set_clock("2030-01-01 00:00Z")
    issue(engine, "WELCOME")
    pgwisp_db.advance_clock(timedelta(days=31))
    assert not redeem(engine, "WELCOME")


def test_a_conflict_is_retried(engine, pgwisp_db):
    issue(engine, "WELCOME")
    pgwisp_db.fail("^commit", "40001", times=2)
    assert redeem(engine, "WELCOME")
