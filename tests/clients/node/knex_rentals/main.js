// Holiday rentals in Knex: migrations both ways, reflection and the query builder.
import { fileURLToPath } from "node:url";
import connect from "knex";
import { show, showError } from "../show.js";

const directory = fileURLToPath(new URL("migrations", import.meta.url));
const knex = connect({ client: "pg", connection: {}, migrations: { directory } });

async function reflect() {
  show(await knex.migrate.currentVersion(), await knex.schema.hasColumn("flats", "title"));
  for (const table of ["towns", "flats", "bookings", "knex_migrations"]) {
    const columns = Object.entries(await knex(table).columnInfo());
    show(table, await knex.schema.hasTable(table), columns.sort(([a], [b]) => a.localeCompare(b)));
  }
}

async function fill() {
  const towns = [{ name: "Coast" }, { name: "Harbour", part_of: 1 }, { name: "Pier", part_of: 2 }];
  show(await knex("towns").insert(towns, "*"));
  const flats = [
    { town_id: 2, name: "Loft", size: "large", features: { view: { sea: true }, windows: 6 }, floors: [3, 4] },
    { town_id: 2, name: "Cellar", rent: 20, heating: "wood" },
    { town_id: 3, name: "Hut", beds: 1, size: "small", features: { windows: 1, pets: ["cat"] } },
  ];
  show(await knex("flats").insert(flats, ["id", "beds", "rent", "heating", "size", "features", "floors"]));
  const night = (n) => new Date(Date.UTC(2024, 0, 1 + n));
  const booking = (n) => ({ flat_id: 1 + (n % 2), night: night(n), guest: `g${n % 5}` });
  const bookings = Array.from({ length: 900 }, (_, n) => booking(n));
  await knex.batchInsert("bookings", bookings, 400);
  const again = [{ ...bookings[0], guest: "late", paid: "2024-01-01T10:00:00.7Z" }, { ...bookings[0], flat_id: 3 }];
  show(await knex("bookings").insert(again, "*").onConflict(["flat_id", "night"]).merge());
  show(await knex("towns").insert(towns, "id").onConflict().ignore());
  await knex.schema.refreshMaterializedView("occupancy");
}

async function query() {
  const flats = () => knex("flats").select("flats.name").orderBy("flats.id");
  const below = knex("towns").select("towns.id").join("region", "region.id", "part_of");
  const region = knex("towns").select("id").where({ name: "Harbour" }).unionAll(below);
  for (const builder of [
    flats().withRecursive("region", region).whereIn("town_id", knex("region")),
    flats().whereJsonPath("features", "$.windows", ">", 2),
    flats().whereJsonSupersetOf("features", { pets: ["cat"] }).orWhereILike("name", "cel%"),
    flats().jsonExtract("features", "$.view.sea", "sea").jsonSet("features", "$.windows", 0, "shuttered"),
    flats().rank("place", { column: "rent", order: "desc" }, "town_id"),
    flats().leftJoin("bookings", "flat_id", "id").groupBy("id").countDistinct("guest").min("night").sum("rent"),
    flats().whereNotExists(knex("bookings").where("flat_id", knex.ref("id")).whereNotNull("paid")),
    knex("bookings").distinctOn("guest").orderBy(["guest", { column: "night", order: "desc" }]).offset(1).limit(3),
    knex("occupancy").orderBy("flat_id"),
    knex("flats").updateFrom("towns").where("town_id", knex.ref("towns.id")).where("towns.name", "Pier")
      .update({ rent: knex.raw("rent * ?", [2]) }, ["rent"]),
    knex("bookings").using("flats").where("flat_id", knex.ref("id")).where({ heating: "wood" }).delete(),
  ]) {
    show(await builder);
  }
}

async function transact() {
  await knex.transaction(async (outer) => {
    await outer("flats").where({ id: 1 }).increment("beds");
    for (const wrong of [{ rent: 0 }, { heating: "oil" }, { size: "huge" }, { town_id: 9 }, { beds: null }]) {
      await showError(outer.transaction((inner) => inner("flats").where({ id: 2 }).update({ token: null, ...wrong })));
    }
    show(await knex("flats").pluck("id").orderBy("id").forUpdate().skipLocked());
    await showError(knex("flats").forShare().noWait());
  });
  await showError(knex.transaction((t) => t("bookings").insert({ flat_id: 9, night: "2024-01-01", guest: "lost" })));
  show(await knex("flats").pluck("beds").orderBy("id"));
  await knex("bookings").truncate();
}

show(await knex.migrate.up());
await reflect();
show(await knex.migrate.latest());
await reflect();
await fill();
await query();
await transact();
show(await knex.migrate.down());
await reflect();
show(await knex.migrate.rollback(undefined, true), await knex.migrate.latest());
await knex.destroy();
console.log("finished");
