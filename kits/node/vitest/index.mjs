import { test as base } from "vitest";
import { fork } from "../shared.cjs";
import { keepIfFailed } from "./failure.mjs";

/**
 * Vitest's `test`, with the fixture `db`: a database for that test alone.
 * @type {import("vitest").TestAPI<{ db: import("../database.cjs").Database }>}
 */
export const test = base.extend({
  db: async ({ task }, /** @type {(db: import("../database.cjs").Database) => Promise<void>} */ use) => {
    const database = await fork();
    await use(database);
    await keepIfFailed(task, database);
    database.close();
  },
});
