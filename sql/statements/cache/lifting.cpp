#include "sql/statements/cache/lifting.h"

#include <algorithm>

#include "base/ascii.h"
#include "catalog/bound/walk.h"
#include "catalog/transaction.h"
#include "runtime/interrupts.h"
#include "sql/context/statement_context.h"
#include "types/registry.h"
#include "types/text/prefixes.h"

namespace pgwisp {
namespace {

using bound::Expr;
using bound::ExprPtr;

/// The executor can hash a longer list once, if it is constant.
constexpr std::size_t max_lifted_list_size = 32;
constexpr int max_value_depth = 6;

const Builtin* builtin_called_by(const Expr& expr) {
  const auto* call = expr.as<bound::Call>();
  const registry::Function* function = call != nullptr ? registry::find_function(call->function) : nullptr;
  return function != nullptr ? function->builtin : nullptr;
}

bool is_comparison(const Builtin& function) {
  return function.comparison != Comparison::none || function.other_comparison != Comparison::none;
}

/// Whether the pattern's literal lets an index be searched, as all of its shape then do.
bool has_like_prefix(const Expr& pattern) {
  const auto* constant = bound::unlabelled(pattern).as<bound::Constant>();
  return constant != nullptr && !constant->value.get().is_null() && !like_prefix(constant->value.get().bytes()).empty();
}

bool reads_a_row(const Expr& expr) {
  return bound::contains(expr, [](const Expr& part) { return part.is<bound::Column>() || part.is<bound::Subquery>(); });
}

/// Whether a comparison's literal could decide if one of the table's indexes is usable.
bool has_conditional_index(const catalog::Transaction& catalog, Oid table) {
  return std::ranges::any_of(catalog.relation(table).indexes, [&](Oid oid) {
    const catalog::IndexDefinition& index = catalog.relation(oid).index;
    return index.predicate != nullptr || std::ranges::any_of(index.keys, [](const catalog::IndexKey& key) {
             return key.column == 0 && key.expr->type.oid == oid::boolean;
           });
  });
}

bool may_name_the_present(const Literal& literal) {
  if (literal.kind != Literal::string) return false;
  const std::string text = ascii::to_lower(literal.text);
  constexpr std::string_view words[] = {"now", "today", "tomorrow", "yesterday"};
  return std::ranges::any_of(words, [&](std::string_view word) { return text.find(word) != std::string::npos; });
}

Oid type_of_number(Literal::Kind kind) {
  if (kind == Literal::numeric) return oid::numeric;
  return kind == Literal::int4 ? oid::int4 : oid::int8;
}

class Lifter {
 public:
  Lifter(const ScannedText& text, int first_parameter, StatementContext& context)
      : text_(text), first_parameter_(first_parameter), context_(context), uses_(text.literals().size()) {}

  LiftedQuery run(const bound::Query& query) {
    bound::for_each_query(query, [&](const bound::Query& part, int) { survey(part); });
    result_.query = lift_query(query);
    for (std::size_t index = 0; index < uses_.size(); ++index) {
      if (uses_[index].is_lifted) continue;
      result_.fixed_literals.push_back(static_cast<int>(index));
      if (may_name_the_present(text_.literals()[index]) || uses_[index].may_read_otherwise) result_.is_reusable = false;
    }
    return std::move(result_);
  }

 private:
  enum class Place : std::uint8_t { condition, assignment };
  struct Use {
    /// The binder repeats some expressions; such a literal is left alone.
    int constants = 0;
    /// It takes today's offset from UTC, or a domain inside it has a check, which may call a user's function.
    bool may_read_otherwise = false;
    bool is_lifted = false;
  };

  void survey(const bound::Query& query) {
    sources_ += query.sources.size();
    has_limit_ = has_limit_ || query.limit != nullptr;
    for (const bound::Source& source : query.sources) {
      const auto* table = std::get_if<bound::RelationSource>(&source.what);
      if (table != nullptr && has_conditional_index(context_.catalog(), table->relation)) lifts_conditions_ = false;
    }
    bound::for_each_expr(query, [&](const ExprPtr& root) {
      bound::contains(*root, [&](const Expr& expr) {
        check_interrupts();
        if (const int index = literal_of(expr); index >= 0) {
          ++uses_[index].constants;
          uses_[index].may_read_otherwise = expr.type.oid == oid::timetz || holds_domain(expr.type.oid);
        }
        if (expr.is<bound::RowCompare>()) discount_repeated_fields(expr);
        return false;
      });
    });
  }

  /// Each field stands in two calls, which are lifted as one.
  void discount_repeated_fields(const Expr& comparison) {
    for (std::size_t pair = 0; pair < comparison.args.size(); pair += 2) {
      if (comparison.args[pair]->args != comparison.args[pair + 1]->args) continue;
      for (const ExprPtr& field : comparison.args[pair]->args) {
        if (const int index = literal_of(bound::unlabelled(*field)); index >= 0) --uses_[index].constants;
      }
    }
  }

