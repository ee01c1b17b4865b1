#include "sql/bind/expressions/operators.h"

#include <algorithm>

#include "catalog/operator_classes.h"
#include "catalog/transaction.h"
#include "catalog/user_classes.h"
#include "sql/bind/expressions/calls.h"
#include "sql/bind/expressions/coercion.h"
#include "sql/bind/expressions/collation.h"
#include "sql/bind/expressions/expression.h"
#include "sql/bind/expressions/overloads.h"
#include "sql/bind/expressions/polymorphism.h"
#include "sql/bind/expressions/subqueries.h"
#include "sql/bind/levels.h"

namespace pgwisp::binding {
namespace {

using bound::Logic;
using syntax::Operation;
using syntax::QualifiedName;

bool is_written_row(const Expr& value) { return value.is<bound::RowConstructor>() && value.location >= 0; }

bool is_null_literal(const syntax::Expr& expr) {
  return expr.is<syntax::Literal>() && expr.as<syntax::Literal>()->form == syntax::Literal::null;
}

void require_same_length(const ExprList& left, const ExprList& right, int location) {
  if (left.size() == right.size()) return;
  throw SqlError(SqlState::syntax_error, "unequal number of entries in row expressions").at(location);
}

/// A comparison whose operands were both written as rows goes field by field.
ExprPtr compare(Scope& scope, const QualifiedName& symbol, const ExprPtr& left, const ExprPtr& right, bool are_rows) {
  return are_rows ? compare_rows(scope, symbol, left->args, right->args) : apply_operator(scope, symbol, left, right);
}

bool are_rows(const syntax::Expr* left, const syntax::Expr* right) {
  return left != nullptr && left->is<syntax::Row>() && right->is<syntax::Row>();
}

ExprPtr bind_plain(Scope& scope, const Operation& operation) {
  const auto* subquery = operation.right->as<syntax::Subquery>();
  if (subquery != nullptr && subquery->form == syntax::Subquery::scalar && operation.left != nullptr &&
      operation.left->is<syntax::Row>()) {
    return bind_subquery_test(scope, bound::Subquery::row_compare, *operation.left, operation.symbol, *subquery);
  }
  const ExprPtr left = operation.left != nullptr ? bind_value(scope, *operation.left) : nullptr;
  const ExprPtr right = bind_value(scope, *operation.right);
  return compare(scope, operation.symbol, left, right, are_rows(operation.left, operation.right));
}

ExprPtr equality_for(Scope& scope, const Operation& operation, const ExprPtr& left, const ExprPtr& right,
                     std::string_view construct) {
  ExprPtr equality = apply_operator(scope, operation.symbol, left, right);
  if (equality->type.oid == oid::boolean) return equality;
  throw SqlError(SqlState::datatype_mismatch, "{} requires = operator to yield boolean", construct)
      .at(operation.location);
}

ExprPtr bind_distinct(Scope& scope, const Operation& operation) {
  const bool negated = operation.form == Operation::not_distinct;
  if (is_null_literal(*operation.left) || is_null_literal(*operation.right)) {
    const syntax::Expr& other = is_null_literal(*operation.right) ? *operation.left : *operation.right;
    return make_expr(bound::Test{bound::Test::null, !negated}, boolean_type, {bind_value(scope, other)},
                     operation.location);
  }
  ExprList left{bind_value(scope, *operation.left)};
  ExprList right{bind_value(scope, *operation.right)};
  if (are_rows(operation.left, operation.right)) {
    left = ExprList(left[0]->args);
    right = ExprList(right[0]->args);
    require_same_length(left, right, operation.location);
  }
  ExprList differences;
  for (std::size_t index = 0; index < left.size(); ++index) {
    differences.push_back(make_expr(bound::Distinct{}, boolean_type,
                                    {equality_for(scope, operation, left[index], right[index], "IS DISTINCT FROM")},
                                    operation.location));
  }
  ExprPtr result = left.empty() ? integer_constant(0, boolean_type)
                                : make_logic(Logic::disjunction, std::move(differences), operation.location);
  return negated ? make_expr(Logic{Logic::negation}, boolean_type, {result}, operation.location) : result;
}

ExprPtr bind_null_if(Scope& scope, const Operation& operation) {
  const ExprPtr left = bind_value(scope, *operation.left);
  const ExprPtr equality = equality_for(scope, operation, left, bind_value(scope, *operation.right), "NULLIF");
  const ValueType type = equality->args[0]->type;
  return make_expr(bound::NullIf{}, derived_type(scope.binder, type.oid, type.typmod, equality->args), {equality},
                   operation.location);
}

/// The items of IN that read no column, as one array; null if they and the value have no common type.
ExprPtr array_of_items(Binder& binder, const ExprPtr& value, const ExprList& items) {
  ExprList all{value};
  all.insert(all.end(), items.begin(), items.end());
  const Oid type = common_type(binder, all, {});
  if (type == oid::none || type == oid::record || binder.type(type).array == oid::none) return nullptr;
  if (!std::ranges::all_of(all, [&](const ExprPtr& each) { return can_convert(binder, each->type.oid, type); })) {
    return nullptr;
  }
  all.erase(all.begin());
  for (ExprPtr& item : all) {
    check_interrupts();
    item = convert_argument(binder, item, type);
  }
  const ValueType array_type = derived_type(binder, binder.array_of(type), -1, all);
  return make_expr(bound::ArrayConstructor{}, array_type, std::move(all));
}

ExprPtr bind_in(Scope& scope, const Operation& operation) {
  Binder& binder = scope.binder;
  const bool negated = operation.symbol.name == "<>";
  const ExprPtr before = scope.last_set_call;
  const ExprPtr value = bind_value(scope, *operation.left);
  ExprList items;
  ExprList fixed;
  ExprList varying;
  items.reserve(operation.list.size());
  for (const syntax::Expr* item : operation.list) {
    items.push_back(bind_value(scope, *item));
    (find_own_column(*items.back()) != nullptr ? varying : fixed).push_back(items.back());
  }
  ExprList tests;
  if (const ExprPtr array = fixed.size() > 1 ? array_of_items(binder, value, fixed) : nullptr) {
    tests.push_back(compare_with_array(scope, operation.symbol, negated, value, array));
    items = std::move(varying);
  }
  for (const ExprPtr& item : items) {
    check_interrupts();
    const bool by_fields = is_written_row(*value) && is_written_row(*item);
    tests.push_back(
        require_boolean(scope, compare(scope, operation.symbol, binder.reuse(value), item, by_fields), before, "IN"));
  }
  return make_logic(negated ? Logic::conjunction : Logic::disjunction, std::move(tests), operation.location);
}

ExprPtr bind_between(Scope& scope, const Operation& operation) {
  Binder& binder = scope.binder;
  const bool negated = operation.form == Operation::not_between;
  const ExprPtr before = scope.last_set_call;
  const ExprPtr value = bind_value(scope, *operation.left);
  ExprPtr limits[2];
  const auto test = [&](std::string_view symbol, int which) {
    if (limits[which] == nullptr) limits[which] = bind_value(scope, *operation.list[which]);
    const ExprPtr result = compare(scope, {.name = symbol, .location = operation.location}, binder.reuse(value),
                                   binder.reuse(limits[which]), are_rows(operation.left, operation.list[which]));
    return require_boolean(scope, result, before, negated ? "OR" : "AND");
  };
  const auto within = [&](int low, int high) {
    return make_logic(negated ? Logic::disjunction : Logic::conjunction,
                      {test(negated ? "<" : ">=", low), test(negated ? ">" : "<=", high)}, operation.location);
  };
  if (!operation.symmetric) return within(0, 1);
  return make_logic(negated ? Logic::conjunction : Logic::disjunction, {within(0, 1), within(1, 0)},
                    operation.location);
}

/// What the operator means in the default B-tree classes of its operands; none if it is in no such class.
Comparison btree_meaning(const Binder& binder, const Expr& call) {
  const auto& written = binder.catalog.get<catalog::Operator>(call.as<bound::Call>()->operator_oid);
  if (const auto* member = written.is_system() ? nullptr : find_in_btree_family(binder.catalog, written.oid))
    return static_cast<Comparison>(member->number);
  const auto* opposite = find_in_btree_family(binder.catalog, written.negator);
  if (opposite != nullptr && opposite->number == static_cast<int>(Comparison::equal)) return Comparison::not_equal;
  if (!written.is_system()) return Comparison::none;
  const catalog::Routine& function = binder.catalog.routine(call.as<bound::Call>()->function);
  for (const Oid type : function.input_types) {
    if (default_operator_class(binder.catalog, oid::btree_method, binder.base_type(type)) == nullptr)
      return Comparison::none;
  }
  if (function.comparison() != Comparison::none) return function.comparison();
  return function.input_types.front() != function.input_types.back() ? function.other_comparison() : Comparison::none;
}

/// The name of the equality in the family of an operator that orders.
QualifiedName equality_beside(const Binder& binder, const Expr& call, int location) {
  const catalog::Transaction& catalog = binder.catalog;
  const auto& ordering = catalog.get<catalog::Operator>(call.as<bound::Call>()->operator_oid);
  if (ordering.is_system())
    return {.schema = catalog.schema_name(catalog.schema_of(ordering)), .name = "=", .location = location};
  catalog::FamilyMember place = *find_in_btree_family(catalog, ordering.oid);
  place.number = static_cast<int>(Comparison::equal);
  const auto* member = catalog.objects().find<catalog::FamilyOperator>(oid::none, place.place_name());
  if (member == nullptr) throw not_supported("a row comparison in an operator family with no equality").at(location);
  const auto& equality = catalog.get<catalog::Operator>(member->target);
  return {.schema = catalog.schema_name(catalog.schema_of(equality)), .name = equality.name, .location = location};
}

}  // namespace

ExprPtr bind_operation(Scope& scope, const Operation& operation) {
  switch (operation.form) {
    case Operation::any:
    case Operation::all: {
      const ExprPtr value = bind_value(scope, *operation.left);
      return compare_with_array(scope, operation.symbol, operation.form == Operation::all, value,
                                bind_value(scope, *operation.right));
    }
    case Operation::distinct:
    case Operation::not_distinct: return bind_distinct(scope, operation);
    case Operation::null_if: return bind_null_if(scope, operation);
    case Operation::in: return bind_in(scope, operation);
    case Operation::between:
    case Operation::not_between: return bind_between(scope, operation);
    default: return bind_plain(scope, operation);
  }
}

ExprPtr apply_operator(Scope& scope, const QualifiedName& symbol, const ExprPtr& left, const ExprPtr& right) {
  Binder& binder = scope.binder;
  const catalog::Operator& chosen =
      find_operator(binder, symbol, left != nullptr ? left->type.oid : oid::none, right->type.oid);
  const catalog::Routine& routine = binder.catalog.routine(chosen.function);
  ExprList args = left != nullptr ? ExprList{left, right} : ExprList{right};
  const Oid result = convert_arguments(binder, args, routine.input_types, routine.result);
  if (routine.comparison() != Comparison::none)
    require_usual_parts(binder.catalog, binder.base_type(args[0]->type.oid));
  if (routine.comparison() != Comparison::none && collations_clash(binder, args)) {
    throw SqlError(SqlState::indeterminate_collation,
                   "could not determine which collation to use for string comparison")
        .hint("Choose one with a COLLATE clause.");
  }
  return make_call(scope, routine, {.spelling = bound::Spelling::symbol, .operator_oid = chosen.oid}, result,
                   std::move(args), symbol.location);
}

ExprPtr compare_rows(Scope& scope, const QualifiedName& symbol, const ExprList& left, const ExprList& right) {
  Binder& binder = scope.binder;
  require_same_length(left, right, symbol.location);
  if (left.empty()) {
    throw SqlError(SqlState::feature_not_supported, "cannot compare rows of zero length").at(symbol.location);
  }
  ExprList pairs;
  for (std::size_t index = 0; index < left.size(); ++index) {
    pairs.push_back(apply_operator(scope, symbol, left[index], right[index]));
    if (pairs.back()->type.oid == oid::boolean) continue;
    throw SqlError(SqlState::datatype_mismatch, "row comparison operator must yield type boolean, not type {}",
                   binder.name_of(pairs.back()->type.oid))
        .at(symbol.location);
  }
  if (pairs.size() == 1) return pairs[0];
  const Comparison meaning = btree_meaning(binder, *pairs[0]);
  const auto differs = [&](const ExprPtr& pair) { return btree_meaning(binder, *pair) != meaning; };
  if (meaning == Comparison::none || std::ranges::any_of(pairs, differs)) {
    throw SqlError(SqlState::feature_not_supported, "could not determine interpretation of row comparison operator {}",
                   symbol.name)
        .at(symbol.location);
  }
  if (meaning == Comparison::equal || meaning == Comparison::not_equal) {
    return make_logic(meaning == Comparison::equal ? Logic::conjunction : Logic::disjunction, std::move(pairs),
                      symbol.location);
  }
  ExprList args;
  for (const ExprPtr& pair : pairs) {
    args.push_back(
        apply_operator(scope, equality_beside(binder, *pair, symbol.location), pair->args[0], pair->args[1]));
    args.push_back(pair);
  }
  return make_expr(bound::RowCompare{}, boolean_type, std::move(args), symbol.location);
}

ExprPtr compare_with_array(Scope& scope, const QualifiedName& symbol, bool all, const ExprPtr& value,
                           const ExprPtr& array) {
  Binder& binder = scope.binder;
  Oid element = oid::unknown;
  if (array->type.oid != oid::unknown) {
    const Type& type = binder.base_type(array->type.oid);
    if (!type.is_array()) {
      throw SqlError(SqlState::wrong_object_type, "op ANY/ALL (array) requires array on right side")
          .at(symbol.location);
    }
    element = type.element;
  }
  const catalog::Operator& chosen = find_operator(binder, symbol, value->type.oid, element);
  const catalog::Routine& routine = binder.catalog.routine(chosen.function);
  Polymorphism polymorphism(binder);
  polymorphism.deduce(std::array{value->type.oid, element}, routine.input_types);
  if (polymorphism.resolve(routine.result) != oid::boolean) {
    throw SqlError(SqlState::wrong_object_type, "op ANY/ALL (array) requires operator to yield boolean")
        .at(symbol.location);
  }
  if (routine.returns_set) {
    throw SqlError(SqlState::wrong_object_type, "op ANY/ALL (array) requires operator not to return a set")
        .at(symbol.location);
  }
  const Oid wanted = polymorphism.resolve(routine.input_types[1]);
  ExprList args{convert_argument(binder, value, polymorphism.resolve(routine.input_types[0])),
                wanted == element ? strip_domain(binder, array)
                                  : convert_argument(binder, array, binder.array_of(wanted, symbol.location))};
  const bound::ArrayCompare node{routine.oid, common_collation(binder, args), all, chosen.oid};
  return make_expr(node, boolean_type, std::move(args), symbol.location);
}

ExprPtr make_logic(Logic::Kind kind, ExprList conditions, int location) {
  std::erase(conditions, nullptr);
  if (conditions.size() <= 1) return conditions.empty() ? nullptr : conditions[0];
  return make_expr(Logic{kind}, boolean_type, std::move(conditions), location);
}

ExprPtr make_null_test(Binder& binder, ExprPtr value, bool negated, int location) {
  const bool is_row = value->type.oid == oid::record || binder.base_type(value->type.oid).kind == TypeKind::composite;
  return make_expr(bound::Test{is_row ? bound::Test::null_row : bound::Test::null, negated}, boolean_type,
                   {std::move(value)}, location);
}

ExprPtr require_boolean(Scope& scope, const ExprPtr& value, const ExprPtr& before, std::string_view construct) {
  ExprPtr result = convert_for(scope.binder, value, oid::boolean, construct);
  if (scope.last_set_call == before) return result;
  throw SqlError(SqlState::datatype_mismatch, "argument of {} must not return a set", construct).at(start_of(*value));
}

}  // namespace pgwisp::binding
