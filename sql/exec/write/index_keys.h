#pragma once

#include <optional>

#include "catalog/relation.h"
#include "sql/exec/row_function.h"

namespace pgwisp {

/// How to get an index's key from a row. It is immutable, and points into the catalog.
struct IndexKeyPlan {
  IndexKeyPlan(const catalog::Relation& index, StatementContext& context);

  /// Whether it is on plain columns, and covers every row.
  bool is_plain() const { return expressions == nullptr && predicate == nullptr; }

  const catalog::Relation* index;
  /// For the keys that are not plain columns, in order; null if there are none.
  std::shared_ptr<const RowFunction> expressions;
  std::shared_ptr<const RowFunction> predicate;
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

 private:
  const catalog::Relation* index_ = nullptr;
  RowEvaluator* expressions_ = nullptr;
  RowEvaluator* predicate_ = nullptr;
  std::span<Datum> key_;
};

}  // namespace pgwisp
