#include "runtime/interrupts.h"
#include "sql/bind/binder.h"
#include "sql/syntax/syntax_json.h"
#include "sql/syntax/syntax_query.h"

namespace pgwisp {
namespace syntax {
namespace {

struct Naming {
  std::string_view name;
  /// A cast or a CASE around the expression keeps this name.
  bool is_strong = true;
};

Naming naming_of(const Expr& expr);

Naming unless_named(const Expr* inner, std::string_view fallback) {
  const Naming naming = inner != nullptr ? naming_of(*inner) : Naming{};
  return naming.is_strong && !naming.name.empty() ? naming : Naming{fallback, false};
}

Naming subquery_naming(const Subquery& subquery) {
  if (subquery.form == Subquery::exists) return {"exists"};
  if (subquery.form == Subquery::array) return {"array"};
  const Select* select = subquery.query->as<Select>();
  if (subquery.form != Subquery::scalar || select == nullptr) return {};
  while (select->left != nullptr) select = select->left;
  if (!select->values.empty()) return {"column1"};
  if (select->targets.empty()) return {};
  const Target& first = select->targets[0];
  const std::string_view name = first.name.empty() ? naming_of(*first.expr).name : first.name;
  return {name.empty() ? "?column?" : name};
}

Naming naming_of(const Expr& expr) {
  static constexpr std::string_view choices[] = {"coalesce", "greatest", "least"};
  static constexpr std::string_view xml_forms[] = {"xmlconcat", "xmlelement", "xmlforest",    "xmlparse",
                                                   "xmlpi",     "xmlroot",    "xmlserialize", ""};
  check_stack_depth();
  switch (expr.kind) {
    case ExprKind::column: {
      const Names names = expr.as<ColumnRef>()->names;
      return {names.empty() ? "" : names.back()};
    }
    case ExprKind::indirection: {
      std::string_view field;
      for (const Selector& selector : expr.as<Indirection>()->selectors) {
        if (selector.form == Selector::field) field = selector.name;
      }
      return field.empty() ? naming_of(*expr.as<Indirection>()->value) : Naming{field};
    }
    case ExprKind::call: return {expr.as<Call>()->name.name};
    case ExprKind::value_function: return {expr.as<ValueFunction>()->name};
    case ExprKind::operation: return {expr.as<Operation>()->form == Operation::null_if ? "nullif" : ""};
    case ExprKind::cast: return unless_named(expr.as<Cast>()->value, expr.as<Cast>()->type->name);
    case ExprKind::collate: return naming_of(*expr.as<Collate>()->value);
    case ExprKind::case_when: return unless_named(expr.as<Case>()->otherwise, "case");
    case ExprKind::choice: return {choices[expr.as<Choice>()->form]};
    case ExprKind::array: return {"array"};
    case ExprKind::row: return {"row"};
    case ExprKind::grouping: return {"grouping"};
    case ExprKind::subquery: return subquery_naming(*expr.as<Subquery>());
    case ExprKind::xml: return {xml_forms[expr.as<Xml>()->form]};
    case ExprKind::json_constructor: return {sql_json::keyword_of(expr.as<JsonConstructor>()->options.syntax)};
    case ExprKind::json_query: return {sql_json::keyword_of(expr.as<JsonQuery>()->clauses.syntax)};
    default: return {};
  }
}

}  // namespace
}  // namespace syntax

std::string_view column_name_of(const syntax::Expr& expr) { return syntax::naming_of(expr).name; }

}  // namespace pgwisp
