import assert from "node:assert/strict";
import test from "node:test";
import { useSharedDatabase } from "pgwisp/node-test";

const db = await useSharedDatabase();
const { issue, redeem } = await import("../coupons.cjs");

test("a coupon is redeemed once", async () => {
  await issue("WELCOME");
  assert.equal(await redeem("WELCOME"), true);
  assert.equal(await redeem("WELCOME"), false);
});

test("a coupon expires", async () => {
  await db.setClock(new Date("2030-01-01"));
  await issue("WELCOME");
  await db.advanceClock("31 days");
  assert.equal(await redeem("WELCOME"), false);
});

test("a conflict is retried", async () => {
  await issue("WELCOME");
  await db.fail("^update", "40001", 2);
  assert.equal(await redeem("WELCOME"), true);
});
