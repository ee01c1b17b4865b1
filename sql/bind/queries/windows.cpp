#include "sql/bind/queries/windows.h"

#include <algorithm>

#include "catalog/transaction.h"
#include "sql/bind/expressions/coercion.h"
#include "sql/bind/expressions/equivalence.h"
#include "sql/bind/expressions/expression.h"
#include "sql/bind/queries/sorting.h"

namespace pgwisp::binding {
namespace {

using bound::Window;

constexpr Clause key_clause{"window definitions", Clause::subqueries | Clause::aggregates | Clause::sets, true};

int index_of(const Scope& scope, std::string_view name) {
  const std::vector<Window>& windows = scope.query->windows;
  const auto found = std::ranges::find(windows, name, &Window::name);
  return found != windows.end() ? static_cast<int>(found - windows.begin()) : -1;
}

int named_window(const Scope& scope, std::string_view name, int location) {
  if (const int index = index_of(scope, name); index >= 0) return index;
  throw SqlError(SqlState::undefined_object, "window \"{}\" does not exist", name).at(location);
}

void inherit(const Scope& scope, const syntax::Window& written, Window& window) {
  const Window& base = scope.query->windows[named_window(scope, written.base, written.location)];
  const auto refusal = [&](ErrorFormat<const std::string&> message) {
    return SqlError(SqlState::windowing_error, message, base.name).at(written.location);
  };
  if (!written.partition_by.empty()) throw refusal("cannot override PARTITION BY clause of window \"{}\"");
  if (!written.order_by.empty() && !base.order_by.empty()) {
    throw refusal("cannot override ORDER BY clause of window \"{}\"");
  }
  if (base.has_frame_clause) throw refusal("cannot copy window \"{}\" because it has a frame clause");
  window.partition_by = base.partition_by;
  window.order_by = base.order_by;
  window.base = base.name;
  window.inherits_order = !base.order_by.empty();
}

/// Chooses the `in_range` function for a sort key and an offset, and converts the offset for it.
void bind_range_offset(Binder& binder, Oid key, bound::FrameBound& limit) {
  const Oid key_type = binder.base_type(key).oid;
  const Oid offset_type = limit.offset->type.oid;
  const Oid preferred = offset_type != oid::unknown ? offset_type : key_type;
  const catalog::Routine* chosen = nullptr;
  bool supports_key = false;
  for (const catalog::Routine* routine : binder.catalog.find_routines({.schema = "pg_catalog", .name = "in_range"})) {
    if (routine->input_types[0] != key_type) continue;
    supports_key = true;
    if (!can_convert(binder, offset_type, routine->input_types[2])) continue;
    if (chosen == nullptr || chosen->input_types[2] != preferred) chosen = routine;
  }
  if (chosen == nullptr) {
    throw SqlError(SqlState::feature_not_supported,
                   "RANGE with offset PRECEDING/FOLLOWING is not supported for column type {}{}",
                   binder.name_of(key_type), supports_key ? " and offset type " + binder.name_of(offset_type) : "")
        .at(start_of(*limit.offset));
  }
  limit.in_range_function = chosen->oid;
  limit.offset = convert_for(binder, limit.offset, chosen->input_types[2], "RANGE");
}

bound::FrameBound bind_frame_bound(Scope& scope, const Window& window, const syntax::FrameBound& written,
                                   int location) {
  static constexpr std::string_view clauses[] = {"window RANGE", "window ROWS", "window GROUPS"};
  bound::FrameBound limit{static_cast<bound::FrameBound::Kind>(written.form)};
  if (written.offset == nullptr) return limit;
  if (window.unit == Window::range && window.order_by.size() != 1) {
    throw SqlError(SqlState::windowing_error,
                   "RANGE with offset PRECEDING/FOLLOWING requires exactly one ORDER BY column")
        .at(location);
  }
  const std::string_view unit = clauses[window.unit].substr(std::string_view("window ").size());
  limit.offset = bind_value(scope, *written.offset, {clauses[window.unit]});
  if (window.unit == Window::range) {
    if (window.order_by[0].order.using_operator != oid::none)
      throw not_supported("RANGE with an offset under a user's operator class");
    bind_range_offset(scope.binder, window.order_by[0].expr->type.oid, limit);
  } else {
    limit.offset = convert_for(scope.binder, limit.offset, oid::int8, unit);
  }
  refuse_columns(*limit.offset, unit);
  return limit;
}

Window bind_window(Scope& scope, const syntax::Window& written) {
  Binder& binder = scope.binder;
  Window window{.name = std::string(written.name),
                .has_frame_clause = written.has_frame_clause,
                .unit = static_cast<Window::Unit>(written.unit),
                .exclusion = static_cast<Window::Exclusion>(written.exclusion),
                .has_between = written.has_between};
  if (!written.base.empty()) inherit(scope, written, window);
  for (const syntax::SortItem& item : written.order_by) {
    const ExprPtr key = resolve_unknown(binder, bind_value(scope, *item.expr, key_clause));
    window.order_by.push_back(make_sort_key(key, bind_sort_order(scope, item, key)));
  }
  for (const syntax::Expr* item : written.partition_by) {
    ExprPtr key = resolve_unknown(binder, bind_value(scope, *item, key_clause));
    require_groupable(binder, key);
    if (std::ranges::none_of(window.partition_by, [&](const ExprPtr& earlier) { return equal(*earlier, *key); }))
      window.partition_by.push_back(std::move(key));
  }
  if (window.unit == Window::groups && window.order_by.empty()) {
    throw SqlError(SqlState::windowing_error, "GROUPS mode requires an ORDER BY clause").at(written.location);
  }
  window.start = bind_frame_bound(scope, window, written.start, written.location);
  window.end = bind_frame_bound(scope, window, written.end, written.location);
  return window;
}

}  // namespace

void bind_named_windows(Scope& scope, syntax::List<syntax::Window> windows) {
  for (const syntax::Window& written : windows) {
    if (index_of(scope, written.name) >= 0) {
      throw SqlError(SqlState::windowing_error, "window \"{}\" is already defined", written.name).at(written.location);
    }
    Window window = bind_window(scope, written);
    scope.query->windows.push_back(std::move(window));
  }
}

int find_window(Scope& scope, const syntax::Window& over) {
  if (!over.name.empty()) return named_window(scope, over.name, over.location);
  Window window = bind_window(scope, over);
  std::vector<Window>& windows = scope.query->windows;
  const auto same = std::ranges::find_if(windows, [&](const Window& each) {
    return each.base == window.base && each.has_between == window.has_between && equivalent(each, window);
  });
  const auto index = static_cast<int>(same - windows.begin());
  if (same == windows.end()) windows.push_back(std::move(window));
  return index;
}

}  // namespace pgwisp::binding
