#include "sql/routines/plpgsql/program.h"

#include <algorithm>

#include "catalog/privileges.h"
#include "conversion/utf8.h"
#include "sql/context/session_access.h"
#include "sql/deparse/names.h"
#include "sql/routines/plpgsql/run/interpreter.h"
#include "sql/routines/routine_context.h"
#include "sql/routines/routine_scope.h"
#include "sql/statements/string_syntax.h"

namespace pgwisp::plpgsql {
namespace {

/// Moves an error's location from the source to the client's statement if that quotes the source as it is.
void locate_in_statement(Diagnostic& error, std::string_view source, RoutineContext& session) {
  if (error.location < 0) return;
  const std::size_t start =
      session.control().is_in_routine() ? std::string_view::npos : session.own_session().statement_text().find(source);
  if (start != std::string_view::npos) {
    error.location += static_cast<int>(start);
    return;
  }
  error.internal_query = source;
  error.internal_position = 1 + static_cast<int>(utf8::length(source.substr(0, error.location)));
  error.location = -1;
}

std::unique_ptr<Body> parse_located(const catalog::Routine& routine, const CallTypes& types, Checks checks,
                                    RoutineContext& session) {
  try {
    RoutineScope scope(routine, session);
    const std::shared_ptr<const catalog::Routine> changed = with_standard_strings(routine, session);
    const catalog::Routine& parsed = changed != nullptr ? *changed : routine;
    check_backslash_quotes(parsed.source, session);
    std::unique_ptr<Body> body = parse_body(parsed, types, checks, session);
    body->changed_routine = changed;
    scope.leave();
    return body;
  } catch (SqlError& error) {
    locate_in_statement(error.fields(), routine.source, session);
    throw;
  }
}

/// A type that a polymorphic one could stand for.
Oid sample_type(Oid type, RoutineContext& session) {
  if (!is_polymorphic(type)) return type;
  const std::string_view name = session.type(type).name;
  if (name.ends_with("range")) return oid::int4range;
  return type == oid::anyarray || type == oid::anycompatiblearray ? oid::int4_array : oid::int4;
}

}  // namespace

Program::Lease::Lease(Program& program, RoutineContext& session)
    : program_(program), frame_(std::move(program.idle_frame_)) {
  if (frame_ == nullptr) frame_ = std::make_unique<Frame>(program.body(), session);
  ++program.leases_;
}

Program::Lease::~Lease() {
  frame_->release();
  program_.idle_frame_ = std::move(frame_);
  if (--program_.leases_ == 0) program_.retired_.clear();
}

Program::Program(std::shared_ptr<const catalog::Routine> routine, CallTypes types, const TriggerScope& trigger,
                 Checks checks, RoutineContext& session)
    : RoutineProgram(std::move(routine), std::move(types)),
      body_(parse_located(*routine_, types_, checks, session)),
      trigger_relation_(trigger.relation),
      old_table_(trigger.old_table),
      new_table_(trigger.new_table),
      signature_(routine_->oid != oid::none ? deparse::routine_signature(session.catalog(), *routine_)
                                            : routine_->name),
      checked_version_(session.catalog().version()) {
  // As an event trigger, a function returns nothing.
  if ((routine_->result == oid::trigger && trigger.relation == oid::none) || types_.result == oid::event_trigger)
    throw SqlError(SqlState::feature_not_supported, "trigger functions can only be called as triggers");
  std::vector<ResultColumn> columns;
  columns.reserve(types_.record_columns.size());
  for (const auto& [name, type] : types_.record_columns) columns.push_back({name, type});
  if (!columns.empty()) record_shape_ = std::make_shared<RowShape>(columns, session);
}

bool Program::is_current(RoutineContext& session) {
  if (checked_version_ == session.catalog().version()) return true;
  const auto has_type = [&](const Variable& variable) { return session.find_type(variable.type.oid) != nullptr; };
  if (session.catalog().find(routine_->oid) != routine_.get() || !std::ranges::all_of(body_->variables, has_type))
    return false;
  checked_version_ = session.catalog().version();
  return true;
}

void Program::retire(std::shared_ptr<PreparedSql> plan) {
  if (leases_ > 1 && plan != nullptr) retired_.push_back(std::move(plan));
}

void Program::call(std::span<const Datum> arguments, RoutineResults& results, Atomicity atomicity,
                   RoutineContext& session) {
  RoutineScope scope(*routine_, session);
  const Lease lease(*this, session);
  Interpreter(*this, lease.frame(), atomicity, session).call(arguments, results);
  scope.leave();
}

void check_body(const catalog::Routine& routine, RoutineContext& session) {
  catalog::Routine sample = routine;
  if (session.setting("check_function_bodies") != "on") {
    sample.source = "BEGIN END";
    sample.settings.clear();
  }
  for (catalog::RoutineParameter& parameter : sample.parameters) parameter.type = sample_type(parameter.type, session);
  for (Oid& type : sample.input_types) type = sample_type(type, session);
  CallTypes types = CallTypes::of(sample, session);
  types.result = sample_type(types.result, session);
  parse_located(sample, types, Checks::creation, session);
}

void run_block(const syntax::DoBlock& block, Atomicity atomicity, RoutineContext& session) {
  if (block.language == "sql" || block.language == "c" || block.language == "internal") {
    throw SqlError(SqlState::feature_not_supported, "language \"{}\" does not support inline code execution",
                   block.language);
  }
  if (block.language != "plpgsql") throw unknown_language(block.language);
  catalog::require_language_usage(session.catalog(), block.language);
  const auto routine = std::make_shared<catalog::Routine>();
  routine->name = "inline_code_block";
  routine->result = oid::void_type;
  routine->source = block.source;
  Arena arena;
  OneResult nothing(arena);
  const Checks checks = session.setting("check_function_bodies") == "on" ? Checks::syntax : Checks::structure;
  Program(routine, {.result = oid::void_type}, {}, checks, session).call({}, nothing, atomicity, session);
}

}  // namespace pgwisp::plpgsql
