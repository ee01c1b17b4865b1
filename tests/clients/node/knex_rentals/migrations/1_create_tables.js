export async function up(knex) {
  await knex.schema.createTable("towns", (table) => {
    table.increments();
    table.string("name", 40).notNullable().unique();
    table.integer("part_of").references("towns.id").onDelete("SET NULL");
  });
  await knex.schema.createTable("flats", (table) => {
    table.comment("What can be rented");
    table.bigIncrements();
    table.uuid("token").defaultTo(knex.fn.uuid());
    table.integer("town_id").notNullable().references("towns.id").index();
    table.string("title").comment("As advertised");
    table.string("beds").defaultTo("1");
    table.decimal("rent", 7, 2).defaultTo(49.5).checkPositive();
    table.enu("heating", ["gas", "wood"]).defaultTo("gas");
    table.enu("size", ["small", "large"], { useNative: true, enumName: "flat_size" });
    table.jsonb("features").defaultTo({});
    table.specificType("floors", "smallint[]");
    table.timestamps(true, true);
  });
}

export async function down(knex) {
  await knex.schema.dropTable("flats").dropTable("towns").raw("DROP TYPE flat_size");
}
