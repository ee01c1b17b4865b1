#pragma once

#include "catalog/bound/expression.h"
#include "types/builtin.h"

namespace pgwisp::plan {

enum class RelationUse : std::uint8_t;

/// What a scan's conditions say of the keys of a partitioned table, and of those under it. Each run works out from it
/// which partitions to lock and read. It allows every row that the conditions do, and perhaps more.
struct Pruning {
  /// The different keys of all the levels.
  struct Keys {
    struct Key {
      /// Over the table's registers.
      bound::ExprPtr expr;
      const Collation* text_order = nullptr;
    };
    std::vector<Key> distinct;
    /// For each of `StoreSet::levels` and each of its keys, a place in `distinct`; or -1 if nothing can match it.
    std::vector<std::vector<int>> of_level;
  };

  struct Value {
    bound::ExprPtr expr;
    /// It follows from the parameters alone, and so is known before the statement takes its snapshot.
    bool is_early = false;
  };

  struct Test {
    enum Kind : std::uint8_t { compares, is_in_array, is_null, is_not_null };
    Kind kind = compares;
    int key = 0;
    Comparison comparison = Comparison::equal;
    /// A place in `values`, for the first two kinds.
    int value = -1;
  };
  using Alternatives = std::vector<std::vector<Test>>;

  RelationUse use{};
  /// What the planner took the size of all the partitions to be.
  double rows = 0;
  std::shared_ptr<const Keys> keys;
  std::vector<Value> values;
  /// A row passes all the tests of at least one.
  Alternatives alternatives;
  /// What the statement may do to the rows.
  bool updates = false;
  bool deletes = false;
};

}  // namespace pgwisp::plan
