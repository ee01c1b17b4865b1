export async function up(knex) {
  await knex.schema.alterTable("flats", (table) => {
    table.renameColumn("title", "name");
    table.integer("beds").notNullable().defaultTo(2).alter();
    table.dropTimestamps();
    table.index("features", "flats_features", { indexType: "gin" });
  });
  await knex.schema.createTable("bookings", (table) => {
    table.bigint("flat_id").references("flats.id").onDelete("CASCADE").deferrable("deferred");
    table.date("night");
    table.string("guest").notNullable().checkLength(">", 1);
    table.datetime("paid", { precision: 0 });
    table.primary(["flat_id", "night"]);
    table.unique(["guest", "night"], { predicate: knex.whereNotNull("paid") });
  });
  await knex.schema.createMaterializedView("occupancy", (view) => {
    view.as(knex("bookings").select("flat_id").count({ nights: "*" }).groupBy("flat_id"));
  });
}

export async function down(knex) {
  await knex.schema.dropMaterializedView("occupancy").dropTable("bookings");
  await knex.schema.alterTable("flats", (table) => {
    table.dropIndex("features", "flats_features");
    table.timestamps(true, true);
    table.string("beds").defaultTo("1").alter();
    table.renameColumn("name", "title");
  });
}
