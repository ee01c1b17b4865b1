// Trying a text on a type, and what a type's name and a domain stand for.
#include "catalog/transaction.h"
#include "sql/bind/binder.h"
#include "sql/context/settings/settings.h"
#include "sql/context/statement_context.h"
#include "sql/system/functions/modules.h"
#include "types/containers/record.h"
#include "types/define.h"
#include "types/input_faults.h"
#include "types/value_io.h"

namespace pgwisp {
namespace {

struct BoundTypeName {
  std::string name;
  std::uint64_t catalog_version = 0;
  /// A frame of PL/pgSQL's lasts from statement to statement, while the search path may change.
  std::uint64_t settings_version = 0;
  std::optional<bound::ValueType> type;
};

/// The type that a call's argument names. It takes the frame's cache, to bind each name once.
bound::ValueType type_argument(CallFrame& frame, std::string_view name) {
  StatementContext& context = statement_context(frame);
  auto& last = frame.cache<BoundTypeName>();
  const std::uint64_t catalog_version = context.catalog().version();
  const std::uint64_t settings_version = context.settings().version();
  if (!last.type || last.name != name || last.catalog_version != catalog_version ||
      last.settings_version != settings_version)
    last = {std::string(name), catalog_version, settings_version, bind_type(name, context)};
  return *last.type;
}

std::optional<SqlError> fault_in_input(CallFrame& frame, Text text, Text type_name) {
  const bound::ValueType type = type_argument(frame, type_name);
  const ValueIo io(frame.context(), frame.arena(), type.oid, type.typmod);
  try {
    io.input(text);
    return std::nullopt;
  } catch (const SqlError& error) {
    if (!is_input_fault(error, io.base_type())) throw;
    return error;
  }
}

bool input_is_valid(CallFrame& frame, Text text, Text type_name) { return !fault_in_input(frame, text, type_name); }

constexpr Oid error_info_types[] = {oid::text, oid::text, oid::text, oid::text};

DatumOf<oid::record> input_error_info(CallFrame& frame, Text text, Text type_name) {
  const std::optional<SqlError> fault = fault_in_input(frame, text, type_name);
  const Diagnostic fields = fault ? fault->fields() : Diagnostic();
  const std::string code = fault ? sql_state_code(fields.state) : "";
  const auto value_of = [](const std::string& field) { return field.empty() ? Datum::null() : Datum::of_bytes(field); };
  const Datum values[] = {value_of(fields.message), value_of(fields.detail), value_of(fields.hint), value_of(code)};
  return {RecordLayout(error_info_types).make(frame.arena(), values)};
}

using TypeIdentifier = IntegerOf<oid::regtype, Oid>;

std::optional<TypeIdentifier> base_type_of(CallFrame& frame, TypeIdentifier type) {
  if (frame.context().find_type(type.value) == nullptr) return std::nullopt;
  return TypeIdentifier{frame.context().base_type(type.value).oid};
}

std::optional<std::int32_t> modifier_in_name(CallFrame& frame, Text name) {
  try {
    const std::optional<bound::ValueType> type = find_type(name, statement_context(frame));
    return type ? std::optional(type->typmod) : std::nullopt;
  } catch (const SqlError& error) {
    if (!is_input_fault(error, frame.context().type(oid::regtype))) throw;
    return std::nullopt;
  }
}

constexpr auto type_inspection_functions =
    builtins(function<input_is_valid>("pg_input_is_valid").stable(),
             function<input_error_info>("pg_input_error_info")
                 .stable()
                 .named("value,type_name")
                 .outputs("message,detail,hint,sql_error_code")
                 .with(&Builtin::output_types, std::span<const Oid>(error_info_types)),
             function<base_type_of>("pg_basetype").stable(), function<modifier_in_name>("to_regtypemod").stable());

}  // namespace

constinit const Module type_inspection_module{.functions = type_inspection_functions};

}  // namespace pgwisp
