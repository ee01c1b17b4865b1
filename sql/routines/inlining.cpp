#include "sql/routines/inlining.h"

#include <algorithm>

#include "base/sql_error.h"
#include "catalog/bound/substitute.h"
#include "catalog/bound/walk.h"
#include "catalog/transaction.h"
#include "runtime/interrupts.h"
#include "sql/bind/binder.h"
#include "sql/context/statement_context.h"
#include "sql/plan/lower/inlined_calls.h"
#include "sql/rewrite/rewrite.h"
#include "sql/routines/routine_context.h"
#include "sql/routines/session_routines.h"
#include "sql/routines/sql_body.h"
#include "sql/statements/compiled_statement.h"
#include "sql/statements/string_syntax.h"
#include "sql/syntax/syntax_query.h"

namespace pgwisp {
namespace {

bool is_lone_expression(const bound::Query& query, StatementContext& context) {
  const auto needs_query = [&](const bound::Expr& part) {
    const auto* call = part.as<bound::Call>();
    return part.is<bound::Subquery>() || part.is<bound::WindowCall>() ||
           (call != nullptr && context.catalog().routine(call->function).returns_set);
  };
  return query.targets.size() == 1 && query.sources.empty() && query.common_tables.empty() && !query.where &&
         !query.is_grouped && !query.distinct && query.order_by.empty() && !query.limit && !query.offset &&
         !bound::contains(*query.targets[0].expr, needs_query);
}

/// Whether the node can have a value although an operand is NULL.
bool is_lenient(const bound::Expr& node, StatementContext& context) {
  if (const auto* call = node.as<bound::Call>()) return !context.catalog().routine(call->function).strict;
  if (const auto* logic = node.as<bound::Logic>()) return logic->kind != bound::Logic::negation;
  if (const auto* subscript = node.as<bound::Subscript>()) return subscript->assigns;
  return !node.args.empty() && !node.is<bound::Cast>() && !node.is<bound::Collate>() &&
         !node.is<bound::FieldSelect>() && !node.is<bound::ArrayCompare>();
}

bool may_give_way(const catalog::Routine& routine) {
  if (routine.language != catalog::Language::sql || routine.kind != catalog::RoutineKind::function ||
      routine.security_definer || !routine.settings.empty())
    return false;
  return !routine.returns_set || (!routine.strict && routine.volatility != Volatility::is_volatile);
}

CallTypes call_types_of(const bound::Expr& call, const catalog::Routine& routine, StatementContext& context) {
  std::vector<Oid> arguments(call.args.size());
  std::ranges::transform(call.args, arguments.begin(),
                         [](const bound::ExprPtr& argument) { return argument->type.oid; });
  return CallTypes::of(routine, arguments, call.as<bound::Call>()->input_collation, context);
}

/// The routine's only statement, if its calls give way to that.
bound::QueryPtr inline_statement(const catalog::Routine& routine, const CallTypes& types, StatementContext& context) {
  bound::QueryPtr query = routine.body.size() == 1 ? routine.body[0] : nullptr;
  if (routine.body_form == catalog::Routine::BodyForm::string) {
    // Each call decides whether `backslash_quote` allows this.
    if (routine.source.find(R"(\')") != std::string::npos) return nullptr;
    const ParsedText parsed(with_standard_strings(routine.source, context).value_or(routine.source));
    const auto* statement = parsed.statements.size() == 1 ? parsed.statements[0].as<syntax::Query>() : nullptr;
    const auto* select = statement != nullptr ? statement->as<syntax::Select>() : nullptr;
    if (select != nullptr && (routine.returns_set || select->from.empty()))
      query = bind_routine_statement(*statement, routine, types, context);
  }
  return query != nullptr && is_inlinable(routine, *query, context) ? query : nullptr;
}

bound::ExprPtr body_of(const bound::Expr& call, StatementContext& context) {
  check_interrupts();
  const catalog::Routine& routine = context.catalog().routine(call.as<bound::Call>()->function);
  if (!may_give_way(routine) || routine.returns_set) return nullptr;
  const bound::QueryPtr query = inline_statement(routine, call_types_of(call, routine, context), context);
  return query != nullptr ? coerce(query->targets[0].expr, call.type, CastContext::assignment, context) : nullptr;
}

/// Whether it writes or locks rows, which only a call refuses or accounts for.
bool touches_rows(const bound::Query& query) {
  bool found = false;
  bound::for_each_query(query, [&](const bound::Query& part, int) {
    found = found || part.command != bound::Command::select || !part.row_locks.empty();
  });
  return found;
}

std::optional<InlineSet> set_of(const bound::Source& source, StatementContext& context) {
  const bound::FunctionSource::Item& item = std::get<bound::FunctionSource>(source.what).items[0];
  const catalog::Routine& routine = context.catalog().routine(item.expr->as<bound::Call>()->function);
  if (!may_give_way(routine) || !routine.returns_set || routine.result == oid::void_type) return std::nullopt;
  CallTypes types = call_types_of(*item.expr, routine, context);
  if (types.result == oid::record && types.record_columns.empty() && item.is_composite) {
    for (const bound::SourceColumn& column : source.columns)
      types.record_columns.emplace_back(column.name, column.type);
  }
  const bound::QueryPtr query = inline_statement(routine, types, context);
  if (query == nullptr || touches_rows(*query)) return std::nullopt;
  std::vector<bound::ValueType> outputs;
  for (const bound::Target& target : query->targets) outputs.push_back(target.expr->type);
  const bound::ExprPtr result = bind_routine_result(&outputs, types, context);
  if (item.is_composite && !result->is<bound::RowConstructor>()) return std::nullopt;
  bound::ExprList columns = item.is_composite ? result->args : bound::ExprList{result};
  // A view's source may be older than the last change of the type.
  const auto fits = [](const bound::ExprPtr& value, const bound::SourceColumn& column) {
    return column.type.oid == oid::none || column.type.oid == value->type.oid;
  };
  if (!std::ranges::equal(columns, source.columns, fits)) return std::nullopt;
  const RewrittenQuery rewritten = rewrite_query(bound::without_locations(query), context);
  if (rewritten.refusal != nullptr) return std::nullopt;
  return InlineSet{rewritten.query, std::move(columns)};
}

/// A body that does not bind is left for the call to report.
template <class Find>
auto unless_faulty(const Find& find) -> decltype(find()) {
  try {
    return find();
  } catch (SqlError& error) {
    constexpr std::string_view classes[] = {"0A", "22", "3F", "42"};
    error.fields().location = -1;  // it is in a body's text
    if (std::ranges::count(classes, sql_state_code(error.state()).substr(0, 2)) == 0) throw;
    return {};
  }
}

class Inliner {
 public:
  explicit Inliner(StatementContext& context) : context_(context) {}

