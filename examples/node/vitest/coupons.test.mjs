import { db } from "pgwisp/vitest/shared";
import { expect, test } from "vitest";
import { issue, redeem } from "../coupons.cjs";

test("a coupon is redeemed once", async () => {
  await issue("WELCOME");
  expect(await redeem("WELCOME")).toBe(true);
  expect(await redeem("WELCOME")).toBe(false);
});

test("a coupon expires", async () => {
  await db.setClock(new Date("2030-01-01"));
  await issue("WELCOME");
  await db.advanceClock("31 days");
  expect(await redeem("WELCOME")).toBe(false);
});

test("a conflict is retried", async () => {
  await issue("WELCOME");
  await db.fail("^update", "40001", 2);
  expect(await redeem("WELCOME")).toBe(true);
});
