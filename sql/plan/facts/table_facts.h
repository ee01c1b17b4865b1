#pragma once

#include <memory>

#include "catalog/bound/expression.h"
#include "sql/plan/nodes/table_registers.h"
#include "storage/statistics/sample.h"

namespace pgwisp {
class StatementContext;
}

namespace pgwisp::plan {

/// A fresh sample of the relation's own store, which need not be locked.
std::shared_ptr<const storage::Sample> sample_of(const catalog::Relation& relation, StatementContext& context);
/// Draws about so many rows from all the stores, each row with the same chance, and gives them the set's own columns.
std::vector<storage::StoredValues> draw_rows(const catalog::StoreSet& stores, std::size_t count,
                                             StatementContext& context, bool only_visible = false);
storage::SampledColumn sampled_column(const catalog::Relation& relation, int number, Oid collation,
                                      StatementContext& context);
/// Whether stored values of the type can be read without regard to the catalog that they were written under, and
/// without running anything that a user wrote.
bool is_plain_type(Oid type, StatementContext& context);

/// Whether it is plain, and comparing two values cannot fail.
bool is_sortable(Oid type, StatementContext& context);

/// What can be found out about one use of a table. Columns go by their numbers.
class TableFacts {
 public:
  TableFacts(TableRegisters table, StatementContext& context);

  const TableRegisters& registers() const { return table_; }
  const catalog::Relation& relation() const { return *table_.relation; }
  /// Unlike `estimate_rows`, it may be very small.
  double rows() const { return rows_; }
  /// The column that a register holds, or 0.
  int column_in(Slot slot) const;
  /// The store with most rows. There is one unless `rows` is 0.
  const catalog::StoreSet::Member& largest_member() const { return largest_; }

  const storage::Sample& sample();
  bool is_sampled() const { return sample_ != nullptr; }
  /// Whether some of the columns are together a unique key.
  bool is_key(std::span<const int> columns) const;
  /// Of the columns together, which are in order; none if one of them cannot be hashed.
  std::optional<storage::Spread> spread(std::span<const int> columns);

  /// The statement looks up a single row of it, so no other estimate matters.
  bool is_pinned = false;

 private:
  TableRegisters table_;
  StatementContext& context_;
  double rows_ = 0;
  catalog::StoreSet::Member largest_;
  std::vector<std::vector<int>> keys_;
  std::shared_ptr<const storage::Sample> sample_;
};

}  // namespace pgwisp::plan
