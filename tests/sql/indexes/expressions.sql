
-- Joining a value's text is as stable as that text.
CREATE TABLE joined (n int, s text, d date, m money);
CREATE INDEX ON joined ((n || s), (s || n));
CREATE INDEX ON joined ((d || s));
CREATE INDEX ON joined ((m::text));