  bool holds_domain(Oid oid) const {
    if (oid < oid::first_user_object) return false;
    check_stack_depth();
    const Type& type = context_.type(oid);
    return type.kind == TypeKind::domain || holds_domain(type.element) ||
           std::ranges::any_of(type.fields, [&](const Field& field) { return holds_domain(field.type); });
  }

  bool is_negated(const Expr& constant) const { return text_.text()[constant.location] == '-'; }

  /// The literal that a constant was written as, or -1.
  int literal_of(const Expr& expr) const {
    if (!expr.is<bound::Constant>() || static_cast<std::size_t>(expr.location) >= text_.text().size()) return -1;
    const int location = expr.location + (is_negated(expr) ? 1 : 0);
    const std::vector<Literal>& literals = text_.literals();
    const auto found = std::ranges::lower_bound(literals, location, {}, &Literal::location);
    return found != literals.end() && found->location == location ? static_cast<int>(found - literals.begin()) : -1;
  }

  std::optional<LiftedValue> value_of_constant(const Expr& expr) {
    const OwnedDatum& constant = expr.as<bound::Constant>()->value;
    const int index = literal_of(expr);
    if (index < 0) return LiftedValue{.type = expr.type, .constant = constant};
    const Literal::Kind kind = text_.literals()[index].kind;
    const bool has_plain_type =
        kind == Literal::string ? context_.type(expr.type.oid).kind != TypeKind::domain && expr.type.oid != oid::unknown
                                : expr.type.oid == type_of_number(kind);
    if (uses_[index].constants != 1 || !has_plain_type) return std::nullopt;
    LiftedValue value{.type = expr.type, .literal = index, .is_negated = is_negated(expr)};
    const std::optional<Datum> again = value.evaluate(text_.literals(), context_, arena_);
    if (!again || !again->identical(constant.get())) return std::nullopt;
    return value;
  }

  std::optional<LiftedValue> value_of_call(const Expr& expr, int depth) {
    const Builtin* function = builtin_called_by(expr);
    if (function == nullptr || function->call == nullptr || function->volatility != Volatility::immutable) return {};
    const bool is_arithmetic = !function->operator_name.empty() && expr.as<bound::Call>()->input_collation == oid::none;
    if (function->cast == CastContext::none && !is_arithmetic) return std::nullopt;
    LiftedValue value{.type = expr.type, .function = function, .result_type = registry::find_type(function->result)};
    for (std::size_t index = 0; index < expr.args.size(); ++index) {
      const Type* type = registry::find_type(function->parameters[index]);
      std::optional<LiftedValue> argument = value_of(*expr.args[index], depth + 1);
      if (!argument || type == nullptr || type->kind != TypeKind::base) return std::nullopt;
      value.argument_types.push_back(type);
      value.arguments.push_back(std::move(*argument));
    }
    return value;
  }

  std::optional<LiftedValue> value_of(const Expr& expr, int depth) {
    if (depth > max_value_depth) return std::nullopt;
    if (expr.is<bound::Constant>()) return value_of_constant(expr);
    const auto* cast = expr.as<bound::Cast>();
    if (cast != nullptr && cast->method == bound::Cast::relabel) return value_of(*expr.args[0], depth + 1);
    return value_of_call(expr, depth);
  }

  /// Returns whether the value has any literal.
  bool mark_lifted(const LiftedValue& value) {
    bool has_literal = value.literal >= 0;
    if (has_literal) uses_[value.literal].is_lifted = true;
    for (const LiftedValue& argument : value.arguments) has_literal = mark_lifted(argument) || has_literal;
    return has_literal;
  }

  /// Lifts the whole expression if it can, and else what it can inside it.
  ExprPtr lift_value(const ExprPtr& expr, Place place) {
    std::optional<LiftedValue> value = value_of(*expr, 0);
    if (!value) {
      const auto* array = expr->as<bound::ArrayConstructor>();
      const bool is_short_array = array != nullptr && !array->of_arrays && expr->args.size() <= max_lifted_list_size;
      return is_short_array ? lift_arguments(expr, place, true) : lift_operands(expr, place);
    }
    if (!value->evaluate(text_.literals(), context_, arena_) || !mark_lifted(*value)) return expr;
    const int index = first_parameter_ + static_cast<int>(result_.values.size());
    result_.values.push_back(std::move(*value));
    return bound::make_expr(bound::Parameter{index}, expr->type);
  }

  /// Only beside a column: an operation on constants alone is the planner's to compute, errors and all.
  bool has_liftable_operands(const Expr& expr, Place place) const {
    if (const auto* cast = expr.as<bound::Cast>())
      return place == Place::assignment && cast->method == bound::Cast::domain;
    const Builtin* function = builtin_called_by(expr);
    if (function == nullptr || function->operator_name.empty()) return false;
    const bool fits = place == Place::assignment ||
                      (lifts_conditions_ && (is_comparison(*function) || is_liftable_search(expr, *function)));
    return fits && reads_a_row(expr);
  }

