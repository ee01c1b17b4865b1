"use strict";
const { TestEnvironment } = require("jest-environment-node");
const { fork } = require("../shared.cjs");

/** Gives each file a database, which DATABASE_URL and the PG* variables name, and resets it after each test. */
module.exports = class PgwispEnvironment extends TestEnvironment {
  /** @type {import("../database.cjs").Database | undefined} */
  #database;

  async setup() {
    await super.setup();
    this.#database = await fork();
    this.global.pgwispDatabase = this.#database;
    Object.assign(this.global.process.env, this.#database.env);
  }

  /** @param {import("@jest/types").Circus.Event} event */
  async handleTestEvent(event) {
    // Concurrent tests would lose their rows in mid-run.
    if (event.name !== "test_done" || event.test.concurrent || !this.#database) return;
    if (event.test.errors.length > 0) process.stderr.write(`${event.test.name}: ${await this.#database.keep()}\n`);
    await this.#database.reset();
  }

  async teardown() {
    this.#database?.close();
    await super.teardown();
  }
};
