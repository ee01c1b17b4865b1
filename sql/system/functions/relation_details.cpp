#include <algorithm>

#include "catalog/privileges.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/system/functions/modules.h"
#include "sql/system/relation_summary.h"
#include "storage/locks/lock_tag.h"
#include "types/containers/define_records.h"

/// The functions that ask about a relation's file, a sequence's definition or an index's pending entries.
namespace pgwisp {
namespace {

using RelationName = IntegerOf<oid::regclass, Oid>;

/// Where PostgreSQL would keep it.
std::optional<Text> file_path(CallFrame& frame, RelationName oid) {
  const catalog::Transaction& catalog = statement_context(frame).catalog();
  const auto* relation = catalog.find<catalog::Relation>(oid.value);
  if (relation == nullptr || file_number(*relation) == oid::none) return std::nullopt;
  return frame.arena().copy(fmt::format("base/{}/{}", catalog.database().oid, file_number(*relation)));
}

std::optional<RelationName> relation_in_file(CallFrame& frame, Oid tablespace, Oid file) {
  if (file == oid::none || (tablespace != oid::none && tablespace != catalog::default_tablespace)) return std::nullopt;
  for (const auto* relation : statement_context(frame).catalog().objects().all<catalog::Relation>()) {
    if (file_number(*relation) == file && !relation->is_temporary()) return RelationName{relation->oid};
  }
  return std::nullopt;
}

Record sequence_parameters(CallFrame& frame, Oid oid) {
  const catalog::Transaction& catalog = statement_context(frame).catalog();
  const catalog::Relation& relation = catalog.relation(oid);
  namespace privilege = catalog::privilege;
  catalog::require_privilege(catalog, catalog.role(), relation,
                             privilege::select | privilege::update | privilege::usage);
  if (relation.kind != catalog::RelationKind::sequence)
    throw SqlError(SqlState::internal_error, "cache lookup failed for sequence {}", oid);
  const catalog::SequenceDefinition& sequence = relation.sequence;
  return record_of(frame.arena(), sequence.start, sequence.minimum, sequence.maximum, sequence.increment,
                   sequence.cycle, sequence.cache, sequence.type);
}

std::optional<std::int32_t> position_in_index(CallFrame& frame, Oid oid, std::int16_t column) {
  const auto* index = statement_context(frame).catalog().find<catalog::Relation>(oid);
  if (index == nullptr) return std::nullopt;
  std::vector<int> columns;
  columns.reserve(index->columns.size());
  for (const catalog::IndexKey& key : index->index.keys) columns.push_back(key.column);
  std::ranges::copy(index->index.included_columns, std::back_inserter(columns));
  const auto found = std::ranges::find(columns, column);
  return found != columns.end() ? std::optional<std::int32_t>(found - columns.begin() + 1) : std::nullopt;
}

/// Entries go straight into the index, so no page of them is ever pending.
std::int64_t clean_pending_entries(CallFrame& frame, RelationName oid) {
  catalog::Transaction& catalog = statement_context(frame).catalog();
  const catalog::Relation& index = catalog.open_relation(oid.value, storage::LockMode::row_exclusive);
  if (index.kind != catalog::RelationKind::index || index.index.method != "gin")
    throw SqlError(SqlState::wrong_object_type, "\"{}\" is not {} index", index.name,
                   index.is_index() ? "a GIN" : "an");
  catalog::require_ownership(catalog, index);
  return 0;
}

constexpr auto relation_detail_functions = builtins(
    function<file_path>("pg_relation_filepath").stable(), function<relation_in_file>("pg_filenode_relation").stable(),
    record_function<sequence_parameters, oid::int8, oid::int8, oid::int8, oid::int8, oid::boolean, oid::int8, oid::oid>(
        "pg_sequence_parameters", "sequence_oid",
        "start_value,minimum_value,maximum_value,increment,cycle_option,cache_size,data_type"),
    function<position_in_index>("_pg_index_position").stable().in_schema("information_schema"),
    function<clean_pending_entries>("gin_clean_pending_list").volatile_());

}  // namespace

constinit const Module relation_detail_module{.functions = relation_detail_functions};

}  // namespace pgwisp
