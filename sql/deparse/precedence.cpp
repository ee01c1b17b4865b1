#include "sql/deparse/precedence.h"

#include "catalog/bound/json_forms.h"
#include "catalog/transaction.h"

namespace pgwisp::deparse {
namespace {

using namespace bound;

template <class... Nodes>
bool is_one_of(const Expr& expr) {
  return (expr.is<Nodes>() || ...);
}

/// 1 for + and -, 2 for *, / and %, and 0 for anything else.
int arithmetic_rank(const catalog::Transaction& catalog, const Expr& expr) {
  const std::string_view symbol = catalog.get<catalog::Operator>(expr.as<Call>()->operator_oid).name;
  if (symbol.size() != 1 || expr.args.size() != 2) return 0;
  if (symbol == "+" || symbol == "-") return 1;
  return symbol == "*" || symbol == "/" || symbol == "%" ? 2 : 0;
}

/// Whether its own brackets, commas or keywords already set its operands apart.
bool delimits_operands(const Expr& expr) {
  if (const auto* call = expr.as<Call>()) return call->spelling == Spelling::function;
  return is_one_of<Subscript, ArrayConstructor, RowConstructor, Choice, NullIf, AggregateCall, Grouping, WindowCall,
                   Case>(expr);
}

/// IS DOCUMENT or IS JSON.
bool is_document_test(const catalog::Transaction& catalog, const Expr& expr) {
  if (json_form_of(expr) == Intrinsic::json_test) return true;
  return expr.is<Call>() && catalog.routine(expr.as<Call>()->function).intrinsic() == Intrinsic::xml_is_document;
}

bool binds_tighter(const catalog::Transaction& catalog, const Expr& operand, const Expr& parent) {
  const int inner = arithmetic_rank(catalog, operand);
  const int outer = arithmetic_rank(catalog, parent);
  return inner != 0 && outer != 0 && (inner > outer || (inner == outer && parent.args.front().get() == &operand));
}

}  // namespace

bool is_operator_call(const Expr& expr) { return expr.is<Call>() && expr.as<Call>()->spelling == Spelling::symbol; }

bool is_implicit_cast(const Expr& expr) {
  if (const auto* call = expr.as<Call>()) return call->spelling == Spelling::implicit_cast;
  return expr.is<Cast>() && expr.as<Cast>()->spelling == Spelling::implicit_cast;
}

bool is_cast(const Expr& expr) {
  return expr.is<Cast>() || is_implicit_cast(expr) ||
         (expr.is<Call>() && expr.as<Call>()->spelling == Spelling::explicit_cast);
}

bool looks_like_call(const Expr& expr) {
  if (const Intrinsic form = json_form_of(expr); form != Intrinsic::none) return form == Intrinsic::json_query;
  return expr.is<Call>() ? !is_cast(expr) && !is_operator_call(expr) : is_one_of<NullIf, Choice>(expr);
}

bool stands_alone(const catalog::Transaction& catalog, const Expr& operand, const Expr& parent) {
  if (operand.is<Cast>()) return stands_alone(catalog, *operand.args.front(), operand);
  if (operand.is<FieldSelect>()) return !parent.is<FieldSelect>();
  if (const auto* logic = operand.as<Logic>()) {
    const auto* outer = parent.as<Logic>();
    if (outer == nullptr) return delimits_operands(parent);
    return outer->kind == Logic::disjunction ||
           (outer->kind == Logic::conjunction && logic->kind != Logic::disjunction);
  }
  const bool is_operator = is_operator_call(operand);
  if (is_operator && is_operator_call(parent)) return binds_tighter(catalog, operand, parent);
  if (is_operator || is_one_of<Subquery, Test, Distinct>(operand) || is_document_test(catalog, operand))
    return parent.is<Logic>() || delimits_operands(parent);
  return !is_one_of<ArrayCompare, RowCompare, Collate>(operand);
}

}  // namespace pgwisp::deparse
