// An issue tracker in TypeORM: generated migrations both ways with no drift left, reflection and repositories.
import assert from "node:assert/strict";
import { Any, ArrayContains, ArrayOverlap, DataSource, ILike, In, JsonContains, MoreThan, Not } from "typeorm";
import { show, showError } from "../show.js";
import { entities } from "./entities.js";

const open = (release, migrations = []) =>
  new DataSource({ type: "postgres", entities: entities(release), migrations }).initialize();

/** The migration that brings the database to the source's entities, as `typeorm migration:generate` finds it. */
async function generateMigration(source, name) {
  const { upQueries, downQueries } = await source.driver.createSchemaBuilder().log();
  show(upQueries.map(({ query }) => query));
  const run = async (runner, queries) => {
    for (const { query, parameters } of queries) await runner.query(query, parameters);
  };
  return class {
    name = name;
    up = (runner) => run(runner, upQueries);
    down = (runner) => run(runner, [...downQueries].reverse());
  };
}

/** Reflected lists are sorted, since TypeORM asks for most of them in no order. */
async function reflect(source) {
  assert.deepEqual((await source.driver.createSchemaBuilder().log()).upQueries, []);
  const runner = source.createQueryRunner();
  for (const path of ["person", "taxonomy.label", "ticket", "ticket_labels_label"]) {
    const table = await runner.getTable(path);
    for (const part of ["columns", "indices", "foreignKeys", "uniques", "checks"]) {
      for (const each of table[part]) each.columnNames?.sort();
      show(path, table[part].sort((a, b) => a.name.localeCompare(b.name)));
    }
  }
  await runner.release();
}

async function query(source) {
  const tickets = source.getRepository("Ticket");
  const owner = { id: "00000000-0000-4000-8000-000000000001", login: "maintainer" };
  await tickets.save({ title: "Crash", hours: 2.25, owner, labels: [{ name: "bug" }, { name: "urgent" }] });
  await tickets.save({ title: "Port", state: "blocked", platforms: ["bsd"], builds: [4, 7], fields: { votes: 3 } });
  await tickets.insert(Array.from({ length: 500 }, (_, n) => ({ title: `Chore ${n}`, state: "closed", owner })));
  show(await tickets.findAndCount({ relations: { owner: true, labels: true }, order: { id: 1 }, take: 3 }).then(
    ([page, count]) => [page.map((ticket) => ({ ...ticket, labels: ticket.labels.map(({ id }) => id).sort() })), count],
  ));
  for (const where of [
    { builds: ArrayContains([7]) }, { platforms: ArrayOverlap(["bsd"]) }, { fields: JsonContains({ votes: 3 }) },
    { title: ILike("cr%"), hours: MoreThan(2) }, { state: Not(In(["closed"])) }, { id: Any([1, 4]) },
    { labels: { name: "bug" }, owner: { admin: false } },
  ]) {
    show(await tickets.find({ select: { id: true, title: true }, where, order: { id: "DESC" } }));
  }
  const labels = [{ name: "bug", weight: 9 }, { name: "urgent", weight: 1.5 }, { name: "idea", weight: 0 }];
  const options = { conflictPaths: ["name"], skipUpdateIfNoValuesChanged: true };
  show((await source.getRepository("Label").upsert(labels, options)).raw);
  show((await tickets.softDelete({ title: ILike("chore 1%") })).affected, await tickets.count());
  show(await tickets.average("hours"), await source.getRepository("Workload").find());

  await source.transaction("REPEATABLE READ", async (outer) => {
    await outer.findOne("Ticket", { where: { id: 1 }, lock: { mode: "pessimistic_write" } });
    await showError(tickets.find({ where: { id: 1 }, transaction: true,
      lock: { mode: "for_no_key_update", onLocked: "nowait" } }));
    await showError(outer.transaction((inner) => inner.insert("Ticket", { title: "Crash" })));
    await showError(outer.transaction((inner) => inner.insert("Label", { name: null })));
    await outer.delete("Person", owner.id);
  });
  show(await tickets.findOne({ where: { id: 2 }, relations: { owner: true } }));
  await tickets.delete({ state: "blocked" });
}

const migrations = [];
async function upgrade(release) {
  const before = await open(release);
  await before.query("CREATE SCHEMA IF NOT EXISTS taxonomy");
  migrations.push(await generateMigration(before, `Release${1700000000000 + release}`));
  await before.destroy();
  const source = await open(release, migrations);
  show((await source.runMigrations()).map(({ name }) => name));
  await reflect(source);
  return source;
}

const first = await upgrade(1);
await first.getRepository("Ticket").save({ title: "From the first release" });
const second = await upgrade(2);
await query(second);
await second.undoLastMigration();
await reflect(first);
await second.synchronize(true);
await reflect(second);
await Promise.all([first.destroy(), second.destroy()]);
console.log("finished");
