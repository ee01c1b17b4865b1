#include "sql/bind/expressions/equivalence.h"

#include "runtime/interrupts.h"

namespace pgwisp::bound {
namespace {

/// A class, so that its overloads can call each other in any order.
struct Same {
  template <class T>
    requires std::is_scalar_v<T> || std::is_same_v<T, SortOrder> || std::is_same_v<T, ValueType>
  static bool test(const T& left, const T& right) {
    return left == right;
  }
  template <class T>
  static bool test(const std::vector<T>& left, const std::vector<T>& right) {
    if (left.size() != right.size()) return false;
    for (std::size_t index = 0; index < left.size(); ++index) {
      if (!test(left[index], right[index])) return false;
    }
    return true;
  }
  template <class T>
  static bool test(const std::optional<T>& left, const std::optional<T>& right) {
    return left && right ? test(*left, *right) : !left && !right;
  }
  template <class T>
  static bool test(const std::shared_ptr<const T>& left, const std::shared_ptr<const T>& right) {
    check_stack_depth();
    check_interrupts();
    return left == right || (left && right && test(*left, *right));
  }
  template <class T, class... Members>
  static bool members(const T& left, const T& right, Members... member) {
    return (test(left.*member, right.*member) && ...);
  }

  static bool test(const Expr& left, const Expr& right) {
    const auto* first = left.as<Subquery>();
    const auto* second = right.as<Subquery>();
    const bool same_node =
        first && second ? members(*first, *second, &Subquery::kind, &Subquery::query) : left.node == right.node;
    return same_node && members(left, right, &Expr::type, &Expr::args);
  }
  static bool test(const Query& left, const Query& right) {
    return members(left, right, &Query::sources, &Query::where, &Query::targets, &Query::common_tables, &Query::from,
                   &Query::set_operation, &Query::is_grouped, &Query::group_by, &Query::grouping_sets, &Query::having,
                   &Query::windows, &Query::distinct, &Query::distinct_on, &Query::order_by, &Query::offset,
                   &Query::limit, &Query::with_ties, &Query::row_locks);
  }
  static bool test(const Source& left, const Source& right) {
    return left.what.index() == right.what.index() &&
           std::visit([&]<class T>(const T& what) { return test(what, std::get<T>(right.what)); }, left.what);
  }
  static bool test(const RelationSource& left, const RelationSource& right) {
    return members(left, right, &RelationSource::relation, &RelationSource::sample);
  }
  static bool test(const Sample& left, const Sample& right) {
    return members(left, right, &Sample::by_page, &Sample::percentage, &Sample::seed);
  }
  static bool test(const SubquerySource& left, const SubquerySource& right) { return test(left.query, right.query); }
  static bool test(const CommonTableSource& left, const CommonTableSource& right) {
    return members(left, right, &CommonTableSource::levels_up, &CommonTableSource::index);
  }
  static bool test(const FunctionSource& left, const FunctionSource& right) {
    return members(left, right, &FunctionSource::items, &FunctionSource::with_ordinality);
  }
  static bool test(const FunctionSource::Item& left, const FunctionSource::Item& right) {
    return members(left, right, &FunctionSource::Item::expr, &FunctionSource::Item::column_count);
  }
  static bool test(const ValuesSource& left, const ValuesSource& right) { return test(left.rows, right.rows); }
  static bool test(const TransitionSource& left, const TransitionSource& right) { return left == right; }
  static bool test(const CommonTable& left, const CommonTable& right) { return test(left.query, right.query); }
  static bool test(const FromItem& left, const FromItem& right) {
    check_stack_depth();
    return members(left, right, &FromItem::source, &FromItem::kind, &FromItem::sides, &FromItem::condition);
  }
  static bool test(const SetOperation& left, const SetOperation& right) {
    return members(left, right, &SetOperation::kind, &SetOperation::all, &SetOperation::left_columns,
                   &SetOperation::right_columns);
  }
  static bool test(const Target& left, const Target& right) { return test(left.expr, right.expr); }
  static bool test(const SortKey& left, const SortKey& right) {
    return members(left, right, &SortKey::expr, &SortKey::order);
  }
  static bool test(const FrameBound& left, const FrameBound& right) {
    return members(left, right, &FrameBound::kind, &FrameBound::offset);
  }
  static bool test(const Window& left, const Window& right) {
    return members(left, right, &Window::partition_by, &Window::order_by, &Window::has_frame_clause, &Window::unit,
                   &Window::start, &Window::end, &Window::exclusion);
  }
  static bool test(const RowLock& left, const RowLock& right) {
    return members(left, right, &RowLock::source, &RowLock::strength, &RowLock::wait);
  }
};

}  // namespace
}  // namespace pgwisp::bound

namespace pgwisp::binding {

bool equivalent(const bound::Query& left, const bound::Query& right) { return bound::Same::test(left, right); }
bool equivalent(const bound::Window& left, const bound::Window& right) { return bound::Same::test(left, right); }

}  // namespace pgwisp::binding
