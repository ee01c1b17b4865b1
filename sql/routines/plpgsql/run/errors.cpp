// Raising errors, catching them, and telling where they happened.
#include <algorithm>

#include "base/memory_budget.h"
#include "conversion/utf8.h"
#include "sql/context/instance.h"
#include "sql/context/refusals.h"
#include "sql/context/session_access.h"
#include "sql/routines/plpgsql/changes.h"
#include "sql/routines/plpgsql/conditions.h"
#include "sql/routines/plpgsql/run/interpreter.h"
#include "sql/routines/sql_program.h"

namespace pgwisp::plpgsql {
namespace {

SqlState state_named(const std::string& condition) {
  const std::optional<SqlState> state = condition_with_code(condition);
  return state ? *state : conditions_named(condition).front();
}

std::string describe_sql(std::string_view text, Sql::Kind kind) {
  if (kind > Sql::expression) return fmt::format("PL/pgSQL assignment \"{}\"", text);
  if (kind == Sql::expression && changes::plpgsql_expression_context.apply())
    return fmt::format("PL/pgSQL expression \"{}\"", text);
  return fmt::format("SQL {} \"{}\"", kind == Sql::expression ? "expression" : "statement", text);
}

std::string joined(std::string first, const std::string& rest) {
  if (!rest.empty()) first.append("\n").append(rest);
  return first;
}

}  // namespace

std::string Interpreter::own_context() const {
  std::string line = "PL/pgSQL function " + program_.signature();
  if (!phase_.empty()) {
    line += phase_line_ > 0 ? fmt::format(" line {} {}", phase_line_, phase_) : fmt::format(" {}", phase_);
  } else if (statement_ != nullptr) {
    line += fmt::format(" line {} at {}", statement_->line, statement_->description);
  }
  return line;
}

std::string Interpreter::callers_context() const {
  std::string lines;
  const auto add = [&](const std::string& line) { lines = lines.empty() ? line : joined(std::move(lines), line); };
  const SqlCall* function = routines_.innermost_sql;
  for (const Interpreter* call = caller_;; call = call->caller_) {
    for (; function != nullptr && function->caller == call; function = function->outer) add(function->context());
    if (call == nullptr) break;
    if (!call->activity_.text.empty()) add(describe_sql(call->activity_.text, call->activity_.kind));
    add(call->own_context());
  }
  return lines;
}

void Interpreter::add_context(SqlError& error) {
  Diagnostic& fields = error.fields();
  const int location = std::exchange(fields.location, -1);
  const Activity activity = std::exchange(activity_, {});
  if (std::exchange(is_repeating_error_, false)) return;
  if (location >= 0 && !activity.text.empty()) {
    fields.internal_query = activity.text;
    fields.internal_position =
        1 + static_cast<int>(utf8::length(activity.text.substr(0, std::max(location - activity.added, 0))));
  } else if (!activity.text.empty()) {
    error.add_context(describe_sql(activity.text, activity.kind));
  }
  error.add_context(own_context());
  phase_ = {};
}

Interpreter::Flow Interpreter::run_guarded(const Block& block) {
  TransactionControl& control = session_.control();
  const Statement* const entered = statement_;
  std::optional<SqlError> caught;
  control.begin_subtransaction();
  try {
    const Restored<int> depth(subtransactions_, subtransactions_ + 1);
    const Flow flow = run(block.body);
    control.commit_subtransaction();
    return flow;
  } catch (SqlError& error) {
    control.roll_back_subtransaction();
    caught = error;
  } catch (...) {
    control.roll_back_subtransaction();
    throw;
  }
  add_context(*caught);
  session_.apply_settings();
  const auto takes_error = [&](const Block::Handler& handler) {
    return std::ranges::any_of(handler.conditions,
                               [&](SqlState condition) { return is_caught_by(caught->state(), condition); });
  };
  const auto handler = std::ranges::find_if(block.handlers, takes_error);
  if (handler == block.handlers.end() || caught->fields().severity == Severity::fatal) {
    is_repeating_error_ = true;
    throw SqlError(*caught);
  }
  session_.own_session().instance().refusals().note(caught->fields());
  statement_ = entered;
  frame_.cell(block.state_variable).set(Datum::of_bytes(sql_state_code(caught->state())));
  frame_.cell(block.state_variable + 1).set(Datum::of_bytes(caught->fields().message));
  const Restored<const SqlError*> handled(handled_error_, &*caught);
  return run(handler->body);
}

std::string Interpreter::format_message(const Raise& raise) {
  std::string message;
  const std::string& format = *raise.format;
  auto argument = raise.arguments.begin();
  for (std::size_t index = 0; index < format.size(); ++index) {
    if (format[index] != '%') {
      message += format[index];
    } else if (format[index + 1] == '%') {
      message += format[++index];
    } else {
      message += evaluate_text(**argument++).value_or("<NULL>");
      check_value_size(message.size());
    }
  }
  return message;
}

Interpreter::Flow Interpreter::run(const Raise& raise) {
  if (raise.repeats) {
    if (handled_error_ == nullptr) {
      throw SqlError(SqlState::stacked_diagnostics_accessed_without_active_handler,
                     "RAISE without parameters cannot be used outside an exception handler");
    }
    is_repeating_error_ = true;
    throw SqlError(handled_error_->fields());
  }
  Diagnostic report{.severity = raise.severity, .state = SqlState::successful_completion};
  std::string condition = raise.condition;
  if (!condition.empty()) report.state = state_named(condition);
  std::vector<std::string Diagnostic::*> given;
  if (raise.format) {
    report.message = format_message(raise);
    given.push_back(&Diagnostic::message);
  }
  for (const Raise::Option& option : raise.options) {
    std::optional<std::string> value = evaluate_text(*option.value);
    if (!value) throw SqlError(SqlState::null_value_not_allowed, "RAISE statement option cannot be null");
    if (option.field != nullptr ? std::ranges::count(given, option.field) > 0 : !condition.empty())
      throw SqlError(SqlState::syntax_error, "RAISE option already specified: {}", option.name);
    given.push_back(option.field);
    if (option.field == nullptr) report.state = state_named(*value);
    (option.field != nullptr ? report.*option.field : condition) = std::move(*value);
  }
  const bool has_no_state = report.state == SqlState::successful_completion;
  if (has_no_state && raise.severity == Severity::error) report.state = SqlState::raise_exception;
  if (std::ranges::count(given, &Diagnostic::message) == 0)
    report.message = !condition.empty() ? condition : sql_state_code(report.state);
  if (has_no_state && raise.severity == Severity::warning) report.state = SqlState::warning;
  report.routine = "exec_stmt_raise";
  if (raise.severity == Severity::error) throw SqlError(std::move(report));
  if (raise.severity == Severity::log) session_.own_session().log(Severity::log, report.message);
  report.context = joined(own_context(), callers_context());
  session_.notice(report);
  return Flow::next;
}

Interpreter::Flow Interpreter::run(const Assert& statement) {
  static const SettingDefinition* const checks_asserts = find_setting("plpgsql.check_asserts");
  if (session_.settings().value(*checks_asserts).number == 0 || holds(*statement.condition)) return Flow::next;
  const std::optional<std::string> message =
      statement.message != nullptr ? evaluate_text(*statement.message) : std::nullopt;
  throw SqlError(SqlState::assert_failure, "{}", message.value_or("assertion failed"));
}

Interpreter::Flow Interpreter::run(const GetDiagnostics& statement) {
  using Item = GetDiagnostics::Item;
  if (statement.is_stacked && handled_error_ == nullptr) {
    throw SqlError(SqlState::stacked_diagnostics_accessed_without_active_handler,
                   "GET STACKED DIAGNOSTICS cannot be used outside an exception handler");
  }
  for (const Item& item : statement.items) {
    std::string text;
    switch (item.kind) {
      case Item::row_count:
        frame_.assign(item.target, {Datum::of_integer(static_cast<std::int64_t>(row_count_)), {oid::int8}});
        continue;
      case Item::routine_oid:
        frame_.assign(item.target, {Datum::of_integer(program_.routine().oid), {oid::oid}});
        continue;
      case Item::call_stack: text = joined(own_context(), callers_context()); break;
      case Item::error_state: text = sql_state_code(handled_error_->state()); break;
      case Item::error_field: text = handled_error_->fields().*item.field; break;
    }
    if (item.field == &Diagnostic::context) text = joined(std::move(text), callers_context());
    frame_.assign(item.target, {Datum::of_bytes(text), {oid::text}});
  }
  return Flow::next;
}

}  // namespace pgwisp::plpgsql
