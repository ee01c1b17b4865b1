"use strict";
const { spawn } = require("node:child_process");
const { createHash } = require("node:crypto");
const fs = require("node:fs");
const path = require("node:path");
const { findBinary } = require("./binary.cjs");
const { Database } = require("./database.cjs");

// Both end when their input does, as it does however this process ends. The second fails unless it is sent a line.
const SERVE = 'echo "$DATABASE_URL"; while read -r _; do :; done';
const SERVE_UNTIL_DONE = 'echo "$DATABASE_URL"; read -r _';
const STALE_CACHE_MILLISECONDS = 24 * 3600 * 1000;

/**
 * @typedef {object} Options
 * @property {string[]} [init] SQL files, or folders of migrations, to load first.
 * @property {(url: string) => unknown} [migrate] Runs once, after those.
 * @property {string[]} [inputs] The files and folders that decide what `migrate` does. With them, its result is cached.
 * @property {string[]} [args] Further options of pgwisp, such as `["--pg-version", "18"]`.
 * @property {string} [folder] For the cache and for failed tests' data; by default `.pgwisp`.
 */

/** @param {string[]} command @param {string} script */
async function launch([binary, ...args], script) {
  // In a session of its own, it outlasts the Ctrl-C that makes the tests clean up.
  const child = spawn(binary, [...args, "--", "/bin/sh", "-c", script], { detached: true });
  const pipes = /** @type {import("node:net").Socket[]} */ ([child.stdin, child.stdout, child.stderr]);
  let log = "";
  const keepLog = (/** @type {string} */ text) => (log += text);
  child.stderr.setEncoding("utf8").on("data", keepLog);
  child.stdin.on("error", () => {});
  /** @type {Promise<number | null>} */
  const ended = new Promise((resolve, reject) => child.on("close", resolve).on("error", reject));
  /** @type {Promise<string>} */
  const printed = new Promise((resolve) => child.stdout.once("data", (line) => resolve(String(line).trim())));
  const url = await Promise.race([printed, ended]);
  if (typeof url !== "string") throw new Error(`pgwisp did not start:\n${log}`);
  process.stderr.write(log);
  child.stderr.off("data", keepLog).on("data", (text) => process.stderr.write(text));
  for (const each of [child, ...pipes]) each.unref();
  const stop = (line = "") => {
    for (const each of [child, ...pipes]) each.ref();
    child.stdin.end(line);
    return ended;
  };
  return { url, stop };
}

/** @param {unknown[]} words @param {string[]} inputs */
function digest(words, inputs) {
  const hash = createHash("sha256").update(JSON.stringify(words));
  for (const input of inputs) {
    const isFolder = fs.statSync(input).isDirectory();
    const names = isFolder ? fs.readdirSync(input, { recursive: true, encoding: "utf8" }) : [""];
    for (const file of names.sort().map((name) => path.join(input, name))) {
      const status = fs.statSync(file);
      if (status.isFile()) hash.update(`${file}\0${status.size}\0`).update(fs.readFileSync(file));
    }
  }
  return hash.digest("hex").slice(0, 32);
}

/** @param {string} saved @param {string[]} command @param {Options["migrate"]} migrate */
async function saveMigrated(saved, command, migrate) {
  for (const name of fs.readdirSync(path.dirname(saved)).filter((each) => each.startsWith("migrated-"))) {
    const old = path.join(path.dirname(saved), name);
    const written = fs.statSync(old, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    if (written < Date.now() - STALE_CACHE_MILLISECONDS) fs.rmSync(old, { force: true });
  }
  const { url, stop } = await launch([...command, "--save", saved], SERVE_UNTIL_DONE);
  try {
    await migrate?.(url);
  } catch (error) {
    await stop();
    throw error;
  }
  if ((await stop("\n")) !== 0) throw new Error("pgwisp did not save the migrated database");
}

/** @param {string} word */
function shellWord(word) {
  return /^[\w./=:-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** It lasts no longer than the process that started it, and does not keep that alive. */
class Server {
  #stop;

  /** Use `start()`. @param {string} url @param {string} lookCommand @param {() => Promise<unknown>} stop */
  constructor(url, lookCommand, stop) {
    this.url = url;
    this.lookCommand = lookCommand;
    this.#stop = stop;
  }

  fork() {
    return Database.open(this.url, this.lookCommand);
  }

  async stop() {
    await this.#stop();
  }
}

/** Starts pgwisp, and migrates its database. @param {Options} options */
async function start({ init = [], migrate, inputs = [], args = [], folder = ".pgwisp" } = {}) {
  const command = [findBinary(), "run", "--database", "test", "--fork-ttl", "1", ...args];
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(path.join(folder, ".gitignore"), "*\n");
  let loading = init.flatMap((each) => ["--init", each]);
  if (inputs.length > 0) {
    const { size, mtimeMs } = fs.statSync(command[0]);
    const key = digest([command, size, mtimeMs, process.env.PGWISP_PG_VERSION], [...init, ...inputs]);
    const saved = path.resolve(folder, `migrated-${key}.wisp`);
    if (!fs.existsSync(saved)) await saveMigrated(saved, [...command, ...loading], migrate);
    loading = ["--load", saved];
  }
  const failed = path.resolve(folder, "failed.wisp");
  const { url, stop } = await launch([...command, ...loading, "--save-on-failure", failed], SERVE);
  try {
    if (inputs.length === 0) await migrate?.(url);
  } catch (error) {
    await stop();
    throw error;
  }
  return new Server(url, [...command, "--load", failed, "--", "psql"].map(shellWord).join(" "), stop);
}

module.exports = { Server, start };
