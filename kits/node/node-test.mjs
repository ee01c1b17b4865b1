import { after, afterEach } from "node:test";
import { fork } from "./shared.cjs";

/** @param {object} context @param {import("./database.cjs").Database} database */
async function keepIfFailed(context, database) {
  const test = /** @type {{ passed?: boolean, diagnostic(message: string): void }} */ (context);
  if (test.passed === false) test.diagnostic(await database.keep());
}

/** A database for this test alone. @param {import("node:test").TestContext} test */
export async function forkFor(test) {
  const database = await fork();
  test.after(async () => {
    await keepIfFailed(test, database);
    database.close();
  });
  return database;
}

/**
 * One database for the file, which is reset after each test, with DATABASE_URL and the PG* variables set to it.
 * Call it before the application's pool is made.
 */
export async function useSharedDatabase() {
  const database = await fork();
  Object.assign(process.env, database.env);
  afterEach(async (test) => {
    await keepIfFailed(test, database);
    await database.reset();
  });
  after(() => database.close());
  return database;
}
