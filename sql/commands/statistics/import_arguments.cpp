#include "sql/commands/statistics/import_arguments.h"

#include "base/ascii.h"
#include "types/containers/array.h"

namespace pgwisp::ddl {

ImportArguments ImportArguments::of_pairs(CallFrame& frame, std::span<const Parameter> parameters) {
  const bool is_packed = frame.site().variadic_array;
  std::span<const Datum> values = frame.arguments();
  if (is_packed) values = frame[0].is_null() ? std::span<Datum>() : Array(frame[0]).unpack(frame.arena());
  const auto type_at = [&](std::size_t index) {
    const Oid type = is_packed ? Array(frame[0]).element_type().oid : frame.argument_type(index).oid;
    return type == oid::unknown ? oid::text : type;
  };
  if (values.size() % 2 != 0) throw SqlError(SqlState::internal_error, "variadic arguments must be name/value pairs");

  ImportArguments arguments(frame);
  const auto type_name = [&](Oid type) { return frame.context().type_name(type, -1); };
  for (std::size_t index = 0; index < values.size(); index += 2) {
    if (values[index].is_null())
      throw SqlError(SqlState::internal_error, "name at variadic position {} is null", index + 1);
    if (type_at(index) != oid::text)
      throw SqlError(SqlState::internal_error, "name at variadic position {} has type {}, expected type text",
                     index + 1, type_name(type_at(index)));
    const std::string name = ascii::to_lower(values[index].bytes());
    if (values[index + 1].is_null() || name == "version") continue;
    const auto parameter = std::ranges::find(parameters, name, &Parameter::name);
    if (parameter == parameters.end()) {
      arguments.reject({SqlState::warning, "unrecognized argument name: \"{}\"", values[index].bytes()});
    } else if (type_at(index + 1) != parameter->type) {
      arguments.reject({SqlState::warning, "argument \"{}\" has type {}, expected type {}", name,
                        type_name(type_at(index + 1)), type_name(parameter->type)});
    } else {
      arguments.values_[parameter->name] = values[index + 1];
    }
  }
  return arguments;
}

ImportArguments ImportArguments::in_order(CallFrame& frame, std::span<const Parameter> parameters) {
  ImportArguments arguments(frame);
  for (std::size_t index = 0; index < frame.arity(); ++index) {
    if (!frame[index].is_null()) arguments.values_[parameters[index].name] = frame[index];
  }
  return arguments;
}

Datum ImportArguments::operator[](std::string_view name) const {
  const auto found = values_.find(name);
  return found != values_.end() ? found->second : Datum::null();
}

Datum ImportArguments::required(std::string_view name) const {
  if (!has(name)) throw SqlError(SqlState::invalid_parameter_value, "argument \"{}\" must not be null", name);
  return (*this)[name];
}

const Relation& ImportArguments::open_relation() const {
  catalog::Transaction& catalog = command_.catalog;
  const catalog::QualifiedName name{.schema = required("schemaname").bytes(), .name = required("relname").bytes()};
  catalog.named_schema(name);
  const Relation& relation = catalog.open_relation(name, LockMode::share_update_exclusive);
  const Relation& table = relation.is_index() ? catalog.relation(relation.index.table) : relation;
  if (!table.is_table() && !table.is_foreign() && table.kind != RelationKind::materialized_view)
    throw SqlError(SqlState::wrong_object_type, "cannot modify statistics for relation \"{}\"", relation.name);
  if (!catalog::has_privileges_of(catalog, catalog.role(), catalog.database().owner))
    catalog::require_ownership(catalog, table);
  if (relation.is_system()) throw not_supported("changing the statistics of a system table");
  return relation;
}

void ImportArguments::reject(const SqlError& fault) {
  command_.notify(fault, Severity::warning);
  are_all_taken_ = false;
}

}  // namespace pgwisp::ddl
