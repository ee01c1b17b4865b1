// Package coupons issues coupons that expire, and can be redeemed once.
package coupons

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

const attempts = 4

// Issue makes a coupon.
func Issue(ctx context.Context, pool *pgxpool.Pool, code string) error {
	_, err := pool.Exec(ctx, "INSERT INTO coupon (code) VALUES ($1)", code)
	return err
}

// Redeem uses a coupon up, and reports whether it was good.
func Redeem(ctx context.Context, pool *pgxpool.Pool, code string) (bool, error) {
	const use = "UPDATE coupon SET is_used = true WHERE code = $1 AND NOT is_used AND expires > now()"
	for attempt := 1; ; attempt++ {
		tag, err := pool.Exec(ctx, use, code)
		var refusal *pgconn.PgError
		if !errors.As(err, &refusal) || refusal.Code != "40001" || attempt == attempts {
			return tag.RowsAffected() == 1, err
		}
	}
}
