#include "catalog/privileges.h"
#include "protocol/frontend.h"
#include "sql/exec/row_function.h"
#include "sql/session/message_scope.h"
#include "sql/session/wire_values.h"
#include "types/value_io.h"

namespace pgwisp {
namespace {

const catalog::Routine& callable_function(const protocol::FunctionCall& call, SessionState& session) {
  const auto* routine = session.catalog().find<catalog::Routine>(call.function);
  if (routine == nullptr) {
    throw SqlError(SqlState::undefined_function, "function with OID {} does not exist", call.function);
  }
  if (routine->kind != catalog::RoutineKind::function || routine->returns_set) {
    throw SqlError(SqlState::feature_not_supported, "cannot call function \"{}\" via fastpath interface",
                   routine->name);
  }
  catalog::require_privilege(session.catalog(), session.current_user(), *routine, catalog::privilege::execute);
  if (call.arguments.size() != routine->input_types.size()) {
    throw SqlError(SqlState::protocol_violation, "function call message contains {} arguments but function requires {}",
                   call.arguments.size(), routine->input_types.size());
  }
  return *routine;
}

/// With no query around the call, nothing could say what a polymorphic type stands for.
bound::ValueType concrete_type(Oid oid, SessionState& session) {
  const Type& type = session.type(oid);
  if (type.kind == TypeKind::pseudo && oid != oid::void_type && oid != oid::cstring) {
    throw not_supported("pseudo-types in a FunctionCall message");
  }
  return {oid, -1, type.collation};
}

bound::ExprPtr bind_call(const protocol::FunctionCall& call, SessionState& session) {
  const catalog::Routine& routine = callable_function(call, session);
  bound::ExprList arguments;
  for (const std::optional<std::string_view> bytes : call.arguments) {
    const std::size_t index = arguments.size();
    const bound::ValueType type = concrete_type(routine.input_types[index], session);
    const std::int16_t format = protocol::format_at(call.argument_formats, index);
    arguments.push_back(
        bound::make_constant(read_wire_value(bytes, format, type.oid, session, session.scratch()), type));
  }
  return bound::make_expr(bound::Call{.function = call.function, .input_collation = oid::default_collation},
                          concrete_type(routine.result, session), std::move(arguments));
}

}  // namespace

void Session::function_call(std::string_view body) {
  SessionState& session = *state_;
  const MessageScope message(session);
  const protocol::FunctionCall call = protocol::decode_function_call(body);
  session.note_statement({});
  message.start_statement();
  session.control().require_not_failed();
  check_format_code(call.result_format);

  const bound::ExprPtr expression = bind_call(call, session);
  const Datum result = evaluate_once(expression, session, session.scratch());
  std::optional<std::string_view> reply;
  Buffer bytes;
  if (!result.is_null()) {
    const ValueIo io(session, session.scratch(), expression->type.oid);
    if (call.result_format == 0) {
      session.encoding().encode(io.text(result), bytes);
    } else {
      io.send(bytes, result);
    }
    reply = bytes.view();
  }
  protocol::write_function_call_response(session.output(), reply);
  session.control().finish_statement();
  session.control().commit_implicit();
}

}  // namespace pgwisp
