package coupons

import (
	"fmt"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"pgwisp/pgwisptest"
)

func init() { pgwisptest.Default.Init = []string{"migrations"} }

func issued(t *testing.T, db *pgwisptest.Database) *pgxpool.Pool {
	t.Helper()
	pool, err := pgxpool.New(t.Context(), db.URL)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(pool.Close)
	if err := Issue(t.Context(), pool, "WELCOME"); err != nil {
		t.Fatal(err)
	}
	return pool
}

func expectRedeemed(t *testing.T, pool *pgxpool.Pool, want bool) {
	t.Helper()
	if got, err := Redeem(t.Context(), pool, "WELCOME"); got != want || err != nil {
		t.Errorf("Redeem gave %v, %v; want %v", got, err, want)
	}
}

func TestACouponIsRedeemedOnce(t *testing.T) {
	for attempt := range 8 {
		t.Run(fmt.Sprint(attempt), func(t *testing.T) {
			t.Parallel()
			pool := issued(t, pgwisptest.New(t))
			expectRedeemed(t, pool, true)
			expectRedeemed(t, pool, false)
		})
	}
}

func TestACouponExpires(t *testing.T) {
	t.Parallel()
	db := pgwisptest.New(t)
	db.SetClock(time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC))
	pool := issued(t, db)
	db.AdvanceClock(31 * 24 * time.Hour)
	expectRedeemed(t, pool, false)
}

func TestAConflictIsRetried(t *testing.T) {
	t.Parallel()
	db := pgwisptest.New(t)
	pool := issued(t, db)
	db.Fail("^update", "40001", 2)
	expectRedeemed(t, pool, true)
}
