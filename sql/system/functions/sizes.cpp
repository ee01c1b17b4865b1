#include "base/sql_error.h"
#include "catalog/transaction.h"
#include "sql/statement_context.h"
#include "sql/system/functions/modules.h"
#include "sql/system/relation_summary.h"
#include "types/define.h"

/// The estimated sizes of relations, in bytes.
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

std::int64_t size_of_this_database(CallFrame& frame, bool is_this_one) {
  if (!is_this_one) throw not_supported("the size of another database");
  StatementContext& context = statement_context(frame);
  std::int64_t size = 0;
  for (const Relation* relation : context.catalog().objects().all<Relation>()) size += bytes_of(context, *relation);
  return size;
}

std::int64_t database_size_by_oid(CallFrame& frame, Oid database) {
  return size_of_this_database(frame, database == statement_context(frame).catalog().database().oid);
}

std::int64_t database_size_by_name(CallFrame& frame, Name database) {
  return size_of_this_database(frame, database == statement_context(frame).catalog().database().name);
}

constexpr auto functions = builtins(function<size_of<true, false>>("pg_relation_size").volatile_(),
                                    function<size_of_fork>("pg_relation_size").volatile_(),
                                    function<size_of<true, false>>("pg_table_size").volatile_(),
                                    function<size_of<false, true>>("pg_indexes_size").volatile_(),
                                    function<size_of<true, true>>("pg_total_relation_size").volatile_(),
                                    function<database_size_by_oid>("pg_database_size").volatile_(),
                                    function<database_size_by_name>("pg_database_size").volatile_());

}  // namespace

constinit const Module size_module{.functions = functions};

}  // namespace pgwisp
