// Makes SQL statements ready to run, whether they are written out or computed for EXECUTE.
#include "sql/routines/plpgsql/run/interpreter.h"
#include "sql/statements/cache/literal_scanner.h"
#include "sql/statements/string_syntax.h"
#include "sql/syntax/ddl/syntax.h"

namespace pgwisp::plpgsql {
namespace {

/// Lends the session's scanner to a statement that is compiled while another may be in the middle of that.
class OwnScanner {
 public:
  explicit OwnScanner(RoutineContext& session) : scanner_(session.scanned_text()) { std::swap(scanner_, saved_); }
  OwnScanner(const OwnScanner&) = delete;
  OwnScanner& operator=(const OwnScanner&) = delete;
  ~OwnScanner() { std::swap(scanner_, saved_); }

 private:
  ScannedText& scanner_;
  ScannedText saved_;
};

/// Returns what `compile` does: whether the statement is compiled now.
bool make_ready(PreparedStatement& statement, RoutineContext& session, const std::function<bool()>& compile) {
  const OwnScanner scanner(session);
  session.apply_settings();
  session.catalog().refresh();
  if (!compile()) return false;
  statement.make_runnable(session);
  const syntax::Statement* syntax = statement.compiled()->syntax;
  if (const auto* ddl = syntax != nullptr ? syntax->as<syntax::DdlStatement>() : nullptr;
      ddl != nullptr && ddl->tag == "SELECT INTO") {
    throw SqlError(SqlState::feature_not_supported, "EXECUTE of SELECT ... INTO is not implemented")
        .hint("Use EXECUTE ... INTO for variables, or CREATE TABLE ... AS for a table.");
  }
  return true;
}

}  // namespace

Runnable Interpreter::runnable(const Sql& sql, const Target* target) {
  PreparedSql* prepared = &prepare(sql, target);
  activity_ = Activity::of(sql);
  if (prepared->statement->is_query) {
    session_.control().pin_snapshot();
    if (!prepared->statement->lock_if_current(session_)) {
      prepared = &prepare_again(sql, target);
      activity_ = Activity::of(sql);
      lock_relations(*prepared->statement->plan, session_);
    }
    if (prepared->statement->plan->needs_parameters) require_custom_plan(++prepared->runs, session_);
  }
  return {prepared->statement, prepared->inputs.load(frame_, session_), prepared->shape, true, sql.source};
}

void Interpreter::for_each_statement(const Command& command, bool is_one_query, const UseStatement& use) {
  if (command.is_dynamic) {
    run_dynamic(command, is_one_query, use);
  } else if (Runnable statement = runnable(*command.sql); statement.statement->is_query) {
    use(std::move(statement));
  } else {
    // The query inside such a statement is bound again as it runs, and finds the same inputs.
    Inputs inputs = command.sql->prepared->inputs;
    FrameVariables variables(program_, frame_, command.sql->scope, inputs, session_);
    auto bound = std::make_shared<CompiledStatement>(*statement.statement);
    bound->variables = &variables;
    use({std::move(bound), statement.parameters});
  }
  activity_ = {};
}

void Interpreter::run_dynamic(const Command& command, bool is_one_query, const UseStatement& use) {
  const TypedValue text = evaluate(*command.sql);
  if (text.value.is_null())
    throw SqlError(SqlState::null_value_not_allowed, "query string argument of EXECUTE is null");
  const std::string_view written = frame_.scratch.copy(text_of(text));
  const TriggerScope trigger = program_.trigger();
  TransitionTables tables(program_);
  ParameterTypes types{.variables = trigger.old_table.empty() && trigger.new_table.empty() ? nullptr : &tables};
  std::vector<Datum> parameters;
  for (const Sql* argument : command.arguments) {
    const TypedValue value = evaluate(*argument);
    types.types.push_back(value.type.oid);
    parameters.push_back(value.value.copy(frame_.scratch));
  }

  activity_ = {written};
  PreparedStatement statement;
  const std::optional<std::string> changed = with_standard_strings(written, session_);
  statement.set_text(changed ? std::string_view(*changed) : written);
  const auto use_compiled = [&](bool is_last) {
    parameters.resize(command.arguments.size());
    parameters.insert(parameters.end(), statement.lifted_values().begin(), statement.lifted_values().end());
    use({statement.compiled(), parameters, nullptr, is_last,
         statement.part() != nullptr ? statement.part()->text : statement.text()});
  };
  // The plan cache knows nothing of transition tables, and its plans give a cursor no positions.
  const bool is_cursor = std::holds_alternative<OpenCursor>(statement_->action);
  const bool shares_plans = types.variables == nullptr && !is_cursor;
  if (shares_plans && make_ready(statement, session_, [&] { return statement.load_cached(types, session_); }))
    return use_compiled(true);
  check_backslash_quotes(statement.text(), session_);
  const auto parsed = std::make_shared<const ParsedText>(statement.text());
  if (is_one_query && parsed->statements.size() != 1) {
    throw SqlError(SqlState::invalid_cursor_definition, "cannot open {} as cursor",
                   parsed->statements.empty() ? "empty query" : "multi-query plan");
  }
  for (const syntax::Statement& part : parsed->statements) {
    activity_ = {written};
    make_ready(statement, session_, [&] {
      if (shares_plans && parsed->statements.size() == 1) {
        statement.compile_text(parsed, types, Planning::required, session_);
      } else {
        statement.compile_part(parsed, part, types, is_cursor ? Planning::for_cursor : Planning::required, session_);
      }
      return true;
    });
    use_compiled(&part == &parsed->statements.back());
  }
}

}  // namespace pgwisp::plpgsql