  /// How much a search finds takes a trial to tell, which is too dear for each run. So its value is lifted only where
  /// there is no join to order and no LIMIT to weigh. A regular expression decides whether an index can serve.
  bool is_liftable_search(const Expr& expr, const Builtin& function) const {
    if (sources_ > 1 || has_limit_ || expr.type.oid != oid::boolean || expr.args.size() != 2) return false;
    if (function.intrinsic == Intrinsic::like) return has_like_prefix(*expr.args[1]);
    return function.intrinsic != Intrinsic::regex_match;
  }

  ExprPtr lift_row_comparison(const ExprPtr& expr, Place place) {
    bound::ExprList calls = expr->args;
    for (std::size_t pair = 0; pair < calls.size(); pair += 2) {
      if (calls[pair]->args != calls[pair + 1]->args || !has_liftable_operands(*calls[pair + 1], place)) continue;
      calls[pair + 1] = lift_arguments(calls[pair + 1], place, true);
      calls[pair] = bound::with_args(*calls[pair], calls[pair + 1]->args);
    }
    return bound::with_args(*expr, std::move(calls));
  }

  bool is_liftable_list(const Expr& expr) const {
    if (!expr.is<bound::ArrayCompare>() || !lifts_conditions_) return false;
    const auto* list = expr.args[1]->as<bound::ArrayConstructor>();
    return list != nullptr && !list->of_arrays && expr.args[1]->args.size() <= max_lifted_list_size &&
           reads_a_row(*expr.args[0]);
  }

  ExprPtr lift_arguments(const ExprPtr& expr, Place place, bool wholly) {
    bound::ExprList args = expr->args;
    for (ExprPtr& arg : args) arg = wholly ? lift_value(arg, place) : lift_operands(arg, place);
    return args == expr->args ? expr : bound::with_args(*expr, std::move(args));
  }

  ExprPtr lift_operands(const ExprPtr& expr, Place place) {
    check_stack_depth();
    check_interrupts();
    if (expr == nullptr || expr->is<bound::AggregateCall>() || expr->is<bound::Grouping>()) return expr;
    if (const auto* subquery = expr->as<bound::Subquery>()) {
      return bound::make_expr(bound::Subquery{subquery->kind, lift_query(*subquery->query)}, expr->type, expr->args);
    }
    if (expr->is<bound::RowCompare>()) return lift_row_comparison(expr, place);
    if (is_liftable_list(*expr))
      return bound::with_args(*expr, {expr->args[0], lift_arguments(expr->args[1], place, true)});
    return lift_arguments(expr, place, has_liftable_operands(*expr, place));
  }

  void lift_join(bound::FromItem& item) {
    check_stack_depth();
    item.condition = lift_operands(item.condition, Place::condition);
    for (bound::FromItem& side : item.sides) lift_join(side);
  }

  void lift_source(bound::Source& source) {
    if (auto* subquery = std::get_if<bound::SubquerySource>(&source.what))
      subquery->query = lift_query(*subquery->query);
    if (auto* values = std::get_if<bound::ValuesSource>(&source.what)) {
      for (bound::ExprList& row : values->rows) {
        for (ExprPtr& item : row) item = lift_value(item, Place::assignment);
      }
    }
  }

  void lift_assignments(std::vector<bound::Assignment>& assignments) {
    for (bound::Assignment& assignment : assignments) {
      // The columns of `SET (a, b) = (SELECT ...)` share one subquery, which must stay one.
      const auto is_row_subquery = [](const Expr& part) {
        return part.is<bound::Subquery>() && part.as<bound::Subquery>()->kind == bound::Subquery::row;
      };
      if (!bound::contains(*assignment.value, is_row_subquery)) {
        assignment.value = lift_value(assignment.value, Place::assignment);
      }
    }
  }

  bound::QueryPtr lift_query(const bound::Query& original) {
    check_stack_depth();
    auto query = std::make_shared<bound::Query>(original);
    for (bound::CommonTable& table : query->common_tables) table.query = lift_query(*table.query);
    for (bound::Source& source : query->sources) lift_source(source);
    for (bound::FromItem& item : query->from) lift_join(item);
    query->where = lift_operands(query->where, Place::condition);
    if (std::optional<bound::Modification>& modification = query->modification) {
      lift_assignments(modification->assignments);
      if (modification->on_conflict) lift_assignments(modification->on_conflict->assignments);
    }
    return query;
  }

  const ScannedText& text_;
  const int first_parameter_;
  StatementContext& context_;
  std::vector<Use> uses_;
  bool lifts_conditions_ = true;
  std::size_t sources_ = 0;
  bool has_limit_ = false;
  Arena arena_;
  LiftedQuery result_;
};

}  // namespace

LiftedQuery lift_literals(const bound::Query& query, const ScannedText& text, int first_parameter,
                          StatementContext& context) {
  return Lifter(text, first_parameter, context).run(query);
}

}  // namespace pgwisp
