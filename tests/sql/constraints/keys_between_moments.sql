-- Dates and timestamps are stored in different units, so a key must be converted before it is looked up.
SET TimeZone = 'Asia/Tokyo';
CREATE TABLE moments (plain timestamp UNIQUE, zoned timestamptz UNIQUE);
CREATE TABLE users (day date REFERENCES moments (plain), plain timestamp REFERENCES moments (zoned));
INSERT INTO moments VALUES ('2000-01-03', '2000-01-03'), ('2000-01-01 00:00:00.000001', NULL);
INSERT INTO users VALUES ('2000-01-03', '2000-01-03');
INSERT INTO users VALUES ('2000-01-02', NULL);
INSERT INTO users VALUES (NULL, '2000-01-02 15:00');
DELETE FROM moments WHERE zoned IS NOT NULL;
