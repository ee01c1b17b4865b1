#include "catalog/cluster/connection.h"
#include "catalog/objects/foreign_data.h"
#include "catalog/objects/key_triggers.h"
#include "runtime/interrupts.h"
#include "sql/commands/ddl.h"
#include "sql/commands/objects/removal.h"
#include "sql/commands/statements.h"
#include "sql/commands/tables/inheritance.h"
#include "sql/commands/tables/rewrites.h"
#include "sql/commands/tables/sequences.h"
#include "sql/exec/triggers/statement_triggers.h"
#include "sql/exec/write/after_queue.h"
#include "storage/table.h"
#include "storage/transaction.h"

/// Emptying tables, on request and as temporary ones reach the end of a transaction or a session.
namespace pgwisp {
namespace ddl {
namespace {

void require_truncatable(const Command& command, const Relation& table) {
  require_local(command.catalog, table);
  if (!table.is_table()) throw wrong_kind(table, "a table");
  if (table.is_system()) command.require_owner(table);
  catalog::require_privilege(command.catalog, command.catalog.role(), table, catalog::privilege::truncate);
  command.require_idle(table, "TRUNCATE");
}

void add_cascaded(Command& command, Oid oid, std::vector<Oid>& tables) {
  if (std::ranges::count(tables, oid) != 0) return;
  const Relation& table = command.catalog.open_relation(oid, LockMode::access_exclusive);
  command.notify({SqlState::successful_completion, "truncate cascades to table \"{}\"", table.name});
  require_truncatable(command, table);
  tables.push_back(oid);
  if (!table.is_partitioned()) return;
  check_stack_depth();
  for (const Oid partition : table.children) add_cascaded(command, partition, tables);
}

/// Adds the tables that reference the given ones, or without CASCADE raises 0A000 if there are any.
void add_referencing_tables(Command& command, std::vector<Oid>& tables, bool cascade) {
  for (std::size_t next = 0; next < tables.size(); ++next) {
    const Relation& table = command.catalog.relation(tables[next]);
    // Keys that have never been enforced have given it no triggers, and PostgreSQL then does not look for them.
    if (!cascade && !table.has_had_triggers && !table.is_partitioned() &&
        key_triggers_on(table, command.catalog).empty())
      continue;
    for (const catalog::IncomingKey& key : table.referenced_by) {
      if (std::ranges::count(tables, key.table) != 0) continue;
      if (!cascade) {
        throw SqlError(SqlState::feature_not_supported,
                       "cannot truncate a table referenced in a foreign key constraint")
            .detail("Table \"{}\" references \"{}\".", command.catalog.relation(key.table).name, table.name)
            .hint("Truncate table \"{}\" at the same time, or use TRUNCATE ... CASCADE.",
                  command.catalog.relation(key.table).name);
      }
      add_cascaded(command, key.table, tables);
    }
  }
}

void empty_table(Command& command, Oid table, bool shows_rewrite = false) {
  if (command.catalog.relation(table).is_partitioned()) return;
  replace_rows(command, table, command.context.transaction().create_table(), Uniqueness::assumed, shows_rewrite);
}

/// Fires the tables' TRUNCATE triggers around the work.
void with_triggers(Command& command, const std::vector<Oid>& tables, const std::function<void()>& work) {
  StatementContext& context = command.context;
  const AfterQueue::Mark start = context.after_queue().begin_statement();
  Arena arena;
  std::vector<StatementTriggers*> triggered;
  for (const Oid table : tables) {
    const auto& plan = *arena.make<std::shared_ptr<const TriggerPlan>>(
        plan_triggers(command.catalog.relation(table), std::array{catalog::TriggerEvent::truncate}, {}, context));
    if (plan != nullptr) triggered.push_back(arena.make<StatementTriggers>(*plan, context, arena));
  }
  for (StatementTriggers* triggers : triggered) triggers->begin();
  // A BEFORE trigger may have left work for the rows that are about to go.
  for (const Oid table : tables) command.require_idle(command.catalog.relation(table), "TRUNCATE");
  work();
  for (StatementTriggers* triggers : triggered) triggers->end();
  context.after_queue().finish_statement(start, context);
}

}  // namespace

void run(const ast::Truncate& statement, Command& command) {
  std::vector<Oid> tables;
  for (const syntax::RelationName& name : statement.tables) {
    if (!name.schema.empty()) command.catalog.named_schema({name.database, name.schema});
    // Checked first as well, so that a stranger cannot queue for the lock.
    if (const Relation* unlocked = command.catalog.find_relation(name_of(name)))
      require_truncatable(command, *unlocked);
    const Relation& table =
        command.catalog.open_relation({name.database, name.schema, name.name}, LockMode::access_exclusive);
    require_truncatable(command, table);
    if (std::ranges::count(tables, table.oid) == 0) tables.push_back(table.oid);
    if (name.only && table.is_partitioned()) {
      throw SqlError(SqlState::wrong_object_type, "cannot truncate only a partitioned table")
          .hint("Do not specify the ONLY keyword, or use TRUNCATE ONLY on the partitions directly.");
    }
    if (name.only) continue;
    // The privilege on the parent is enough.
    for (const Oid descendant : descendants_of(command, table, LockMode::access_exclusive)) {
      require_local(command.catalog, command.catalog.relation(descendant));
      command.require_idle(command.catalog.relation(descendant), "TRUNCATE");
      if (std::ranges::count(tables, descendant) == 0) tables.push_back(descendant);
    }
  }
  add_referencing_tables(command, tables, statement.cascade);
  with_triggers(command, tables, [&] {
    for (const Oid table : tables) {
      // PostgreSQL empties the file of a table that nobody else has seen.
      empty_table(command, table, !command.catalog.is_uncommitted(table));
      if (!statement.restart_identity) continue;
      for (const Oid sequence : owned_sequences(command, table)) {
        command.require_owner(command.catalog.relation(sequence));
        restart_sequence(command, sequence);
      }
    }
  });
}

}  // namespace ddl

void run_commit_actions(StatementContext& context) {
  ddl::Command command(context);
  const Oid schema = command.catalog.temporary_schema();
  std::vector<Oid> emptied;
  std::vector<catalog::Address> dropped;
  for (const catalog::Object* object : command.catalog.objects().dependents(schema)) {
    const auto* table = object->as<catalog::Relation>();
    if (table != nullptr && table->on_commit == catalog::OnCommit::delete_rows) emptied.push_back(table->oid);
    if (table != nullptr && table->on_commit == catalog::OnCommit::drop) dropped.push_back(address_of(*table));
  }
  ddl::add_referencing_tables(command, emptied, false);
  for (const Oid oid : emptied) {
    const catalog::StoreId store = command.catalog.relation(oid).store;
    if (store != 0 && command.catalog.table_store(store).estimated_rows() > 0) ddl::empty_table(command, oid);
  }
  ddl::remove(command, dropped, ddl::Dependents::drop_quietly);
}

void drop_temporary_objects(StatementContext& context) {
  ddl::Command command(context);
  std::vector<catalog::Address> dropped;
  for (const catalog::Object* object : command.catalog.objects().dependents(command.catalog.temporary_schema()))
    dropped.push_back(address_of(*object));
  ddl::remove(command, dropped, ddl::Dependents::drop_quietly);
}

}  // namespace pgwisp
