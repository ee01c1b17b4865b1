"use strict";
// As much of PostgreSQL's protocol as the kit needs, so that it depends on no driver.
const net = require("node:net");

const PROTOCOL_3_0 = "\0\x03\0\0";

/** @param {unknown} value */
function literal(value) {
  return value === null ? "NULL" : `E'${String(value).replaceAll("\\", "\\\\").replaceAll("'", "''")}'`;
}

/** To a server that asks for no password. While it is idle, it does not keep the process alive. */
class Connection {
  #socket;
  #input = Buffer.alloc(0);
  /** @type {{ resolve(value: string | null): void, reject(error: Error): void, value?: string, error?: Error }[]} */
  #waiting = [];

  /** @param {string} url */
  constructor(url) {
    const { hostname, port, username, pathname } = new URL(url);
    this.#socket = net.connect({ host: hostname, port: Number(port), noDelay: true });
    this.#socket.on("data", (/** @type {Buffer} */ bytes) => this.#receive(bytes));
    this.#socket.on("error", (error) => this.#abandon(error));
    this.#socket.on("close", () => this.#abandon(new Error("pgwisp closed the connection")));
    const settings = ["user", username, "database", pathname.slice(1), "client_encoding", "UTF8"];
    settings.push("options", "-c pgwisp.track_statements=off", "");
    this.ready = this.#exchange("", PROTOCOL_3_0 + settings.map((each) => `${decodeURIComponent(each)}\0`).join(""));
  }

  /** Gives the first value of the last row. @param {string} sql */
  async query(sql) {
    if (sql.includes("\0")) throw new Error("a statement cannot hold a NUL");
    await this.ready;
    return this.#exchange("Q", `${sql}\0`);
  }

  close() {
    this.#socket.destroy();
  }

  /** @param {string} kind @param {string} body @returns {Promise<string | null>} */
  #exchange(kind, body) {
    const message = Buffer.from(`${kind}....${body}`);
    message.writeInt32BE(message.length - kind.length, kind.length);
    return new Promise((resolve, reject) => {
      if (this.#socket.destroyed) throw new Error("the connection to pgwisp is closed");
      this.#waiting.push({ resolve, reject });
      this.#socket.ref().write(message);
    });
  }

  /** @param {Buffer} bytes */
  #receive(bytes) {
    this.#input = Buffer.concat([this.#input, bytes]);
    while (this.#input.length >= 5 && this.#input.length > this.#input.readInt32BE(1)) {
      const end = 1 + this.#input.readInt32BE(1);
      if (this.#waiting.length > 0) this.#take(this.#input.toString("latin1", 0, 1), this.#input.subarray(5, end));
      this.#input = this.#input.subarray(end);
    }
    if (this.#waiting.length === 0) this.#socket.unref();
  }

  /** @param {string} kind @param {Buffer} body */
  #take(kind, body) {
    const [first] = this.#waiting;
    if (kind === "R" && body.readInt32BE() !== 0) {
      this.#socket.destroy(new Error("the kit needs a server that asks for no password"));
    } else if (kind === "E") {
      const fields = Object.fromEntries(body.toString().split("\0").map((field) => [field[0], field.slice(1)]));
      first.error = Object.assign(new Error(fields.M), { code: fields.C });
    } else if (kind === "D" && body.readInt32BE(2) >= 0) {
      first.value = body.toString("utf8", 6, 6 + body.readInt32BE(2));
    } else if (kind === "Z") {
      this.#waiting.shift();
      if (first.error) first.reject(first.error);
      else first.resolve(first.value ?? null);
    }
  }

  /** @param {Error} error */
  #abandon(error) {
    for (const each of this.#waiting.splice(0)) each.reject(each.error ?? error);
  }
}

module.exports = { Connection, literal };
