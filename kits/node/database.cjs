"use strict";
const { randomBytes } = require("node:crypto");
const { Connection, literal } = require("./wire.cjs");

/** A private fork of the migrated database. It lasts until `close`, and then until its last connection ends. */
class Database {
  #connection;
  #lookCommand;

  /** Use `fork()`. @param {string} originUrl @param {string} lookCommand */
  constructor(originUrl, lookCommand) {
    const url = new URL(originUrl);
    url.pathname += `~${randomBytes(6).toString("hex")}`;
    this.url = url.href;
    this.name = decodeURIComponent(url.pathname.slice(1));
    /** DATABASE_URL and libpq's variables, set to this database. */
    this.env = {
      DATABASE_URL: this.url,
      PGHOST: url.hostname,
      PGPORT: url.port,
      PGUSER: decodeURIComponent(url.username),
      PGDATABASE: this.name,
    };
    this.#lookCommand = lookCommand;
    this.#connection = new Connection(this.url);
  }

  /** @param {string} originUrl @param {string} lookCommand */
  static async open(originUrl, lookCommand) {
    const database = new Database(originUrl, lookCommand);
    await database.#connection.ready;
    return database;
  }

  close() {
    this.#connection.close();
  }

  /** Freezes the database's clock; null frees it. @param {Date | string | null} time */
  async setClock(time) {
    await this.#call("set_clock", time === null || typeof time === "string" ? time : time.toISOString());
  }

  /** @param {number | string} by Milliseconds, or an interval such as "30 days". */
  async advanceClock(by) {
    await this.#call("advance_clock", typeof by === "number" ? `${by} ms` : by);
  }

  /** Makes random numbers, bytes and UUIDs repeat. @param {number | bigint} seed */
  async seed(seed) {
    await this.#call("seed", seed);
  }

  /**
   * Fails the next statements that match a regular expression, whatever their case.
   * @param {string} pattern @param {string} sqlstate
   */
  async fail(pattern, sqlstate, times = 1) {
    await this.#call("fail", pattern, sqlstate, times);
  }

  /** Holds the next statement that matches until `resume`. @param {string} pattern */
  async pause(pattern) {
    await this.#call("pause", pattern);
  }

  /** Settles once every pause has caught a statement. */
  async awaitPause() {
    await this.#call("await_pause");
  }

  async resume() {
    await this.#call("resume");
  }

  /** Puts the fork back as it was made. Its connections stay open. */
  async reset() {
    await this.#call("reset");
  }

  /** Copies what is committed now, to be saved when the run ends. Gives a sentence that says how to look at it. */
  async keep() {
    return `To look at what this test committed: ${this.#lookCommand} ${await this.#call("keep")}`;
  }

  /** @param {string} control @param {unknown[]} values */
  #call(control, ...values) {
    return this.#connection.query(`SELECT pg_catalog.pgwisp_${control}(${values.map(literal).join(", ")})`);
  }
}

module.exports = { Database };
