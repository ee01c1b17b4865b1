#include "sql/routines/sql_program.h"

#include <algorithm>

#include "base/memory_ledger.h"
#include "runtime/interrupts.h"
#include "sql/exec/execution.h"
#include "sql/routines/inlining.h"
#include "sql/routines/nested_query.h"
#include "sql/routines/routine_context.h"
#include "sql/routines/routine_scope.h"
#include "sql/statements/cache/thread_cache.h"
#include "sql/statements/snapshot_scope.h"
#include "sql/statements/statement_observer.h"
#include "sql/statements/string_syntax.h"

namespace pgwisp {
namespace {

/// About what a program takes before it has plans.
constexpr std::size_t least_program_bytes = 2048;
constexpr std::size_t bytes_per_source_character = 12;

/// Makes the routine's values from the rows of its last statement.
class ResultSink final : public RowSink {
 public:
  ResultSink(RowEvaluator& evaluator, std::size_t width, RoutineResults& results)
      : evaluator_(evaluator), width_(width), results_(results) {}

  void accept(std::span<const Datum* const> rows) override {
    for (const Datum* row : rows) results_.add(evaluator_.evaluate({row, width_})[0]);
  }

 private:
  RowEvaluator& evaluator_;
  std::size_t width_;
  RoutineResults& results_;
};

/// Refuses statements that need the client, or could end the transaction.
void require_allowed_in_routine(const syntax::Statement& statement) {
  if (statement.as<syntax::CopyStatement>() != nullptr) {
    throw SqlError(SqlState::feature_not_supported, "cannot COPY to/from client in an SQL function");
  }
  const auto* utility = statement.as<syntax::UtilityStatement>();
  if (utility != nullptr && utility->as<syntax::TransactionCommand>() != nullptr) {
    throw SqlError(SqlState::feature_not_supported, "transaction control is not allowed in an SQL function");
  }
}

}  // namespace

struct SqlProgram::Step {
  CompiledStatement query;
  /// Set for the statement that gives the result.
  std::shared_ptr<const RowFunction> result;
  std::size_t bytes = 0;
};

std::shared_ptr<SqlProgram> SqlProgram::of(Oid routine, CallTypes types, RoutineContext& session) {
  const catalog::Routine& description = session.catalog().routine(routine);
  std::shared_ptr<const catalog::Routine> changed = with_standard_strings(description, session);
  if (description.body_form == catalog::Routine::BodyForm::string) {
    try {
      check_backslash_quotes(changed != nullptr ? changed->source : description.source, session);
    } catch (SqlError& error) {
      error.fields().location = -1;
      throw;
    }
  }
  if (changed != nullptr) return std::make_shared<SqlProgram>(std::move(changed), std::move(types));
  ThreadCache& cache = ThreadCache::of_this_thread();
  const std::uint64_t hash = session.catalog().lasting_version() * 0x9E3779B97F4A7C15 + routine;
  std::shared_ptr<SqlProgram> program;
  // A program keeps its description alive, and a changed routine has a new one.
  const auto takes = [&](SqlProgram& cached) {
    if (cached.routine_.get() == &description && cached.types_ == types) program = cached.shared_from_this();
    return program != nullptr;
  };
  if (cache.find<SqlProgram>(hash, takes)) return program;
  const catalog::Catalog& objects = session.catalog().objects();
  program = std::make_shared<SqlProgram>(std::static_pointer_cast<const catalog::Routine>(objects.share(routine)),
                                         std::move(types));
  program->hash_ = hash;
  cache.insert(hash, program, program->bytes(), {objects.lasting_era(), objects.temporary_era(description.schema)});
  return program;
}

std::size_t SqlProgram::bytes() const {
  std::size_t total = least_program_bytes + routine_->source.size() * bytes_per_source_character;
  for (const std::shared_ptr<const Step>& step : steps_) total += step != nullptr ? step->bytes : 0;
  return total;
}

SqlProgram::SqlProgram(std::shared_ptr<const catalog::Routine> routine, CallTypes types)
    : RoutineProgram(std::move(routine), std::move(types)) {
  if (routine_->body_form == catalog::Routine::BodyForm::string) {
    try {
      parsed_ = std::make_shared<ParsedText>(routine_->source);
    } catch (SqlError& error) {
      error.fields().location = -1;
      throw;
    }
  }
  steps_.resize(parsed_ != nullptr ? parsed_->statements.size() : routine_->body.size());
}

std::shared_ptr<SqlProgram::Step> SqlProgram::plan_step(std::size_t index, RoutineContext& session) {
  auto step = std::make_shared<Step>();
  step->query.environment = session.environment();
  bound::QueryPtr query = parsed_ != nullptr ? bind_routine_statement(*parsed_->statements[index].as<syntax::Query>(),
                                                                      *routine_, types_, session)
                                             : routine_->body[index];
  is_inlinable_ = steps_.size() == 1 && is_inlinable(*routine_, *query, session);
  if (gives_result(index)) query = with_typed_row(query, types_, session);
  const RewrittenQuery rewritten = rewrite_query(query, session);
  step->query.survey(rewritten, session);
  step->query.plan = plan_query(rewritten, session);
  if (step->query.plan->needs_parameters) throw no_arbiter();
  if (!gives_result(index)) return step;
  std::vector<bound::ValueType> columns;
  for (const ResultColumn& column : step->query.columns) columns.push_back(column.type);
  const bound::ExprPtr result = bind_routine_result(step->query.returns_rows ? &columns : nullptr, types_, session);
  step->result = plan_row_function({&result, 1}, session);
  return step;
}

std::shared_ptr<const SqlProgram::Step> SqlProgram::runnable_step(std::size_t index, RoutineContext& session) {
  if (std::shared_ptr<const Step> step = steps_[index];
      step != nullptr && step->query.holds_in(session.environment(), session.catalog())) {
    if (step->query.lock_if_current(session)) return step;
  }
  const memory::Meter meter;
  catalog::NameLog name_log(session.catalog());
  for (const Oid given : {routine_->oid, types_.result, types_.collation}) name_log.note_object(given);
  for (const Oid type : types_.inputs) name_log.note_object(type);
  for (const auto& [name, type] : types_.record_columns) name_log.note_object(type.oid);
  std::shared_ptr<Step> step = plan_step(index, session);
  step->query.names = name_log.names_used();
  step->bytes = meter.bytes();
  lock_relations(*step->query.plan, session);
  steps_[index] = step;
  ThreadCache::of_this_thread().resize(hash_, this, bytes());
  return step;
}

void SqlProgram::run_query(std::size_t index, std::span<const Datum> arguments, RoutineResults& results,
                           RoutineContext& session) {
  const std::shared_ptr<const Step> step = runnable_step(index, session);
  const CompiledStatement& query = step->query;
  if (query.plan->writes) require_volatile(*routine_, query.command);
  if (query.changes_lasting_rows) session.require_writable(query.command);

  lock_partitions(*query.plan, arguments, session);
  // Only a volatile routine sees what has changed since its caller's statement began.
  std::optional<storage::Snapshot> own_snapshot;
  const SnapshotScope scope(session, routine_->volatility == Volatility::is_volatile
                                         ? own_snapshot.emplace(session.transaction())
                                         : session.snapshot());
  const NestedQuery nested(query, session);
  Arena arena;
  const WorkTimer timer;
  Execution& execution = Execution::start(*query.plan, arguments, session, arena);
  std::uint64_t rows = 0;
  if (step->result == nullptr) {
    rows = execution.run(discarding_sink());
  } else {
    ResultSink sink(RowEvaluator::start(*step->result, session, arena), query.columns.size(), results);
    rows = execution.run(sink, routine_->returns_set ? 0 : 1);
  }
  if (query.plan->command != bound::Command::select) rows = execution.rows_written();
  if (parsed_ != nullptr) timer.report({query, parsed_->statements[index].text, StatementWork::run, rows}, session);
}

void SqlProgram::run_other(const syntax::Statement& statement, std::span<const Datum> arguments,
                           RoutineContext& session) const {
  require_allowed_in_routine(statement);
  require_volatile(*routine_, "a utility statement");
  const storage::Snapshot snapshot(session.transaction());
  const SnapshotScope scope(session, snapshot);
  PreparedStatement prepared;
  prepared.set_text(statement.text);
  const std::shared_ptr<Variables> names = input_names(*routine_, types_, session);
  prepared.compile_part(parsed_, statement, {types_.inputs, false, names.get()}, Planning::required, session);
  Portal portal(session);
  std::ranges::copy(arguments, portal.open(prepared).begin());
  portal.start();
  portal.run(discarding_sink(), 0);
  session.apply_settings();
}

SqlCall::SqlCall(const SqlProgram& program, SessionRoutines& routines)
    : caller(routines.innermost),
      outer(std::exchange(routines.innermost_sql, this)),
      program_(program),
      routines_(routines) {}

SqlCall::~SqlCall() { routines_.innermost_sql = outer; }

std::string SqlCall::context() const {
  if (program_.is_inlinable_) return {};
  return fmt::format("SQL function \"{}\" statement {}", program_.routine_->name, statement + 1);
}

void SqlProgram::call(std::span<const Datum> arguments, RoutineResults& results, Atomicity, RoutineContext& session) {
  RoutineScope scope(*routine_, session);
  if (steps_.empty() && types_.result != oid::void_type) bind_routine_result(nullptr, types_, session);
  SqlCall call(*this, session.routines());
  std::size_t& index = call.statement;
  try {
    for (; index < steps_.size(); ++index) {
      check_interrupts();
      if (parsed_ == nullptr || parsed_->statements[index].as<syntax::Query>() != nullptr) {
        run_query(index, arguments, results, session);
      } else {
        if (gives_result(index)) bind_routine_result(nullptr, types_, session);
        run_other(parsed_->statements[index], arguments, session);
      }
    }
  } catch (SqlError& error) {
    error.fields().location = -1;  // it is in the body's text
    if (const std::string line = call.context(); !line.empty()) error.add_context(line);
    throw;
  }
  scope.leave();
}

}  // namespace pgwisp
