#pragma once

#include <optional>

#include "catalog/objects/relation.h"
#include "sql/exec/row_function.h"
#include "sql/exec/write/entry_size.h"

namespace pgwisp {

struct ExclusionPlan;

/// How to get an index's key from a row. It is immutable, and points into the catalog.
struct IndexKeyPlan {
  IndexKeyPlan(const catalog::Relation& index, StatementContext& context);

  /// Whether it is on plain columns, and covers every row.
  bool is_plain() const { return expressions == nullptr && predicate == nullptr; }

  const catalog::Relation* index;
  /// For the keys that are not plain columns, in order; null if there are none.
  std::shared_ptr<const RowFunction> expressions;
  std::shared_ptr<const RowFunction> predicate;
  /// It is a B-tree with a column whose type has no fixed length.
  bool can_be_too_large = false;
  /// Null unless it is that of an exclusion constraint, or is unique and has a function key.
  std::shared_ptr<const ExclusionPlan> exclusion;
};

/// One run of an `IndexKeyPlan`. Its state lives in the arena.
class IndexKeys {
 public:
  IndexKeys() = default;
  IndexKeys(const IndexKeyPlan& plan, StatementContext& context, Arena& arena);

  const catalog::Relation& index() const { return *index_; }
  /// The key of a whole row, valid until the next call; none if a partial index leaves the row out.
  std::optional<std::span<const Datum>> of(std::span<const Datum> row) const {
    if (predicate_ != nullptr && !predicate_->evaluate(row)[0].is_true()) return std::nullopt;
    const Datum* computed = expressions_ != nullptr ? expressions_->evaluate(row).data() : nullptr;
    Datum* value = key_.data();
    for (const catalog::IndexKey& key : index_->index.keys)
      *value++ = key.column > 0 ? row[key.column - 1] : *computed++;
    return key_;
  }
  /// Raises 54000 if PostgreSQL would find the entry for this key of the row too large.
  void require_fit(StatementContext& context, std::span<const Datum> key, std::span<const Datum> row) const {
    if (!can_be_too_large_) return;
    std::size_t size = 0;
    for (const Datum value : key) size += rough_size(value);
    for (const int column : index_->index.included_columns) size += rough_size(row[column - 1]);
    if (size > surely_fitting_size) [[unlikely]]
      require_entry_fit(context, *index_, key, row);
  }

 private:
  static constexpr std::size_t surely_fitting_size = 1024;
  /// With the blanks of a char(n).
  static std::size_t rough_size(Datum value) { return value.borrows() ? value.bytes().size() + value.extra() : 0; }

  const catalog::Relation* index_ = nullptr;
  RowEvaluator* expressions_ = nullptr;
  RowEvaluator* predicate_ = nullptr;
  std::span<Datum> key_;
  bool can_be_too_large_ = false;
};

}  // namespace pgwisp
