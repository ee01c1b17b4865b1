#include "sql/routines/inlining.h"

#include <algorithm>

#include "catalog/bound/substitute.h"
#include "catalog/bound/walk.h"
#include "catalog/transaction.h"
#include "runtime/interrupts.h"
#include "sql/bind/binder.h"
#include "sql/context/statement_context.h"
#include "sql/routines/routine_context.h"
#include "sql/routines/session_routines.h"
#include "sql/routines/sql_body.h"
#include "sql/statements/compiled_statement.h"
#include "sql/statements/string_syntax.h"

namespace pgwisp {
namespace {

/// In calls of built-ins: an argument that costs more is not computed twice.
constexpr double dearest_repeated_argument = 10;

int count_reads(const bound::Expr& body, int input) {
  int count = 0;
  bound::contains(body, [&](const bound::Expr& part) {
    count += static_cast<int>(part.node == bound::Node(bound::Parameter{input}));
    return false;
  });
  return count;
}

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
  bound::QueryPtr only_statement(const catalog::Routine& routine, const bound::Expr& call) const {
    if (routine.body_form != catalog::Routine::BodyForm::string)
      return routine.body.size() == 1 ? routine.body[0] : nullptr;
    const ParsedText parsed(with_standard_strings(routine.source, context_).value_or(routine.source));
    const auto* query = parsed.statements.size() == 1 ? parsed.statements[0].as<syntax::Query>() : nullptr;
    if (query == nullptr) return nullptr;
    std::vector<Oid> arguments;
    for (const bound::ExprPtr& argument : call.args) arguments.push_back(argument->type.oid);
    const CallTypes types = CallTypes::of(routine, arguments, call.as<bound::Call>()->input_collation, context_);
    return bind_routine_statement(*query, routine, types, context_);
  }

  bool can_repeat(const bound::Expr& argument) const {
    double cost = 0;
    bound::contains(argument, [&](const bound::Expr& part) {
      const auto* call = part.as<bound::Call>();
      const catalog::Routine* routine = call != nullptr ? &context_.catalog().routine(call->function) : nullptr;
      if (routine != nullptr) cost += routine->builtin != nullptr ? 1 : routine->cost;
      return false;
    });
    return cost <= dearest_repeated_argument && volatility_of(argument, context_) != Volatility::is_volatile;
  }

  bound::ExprPtr body_for(const bound::Expr& call) {
    check_interrupts();
    const catalog::Routine& routine = context_.catalog().routine(call.as<bound::Call>()->function);
    if (routine.language != catalog::Language::sql || routine.volatility == Volatility::immutable ||
        routine.returns_set || std::ranges::count(open_, routine.oid) > 0) {
      return nullptr;
    }
    const bound::QueryPtr query = only_statement(routine, call);
    if (query == nullptr || !is_inlinable(routine, *query, context_)) return nullptr;
    const bound::ExprPtr body = coerce(query->targets[0].expr, call.type, CastContext::assignment, context_);
    if (body == nullptr) return nullptr;
    for (int input = 0; input < std::ssize(call.args); ++input) {
      if (count_reads(*body, input) > 1 && !can_repeat(*call.args[input])) return nullptr;
    }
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
  if (routine.kind != catalog::RoutineKind::function || routine.security_definer || !routine.settings.empty() ||
      body.command != bound::Command::select) {
    return false;
  }
  if (routine.returns_set) return !routine.strict && routine.volatility != Volatility::is_volatile;
  if (routine.result == oid::record || !is_lone_expression(body, context)) return false;
  const bound::Expr& value = *body.targets[0].expr;
  if (volatility_of(value, context) > routine.volatility) return false;
  if (!routine.strict) return true;
  for (int input = 0; input < std::ssize(routine.input_types); ++input) {
    if (count_reads(value, input) == 0) return false;
  }
  return !bound::contains(value, [&](const bound::Expr& part) { return is_lenient(part, context); });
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
