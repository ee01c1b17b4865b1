#pragma once

#include "sql/plan/planner.h"

namespace pgwisp::plan {

/// What the columns of one of a query's sources have become.
struct SourceBinding {
  /// Null for a dropped column.
  ExprList columns;
  /// Not NULL unless an outer join has made the row up; null where none can.
  ExprPtr presence;
  std::optional<TableRegisters> table;
  /// Of a table: `presence` is known to be never NULL.
  bool is_present = false;
};

struct CommonTableBinding {
  /// Null until it is first read, and for one that is written out wherever it is read.
  SharedQueryPtr rows;
  /// Of a recursive one: the register of its rounds.
  Slot round = 0;
  double estimated_rows = 0;
  bool is_inlined = false;
};

/// Lowers one level of a bound query to a `Block`. Its methods are in the files of this folder.
class Scope {
 public:
  Scope(Planner& planner, const bound::Query& query, Scope* parent);

  /// `lock` is a locking clause that an outer query puts on all of this one's tables.
  Block lower_query(const bound::RowLock* lock = nullptr);
  /// Lowers an expression at this level, folding what is constant.
  ExprPtr lower(const ExprPtr& expr);

  /// For expressions outside a query, which read `row` as source 0 and may read a register as their subject.
  void bind_row(SourceBinding row, ExprPtr subject = nullptr) {
    sources_.push_back(std::move(row));
    known_subject_ = std::move(subject);
  }
  static SourceBinding table_binding(const TableRegisters& table);

 private:
  // expressions.cpp
  Scope& outer(int levels);
  ExprList lower(const ExprList& exprs);
  ExprPtr lower_optional(const ExprPtr& expr) { return expr ? lower(expr) : nullptr; }
  ExprList lower_conjuncts(const ExprPtr& condition);
  std::vector<bound::SortKey> lower(const std::vector<bound::SortKey>& keys);
  ExprPtr lower_column(const bound::Column& column, const bound::Expr& expr);
  ExprPtr column_value(const SourceBinding& binding, int number);
  ExprPtr lower_operands(const bound::Expr& expr);
  ExprPtr lower_logic(const bound::Logic& logic, const bound::Expr& expr);
  ExprPtr lower_case(const bound::Case& branches, const bound::Expr& expr);
  ExprPtr lower_coalesce(const bound::Expr& expr);
  ExprPtr lower_set_call(const bound::Expr& expr);

  // grouping.cpp
  void lower_grouping();
  ExprPtr group_key_for(const bound::Expr& expr) const;
  ExprPtr grouped(const ExprPtr& value, bool may_share);
  ExprPtr lower_aggregate(const bound::AggregateCall& call, const bound::Expr& expr);
  ExprPtr lower_grouping_call(const bound::Grouping& call, const bound::Expr& expr);
  ExprPtr lower_window_call(const bound::WindowCall& call, const bound::Expr& expr);

  // subqueries.cpp
  ExprPtr lower_subquery(const bound::Subquery& subquery, const bound::Expr& expr);
  void lower_where(const ExprPtr& condition, JoinGroup& from);
  bool lower_as_semi_join(const bound::Expr& condition, JoinGroup& from);

  // from.cpp
  void lower_from(const bound::RowLock* lock);
  void lower_from_item(const bound::FromItem& item, JoinGroup& group, bool is_nullable);
  JoinItem lower_as_unit(const bound::FromItem& item);
  JoinItem unit_of(JoinGroup group, Slot first) const;
  void lower_source(int index, JoinGroup& group, bool is_nullable);
  void lower_security_levels(int index, std::span<const ExprPtr> levels, JoinGroup& group, bool is_nullable);
  void lower_relation(int index, JoinGroup& group, bool is_nullable);
  SourceBinding add_block(Block block, JoinGroup& group, bool is_nullable, Slot first, std::size_t mark,
                          bool is_barrier = false);
  SourceBinding add_ready_source(const bound::Source& source, JoinGroup& group, bool is_nullable);
  SourceBinding add_table(const catalog::Relation& relation, int index, JoinGroup& group);
  Path function_path(const bound::FunctionSource& functions, const bound::Source& source, const Columns& columns);
  std::optional<bound::RowLock> lock_on(int index) const;
  RelationUse use_of(int index) const;
  void lower_set_operation();
  BlockPtr lower_set_operand(int side);

  // source_names.cpp
  /// Notes what EXPLAIN is to call the source whose registers begin at `first`.
  void name_source(const bound::Source& source, Slot first);

  // common_tables.cpp
  void lower_common_tables();
  Path common_table_path(const bound::CommonTableSource& reference, const Columns& columns);
  const CommonTableBinding& shared_common_table(int index);
  Path lower_recursive_union(Slot round, const Columns& columns);

  // inlined_calls.cpp
  /// These two give the body of a simple SQL function, and nothing for any other. `call` has lowered arguments.
  ExprPtr inline_value(const ExprPtr& written, const bound::Expr& call);
  std::optional<Block> inline_set(const bound::Source& source);
  ExprPtr lower_argument(const bound::Expr& input);

  // modification.cpp
  void lower_modification();
  void lower_unmatched_targets(Modification& merge);
  ExprPtr lower_returned(const bound::Returned& returned, const bound::Expr& expr);
  std::vector<Oid> arbiters_of(const bound::OnConflict& clause, const TableRegisters& table);
  Modification::Action lower_action(bound::Command command, const ExprPtr& condition,
                                    const std::vector<bound::Assignment>& assignments);

  // query.cpp
  void lower_outputs();
  ExprPtr lower_key(const ExprPtr& key);
  void lower_limit();

  Planner& planner_;
  const bound::Query& query_;
  Scope* parent_;
  Block block_;
  const bound::RowLock* outer_lock_ = nullptr;
  std::vector<SourceBinding> sources_;
  std::vector<CommonTableBinding> common_tables_;

  /// Expressions now see groups, rather than the rows of FROM.
  bool sees_groups_ = false;
  /// The target is being read as the old or the new row.
  bool reads_returned_row_ = false;
  /// For each of the query's windows, its place in the block, or -1.
  std::vector<int> window_stages_;
  /// Where set-returning calls go now, and the number of levels that the current operands have needed.
  SetLevels* sets_ = nullptr;
  std::size_t set_depth_ = 0;
  /// What `bound::Subject` is, if it is known while planning, and what the `bound::SubqueryColumn`s are.
  ExprPtr known_subject_;
  const ExprList* subquery_columns_ = nullptr;
  /// In the body of an inlined function: what its `bound::Parameter`s are.
  const ExprList* arguments_ = nullptr;
};

std::vector<bound::ValueType> types_of(const ExprList& exprs);

/// Lowers an expression that the catalog keeps for the table, for comparing with others rather than for running.
ExprPtr lower_for_table(const ExprPtr& stored, const TableRegisters& table, Planner& planner);

/// The expression's value as a constant if it can be known now; otherwise the expression.
ExprPtr fold(const ExprPtr& expr, Planner& planner);

}  // namespace pgwisp::plan
