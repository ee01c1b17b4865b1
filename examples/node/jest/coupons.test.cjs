"use strict";
const { afterAll, expect, test } = require("@jest/globals");
const { db } = require("pgwisp/jest");
const { issue, pool, redeem } = require("../coupons.cjs");

afterAll(() => pool.end());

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
