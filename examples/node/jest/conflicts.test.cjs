"use strict";
const { afterAll, expect, test } = require("@jest/globals");
const { db } = require("pgwisp/jest");
const { issue, pool, redeem } = require("../coupons.cjs");

afterAll(() => pool.end());

test("a conflict is retried", async () => {
  await issue("WELCOME");
  await db.fail("^update", "40001", 2);
  expect(await redeem("WELCOME")).toBe(true);
});
