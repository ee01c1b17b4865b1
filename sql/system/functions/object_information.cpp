#include <algorithm>

#include "base/sql_error.h"
#include "catalog/built_in/registry_objects.h"
#include "catalog/built_in/system_objects.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/deparse/names.h"
#include "sql/system/descriptions.h"
#include "sql/system/functions/modules.h"
#include "sql/system/object_lookup.h"
#include "sql/system/system_rows.h"
#include "types/containers/array.h"
#include "types/define.h"

/// The functions that give an object's name, visibility or comment.
namespace pgwisp {
namespace {

using catalog::Relation;
using RegClass = IntegerOf<oid::regclass, Oid>;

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

template <class T>
std::optional<bool> is_visible(CallFrame& frame, Oid oid) {
  const T* object = statement_context(frame).catalog().find<T>(oid);
  return object != nullptr ? std::optional(deparse::is_visible(statement_context(frame).catalog(), *object))
                           : std::nullopt;
}

std::optional<bool> is_type_visible(CallFrame& frame, Oid oid) {
  const Type* type = statement_context(frame).catalog().find_type(oid);
  return type != nullptr ? std::optional(deparse::is_visible(statement_context(frame).catalog(), *type)) : std::nullopt;
}

/// A family is where its classes are.
std::optional<bool> is_family_visible(CallFrame& frame, Oid family) {
  const catalog::Transaction& catalog = statement_context(frame).catalog();
  std::vector<const catalog::Object*> classes = catalog::registry_objects(catalog::ObjectKind::operator_class);
  std::ranges::copy(catalog.objects().all(catalog::ObjectKind::operator_class), std::back_inserter(classes));
  for (const catalog::Object* member : classes) {
    if (member->as<catalog::OperatorClass>()->family == family && catalog.is_installed(*member))
      return deparse::is_visible(catalog, *member);
  }
  return std::nullopt;
}

/// For the kinds of object of which there are none.
std::optional<bool> is_absent_object_visible(Oid) { return std::nullopt; }

Text type_list(CallFrame& frame, ArrayOf<oid::oidvector> types) {
  std::string list;
  for (std::size_t index = 0; index < types.size(); ++index) {
    list.append(index == 0 ? "" : ", ")
        .append(deparse::type_name(statement_context(frame).catalog(), static_cast<Oid>(types[index].integer())));
  }
  return frame.arena().copy(list);
}

bool is_others_temporary_schema(CallFrame& frame, Oid oid) {
  const auto* schema = statement_context(frame).catalog().find<catalog::Schema>(oid);
  return schema != nullptr && schema->is_temporary && oid != statement_context(frame).catalog().temporary_schema();
}

/// The comment on an object or a column. With no class, an object of any class will do.
std::optional<Text> find_comment(const catalog::Catalog& among, Oid oid, int column, std::optional<Oid> object_class) {
  const catalog::Object* holder = among.find(oid);
  if (holder == nullptr) holder = among.find_holder(oid);
  if (holder == nullptr) holder = among.find<catalog::Amendment>(oid::none, std::to_string(oid));
  if (holder == nullptr) return std::nullopt;
  for (const auto& [address, text] : descriptions_of(*holder)) {
    const auto found_class = static_cast<Oid>(address.object_class);
    if (address.oid == oid && address.column == column && object_class.value_or(found_class) == found_class)
      return text;
  }
  return std::nullopt;
}

Oid system_table_oid(CallFrame& frame, std::string_view name) {
  const auto* table = statement_context(frame).catalog().system_objects().find(catalog::ObjectKind::relation,
                                                                               catalog::system_schema, name);
  return table != nullptr ? table->oid : oid::none;
}

std::optional<Text> comment_in_any_class(CallFrame& frame, Oid object) {
  return find_comment(statement_context(frame).catalog().objects(), object, 0, std::nullopt);
}

std::optional<Text> object_comment(CallFrame& frame, Oid object, Name table) {
  return find_comment(statement_context(frame).catalog().objects(), object, 0, system_table_oid(frame, table));
}

std::optional<Text> shared_object_comment(CallFrame& frame, Oid object, Name table) {
  return find_comment(statement_context(frame).catalog().cluster_objects(), object, 0, system_table_oid(frame, table));
}

std::optional<Text> column_comment(CallFrame& frame, Oid table, std::int32_t column) {
  return find_comment(statement_context(frame).catalog().objects(), table, column,
                      static_cast<Oid>(catalog::ObjectClass::relation));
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

std::optional<bool> is_publishable(CallFrame& frame, RegClass oid) {
  const auto* relation = statement_context(frame).catalog().find<Relation>(oid.value);
  if (relation == nullptr) return std::nullopt;
  return relation->kind == catalog::RelationKind::table && relation->persistence == catalog::Persistence::permanent &&
         !relation->is_system();
}

/// No relation is a partition, so none has ancestors.
struct Ancestors {
  static std::optional<RegClass> next(Arena&) { return std::nullopt; }
};
Ancestors partition_ancestors(RegClass) { return {}; }

/// Splits each "name=value" of an array.
struct Options {
  Array options;
  std::size_t index = 0;

  std::optional<std::tuple<Text, std::optional<Text>>> next(Arena&) {
    while (index < options.size() && options[index].is_null()) ++index;
    if (index == options.size()) return std::nullopt;
    const std::string_view option = options[index++].bytes();
    const std::size_t sign = option.find('=');
    if (sign == std::string_view::npos) return {{option, std::nullopt}};
    return {{option.substr(0, sign), option.substr(sign + 1)}};
  }
};
Options split_options(TextArray options) { return {options}; }

/// Each element of an array, and its position counted from 1.
struct NumberedElements {
  Array array;
  std::int32_t count = 0;

  std::optional<std::tuple<DatumOf<oid::anyelement>, std::int32_t>> next(Arena&) {
    if (static_cast<std::size_t>(count) == array.size()) return std::nullopt;
    const Datum element = array[count++];
    return {{{element}, count}};
  }
};
NumberedElements number_elements(AnyArray array) { return {array}; }

Text tablespace_location(Oid) { return {"", 0}; }

constexpr auto object_functions = builtins(
    function<format_type>("format_type").stable(), function<type_of>("pg_typeof").stable().known_as(Intrinsic::type_of),
    function<collation_for>("pg_collation_for").stable().known_as(Intrinsic::collation_of),
    function<user_name>("pg_get_userbyid").stable(), function<is_visible<Relation>>("pg_table_is_visible").stable(),
    function<is_visible<catalog::Routine>>("pg_function_is_visible").stable(),
    function<is_visible<catalog::Operator>>("pg_operator_is_visible").stable(),
    function<is_visible<catalog::CollationDefinition>>("pg_collation_is_visible").stable(),
    function<is_type_visible>("pg_type_is_visible").stable(),
    function<is_visible<catalog::OperatorClass>>("pg_opclass_is_visible").stable(),
    function<is_family_visible>("pg_opfamily_is_visible").stable(),
    function<is_absent_object_visible>("pg_conversion_is_visible").stable(),
    function<is_absent_object_visible>("pg_statistics_obj_is_visible").stable(),
    function<is_absent_object_visible>("pg_ts_config_is_visible").stable(),
    function<is_absent_object_visible>("pg_ts_dict_is_visible").stable(),
    function<is_absent_object_visible>("pg_ts_parser_is_visible").stable(),
    function<is_absent_object_visible>("pg_ts_template_is_visible").stable(),
    function<type_list>("oidvectortypes").stable(),
    function<is_others_temporary_schema>("pg_is_other_temp_schema").stable(),
    function<comment_in_any_class>("obj_description").stable(), function<object_comment>("obj_description").stable(),
    function<shared_object_comment>("shobj_description").stable(), function<column_comment>("col_description").stable(),
    function<serial_sequence>("pg_get_serial_sequence").stable(),
    function<is_publishable>("pg_relation_is_publishable").stable(),
    function<tablespace_location>("pg_tablespace_location").stable(),
    set_function<partition_ancestors>("pg_partition_ancestors").named("partitionid").outputs("relid"),
    set_function<split_options>("pg_options_to_table").named("options_array").outputs("option_name,option_value"),
    set_function<number_elements>("_pg_expandarray").in_schema("information_schema").outputs("x,n"));

}  // namespace

constinit const Module object_information_module{.functions = object_functions};

}  // namespace pgwisp
