// For Vitest's `setupFiles`, where the application has one global pool.
import { afterEach } from "vitest";
import { fork } from "../shared.cjs";
import { keepIfFailed } from "./failure.mjs";

// Vitest runs this anew for each file. Without isolation the pool outlasts the file, so the database must too.
const worker = /** @type {{ pgwispDatabase?: import("../database.cjs").Database }} */ (globalThis);

/** The file's database, which DATABASE_URL and the PG* variables name. It is reset after each test. */
export const db = (worker.pgwispDatabase ??= await fork());
Object.assign(process.env, db.env);

afterEach(async ({ task }) => {
  await keepIfFailed(task, db);
  await db.reset();
});
