#include "base/sql_error.h"
#include "catalog/cluster/connection.h"
#include "catalog/cluster/database.h"
#include "catalog/privileges.h"
#include "sql/context/statement_context.h"
#include "sql/system/functions/modules.h"
#include "sql/system/system_rows.h"
#include "sql/system/table_groups.h"
#include "types/containers/array.h"
#include "types/define.h"

/// The view `pgwisp_statements`, and the function that empties it.
namespace pgwisp {
namespace {

catalog::StatementHistory& owned_history(const catalog::Transaction& catalog) {
  if (!catalog::has_privileges_of(catalog, catalog.role(), catalog.database().owner))
    throw SqlError(SqlState::insufficient_privilege, "must be owner of database {}", catalog.database().name);
  return catalog.connection().database().history;
}

void past_statements(SystemRows& rows) {
  const ElementType texts = rows.catalog().type(oid::text);
  Arena arena;
  for (const auto& statement : owned_history(rows.catalog()).statements()) {
    arena.reset();
    std::vector<Datum> values;
    values.reserve(statement->parameters.size());
    for (const std::optional<std::string>& value : statement->parameters)
      values.push_back(value ? Datum::of_bytes(*value) : Datum::null());
    rows.add({{"id", statement->number},
              {"pid", statement->process_id},
              {"started", statement->start},
              {"query", statement->text},
              {"parameters", make_array(arena, texts, values)},
              {"rows", statement->rows},
              {"milliseconds", Datum::of_double(statement->milliseconds)},
              {"sqlstate", Cell::unless_empty(statement->state)},
              {"error", Cell::when(!statement->state.empty(), statement->error)},
              {"unindexed_scan", !statement->unindexed_tables.empty()},
              {"unindexed_tables", statement->unindexed_tables}});
  }
}

Void clear_statements(CallFrame& frame) {
  owned_history(statement_context(frame).catalog()).clear();
  return {};
}

constexpr SystemTable statement_history_list[] = {
    {catalog::statement_history_view, "pgwisp_statements", catalog::statement_history_view + 2,
     catalog::statement_history_view + 1,
     "id int8, pid int4, started timestamptz, query text, parameters _text, rows int8, milliseconds float8, "
     "sqlstate text, error text, unindexed_scan bool, unindexed_tables _text",
     past_statements, 100}};

constexpr auto statement_history_functions =
    builtins(function<clear_statements>("pgwisp_clear_statements").volatile_());

}  // namespace

constinit const system_tables::Group system_tables::statement_history = statement_history_list;
constinit const Module statement_history_module{.functions = statement_history_functions};

}  // namespace pgwisp
