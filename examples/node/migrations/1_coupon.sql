CREATE TABLE coupon (
  code text PRIMARY KEY,
  expires timestamptz NOT NULL DEFAULT now() + interval '30 days',
  is_used boolean NOT NULL DEFAULT false
);
