"use strict";
const fs = require("node:fs");
const path = require("node:path");

/** $PGWISP_BINARY, or else the program that installing from git has built, or else the platform's package's. */
function findBinary() {
  if (process.env.PGWISP_BINARY) return process.env.PGWISP_BINARY;
  const built = path.join(__dirname, "../../build/pgwisp");
  if (fs.existsSync(built)) return built;
  const name = `pgwisp-${process.platform}-${process.arch}`;
  try {
    return require.resolve(`${name}/pgwisp`);
  } catch (cause) {
    throw new Error(`the package ${name} is not installed; pgwisp runs on Linux, on x64 and arm64`, { cause });
  }
}

module.exports = { findBinary };
