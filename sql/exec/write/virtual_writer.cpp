#include "sql/exec/write/virtual_writer.h"

#include <set>

#include "base/arena.h"
#include "base/sql_error.h"
#include "catalog/built_in/virtual_table.h"
#include "sql/context/statement_context.h"

namespace pgwisp {
namespace {

class VirtualWriter final : public TableWriter {
 public:
  VirtualWriter(const catalog::VirtualTable& table, StatementContext& context) : table_(table), context_(context) {}

  storage::WriteResult update(const storage::Row& old, std::span<Datum> values) override {
    if (!updated_.insert(values.front().integer()).second) return {storage::Outcome::changed_by_this_command};
    table_.update(context_, values);
    return {storage::Outcome::done, {old.id, values.data(), static_cast<std::uint16_t>(values.size())}};
  }

  storage::WriteResult remove(const storage::Row& row) override {
    if (!updated_.insert(row.values[0].integer()).second) return {storage::Outcome::changed_by_this_command};
    table_.remove(context_, row.span());
    return {storage::Outcome::done, row};
  }

  storage::Row insert(std::span<Datum>) override { throw refusal(); }
  UpsertResult insert_unless_conflict(std::span<Datum>, std::span<const Oid>,
                                      std::optional<storage::RowLockMode>) override {
    throw refusal();
  }

 private:
  static SqlError refusal() { return not_supported("adding rows to a system catalog"); }

  const catalog::VirtualTable& table_;
  StatementContext& context_;
  std::set<std::int64_t> updated_;
};

}  // namespace

TableWriter& start_virtual_writer(const catalog::VirtualTable& table, StatementContext& context, Arena& arena) {
  return *arena.make<VirtualWriter>(table, context);
}

}  // namespace pgwisp
