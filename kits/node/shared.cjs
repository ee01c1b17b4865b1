"use strict";
// The one server of a run, which its worker processes find through their environment.
const fs = require("node:fs");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { Database } = require("./database.cjs");
const { start } = require("./server.cjs");

const CONFIG_FILES = ["pgwisp.config.js", "pgwisp.config.mjs", "pgwisp.config.cjs"];

/** @returns {Promise<import("./server.cjs").Options>} */
async function readConfig() {
  const file = CONFIG_FILES.map((name) => path.resolve(name)).find((each) => fs.existsSync(each));
  return file ? (await import(pathToFileURL(file).href)).default : {};
}

/**
 * Starts the server that `fork()` uses, in this process and in those that it starts.
 * @param {import("./server.cjs").Options} [options] By default, those of pgwisp.config.js.
 */
async function startShared(options) {
  const server = await start(options ?? (await readConfig()));
  Object.assign(process.env, { PGWISP_URL: server.url, PGWISP_LOOK_COMMAND: server.lookCommand });
  return server;
}

/** @type {Promise<unknown> | undefined} */
let startedHere;

/** A new fork on the run's server. If nothing has started one, this process gets its own. */
async function fork() {
  if (!process.env.PGWISP_URL) await (startedHere ??= startShared());
  return Database.open(String(process.env.PGWISP_URL), String(process.env.PGWISP_LOOK_COMMAND));
}

module.exports = { fork, startShared };
