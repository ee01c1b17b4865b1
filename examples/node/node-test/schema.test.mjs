import assert from "node:assert/strict";
import test from "node:test";
import pg from "pg";
import { forkFor } from "pgwisp/node-test";

test("a code is issued once", async (t) => {
  const client = new pg.Client((await forkFor(t)).url);
  await client.connect();
  t.after(() => client.end());
  await client.query("INSERT INTO coupon VALUES ('WELCOME')");
  await assert.rejects(client.query("INSERT INTO coupon VALUES ('WELCOME')"), { code: "23505" });
});
