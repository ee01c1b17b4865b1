#include <tuple>

#include "catalog/objects/cast.h"
#include "catalog/objects/partition.h"
#include "catalog/operator_classes.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/deparse/names.h"
#include "sql/deparse/partition_definitions.h"
#include "sql/system/functions/modules.h"
#include "types/containers/array.h"
#include "types/define.h"

/// The functions that ask about partitioned tables and indexes.
namespace pgwisp {
namespace {

using catalog::Relation;
using RegClass = IntegerOf<oid::regclass, Oid>;

/// Null unless it is partitioned or a partition.
const Relation* find_in_tree(CallFrame& frame, Oid oid) {
  const auto* relation = statement_context(frame).catalog().find<Relation>(oid);
  return relation != nullptr && (relation->is_partitioned() || relation->is_partition) ? relation : nullptr;
}

/// One that is being detached has left the tree already.
Oid parent_in_tree(const Relation& relation) {
  return relation.detach_pending ? oid::none : relation.partition_parent();
}

template <class Row>
struct ListedRows {
  std::optional<Row> next(Arena&) { return position < rows.size() ? std::optional(rows[position++]) : std::nullopt; }

  std::vector<Row> rows;
  std::size_t position = 0;
};

ListedRows<RegClass> partition_ancestors(CallFrame& frame, RegClass start) {
  ListedRows<RegClass> line;
  for (const Relation* next = find_in_tree(frame, start.value); next != nullptr;
       next = find_in_tree(frame, parent_in_tree(*next)))
    line.rows.push_back({next->oid});
  return line;
}

std::optional<RegClass> partition_root(CallFrame& frame, RegClass start) {
  const std::vector<RegClass> line = partition_ancestors(frame, start).rows;
  return line.empty() ? std::nullopt : std::optional(line.back());
}

using TreeRow = std::tuple<RegClass, std::optional<RegClass>, bool, std::int32_t>;

ListedRows<TreeRow> partition_tree(CallFrame& frame, RegClass root) {
  ListedRows<TreeRow> tree;
  const auto add = [&](const Relation& relation, std::int32_t level) {
    const Oid parent = parent_in_tree(relation);
    tree.rows.emplace_back(RegClass{relation.oid}, parent != oid::none ? std::optional(RegClass{parent}) : std::nullopt,
                           !relation.is_partitioned(), level);
  };
  if (const Relation* top = find_in_tree(frame, root.value)) add(*top, 0);
  const catalog::Transaction& catalog = statement_context(frame).catalog();
  for (std::size_t next = 0; next < tree.rows.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows
    const auto [relation, parent, is_leaf, level] = tree.rows[next];
    for (const Oid child : catalog.relation(relation.value).children) {
      if (!catalog.relation(child).detach_pending) add(catalog.relation(child), level + 1);
    }
  }
  return tree;
}

std::optional<Text> partition_key_definition(CallFrame& frame, Oid oid) {
  const Relation* table = find_in_tree(frame, oid);
  if (table == nullptr || table->partitioning == nullptr) return std::nullopt;
  return frame.arena().copy(deparse::partitioning(statement_context(frame), *table));
}

std::optional<Text> partition_constraint_definition(CallFrame& frame, Oid oid) {
  const Relation* table = find_in_tree(frame, oid);
  const std::string text = table != nullptr ? deparse::partition_constraint(statement_context(frame), *table) : "";
  return text.empty() ? std::optional<Text>() : frame.arena().copy(text);
}

/// The arguments after the first three, or the elements of a VARIADIC array.
std::span<const Datum> hash_key_given(CallFrame& frame, const catalog::Partitioning& level) {
  const catalog::Transaction& catalog = statement_context(frame).catalog();
  const bool is_array = frame.site().variadic_array;
  std::span<const Datum> key = frame.arguments().subspan(3);
  if (is_array) key = key[0].is_null() ? std::span<Datum>() : Array(key[0]).unpack(frame.arena());
  if (key.size() != level.keys.size()) {
    throw SqlError(SqlState::invalid_parameter_value,
                   "number of partitioning columns ({}) does not match number of partition keys provided ({})",
                   level.keys.size(), key.size());
  }
  for (std::size_t part = 0; part < key.size(); ++part) {
    const Oid wanted = catalog.base_type(level.keys[part].expr->type.oid).oid;
    const Oid given =
        catalog.base_type(is_array ? frame.argument_type(3).element : frame.argument_type(3 + part).oid).oid;
    const catalog::Cast* cast = catalog.find_cast(given, wanted);
    if (given == wanted ||
        (cast != nullptr && cast->method == catalog::Cast::Method::binary && cast->context == CastContext::implicit))
      continue;
    throw SqlError(SqlState::invalid_parameter_value,
                   "column {} of the partition key has type {}, but supplied value is of type {}", part + 1,
                   deparse::type_name(catalog, wanted), deparse::type_name(catalog, given));
  }
  return key;
}

bool satisfies_hash_partition(CallFrame& frame, std::optional<Oid> parent, std::optional<std::int32_t> modulus,
                              std::optional<std::int32_t> remainder, std::optional<DatumOf<oid::any>>) {
  if (!parent || !modulus || !remainder) return false;
  const auto refusal = [](std::string_view message) {
    return SqlError(SqlState::invalid_parameter_value, "{}", message);
  };
  if (*modulus <= 0) throw refusal("modulus for hash partition must be an integer value greater than zero");
  if (*remainder < 0)
    throw refusal("remainder for hash partition must be an integer value greater than or equal to zero");
  if (*remainder >= *modulus) throw refusal("remainder for hash partition must be less than modulus");
  const auto* table = statement_context(frame).catalog().find<Relation>(*parent);
  if (table == nullptr) throw SqlError(SqlState::internal_error, "could not open relation with OID {}", *parent);
  if (table->partitioning == nullptr || table->partitioning->strategy != catalog::PartitionStrategy::hash)
    throw refusal(fmt::format("\"{}\" is not a hash partitioned table", table->name));
  const std::uint64_t hash = table->partitioning->hash(hash_key_given(frame, *table->partitioning));
  return std::cmp_equal(hash % *modulus, *remainder);
}

constexpr auto partition_functions = builtins(
    set_function<partition_ancestors>("pg_partition_ancestors").named("partitionid").outputs("relid").volatile_(),
    set_function<partition_tree>("pg_partition_tree")
        .named("rootrelid")
        .outputs("relid,parentrelid,isleaf,level")
        .volatile_(),
    function<partition_root>("pg_partition_root"), function<partition_key_definition>("pg_get_partkeydef").stable(),
    function<partition_constraint_definition>("pg_get_partition_constraintdef").stable(),
    function<satisfies_hash_partition>("satisfies_hash_partition").variadic());

}  // namespace

constinit const Module partition_module{.functions = partition_functions};

}  // namespace pgwisp
