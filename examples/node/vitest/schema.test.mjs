import pg from "pg";
import { test } from "pgwisp/vitest";

// These share nothing, so they run at the same time.
test.concurrent.for([1, 2, 3, 4])("a code is issued once (%i)", async (_, { db, expect }) => {
  const client = new pg.Client(db.url);
  await client.connect();
  await client.query("INSERT INTO coupon VALUES ('WELCOME')");
  await expect(client.query("INSERT INTO coupon VALUES ('WELCOME')")).rejects.toMatchObject({ code: "23505" });
  await client.end();
});
