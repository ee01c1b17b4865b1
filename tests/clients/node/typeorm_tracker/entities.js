import { EntitySchema } from "typeorm";

/** The tracker's entities, as they are in its first or its second release. */
export function entities(release) {
  const added = (part) => (release > 1 ? part : undefined);
  const Person = new EntitySchema({
    name: "Person",
    columns: {
      id: { type: "uuid", primary: true, generated: "uuid" },
      login: { type: "varchar", length: 30, unique: true, comment: "What they're called" },
      admin: { type: "boolean", default: false },
    },
  });
  const Label = new EntitySchema({
    name: "Label",
    schema: "taxonomy",
    columns: {
      id: { type: "int", primary: true, generated: "identity", generatedIdentity: "BY DEFAULT" },
      name: { type: "text", collation: "C" },
      weight: { type: "float", default: 1.5 },
    },
    uniques: [{ columns: ["name"] }],
  });
  const Ticket = new EntitySchema({
    name: "Ticket",
    columns: {
      id: { type: "int", primary: true, generated: true },
      title: { type: "varchar", default: "untitled", nullable: release === 1 },
      state: { type: "enum", enum: ["open", ...(added(["blocked"]) ?? []), "closed"], default: "open" },
      platforms: { type: "enum", enum: ["linux", "bsd"], array: true, default: ["linux"] },
      hours: { type: "numeric", precision: release * 4, scale: 1, default: 0 },
      opened: { type: "timestamptz", precision: 3, createDate: true, select: false },
      version: { type: "int", version: true },
      ...added({
        fields: { type: "jsonb", default: { votes: 0 } },
        builds: { type: "int", array: true, default: () => "'{}'" },
        removed: { type: "timestamp", deleteDate: true, nullable: true, select: false },
        edits: { type: "int", generatedType: "STORED", asExpression: "version - 1" },
      }),
    },
    relations: {
      owner: { type: "many-to-one", target: "Person", onDelete: release > 1 ? "SET NULL" : "CASCADE", cascade: true },
      labels: { type: "many-to-many", target: "Label", joinTable: true, cascade: true },
    },
    indices: added([{ columns: ["title"], unique: true, where: "state <> 'closed'" }]),
    checks: added([{ expression: "hours >= 0" }]),
  });
  const Workload = new EntitySchema({
    name: "Workload",
    type: "view",
    expression: `SELECT login, count(*) AS tickets FROM person JOIN ticket ON "ownerId" = person.id GROUP BY login`,
    columns: { login: { type: "varchar" }, tickets: { type: "bigint" } },
  });
  return [Person, Label, Ticket, ...(added([Workload]) ?? [])];
}
