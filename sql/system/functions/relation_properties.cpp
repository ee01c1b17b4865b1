#include <algorithm>

#include "base/ascii.h"
#include "sql/context/statement_context.h"
#include "sql/system/functions/modules.h"
#include "sql/system/operator_classes.h"
#include "sql/system/relation_summary.h"
#include "sql/system/updatability.h"
#include "types/define.h"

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

std::optional<Oid> relation_file(CallFrame& frame, RegClass oid) {
  const auto* relation = statement_context(frame).catalog().find<Relation>(oid.value);
  if (relation == nullptr) return std::nullopt;
  if (relation->is_system() && relation->kind == catalog::RelationKind::table) return relation->oid;
  const Oid file = file_number(*relation);
  return file != oid::none ? std::optional(file) : std::nullopt;
}

std::optional<RegClass> replica_identity_index(CallFrame& frame, RegClass oid) {
  const auto* table = statement_context(frame).catalog().find<Relation>(oid.value);
  if (table == nullptr) return std::nullopt;
  for (const Oid candidate : table->indexes) {
    const catalog::IndexDefinition& index = statement_context(frame).catalog().relation(candidate).index;
    const bool is_default = table->replica_identity == 'd' && index.primary && !index.deferrable;
    if (index.valid && (is_default || index.replica_identity)) return RegClass{candidate};
  }
  return std::nullopt;
}

/// A property, and the methods that have it in PostgreSQL.
struct Property {
  std::string_view name;
  std::array<std::string_view, 6> methods;
};

constexpr Property of_methods[] = {{"can_order", {"btree"}},
                                   {"can_unique", {"btree"}},
                                   {"can_multi_col", {"btree", "gist", "gin", "brin"}},
                                   {"can_exclude", {"btree", "hash", "gist", "spgist"}},
                                   {"can_include", {"btree", "gist", "spgist"}}};
constexpr Property of_indexes[] = {{"clusterable", {"btree", "gist"}},
                                   {"index_scan", {"btree", "hash", "gist", "spgist"}},
                                   {"bitmap_scan", {"btree", "hash", "gist", "gin", "spgist", "brin"}},
                                   {"backward_scan", {"btree", "hash"}}};
constexpr Property of_keys[] = {{"orderable", {"btree"}},
                                {"distance_orderable", {}},
                                {"returnable", {"btree", "gist", "spgist"}},
                                {"search_array", {"btree"}},
                                {"search_nulls", {"btree", "gist", "spgist", "brin"}}};

std::optional<bool> has(std::span<const Property> properties, std::string_view method, std::string_view name) {
  for (const Property& property : properties) {
    if (ascii::equal_ignoring_case(property.name, name)) return std::ranges::count(property.methods, method) != 0;
  }
  return std::nullopt;
}

const Relation* find_index(CallFrame& frame, RegClass oid) {
  const auto* relation = statement_context(frame).catalog().find<Relation>(oid.value);
  return relation != nullptr && relation->kind == catalog::RelationKind::index ? relation : nullptr;
}

std::optional<bool> method_has(Oid oid, Text property) {
  const auto method = std::ranges::find(all_access_methods(), oid, &AccessMethod::oid);
  if (method == all_access_methods().end() || method->name == "heap") return std::nullopt;
  return has(of_methods, method->name, property);
}

std::optional<bool> index_has(CallFrame& frame, RegClass oid, Text property) {
  const Relation* index = find_index(frame, oid);
  return index != nullptr ? has(of_indexes, index->index.method, property) : std::nullopt;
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
  const bool is_ordered = index.method == "btree";
  const bound::SortOrder& order = index.keys[column - 1].order;
  if (is("asc") || is("desc")) return is_ordered && order.descending == is("desc");
  if (is("nulls_first") || is("nulls_last")) return is_ordered && order.nulls_first == is("nulls_first");
  return has(of_keys, index.method, property);
}

constexpr auto property_functions = builtins(function<write_mask>("pg_relation_is_updatable").stable(),
                                             function<is_column_updatable>("pg_column_is_updatable").stable(),
                                             function<replica_identity_index>("pg_get_replica_identity_index").stable(),
                                             function<relation_file>("pg_relation_filenode").stable(),
                                             function<method_has>("pg_indexam_has_property").stable(),
                                             function<index_has>("pg_index_has_property").stable(),
                                             function<index_column_has>("pg_index_column_has_property").stable());

}  // namespace

constinit const Module relation_property_module{.functions = property_functions};

}  // namespace pgwisp
