#pragma once

#include "catalog/built_in/virtual_table.h"
#include "catalog/objects/relation.h"
#include "sql/system/system_table.h"

namespace pgwisp {

/// A system table as the engine reads and updates it.
class ComputedTable final : public catalog::VirtualTable {
 public:
  /// The columns that only other versions have.
  using AbsentColumns = std::vector<std::pair<std::string_view, Versions>>;

  /// The first two must outlive it. `keys` are column numbers.
  ComputedTable(const SystemTable& table, const catalog::Relation& relation, std::vector<int> keys,
                AbsentColumns absent);

  /// The tables that hold passwords raise 42501 unless the current user may read them.
  void scan(StatementContext& context, Arena& arena, std::vector<const Datum*>& rows, Key key) const override;
  bool is_key(int column) const override;
  std::optional<Versions> versions_of_absent_column(std::string_view name) const override;
  std::size_t estimated_rows() const override { return table_.estimated_rows; }
  /// The last change of the objects that the row's leading OIDs name.
  std::uint32_t changed_in(const catalog::Transaction& catalog, const Datum* row) const override;
  std::span<const int> updatable_columns() const override { return updatable_; }
  void update(StatementContext& context, std::span<const Datum> row) const override;
  bool takes_deletes() const override;
  void remove(StatementContext& context, std::span<const Datum> row) const override;

 private:
  const SystemTable& table_;
  const catalog::Relation& relation_;
  std::vector<int> keys_;
  AbsentColumns absent_;
  std::vector<int> updatable_;
};

}  // namespace pgwisp
