"use strict";
const { Pool } = require("pg");

const pool = new Pool({ connectionString: process.env.DATABASE_URL, allowExitOnIdle: true });

async function issue(code) {
  await pool.query("INSERT INTO coupon (code) VALUES ($1)", [code]);
}

async function redeem(code, retries = 3) {
  try {
    const use = "UPDATE coupon SET is_used = true WHERE code = $1 AND NOT is_used AND expires > now()";
    return (await pool.query(use, [code])).rowCount === 1;
  } catch (error) {
    if (error.code !== "40001" || retries === 0) throw error;
    return redeem(code, retries - 1);
  }
}

module.exports = { issue, pool, redeem };
