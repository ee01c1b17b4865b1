#include "base/buffer.h"
#include "base/sql_error.h"
#include "catalog/cluster/cluster.h"
#include "catalog/cluster/database.h"
#include "catalog/privileges.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/system/functions/modules.h"
#include "sql/system/relation_summary.h"
#include "types/define.h"

/// The estimated sizes of relations and values, in bytes.
namespace pgwisp {
namespace {

using catalog::Relation;
using RegClass = IntegerOf<oid::regclass, Oid>;

std::int64_t bytes_of(StatementContext& context, const Relation& relation) {
  return relation_size(context, relation).pages * page_size;
}

template <bool CountsRows, bool CountsIndexes>
std::optional<std::int64_t> size_of(CallFrame& frame, RegClass oid) {
  StatementContext& context = statement_context(frame);
  const auto* relation = context.catalog().find<Relation>(oid.value);
  if (relation == nullptr) return std::nullopt;
  std::int64_t size = CountsRows ? bytes_of(context, *relation) : 0;
  if (CountsIndexes) {
    for (const Oid index : relation->indexes) size += bytes_of(context, context.catalog().relation(index));
  }
  return size;
}

std::optional<std::int64_t> size_of_fork(CallFrame& frame, RegClass oid, Text fork) {
  if (fork != "main" && fork != "fsm" && fork != "vm" && fork != "init") {
    throw SqlError(SqlState::invalid_parameter_value, "invalid fork name");
  }
  return fork == "main" ? size_of<true, false>(frame, oid) : size_of<false, false>(frame, oid);
}

std::optional<std::int64_t> database_pages(const catalog::Transaction& catalog, Oid oid) {
  const std::shared_ptr<catalog::Database> database = catalog.cluster().find_database(oid);
  if (!database) return std::nullopt;
  const std::shared_ptr<const catalog::Catalog> committed = database->objects.latest();
  const catalog::Catalog& objects = oid == catalog.database().oid ? catalog.objects() : *committed;
  std::int64_t pages = 0;
  for (const Relation* one : objects.all<Relation>()) pages += relation_size(objects, *database->stores, *one).pages;
  return pages;
}

std::optional<std::int64_t> database_size_by_oid(CallFrame& frame, Oid oid) {
  const catalog::Transaction& catalog = statement_context(frame).catalog();
  const auto* definition = catalog.cluster_objects().find<catalog::DatabaseDefinition>(oid);
  if (definition == nullptr) return std::nullopt;
  catalog::require_privilege(catalog, catalog.role(), *definition, catalog::privilege::connect);
  const std::optional<std::int64_t> pages = database_pages(catalog, oid);
  return pages ? std::optional(*pages * page_size) : std::nullopt;
}

std::optional<std::int64_t> database_size_by_name(CallFrame& frame, Name name) {
  const catalog::Catalog& objects = statement_context(frame).catalog().cluster_objects();
  if (const auto* found = objects.find<catalog::DatabaseDefinition>(oid::none, name))
    return database_size_by_oid(frame, found->oid);
  throw SqlError(SqlState::invalid_catalog_name, "database \"{}\" does not exist", name.view());
}

/// Every database is in the default one.
std::optional<std::int64_t> tablespace_size_by_oid(CallFrame& frame, Oid tablespace) {
  if (tablespace != catalog::default_tablespace)
    return tablespace == catalog::global_tablespace ? std::optional<std::int64_t>(0) : std::nullopt;
  const catalog::Transaction& catalog = statement_context(frame).catalog();
  std::int64_t pages = 0;
  for (const auto* definition : catalog.cluster_objects().all<catalog::DatabaseDefinition>())
    pages += database_pages(catalog, definition->oid).value_or(0);
  return pages * page_size;
}

std::optional<std::int64_t> tablespace_size_by_name(CallFrame& frame, Name name) {
  if (name != "pg_default" && name != "pg_global")
    throw SqlError(SqlState::undefined_object, "tablespace \"{}\" does not exist", name.view());
  return tablespace_size_by_oid(frame, name == "pg_default" ? catalog::default_tablespace : catalog::global_tablespace);
}

std::int64_t live_rows(CallFrame& frame, Oid oid) {
  const auto* table = statement_context(frame).catalog().find<Relation>(oid);
  return table != nullptr && !table->is_index() ? relation_size(statement_context(frame), *table).rows : 0;
}

/// No value is stored compressed.
std::optional<Text> compression_of(DatumOf<oid::any>) { return std::nullopt; }
/// No value is stored apart from its row.
std::optional<Oid> toast_chunk_of(DatumOf<oid::any>) { return std::nullopt; }

/// Exact for types of a fixed length, and for strings that are not stored; else an estimate from the binary format.
std::int32_t value_size(CallFrame& frame, DatumOf<oid::any> value) {
  constexpr std::size_t header_size = 4;
  const Type& type = frame.argument_type(0);
  if (type.length > 0) return type.length;
  if (type.length == -2) return static_cast<std::int32_t>(value.datum.bytes().size() + 1);
  if (type.ops->wire_form == WireForm::string)
    return static_cast<std::int32_t>(header_size + value.datum.bytes().size() + value.datum.extra());
  if (type.ops->send == nullptr) throw not_supported("the size of a value with no binary format");
  Buffer bytes;
  type.ops->send(bytes, value.datum, {frame.context(), frame.arena(), type});
  return static_cast<std::int32_t>(header_size + bytes.size());
}

constexpr auto size_functions = builtins(
    function<value_size>("pg_column_size").stable(), function<size_of<true, false>>("pg_relation_size").volatile_(),
    function<size_of_fork>("pg_relation_size").volatile_(), function<size_of<true, false>>("pg_table_size").volatile_(),
    function<size_of<false, true>>("pg_indexes_size").volatile_(),
    function<size_of<true, true>>("pg_total_relation_size").volatile_(),
    function<database_size_by_oid>("pg_database_size").volatile_(),
    function<database_size_by_name>("pg_database_size").volatile_(),
    function<tablespace_size_by_oid>("pg_tablespace_size").volatile_(),
    function<tablespace_size_by_name>("pg_tablespace_size").volatile_(),
    function<live_rows>("pg_stat_get_live_tuples").stable(), function<compression_of>("pg_column_compression").stable(),
    function<toast_chunk_of>("pg_column_toast_chunk_id").stable());

}  // namespace

constinit const Module size_module{.functions = size_functions};

}  // namespace pgwisp
