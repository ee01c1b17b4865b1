"use strict";
const { spawn } = require("node:child_process");
const { constants } = require("node:os");

/**
 * Runs a command, passes signals on to it, and gives its exit status as a shell would.
 * @param {string[]} command @returns {Promise<number>}
 */
function relay([program, ...args]) {
  const child = spawn(program, args, { stdio: "inherit" });
  for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGQUIT", "SIGHUP"])) {
    process.on(signal, () => child.kill(signal));
  }
  return new Promise((resolve, reject) => {
    child.on("error", reject);
    child.on("exit", (code, signal) => resolve(signal ? 128 + constants.signals[signal] : code ?? 1));
  });
}

/** @param {() => Promise<number>} main */
function exitWith(main) {
  main().then(process.exit, (error) => {
    process.stderr.write(`pgwisp: ${error.message}\n`);
    process.exit(1);
  });
}

module.exports = { exitWith, relay };
