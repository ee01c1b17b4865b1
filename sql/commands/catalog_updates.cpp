#include "sql/commands/catalog_updates.h"

#include <set>

#include "sql/commands/command.h"
#include "sql/exec/write/table_writer.h"

namespace pgwisp {
namespace {

constexpr Oid database_table = 1262;
constexpr Oid constraint_table = 2606;

constexpr std::pair<Oid, std::string_view> updatable_columns[] = {{database_table, "datistemplate"},
                                                                  {database_table, "datallowconn"},
                                                                  {database_table, "datconnlimit"},
                                                                  {constraint_table, "convalidated"}};

class CatalogWriter final : public TableWriter {
 public:
  CatalogWriter(Oid table, StatementContext& context) : command_(context), table_(command_.catalog.relation(table)) {}

  storage::WriteResult update(storage::RowId id, std::span<Datum> values) override {
    const auto oid = static_cast<Oid>(value_of(values, "oid").integer());
    if (!updated_.insert(oid).second) return {storage::Outcome::changed_by_this_command};
    if (table_.oid == database_table) {
      update_database(oid, values);
    } else {
      update_constraint(oid, value_of(values, "convalidated").is_true());
    }
    return {storage::Outcome::done, {id, values.data(), static_cast<std::uint16_t>(values.size())}};
  }

  storage::Row insert(std::span<Datum>) override { throw refusal(); }
  storage::WriteResult remove(storage::RowId) override { throw refusal(); }
  UpsertResult insert_unless_conflict(std::span<Datum>, std::span<const Oid>,
                                      std::optional<storage::RowLockMode>) override {
    throw refusal();
  }

 private:
  static SqlError refusal() { return not_supported("adding or removing rows of a system catalog"); }

  Datum value_of(std::span<const Datum> values, std::string_view column) const {
    const Datum value = values[table_.find_column(column) - 1];
    if (!value.is_null()) return value;
    throw SqlError(SqlState::not_null_violation,
                   "null value in column \"{}\" of relation \"{}\" violates not-null constraint", column, table_.name);
  }

  void update_database(Oid oid, std::span<const Datum> values) {
    command_.change<catalog::DatabaseDefinition>(oid, [&](catalog::DatabaseDefinition& database) {
      database.is_template = value_of(values, "datistemplate").is_true();
      database.allow_connections = value_of(values, "datallowconn").is_true();
      database.connection_limit = static_cast<int>(value_of(values, "datconnlimit").integer());
    });
  }

  void update_constraint(Oid oid, bool is_validated) {
    const catalog::Object* holder = command_.catalog.objects().find_holder(oid);
    if (holder == nullptr) throw not_supported("changing this row of pg_constraint");
    command_.change_object(holder->oid, [&](catalog::Object& changed) {
      auto& constraints = changed.object_kind == catalog::ObjectKind::type
                              ? static_cast<catalog::UserType&>(changed).constraints
                              : static_cast<catalog::Relation&>(changed).constraints;
      for (catalog::Constraint& constraint : constraints) {
        if (constraint.oid == oid) constraint.validated = is_validated;
      }
    });
  }

  ddl::Command command_;
  const catalog::Relation& table_;
  std::set<Oid> updated_;
};

}  // namespace

bool takes_catalog_updates(Oid table) { return table == database_table || table == constraint_table; }

bool is_catalog_update(const bound::Query& query) {
  if (query.command != bound::Command::update) return false;
  const bound::Source& target = query.sources[query.modification->target];
  const Oid table = std::get<bound::RelationSource>(target.what).relation;
  return std::ranges::all_of(query.modification->assignments, [&](const bound::Assignment& assignment) {
    const std::string_view name = target.columns[assignment.column - 1].name;
    return std::ranges::count(updatable_columns, std::pair(table, name)) != 0;
  });
}

TableWriter& start_catalog_writer(Oid table, StatementContext& context, Arena& arena) {
  return *arena.make<CatalogWriter>(table, context);
}

}  // namespace pgwisp
