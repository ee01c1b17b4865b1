#include "sql/plan/explain.h"

#include <algorithm>
#include <chrono>

#include "sql/commands/utility/utility.h"
#include "sql/exec/plan_body.h"
#include "sql/exec/plan_run.h"
#include "sql/routines/routine_context.h"

namespace pgwisp::commands {
namespace {

bool is_json(const syntax::Option& format) {
  const std::string_view name = format.as_text();
  if (name == "text" || name == "json") return name == "json";
  if (name == "xml" || name == "yaml") throw not_supported(fmt::format("EXPLAIN (FORMAT {})", name));
  throw SqlError(SqlState::invalid_parameter_value, "unrecognized value for EXPLAIN option \"format\": \"{}\"", name)
      .at(format.location);
}

ExplainOptions read_options(const syntax::Explain& explain) {
  constexpr std::string_view flag_names[] = {"analyze", "verbose", "costs",    "timing",
                                             "summary", "buffers", "settings", "wal"};
  std::map<std::string_view, bool> flags;
  ExplainOptions options;
  for (const syntax::Option& option : explain.options) {
    if (option.name == "format") {
      options.json = is_json(option);
    } else if (std::ranges::count(flag_names, option.name) > 0) {
      flags[option.name] = option.as_boolean();
    } else {
      throw SqlError(SqlState::syntax_error, "unrecognized EXPLAIN option \"{}\"", option.name).at(option.location);
    }
  }
  const auto flag = [&](std::string_view name, bool by_default) {
    return flags.try_emplace(name, by_default).first->second;
  };
  options.analyze = flag("analyze", false);
  options.verbose = flag("verbose", false);
  options.costs = flag("costs", true);
  options.timing = flag("timing", options.analyze);
  options.summary = flag("summary", options.analyze);
  if (!options.analyze && (options.timing || flag("wal", false))) {
    throw SqlError(SqlState::invalid_parameter_value, "EXPLAIN option {} requires ANALYZE",
                   options.timing ? "TIMING" : "WAL");
  }
  return options;
}

std::vector<std::string> explained(const Plan& cached, std::span<const Datum> parameters, const ExplainOptions& options,
                                   StatementContext& context) {
  Arena plan_arena;
  const Plan& plan = plan_for_run(cached, parameters, context, plan_arena);
  Measurements measured;
  if (options.analyze) {
    const auto started = std::chrono::steady_clock::now();
    Arena arena;
    arena.make<PlanRun>(plan, parameters, context, arena, &measured.counters)->run(discarding_sink(), 0);
    measured.milliseconds =
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - started).count();
  }
  return explain(plan.body->chosen, options, measured, context);
}

}  // namespace

UtilityColumns columns_of(const syntax::Explain& explain, RoutineContext&) {
  return std::vector{read_options(explain).json ? ResultColumn{"QUERY PLAN", {oid::json}} : text_column("QUERY PLAN")};
}

Completion run(const syntax::Explain& explain, const UtilityCall& call) {
  RoutineContext& session = call.session;
  const ExplainOptions options = read_options(explain);
  const auto* utility = explain.statement.as<syntax::UtilityStatement>();
  const auto* execute = utility != nullptr ? utility->as<syntax::ExecutePrepared>() : nullptr;
  const auto* cursor = utility != nullptr ? utility->as<syntax::DeclareCursor>() : nullptr;

  PreparedStatement own;
  PreparedStatement& statement = execute != nullptr ? session.statements().get(execute->name) : own;
  if (execute == nullptr) {
    own.compile_part(call.statement.parsed, cursor != nullptr ? cursor->query : explain.statement,
                     {call.statement.parameter_types, false, call.statement.variables}, Planning::required, session);
  }
  if (!statement.compiled()->is_query) throw not_supported("EXPLAIN of a statement that is no query");
  statement.make_runnable(session);
  const std::shared_ptr<const CompiledStatement> query = statement.compiled();

  std::vector<Datum> parameters(call.parameters.begin(), call.parameters.end());
  if (execute != nullptr) {
    parameters.resize(query->parameter_types.size());
    evaluate_arguments(*execute, *query, call, parameters, session.scratch());
    parameters.insert(parameters.end(), statement.lifted_values().begin(), statement.lifted_values().end());
  }
  if (options.analyze && query->changes_lasting_rows) session.require_writable(query->command);
  // The statement reads with a snapshot that is taken after its locks.
  if (!session.control().is_in_routine()) session.release_spare_snapshot();
  for (const std::string& line : explained(*query->plan, parameters, options, session)) {
    send_row(call.sink, {Datum::of_bytes(line)});
  }
  return {"EXPLAIN"};
}

}  // namespace pgwisp::commands
