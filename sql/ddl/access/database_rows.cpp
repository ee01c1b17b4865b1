#include "sql/ddl/access/database_rows.h"

#include <set>

#include "sql/ddl/command.h"
#include "sql/exec/write/table_writer.h"

namespace pgwisp {
namespace {

class DatabaseWriter final : public TableWriter {
 public:
  explicit DatabaseWriter(StatementContext& context)
      : command_(context), table_(command_.catalog.relation(database_table)) {}

  storage::WriteResult update(storage::RowId id, std::span<Datum> values) override {
    const auto value_of = [&](std::string_view column) {
      const Datum value = values[table_.find_column(column) - 1];
      if (!value.is_null()) return value;
      throw SqlError(SqlState::not_null_violation,
                     "null value in column \"{}\" of relation \"pg_database\" violates not-null constraint", column);
    };
    const auto oid = static_cast<Oid>(value_of("oid").integer());
    if (!updated_.insert(oid).second) return {storage::Outcome::changed_by_this_command};
    command_.change<catalog::DatabaseDefinition>(oid, [&](catalog::DatabaseDefinition& database) {
      database.is_template = value_of("datistemplate").is_true();
      database.allow_connections = value_of("datallowconn").is_true();
      database.connection_limit = static_cast<int>(value_of("datconnlimit").integer());
    });
    return {storage::Outcome::done, {id, values.data(), static_cast<std::uint16_t>(values.size())}};
  }

  storage::Row insert(std::span<Datum>) override { throw refusal(); }
  storage::WriteResult remove(storage::RowId) override { throw refusal(); }
  UpsertResult insert_unless_conflict(std::span<Datum>, std::span<const Oid>,
                                      std::optional<storage::RowLockMode>) override {
    throw refusal();
  }

 private:
  static SqlError refusal() { return not_supported("adding or removing rows of pg_database"); }

  ddl::Command command_;
  const catalog::Relation& table_;
  std::set<Oid> updated_;
};

}  // namespace

bool updates_database_flags(const bound::Query& query) {
  if (query.command != bound::Command::update) return false;
  const bound::Source& target = query.sources[query.modification->target];
  return std::get<bound::RelationSource>(target.what).relation == database_table &&
         std::ranges::all_of(query.modification->assignments, [&](const bound::Assignment& assignment) {
           const std::string& name = target.columns[assignment.column - 1].name;
           return name == "datistemplate" || name == "datallowconn" || name == "datconnlimit";
         });
}

TableWriter& start_database_writer(StatementContext& context, Arena& arena) {
  return *arena.make<DatabaseWriter>(context);
}

}  // namespace pgwisp
