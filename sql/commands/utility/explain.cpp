#include "sql/plan/explain.h"

#include <algorithm>
#include <chrono>

#include "base/buffer.h"
#include "base/memory_ledger.h"
#include "catalog/bound/walk.h"
#include "sql/commands/utility/utility.h"
#include "sql/context/settings/settings.h"
#include "sql/context/settings/value.h"
#include "sql/exec/partitions/partition_choice.h"
#include "sql/exec/plan_body.h"
#include "sql/exec/plan_run.h"
#include "sql/exec/rule_plan.h"
#include "sql/exec/write/own_snapshot.h"
#include "sql/plan/explain/changes.h"
#include "sql/routines/routine_context.h"
#include "types/value_io.h"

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

using Serialization = ExplainOptions::Serialization;

Serialization read_serialization(const syntax::Option& option) {
  const std::string_view name = option.kind != syntax::Option::none ? option.text : "text";
  if (name == "off" || name == "none") return Serialization::none;
  if (name == "text" || name == "binary") return name == "text" ? Serialization::text : Serialization::binary;
  throw SqlError(SqlState::invalid_parameter_value, R"(unrecognized value for EXPLAIN option "serialize": "{}")", name)
      .at(option.location);
}

void require_explain_option(const syntax::Option& option) {
  static constexpr std::pair<std::string_view, Versions> known[] = {{"analyze", {}},
                                                                    {"verbose", {}},
                                                                    {"costs", {}},
                                                                    {"timing", {}},
                                                                    {"summary", {}},
                                                                    {"buffers", {}},
                                                                    {"settings", {}},
                                                                    {"wal", {}},
                                                                    {"format", {}},
                                                                    {"generic_plan", changes::explain_generic_plan},
                                                                    {"serialize", changes::explain_output_and_memory},
                                                                    {"memory", changes::explain_output_and_memory}};
  const auto* found = std::ranges::find(known, option.name, &std::pair<std::string_view, Versions>::first);
  if (found != std::end(known) && found->second.apply()) return;
  SqlError error(SqlState::syntax_error, "unrecognized EXPLAIN option \"{}\"", option.name);
  if (found != std::end(known)) error.hint("{}", found->second.hint());
  throw error.at(option.location);
}

ExplainOptions read_options(const syntax::Explain& explain) {
  std::map<std::string_view, bool> flags;
  ExplainOptions options;
  for (const syntax::Option& option : explain.options) {
    require_explain_option(option);
    if (option.name == "format") {
      options.format = read_format(option);
    } else if (option.name == "serialize") {
      options.serialization = read_serialization(option);
    } else {
      flags[option.name] = option.as_boolean();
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
  options.buffers = flag("buffers", options.analyze && changes::explain_finer_figures.apply());
  options.wal = flag("wal", false);
  options.generic_plan = flag("generic_plan", false);
  options.memory = flag("memory", false);
  if (options.analyze && options.generic_plan)
    throw SqlError(SqlState::invalid_parameter_value,
                   "EXPLAIN options ANALYZE and GENERIC_PLAN cannot be used together");
  if (!options.analyze && (options.timing || options.wal || options.serialization != Serialization::none)) {
    throw SqlError(SqlState::invalid_parameter_value, "EXPLAIN option {} requires ANALYZE",
                   options.wal      ? "WAL"
                   : options.timing ? "TIMING"
                                    : "SERIALIZE");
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
    if (const auto* parameter = value.as<bound::Parameter>(); parameter != nullptr && !parameters.empty())
      values[place] = parameters[parameter->index];
  }
  std::vector<std::string> names;
  for (const std::uint32_t place : exec::choose_partitions(table.stores, *table.pruning, values, context).members)
    names.push_back(table.stores.members()[place].relation->name);
  return names;
}

/// Puts rows in the form that a client would get, and only measures them.
class SerializingSink final : public RowSink {
 public:
  SerializingSink(const Plan& plan, Serialization form, Measurements& measured, StatementContext& context)
      : form_(form), measured_(measured) {
    columns_.reserve(plan.columns.size());
    for (const ResultColumn& column : plan.columns) columns_.emplace_back(context, scratch_, column.type.oid);
  }

  void accept(std::span<const Datum* const> rows) override {
    const Clock::time_point started = Clock::now();
    for (const Datum* value : rows) {
      for (const ValueIo& column : columns_) {
        if (!value->is_null()) form_ == Serialization::text ? column.output(row_, *value) : column.send(row_, *value);
        ++value;
      }
      measured_.serialized_bytes += sizeof(std::int16_t) + columns_.size() * sizeof(std::int32_t) + row_.size();
      row_.clear();
      scratch_.reset();
    }
    measured_.serialization_milliseconds += milliseconds_since(started);
  }

 private:
  Serialization form_;
  Measurements& measured_;
  Arena scratch_;
  std::vector<ValueIo> columns_;
  Buffer row_;
};

/// When a statement began to be compiled.
struct PlanningStart {
  Clock::time_point time = Clock::now();
  memory::Meter memory;
};

void add_plan(Explanation& explanation, const Plan& cached, std::span<const Datum> parameters,
              const ExplainOptions& options, const PlanningStart& began, StatementContext& context) {
  Arena plan_arena;
  const bool lacks_values = options.generic_plan && parameters.empty();
  const Plan& plan = lacks_values ? cached : plan_for_run(cached, parameters, context, plan_arena);
  Measurements measured{.counters = {.is_timed = options.timing},
                        .planning_milliseconds = milliseconds_since(began.time),
                        .planning_bytes = began.memory.bytes()};
  measured.partitions_of = [&](const plan::TableRegisters& table) { return partitions_of(table, parameters, context); };
  if (options.settings) note_changed_settings(measured, context);
  if (options.analyze) {
    const Clock::time_point started = Clock::now();
    std::optional<SerializingSink> serializer;
    if (options.serialization != Serialization::none && !plan.columns.empty())
      serializer.emplace(plan, options.serialization, measured, context);
    Arena arena;
    arena.make<PlanRun>(plan, parameters, context, arena, &measured.counters)
        ->run(serializer ? static_cast<RowSink&>(*serializer) : discarding_sink(), 0);
    measured.execution_milliseconds = milliseconds_since(started);
  }
  explanation.add(plan.body->chosen, measured, context);
}

std::vector<std::string> explained(const Plan& plan, std::span<const Datum> parameters, const ExplainOptions& options,
                                   PlanningStart began, StatementContext& context) {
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
    began = {};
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

  const PlanningStart began;
  PreparedStatement own;
  PreparedStatement& statement = execute != nullptr ? session.statements().get(execute->name) : own;
  if (execute == nullptr) {
    own.compile_part(call.statement.parsed, cursor != nullptr ? cursor->query : explain.statement,
                     {call.statement.parameter_types, options.generic_plan, call.statement.variables},
                     Planning::required, session);
  }
  if (!statement.compiled()->is_query) throw not_supported("EXPLAIN of a statement that is no query");
  statement.make_runnable(session);
  const std::shared_ptr<const CompiledStatement> query = statement.compiled();

  std::vector<Datum> parameters(call.parameters.begin(), call.parameters.end());
  if (options.generic_plan && call.statement.variables == nullptr) parameters.clear();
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
