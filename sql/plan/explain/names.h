#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "sql/plan/query_plan.h"

namespace pgwisp::plan {

/// Prints a plan's expressions, with each register as the column or the computation that it holds. It notes which
/// registers and subplans the printed text has read.
class PlanNames {
 public:
  static constexpr Slot no_source = -1;

  PlanNames(const QueryPlan& plan, bool is_verbose, StatementContext& context);

  StatementContext& context() const { return context_; }
  bool is_verbose() const { return is_verbose_; }
  /// Of the source whose registers begin here; no two have the same. Empty if there is none.
  std::string alias(Slot source) const;

  /// Within a scan, the columns of its `own` source need no alias, and all others do.
  std::string text(const bound::ExprPtr& expr, Slot own = no_source);
  std::string output(const bound::ExprPtr& expr);
  std::vector<std::string> texts(const bound::ExprList& exprs);
  /// The conjuncts with AND between them; empty if there are none.
  std::string condition(std::span<const bound::ExprPtr> conjuncts, Slot own = no_source);
  std::string equalities(const JoinKeys& keys);
  std::vector<std::string> sort_keys(std::span<const bound::SortKey> keys);
  /// Such as "SubPlan 1".
  std::string subplan_name(int index) const;
  bool runs_once(int index) const;

  /// The subplans that have been named since the last call.
  std::vector<int> take_subplans() { return std::exchange(named_subplans_, {}); }
  /// Notes as read what the node needs to compute this, if it does.
  void note_operands(const bound::Expr& output, const Node& node);
  /// The registers that have been read so far, and that the node or one under it sets.
  bound::ExprList read_from(const Node& node) const;

 private:
  struct Source {
    std::string alias;
    /// By their places after the first register.
    std::vector<std::string> columns;
  };
  struct Content {
    /// One of these two, or neither.
    bound::ExprPtr value;
    Slot source = no_source;
    /// The numbers of the nodes that set it.
    std::vector<int> setters;
  };
  /// The numbers of a node and of those under it.
  struct Span {
    int first = 0;
    int end = 0;
  };

  void survey(const Node& node);
  template <class Work>
  void survey_work(const Work& work, int number);
  void add_table(const TableRegisters& table, int number);
  void add_columns(const Columns& columns, int number);
  void add_value(Slot slot, bound::ExprPtr value, int number);
  void add_grouping(const Grouping& grouping, int number);
  void make_aliases_distinct();

  std::string print(const bound::Expr& expr);
  std::string leaf(const bound::Expr& expr);
  std::string register_text(Slot slot);
  bool is_column(const bound::Expr& expr) const;

  const QueryPlan& plan_;
  const bool is_verbose_;
  StatementContext& context_;
  /// By their first registers.
  std::map<Slot, Source> sources_;
  /// By register.
  std::vector<Content> contents_;
  std::map<const Node*, Span> spans_;
  int node_count_ = 0;
  std::map<int, bool> is_correlated_;

  std::map<Slot, bound::ValueType> reads_;
  std::vector<int> named_subplans_;

  /// Of the expression that is being printed.
  bool qualifies_ = false;
  Slot own_ = no_source;
  int depth_ = 0;
  int expansions_ = 0;
};

}  // namespace pgwisp::plan
