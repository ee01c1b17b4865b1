// Times PGlite, and prints milliseconds as JSON. scripts/bench-kits runs it.
import fs from "node:fs";
import { performance } from "node:perf_hooks";
import { PGlite } from "@electric-sql/pglite";

const ROUNDS = 7;
const work = JSON.parse(fs.readFileSync("work.json", "utf8"));
const times = { start: [], copy: [], test: [] };

async function timed(name, action) {
  const before = performance.now();
  const result = await action();
  times[name].push(performance.now() - before);
  return result;
}

async function answering(database) {
  await database.query("SELECT 1");
  return database;
}

for (let round = 0; round < ROUNDS; round++) await (await timed("start", () => answering(new PGlite()))).close();
const origin = new PGlite();
await origin.exec(work.schema.join(";"));
for (let round = 0; round < ROUNDS; round++) {
  const copy = await timed("copy", async () => answering(await origin.clone()));
  await timed("test", async () => {
    for (const statement of work.test) await copy.query(statement);
  });
  await copy.close();
}
await origin.close();

const median = (each) => each.sort((left, right) => left - right)[each.length >> 1];
console.log(JSON.stringify(Object.fromEntries(Object.entries(times).map(([name, each]) => [name, median(each)]))));
