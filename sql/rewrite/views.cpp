#include "sql/rewrite/views.h"

#include <algorithm>

#include "base/ascii.h"
#include "catalog/bound/walk.h"
#include "catalog/transaction.h"

namespace pgwisp::rewrite {
namespace {

using bound::Expr;
using catalog::Relation;
using catalog::RelationKind;

bool is_switched_on(const Relation& view, std::string_view name) {
  const auto option = std::ranges::find(view.options, name, &catalog::Option::name);
  if (option == view.options.end()) return false;
  const std::string value = ascii::to_lower(option->value);
  return value == "on" || value == "1" || value.starts_with('t') || value.starts_with('y');
}

}  // namespace

bool is_security_barrier(const Relation& view) { return is_switched_on(view, "security_barrier"); }

Oid reader_under(const Relation& view, const catalog::Transaction& catalog) {
  return is_switched_on(view, "security_invoker") ? catalog.role() : view.owner;
}

std::string_view why_not_updatable(const bound::Query& query, const catalog::Transaction& catalog) {
  const auto shows = [&](auto test) {
    return std::ranges::any_of(query.targets,
                               [&](const bound::Target& target) { return contains(*target.expr, test); });
  };
  if (query.distinct || !query.distinct_on.empty()) return "The view has DISTINCT.";
  if (query.is_grouped) return "The view groups its rows.";
  if (query.set_operation) return "The view has UNION, INTERSECT or EXCEPT.";
  if (!query.common_tables.empty()) return "The view has WITH.";
  if (query.limit != nullptr || query.offset != nullptr) return "The view has LIMIT or OFFSET.";
  if (shows([](const Expr& node) { return node.is<bound::WindowCall>(); })) return "The view has a window function.";
  if (shows([&](const Expr& node) {
        return node.is<bound::Call>() && catalog.routine(node.as<bound::Call>()->function).returns_set;
      })) {
    return "The view has a set-returning function.";
  }
  const auto* base = query.sources.size() == 1 ? std::get_if<bound::RelationSource>(&query.sources[0].what) : nullptr;
  const RelationKind kind = base != nullptr ? catalog.relation(base->relation).kind : RelationKind::index;
  return kind == RelationKind::table || kind == RelationKind::partitioned_table ||
                 kind == RelationKind::foreign_table || kind == RelationKind::view
             ? ""
             : "The view does not select from one table or view.";
}

}  // namespace pgwisp::rewrite
