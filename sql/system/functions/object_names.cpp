#include "base/sql_error.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/deparse/names.h"
#include "sql/system/functions/modules.h"
#include "sql/system/object_lookup.h"
#include "sql/system/system_rows.h"
#include "types/containers/array.h"
#include "types/define.h"

/// The functions that give the name of an object, or of the type of a value.
namespace pgwisp {
namespace {

using catalog::Relation;

std::optional<Text> format_type(CallFrame& frame, Oid type, std::optional<std::int32_t> typmod) {
  return frame.arena().copy(deparse::type_name(statement_context(frame).catalog(), type, typmod));
}

IntegerOf<oid::regtype, Oid> type_of(CallFrame& frame, std::optional<DatumOf<oid::any>>) {
  return {frame.argument_type(0).oid};
}

/// The planner answers for values that have a collation.
std::optional<Text> collation_for(CallFrame& frame, std::optional<DatumOf<oid::any>>) {
  const Type& type = frame.argument_type(0);
  if (type.collation != oid::none || type.oid == oid::unknown) return std::nullopt;
  throw SqlError(SqlState::datatype_mismatch, "collations are not supported by type {}",
                 frame.context().type_name(type.oid, -1));
}

Name user_name(CallFrame& frame, Oid role) {
  return frame.arena().copy(name_of_role(statement_context(frame).catalog(), role));
}

Text type_list(CallFrame& frame, ArrayOf<oid::oidvector> types) {
  std::string list;
  for (std::size_t index = 0; index < types.size(); ++index) {
    list.append(index == 0 ? "" : ", ")
        .append(deparse::type_name(statement_context(frame).catalog(), static_cast<Oid>(types[index].integer())));
  }
  return frame.arena().copy(list);
}

std::optional<Text> serial_sequence(CallFrame& frame, Text table_name, Text column_name) {
  const catalog::Transaction& catalog = statement_context(frame).catalog();
  const Relation& table = catalog.relation(*look_up_object(statement_context(frame), oid::regclass, table_name));
  const int column = table.find_column(column_name);
  if (column == 0) {
    throw SqlError(SqlState::undefined_column, R"(column "{}" of relation "{}" does not exist)", column_name.view(),
                   table.name);
  }
  for (const catalog::Object* dependent : catalog.objects().dependents(table.oid)) {
    const auto* relation = dependent->as<Relation>();
    if (relation != nullptr && relation->sequence.owner_table == table.oid &&
        relation->sequence.owner_column == column) {
      return frame.arena().copy(deparse::qualified_name(catalog, *relation));
    }
  }
  return std::nullopt;
}

constexpr auto object_name_functions = builtins(
    function<format_type>("format_type").stable(), function<type_of>("pg_typeof").stable().known_as(Intrinsic::type_of),
    function<collation_for>("pg_collation_for").stable().known_as(Intrinsic::collation_of),
    function<user_name>("pg_get_userbyid").stable(), function<type_list>("oidvectortypes").stable(),
    function<serial_sequence>("pg_get_serial_sequence").stable());

}  // namespace

constinit const Module object_name_module{.functions = object_name_functions};

}  // namespace pgwisp