  bound::ExprPtr expand(const bound::ExprPtr& expr) {
    check_stack_depth();
    return bound::substitute(expr, [&](const bound::ExprPtr& node, int) {
      bound::ExprPtr body = node->is<bound::Call>() ? body_for(*node) : nullptr;
      return body != nullptr ? body : node;
    });
  }

 private:
  bound::ExprPtr body_for(const bound::Expr& call) {
    const catalog::Routine& routine = context_.catalog().routine(call.as<bound::Call>()->function);
    if (routine.volatility == Volatility::immutable || std::ranges::count(open_, routine.oid) > 0) return nullptr;
    const bound::ExprPtr body = body_of(call, context_);
    if (body == nullptr || !plan::may_substitute(call.args, *body, context_)) return nullptr;
    open_.push_back(routine.oid);
    bound::ExprPtr expanded = expand(bound::substitute(body, [&](const bound::ExprPtr& node, int) {
      return node->is<bound::Parameter>() ? call.args[node->as<bound::Parameter>()->index] : node;
    }));
    open_.pop_back();
    return expanded;
  }

  StatementContext& context_;
  /// The routines whose bodies are being expanded.
  std::vector<Oid> open_;
};

}  // namespace

bool is_inlinable(const catalog::Routine& routine, const bound::Query& body, StatementContext& context) {
  if (!may_give_way(routine) || body.command != bound::Command::select) return false;
  if (routine.returns_set) return true;
  if (routine.result == oid::record || !is_lone_expression(body, context)) return false;
  const bound::Expr& value = *body.targets[0].expr;
  if (volatility_of(value, context) > routine.volatility) return false;
  if (!routine.strict) return true;
  for (int input = 0; input < std::ssize(routine.input_types); ++input) {
    if (plan::count_reads(value, input) == 0) return false;
  }
  return !bound::contains(value, [&](const bound::Expr& part) { return is_lenient(part, context); });
}

bound::ExprPtr SessionRoutines::inline_value(const bound::Expr& call) {
  const bound::ExprPtr body = unless_faulty([&] { return body_of(call, session_); });
  return body != nullptr ? bound::without_locations(body) : nullptr;
}

std::optional<InlineSet> SessionRoutines::inline_set(const bound::Source& source) {
  return unless_faulty([&] { return set_of(source, session_); });
}

bound::ExprPtr SessionRoutines::inlined(const bound::ExprPtr& expr) {
  try {
    return Inliner(session_).expand(expr);
  } catch (SqlError& error) {
    error.fields().location = -1;  // it is in a body's text
    throw;
  }
}

}  // namespace pgwisp
