#include "sql/routines/read_only_query.h"

#include "conversion/utf8.h"
#include "sql/exec/execution.h"
#include "sql/routines/nested_query.h"
#include "sql/routines/plpgsql/run/statement_run.h"
#include "sql/statements/run_context.h"
#include "sql/statements/string_syntax.h"

namespace pgwisp {
namespace {

enum class QueryUse : bool { run, describe };

void require_read_only(const CompiledStatement& statement, QueryUse use) {
  if (use == QueryUse::describe) plpgsql::require_rows(statement, statement.is_query && statement.returns_rows);
  if (statement.is_query && !statement.plan->writes) return;
  throw SqlError(SqlState::feature_not_supported, "{} is not allowed in a non-volatile function",
                 plpgsql::command_of(statement));
}

void for_each_read_only(std::string_view written, QueryUse use, RunContext& session,
                        const std::function<void(const PreparedStatement&)>& visit) {
  check_stack_depth();
  PreparedStatement statement;
  try {
    const std::optional<std::string> changed = with_standard_strings(written, session);
    statement.set_text(changed ? std::string_view(*changed) : written);
    check_backslash_quotes(statement.text(), session);
    const auto parsed = std::make_shared<const ParsedText>(statement.text());
    if (use == QueryUse::describe && parsed->statements.size() != 1) {
      throw SqlError(SqlState::invalid_cursor_definition, "cannot open {} as cursor",
                     parsed->statements.empty() ? "empty query" : "multi-query plan");
    }
    for (const syntax::Statement& part : parsed->statements) {
      session.apply_settings();
      statement.compile_part(parsed, part, {}, Planning::required, session);
      statement.make_runnable(session);
      require_read_only(*statement.compiled(), use);
      visit(statement);
    }
  } catch (SqlError& error) {
    Diagnostic& fields = error.fields();
    if (const int location = std::exchange(fields.location, -1); location >= 0) {
      fields.internal_query = statement.text();
      fields.internal_position = 1 + static_cast<int>(utf8::length(statement.text().substr(0, location)));
    } else {
      error.add_context(fmt::format("SQL statement \"{}\"", written));
    }
    throw;
  }
}

}  // namespace

void run_read_only(std::string_view text, RunContext& session,
                   const std::function<RowSink&(std::span<const ResultColumn>)>& open) {
  for_each_read_only(text, QueryUse::run, session, [&](const PreparedStatement& statement) {
    const CompiledStatement& query = *statement.compiled();
    lock_partitions(*query.plan, statement.lifted_values(), session);
    const NestedQuery running(query, session);
    Arena arena;
    Execution::start(*query.plan, statement.lifted_values(), session, arena).run(open(query.columns));
  });
}

std::vector<ResultColumn> describe_read_only(std::string_view text, RunContext& session) {
  std::vector<ResultColumn> columns;
  for_each_read_only(text, QueryUse::describe, session,
                     [&](const PreparedStatement& statement) { columns = statement.compiled()->columns; });
  return columns;
}

}  // namespace pgwisp
