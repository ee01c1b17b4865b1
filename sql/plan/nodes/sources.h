#pragma once

#include "catalog/bound/query.h"
#include "sql/plan/nodes/table_registers.h"

/// The nodes that rows come from. A scan gives the rows for which all its conjuncts hold.
namespace pgwisp::plan {

/// Which entries of an index to read. Its expressions are evaluated at each start.
struct IndexSearch {
  /// What makes a key of a value.
  enum class Conversion : std::uint8_t {
    none,
    /// The value is of another type, and the nearest key stands for it.
    across_types,
    /// The value is a pattern, or itself a prefix. A bound is then an end of the strings that begin as it asks.
    like_prefix,
    regex_prefix,
    prefix,
  };
  struct Equality {
    /// Null for IS NULL.
    bound::ExprPtr value;
    /// The value is an array of alternatives. At most one key has this.
    bool is_list = false;
    Conversion conversion = Conversion::none;
  };
  struct Bound {
    /// Null if that side is open.
    bound::ExprPtr value;
    bool inclusive = true;
    Conversion conversion = Conversion::none;
    /// Of a row comparison: the values for the next keys, which decide among the entries that equal `value`.
    bound::ExprList further;

    bool is_prefix() const { return conversion != Conversion::none && conversion != Conversion::across_types; }
  };

  const catalog::Relation* index = nullptr;
  /// One for each of the table's.
  catalog::StoreSet stores;
  /// For the first keys.
  std::vector<Equality> equalities;
  /// The least and greatest values of the key after those. With either, or `skips_nulls`, it is not NULL.
  Bound lower;
  Bound upper;
  bool skips_nulls = false;
  bool backward = false;
  /// The rows of all the stores are to come in the order of the keys, which are plain columns.
  bool merges_stores = false;
  /// Nothing relies on the index's order.
  bool allows_any_order = false;
  /// The rows are gathered, and given as a table scan would.
  bool in_table_order = false;
  /// The conjuncts that it answers, for EXPLAIN. Those that it only narrows down are tested on each row too.
  bound::ExprList conditions;
};

/// A set-returning call, or any other expression as a set of one value.
struct SetItem {
  bound::ExprPtr expr;
  Columns columns;
  /// The columns are the fields of a composite value, and these their names.
  bool is_composite = false;
  std::vector<std::string> names;
};

namespace node {

struct TableScan {
  TableRegisters table;
  bound::ExprList conjuncts;
};

struct IndexScan {
  TableRegisters table;
  IndexSearch search;
  bound::ExprList conjuncts;
};

/// Reads the rows that an index of tokens or boxes finds, in the table's order unless they are many.
struct SearchScan {
  /// `key OPERATOR operand`. The operand is put in its register at each start.
  struct Condition {
    std::size_t key = 0;
    int strategy = 0;
    Computed operand;
  };

  TableRegisters table;
  /// One for each of the table's stores.
  catalog::StoreSet index;
  std::vector<Condition> conditions;
  /// The first are the conditions, since the index may find too much.
  bound::ExprList conjuncts;
};

/// Gives once each row that its input, which scans the same table, gives once or more.
struct IndexUnion {
  TableRegisters table;
  bound::ExprList conjuncts;
};

/// Reads the one row whose ctid is `position`.
struct PositionScan {
  TableRegisters table;
  bound::ExprPtr position;
  bound::ExprList conjuncts;
};

/// Of a virtual table or a sequence. With a `key_column`, it need give only the rows in which that equals `key`.
struct ComputedScan {
  TableRegisters table;
  int key_column = 0;
  bound::ExprPtr key;
  /// If not, the key is absent or the same throughout a run.
  bool is_lookup = false;
};

/// The items advance together until all have ended, the shorter ones giving NULLs.
struct FunctionScan {
  std::vector<SetItem> items;
  /// A register that counts the rows, or -1.
  Slot ordinality = -1;
  /// The calls stand outside FROM.
  bool expands_rows = false;
};

/// Row after row of expressions; by default, one row with no columns. The executor takes `rows` away.
struct Values {
  std::vector<bound::ExprList> rows{{}};
  Columns columns;
  /// It is in the plan more than once, and so keeps its rows.
  bool is_shared = false;
};

/// Reads a transition table of the trigger that is running when the plan's run begins.
struct TransitionScan {
  bound::TransitionSource source;
  Columns columns;
};

}  // namespace node
}  // namespace pgwisp::plan
