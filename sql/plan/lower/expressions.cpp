#include <algorithm>

#include "base/sql_error.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/deparse/names.h"
#include "sql/plan/expression_facts.h"
#include "sql/plan/lower/scope.h"
#include "types/containers/dropped_fields.h"

namespace pgwisp::plan {
namespace {

using bound::Expr;

/// These nodes take their operands apart, so the calls among them must stay calls.
bool wraps_calls(const Expr& expr) {
  return expr.is<bound::Distinct>() || expr.is<bound::NullIf>() || expr.is<bound::RowCompare>();
}

/// While it lasts, what follows a deferred constant is lowered as guarded by it.
class GuardScope {
 public:
  explicit GuardScope(Planner& planner) : planner_(planner), was_guarded_(planner.is_guarded) {}
  GuardScope(const GuardScope&) = delete;
  GuardScope& operator=(const GuardScope&) = delete;
  ~GuardScope() { planner_.is_guarded = was_guarded_; }

  ExprPtr after(ExprPtr deciding) {
    planner_.is_guarded = planner_.is_guarded || planner_.deferred_constants.contains(deciding);
    return deciding;
  }

 private:
  Planner& planner_;
  bool was_guarded_;
};

/// NULL where an outer join has made the row up.
ExprPtr unless_absent(const SourceBinding& binding, ExprPtr value) {
  if (!binding.presence) return value;
  const ExprPtr is_absent = bound::make_expr(bound::Test{}, {oid::boolean}, {binding.presence});
  const bound::ValueType type = value->type;
  return bound::make_expr(bound::Case{}, type,
                          {is_absent, bound::make_constant(Datum::null(), type), std::move(value)});
}

ExprPtr whole_row(ExprList fields, const bound::Source* source, const Expr& expr) {
  bound::RowConstructor constructor;
  for (ExprPtr& field : fields) {
    if (!field) field = bound::make_constant(Datum::null(), {oid::int4});
  }
  if (source != nullptr) {
    // A record of no named type has no place for dropped columns.
    std::size_t kept = 0;
    for (std::size_t index = 0; index < source->columns.size(); ++index) {
      if (source->columns[index].type.oid == oid::none && expr.type.oid == oid::record) continue;
      fields[kept++] = fields[index];
      constructor.names.push_back(source->columns[index].name);
    }
    fields.resize(kept);
  }
  return bound::make_expr(std::move(constructor), expr.type, std::move(fields));
}

/// A constant that the catalog stores may be older than its type.
ExprPtr current_constant(const ExprPtr& constant, StatementContext& context) {
  if (constant->type.oid < oid::first_user_object) return constant;
  Arena arena;
  const Datum written = constant->as<bound::Constant>()->value.get();
  const Datum current = without_dropped_fields(arena, context, constant->type.oid, written);
  return current.identical(written) ? constant : bound::make_constant(current, constant->type);
}

/// Answers the calls about a domain or a collation, which a running function knows nothing of; null for any other.
ExprPtr fact_about_type(Intrinsic asked, const Expr& call, const catalog::Transaction& catalog) {
  if (asked != Intrinsic::type_of && asked != Intrinsic::collation_of) return nullptr;
  const bound::ValueType& type = call.args.front()->type;
  if (asked == Intrinsic::type_of)
    return catalog.type(type.oid).kind == TypeKind::domain
               ? bound::make_constant(Datum::of_integer(type.oid), call.type)
               : nullptr;
  if (type.collation == oid::none) return nullptr;
  const std::string name = deparse::object_name(catalog, catalog.get<catalog::CollationDefinition>(type.collation));
  return bound::make_constant(Datum::of_bytes(name), call.type);
}

}  // namespace

std::vector<bound::ValueType> types_of(const ExprList& exprs) {
  std::vector<bound::ValueType> types(exprs.size());
  std::ranges::transform(exprs, types.begin(), &Expr::type);
  return types;
}

ExprPtr lower_for_table(const ExprPtr& stored, const TableRegisters& table, Planner& planner) {
  static const bound::Query no_query;
  Scope scope(planner, no_query, nullptr);
  scope.bind_row(Scope::table_binding(table));
  const std::size_t early_calls = planner.early_calls.size();
  ExprPtr lowered = scope.lower(stored);
  planner.early_calls.resize(early_calls);
  return lowered;
}

Scope& Scope::outer(int levels) {
  Scope* scope = this;
  while (levels-- > 0) scope = scope->parent_;
  return *scope;
}

ExprList Scope::lower(const ExprList& exprs) {
  ExprList lowered = exprs;
  for (ExprPtr& expr : lowered) expr = lower(expr);
  return lowered;
}

std::vector<bound::SortKey> Scope::lower(const std::vector<bound::SortKey>& keys) {
  std::vector<bound::SortKey> lowered = keys;
  for (bound::SortKey& key : lowered) key.expr = lower(key.expr);
  return lowered;
}

ExprList Scope::lower_conjuncts(const ExprPtr& condition) {
  ExprList conjuncts;
  if (condition) split_conjuncts(lower(condition), conjuncts);
  return conjuncts;
}

ExprPtr Scope::lower(const ExprPtr& expr) {
  check_stack_depth();
  check_interrupts();
  if (expr->is<bound::Constant>()) return current_constant(expr, planner_.context);
  if (sees_groups_) {
    if (ExprPtr key = group_key_for(*expr)) return key;
  }
  if (arguments_ != nullptr && expr->is<bound::Parameter>()) return lower_argument(*expr);
  if (const auto* parameter = expr->as<bound::Parameter>())
    return planner_.parameters ? bound::make_constant((*planner_.parameters)[parameter->index], expr->type) : expr;
  if (expr->is<bound::Subject>()) {
    if (!known_subject_) return expr;
    planner_.note_reads(*known_subject_);
    return bound::make_expr(known_subject_->node, expr->type);
  }
  if (const auto* column = expr->as<bound::Column>()) return lower_column(*column, *expr);
  if (const auto* column = expr->as<bound::SubqueryColumn>()) return (*subquery_columns_)[column->index];
  if (const auto* subquery = expr->as<bound::Subquery>()) return lower_subquery(*subquery, *expr);
  if (const auto* call = expr->as<bound::AggregateCall>()) return lower_aggregate(*call, *expr);
  if (const auto* call = expr->as<bound::WindowCall>()) return lower_window_call(*call, *expr);
  if (const auto* call = expr->as<bound::Grouping>()) return lower_grouping_call(*call, *expr);
  if (const auto* returned = expr->as<bound::Returned>()) return lower_returned(*returned, *expr);
  if (const auto* logic = expr->as<bound::Logic>(); logic != nullptr && logic->kind != bound::Logic::negation)
    return lower_logic(*logic, *expr);
  if (const auto* branches = expr->as<bound::Case>()) return lower_case(*branches, *expr);
  if (const auto* choice = expr->as<bound::Choice>(); choice != nullptr && choice->kind == bound::Choice::coalesce)
    return lower_coalesce(*expr);
  if (const auto* call = expr->as<bound::Call>();
      call != nullptr && eval::describe_function(call->function, planner_.context).set != nullptr) {
    return lower_set_call(*expr);
  }
  const ExprPtr lowered = lower_operands(*expr);
  if (ExprPtr body = inline_value(expr, *lowered)) return body;
  return fold(lowered, planner_);
}

ExprPtr Scope::lower_operands(const Expr& expr) {
  Intrinsic intrinsic = Intrinsic::none;
  if (const auto* call = expr.as<bound::Call>()) {
    const eval::Callable function = eval::describe_function(call->function, planner_.context);
    planner_.volatile_calls += static_cast<int>(function.volatility == Volatility::is_volatile);
    intrinsic = function.intrinsic;
  }
  ExprList operands = expr.args;
  for (std::size_t index = 0; index < operands.size(); ++index) {
    const bool has_own_subject = expr.is<bound::Cast>() && index == 1;
    const ExprPtr subject = has_own_subject ? std::exchange(known_subject_, nullptr) : known_subject_;
    operands[index] = wraps_calls(expr) ? lower_operands(*operands[index]) : lower(operands[index]);
    known_subject_ = subject;
  }
  if (ExprPtr known = fact_about_type(intrinsic, expr, planner_.context.catalog())) return known;
  return bound::with_args(expr, std::move(operands));
}

// A virtual column is computed where a query reads it. An expression outside a query reads the stored row.
ExprPtr Scope::column_value(const SourceBinding& binding, int number) {
  const catalog::Column* column = binding.table ? &binding.table->relation->column(number) : nullptr;
  if (column == nullptr || !column->is_virtual || query_.sources.empty()) return binding.columns[number - 1];
  static const bound::Query no_query;
  Scope row(planner_, no_query, nullptr);
  row.bind_row(binding);
  ExprPtr value = row.lower(column->default_value);
  if (value->type != column->type) value = bound::make_expr(bound::Cast{}, column->type, {value});
  return binding.is_present ? value : unless_absent(binding, value);
}

ExprPtr Scope::lower_column(const bound::Column& column, const Expr& expr) {
  Scope& owner = outer(column.levels_up);
  const SourceBinding& binding = owner.sources_[column.source];
  ExprPtr value;
  if (column.number > 0) {
    value = owner.column_value(binding, column.number);
  } else if (column.number == bound::column_number::whole_row) {
    const auto& sources = owner.query_.sources;
    // The row of a table or a view has the columns that were added after the query was bound.
    const bool is_relation =
        sources.empty() || binding.table || std::holds_alternative<bound::RelationSource>(sources[column.source].what);
    ExprList fields(binding.columns.size());
    for (int number = 1; ExprPtr & field : fields) field = owner.column_value(binding, number++);
    value = unless_absent(binding, whole_row(std::move(fields), is_relation ? nullptr : &sources[column.source], expr));
  } else if (binding.table) {
    value = register_expr(binding.table->column(column.number), expr.type);
  } else {
    throw not_supported("system columns here").at(expr.location);
  }
  if (value->type != expr.type) value = bound::make_expr(bound::Cast{}, expr.type, {value});
  if (owner.sees_groups_) value = owner.grouped(value, &owner == this);
  planner_.note_reads(*value);
  return value;
}

// This and the next two stop at a constant that decides, so that the rest is not folded and cannot fail.
ExprPtr Scope::lower_logic(const bound::Logic& logic, const Expr& expr) {
  const bool deciding = logic.kind == bound::Logic::disjunction;
  GuardScope guard(planner_);
  ExprList operands;
  for (const ExprPtr& written : expr.args) {
    ExprPtr operand = guard.after(lower(written));
    const auto* constant = operand->as<bound::Constant>();
    if (constant == nullptr || constant->value.get().is_null()) {
      operands.push_back(std::move(operand));
    } else if (constant->value.get().is_true() == deciding) {
      return operand;
    }
  }
  if (operands.empty()) return bound::make_constant(Datum::of_bool(!deciding), expr.type);
  return operands.size() == 1 ? operands[0] : fold(bound::with_args(expr, std::move(operands)), planner_);
}

ExprPtr Scope::lower_case(const bound::Case& branches, const Expr& expr) {
  const ExprPtr outer_subject = known_subject_;
  ExprPtr subject = outer_subject;
  GuardScope guard(planner_);
  ExprList operands;
  if (branches.has_subject) {
    operands.push_back(guard.after(lower(expr.args[0])));
    subject = operands[0]->is<bound::Constant>() ? operands[0] : nullptr;
  }
  const std::size_t first_branch = operands.size();
  ExprPtr otherwise = expr.args.back();
  for (std::size_t index = first_branch; index + 1 < expr.args.size(); index += 2) {
    known_subject_ = subject;
    ExprPtr condition = guard.after(lower(expr.args[index]));
    known_subject_ = outer_subject;
    const auto* constant = condition->as<bound::Constant>();
    if (constant == nullptr) {
      operands.push_back(std::move(condition));
      operands.push_back(lower(expr.args[index + 1]));
    } else if (constant->value.get().is_true()) {
      otherwise = expr.args[index + 1];
      break;
    }
  }
  operands.push_back(lower(otherwise));
  if (operands.size() > first_branch + 1) return bound::with_args(expr, std::move(operands));
  return fold(bound::make_expr(bound::Cast{}, expr.type, {operands.back()}), planner_);
}

ExprPtr Scope::lower_coalesce(const Expr& expr) {
  GuardScope guard(planner_);
  ExprList operands;
  for (const ExprPtr& written : expr.args) {
    const auto* constant = operands.emplace_back(guard.after(lower(written)))->as<bound::Constant>();
    if (constant != nullptr && !constant->value.get().is_null()) break;
  }
  return fold(bound::with_args(expr, std::move(operands)), planner_);
}

ExprPtr Scope::lower_set_call(const Expr& expr) {
  if (sets_ == nullptr) {
    throw SqlError(SqlState::feature_not_supported, "set-valued function called in context that cannot accept a set")
        .at(expr.location);
  }
  const std::size_t earlier_depth = std::exchange(set_depth_, 0);
  const ExprPtr call = lower_operands(expr);
  const std::size_t level = set_depth_;
  set_depth_ = std::max(earlier_depth, level + 1);
  if (sets_->size() <= level) sets_->resize(level + 1);
  return (*sets_)[level].emplace_back(SetItem{call, planner_.new_columns({expr.type})}).columns.expr(0);
}

}  // namespace pgwisp::plan
