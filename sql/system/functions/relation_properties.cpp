#include <algorithm>

#include "base/ascii.h"
#include "catalog/objects/operator_class.h"
#include "catalog/objects/publication.h"
#include "catalog/operator_classes.h"
#include "catalog/privileges.h"
#include "sql/context/statement_context.h"
#include "sql/exec/write/replica_identity.h"
#include "sql/system/functions/modules.h"
#include "sql/system/object_lookup.h"
#include "sql/system/relation_summary.h"
#include "sql/system/updatability.h"
#include "types/define.h"
#include "types/index_method.h"

/// The functions that tell what a table, a view or an index can do.
namespace pgwisp {
namespace {

using catalog::Relation;
using RegClass = IntegerOf<oid::regclass, Oid>;

std::int32_t write_mask(CallFrame& frame, RegClass oid, bool counts_triggers) {
  const auto* relation = statement_context(frame).catalog().find<Relation>(oid.value);
  const Writes writes =
      relation != nullptr ? possible_writes(statement_context(frame).catalog(), *relation, counts_triggers) : Writes();
  return (writes.update ? 4 : 0) | (writes.insert ? 8 : 0) | (writes.remove ? 16 : 0);
}

bool is_column_updatable(CallFrame& frame, RegClass oid, std::int16_t column, bool counts_triggers) {
  const auto* relation = statement_context(frame).catalog().find<Relation>(oid.value);
  return relation != nullptr && column > 0 &&
         possible_writes(statement_context(frame).catalog(), *relation, counts_triggers, column).can_change_rows();
}

bool is_row_security_active(CallFrame& frame, Oid oid) {
  const catalog::Transaction& catalog = statement_context(frame).catalog();
  const auto* table = catalog.find<Relation>(oid);
  return table != nullptr && is_subject_to_policies(catalog, catalog.role(), *table);
}

bool is_row_security_active_by_name(CallFrame& frame, Text name) {
  return is_row_security_active(frame, *look_up_object(statement_context(frame), oid::regclass, name));
}

std::optional<Oid> relation_file(CallFrame& frame, RegClass oid) {
  const auto* relation = statement_context(frame).catalog().find<Relation>(oid.value);
  if (relation == nullptr) return std::nullopt;
  if (relation->is_system() && relation->is_table()) return relation->oid;
  const Oid file = file_number(*relation);
  return file != oid::none ? std::optional(file) : std::nullopt;
}

std::optional<RegClass> replica_identity_index(CallFrame& frame, RegClass oid) {
  const auto* table = statement_context(frame).catalog().find<Relation>(oid.value);
  const Relation* index =
      table != nullptr ? find_replica_identity_index(statement_context(frame).catalog(), *table) : nullptr;
  return index != nullptr ? std::optional(RegClass{index->oid}) : std::nullopt;
}

struct Property {
  std::string_view name;
  /// Null for one that every method has, or that none has, as `otherwise` says.
  bool IndexMethod::* flag;
  bool otherwise = false;
};

constexpr Property of_methods[] = {{"can_order", &IndexMethod::can_order},
                                   {"can_unique", &IndexMethod::can_be_unique},
                                   {"can_multi_col", &IndexMethod::takes_several_keys},
                                   {"can_exclude", &IndexMethod::can_exclude},
                                   {"can_include", &IndexMethod::takes_included_columns}};
constexpr Property of_indexes[] = {{"clusterable", &IndexMethod::can_cluster},
                                   {"index_scan", &IndexMethod::scans_rows},
                                   {"bitmap_scan", nullptr, true},
                                   {"backward_scan", &IndexMethod::scans_backward}};
constexpr Property of_keys[] = {{"orderable", &IndexMethod::can_order},
                                {"distance_orderable", nullptr},
                                {"returnable", &IndexMethod::returns_keys},
                                {"search_array", &IndexMethod::searches_arrays},
                                {"search_nulls", &IndexMethod::searches_nulls}};

std::optional<bool> has(std::span<const Property> properties, const IndexMethod& method, std::string_view name) {
  for (const Property& property : properties) {
    if (ascii::equal_ignoring_case(property.name, name))
      return property.flag != nullptr ? method.*property.flag : property.otherwise;
  }
  return std::nullopt;
}

const Relation* find_index(CallFrame& frame, RegClass oid) {
  const auto* relation = statement_context(frame).catalog().find<Relation>(oid.value);
  return relation != nullptr && relation->is_index() ? relation : nullptr;
}

std::optional<bool> method_has(Oid oid, Text property) {
  const auto method = std::ranges::find(index_methods(), oid, &IndexMethod::oid);
  return method != index_methods().end() ? has(of_methods, *method, property) : std::nullopt;
}

std::optional<bool> index_has(CallFrame& frame, RegClass oid, Text property) {
  const Relation* index = find_index(frame, oid);
  return index != nullptr ? has(of_indexes, index_method(index->index.method), property) : std::nullopt;
}

std::optional<bool> index_column_has(CallFrame& frame, RegClass oid, std::int32_t column, Text property) {
  const Relation* relation = find_index(frame, oid);
  if (relation == nullptr || column < 1 || column > relation->column_count()) return std::nullopt;
  const catalog::IndexDefinition& index = relation->index;
  const auto is = [&](std::string_view name) { return ascii::equal_ignoring_case(property, name); };
  if (static_cast<std::size_t>(column) > index.keys.size()) {
    if (is("returnable")) return true;
    return is("orderable") || is("distance_orderable") ? std::optional(false) : std::nullopt;
  }
  const IndexMethod& method = index_method(index.method);
  const bound::SortOrder& order = index.keys[column - 1].order;
  if (is("asc") || is("desc")) return method.can_order && order.descending == is("desc");
  if (is("nulls_first") || is("nulls_last")) return method.can_order && order.nulls_first == is("nulls_first");
  return has(of_keys, method, property);
}

/// A built-in class has no functions or operators of its own that could be missing or of the wrong type.
bool is_class_valid(CallFrame& frame, Oid oid) {
  if (statement_context(frame).catalog().find<catalog::OperatorClass>(oid) == nullptr)
    throw SqlError(SqlState::internal_error, "cache lookup failed for operator class {}", oid);
  if (oid >= oid::first_user_object) throw not_supported("validating a user's operator class");
  return true;
}

std::optional<bool> is_publishable(CallFrame& frame, RegClass oid) {
  const auto* relation = statement_context(frame).catalog().find<Relation>(oid.value);
  if (relation == nullptr) return std::nullopt;
  return catalog::is_publishable(*relation);
}

constexpr auto property_functions = builtins(
    function<is_publishable>("pg_relation_is_publishable").stable(),
    function<write_mask>("pg_relation_is_updatable").stable(),
    function<is_column_updatable>("pg_column_is_updatable").stable(),
    function<replica_identity_index>("pg_get_replica_identity_index").stable(),
    function<is_row_security_active>("row_security_active").stable(),
    function<is_row_security_active_by_name>("row_security_active").stable(),
    function<relation_file>("pg_relation_filenode").stable(), function<is_class_valid>("amvalidate").volatile_(),
    function<method_has>("pg_indexam_has_property").stable(), function<index_has>("pg_index_has_property").stable(),
    function<index_column_has>("pg_index_column_has_property").stable());

}  // namespace

constinit const Module relation_property_module{.functions = property_functions};

}  // namespace pgwisp
