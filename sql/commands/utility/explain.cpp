#include "sql/plan/explain.h"

#include <algorithm>
#include <chrono>

#include "catalog/bound/walk.h"
#include "sql/commands/utility/utility.h"
#include "sql/context/settings/settings.h"
#include "sql/context/settings/value.h"
#include "sql/exec/partitions/partition_choice.h"
#include "sql/exec/plan_body.h"
#include "sql/exec/plan_run.h"
#include "sql/exec/rule_plan.h"
#include "sql/exec/write/own_snapshot.h"
#include "sql/routines/routine_context.h"

namespace pgwisp::commands {
namespace {

using Clock = std::chrono::steady_clock;

double milliseconds_since(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

ExplainFormat read_format(const syntax::Option& format) {
  constexpr std::string_view names[] = {"text", "json", "yaml", "xml"};
  const std::string_view name = format.as_text();
  if (const auto* found = std::ranges::find(names, name); found != std::end(names))
    return static_cast<ExplainFormat>(found - names);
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
      options.format = read_format(option);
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
  options.settings = flag("settings", false);
  options.buffers = flag("buffers", false);
  options.wal = flag("wal", false);
  if (!options.analyze && (options.timing || options.wal)) {
    throw SqlError(SqlState::invalid_parameter_value, "EXPLAIN option {} requires ANALYZE",
                   options.wal ? "WAL" : "TIMING");
  }
  return options;
}

/// Whether PostgreSQL's planner heeds the setting.
bool bears_on_plans(std::string_view name) {
  constexpr std::string_view others[] = {"constraint_exclusion",
                                         "cursor_tuple_fraction",
                                         "effective_cache_size",
                                         "force_parallel_mode",
                                         "hash_mem_multiplier",
                                         "jit",
                                         "max_parallel_workers",
                                         "max_parallel_workers_per_gather",
                                         "parallel_leader_participation",
                                         "plan_cache_mode",
                                         "recursive_worktable_factor",
                                         "search_path",
                                         "temp_buffers",
                                         "work_mem"};
  return name.starts_with("enable_") || name.starts_with("geqo") || name.starts_with("min_parallel_") ||
         name.ends_with("_cost") || name.ends_with("_collapse_limit") || name.ends_with("_io_concurrency") ||
         std::ranges::count(others, name) > 0;
}

void note_changed_settings(Measurements& measured, StatementContext& context) {
  for (const std::span<const SettingDefinition> table : setting_tables()) {
    for (const SettingDefinition& definition : table) {
      if (!definition.versions.apply() || !bears_on_plans(definition.name)) continue;
      const SettingValue& value = context.settings().value(definition);
      if (value.text != parse_setting(definition, definition.default_text, value).text)
        measured.settings.emplace_back(definition.name, show_setting(definition, value));
    }
  }
}

/// Only constants and parameters rule partitions out here; a run may read fewer.
std::vector<std::string> partitions_of(const plan::TableRegisters& table, std::span<const Datum> parameters,
                                       StatementContext& context) {
  std::vector<std::optional<Datum>> values(table.pruning->values.size());
  for (std::size_t place = 0; place < values.size(); ++place) {
    const bound::Expr& value = bound::unlabelled(*table.pruning->values[place].expr);
    if (const auto* constant = value.as<bound::Constant>()) values[place] = constant->value.get();
    if (const auto* parameter = value.as<bound::Parameter>()) values[place] = parameters[parameter->index];
  }
  std::vector<std::string> names;
  for (const std::uint32_t place : exec::choose_partitions(table.stores, *table.pruning, values, context).members)
    names.push_back(table.stores.members()[place].relation->name);
  return names;
}

/// `began` is when the statement began to be compiled.
void add_plan(Explanation& explanation, const Plan& cached, std::span<const Datum> parameters,
              const ExplainOptions& options, Clock::time_point began, StatementContext& context) {
  Arena plan_arena;
  const Plan& plan = plan_for_run(cached, parameters, context, plan_arena);
  Measurements measured{.counters = {.is_timed = options.timing}, .planning_milliseconds = milliseconds_since(began)};
  measured.partitions_of = [&](const plan::TableRegisters& table) { return partitions_of(table, parameters, context); };
  if (options.settings) note_changed_settings(measured, context);
  if (options.analyze) {
    const Clock::time_point started = Clock::now();
    Arena arena;
    arena.make<PlanRun>(plan, parameters, context, arena, &measured.counters)->run(discarding_sink(), 0);
    measured.execution_milliseconds = milliseconds_since(started);
  }
  explanation.add(plan.body->chosen, measured, context);
}

std::vector<std::string> explained(const Plan& plan, std::span<const Datum> parameters, const ExplainOptions& options,
                                   Clock::time_point began, StatementContext& context) {
  Explanation explanation(options);
  if (plan.by_rules == nullptr) {
    add_plan(explanation, plan, parameters, options, began, context);
    return explanation.rows();
  }
  for (const RulePlan::Step& step : plan.by_rules->steps) {
    const OwnSnapshot snapshot(context, storage::Snapshot::SameCommits{});
    if (step.plan != nullptr) {
      add_plan(explanation, *step.plan, parameters, options, began, context);
    } else {
      explanation.add_notify();
    }
    began = Clock::now();
  }
  return explanation.rows();
}

}  // namespace

UtilityColumns columns_of(const syntax::Explain& explain, RoutineContext&) {
  const bool is_json = read_options(explain).format == ExplainFormat::json;
  return std::vector{is_json ? ResultColumn{"QUERY PLAN", {oid::json}} : text_column("QUERY PLAN")};
}

Completion run(const syntax::Explain& explain, const UtilityCall& call) {
  RoutineContext& session = call.session;
  const ExplainOptions options = read_options(explain);
  const auto* utility = explain.statement.as<syntax::UtilityStatement>();
  const auto* execute = utility != nullptr ? utility->as<syntax::ExecutePrepared>() : nullptr;
  const auto* cursor = utility != nullptr ? utility->as<syntax::DeclareCursor>() : nullptr;

  const Clock::time_point began = Clock::now();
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
  for (const std::string& line : explained(*query->plan, parameters, options, began, session)) {
    send_row(call.sink, {Datum::of_bytes(line)});
  }
  return {"EXPLAIN"};
}

}  // namespace pgwisp::commands
