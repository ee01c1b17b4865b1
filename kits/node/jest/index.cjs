"use strict";
const { pgwispDatabase } = /** @type {{ pgwispDatabase?: import("../database.cjs").Database }} */ (globalThis);
if (!pgwispDatabase) throw new Error('pgwisp/jest needs `preset: "pgwisp/jest"` in Jest\'s configuration');

/** The file's database, with the controls of its clock and its faults. */
exports.db = pgwispDatabase;
