#include "sql/statements/compiled_statement.h"

#include <algorithm>
#include <numeric>

#include "base/memory_ledger.h"
#include "catalog/bound/walk.h"
#include "runtime/time_slice.h"
#include "sql/exec/plan_body.h"
#include "sql/output/row_writer.h"
#include "sql/plan/cursor_plan.h"
#include "sql/statements/cache/lifting.h"
#include "sql/statements/cache/plan_cache.h"
#include "sql/statements/run_context.h"
#include "sql/statements/statement_observer.h"
#include "sql/statements/utility_runner.h"
#include "sql/syntax/ddl/syntax.h"
#include "sql/syntax/utility/utility.h"

namespace pgwisp {
namespace {

/// The bound tree of a longer text can take more than a time slice to free.
constexpr std::size_t longest_freed_in_place = 256 << 10;
constexpr std::string_view command_names[] = {"SELECT", "INSERT", "UPDATE", "DELETE", "MERGE"};
constexpr std::string_view locking_commands[] = {"SELECT FOR KEY SHARE", "SELECT FOR SHARE", "SELECT FOR NO KEY UPDATE",
                                                 "SELECT FOR UPDATE"};

bool can_run_backward(const bound::Query& query) {
  if (!query.row_locks.empty()) return false;
  if (!query.order_by.empty()) return query.distinct_on.empty() && !query.distinct;
  if (query.is_grouped || query.distinct || !query.distinct_on.empty() || !query.windows.empty()) return false;
  if (query.set_operation)
    return query.set_operation->all && query.set_operation->kind == bound::SetOperation::set_union;
  return query.sources.size() == 1;
}

/// Adds the ctid and tableoid of each table that WHERE CURRENT OF could change through a cursor over the query: those
/// that it locks, or else the only one that it reads, if it gives that table's rows as they come.
bound::QueryPtr with_positions(const bound::Query& query, std::vector<Oid>& tables, RunContext& session) {
  auto extended = std::make_shared<bound::Query>(query);
  const bool is_plain = query.command == bound::Command::select && !query.is_grouped && !query.distinct &&
                        query.distinct_on.empty() && query.windows.empty() && !query.set_operation;
  for (int source = 0; is_plain && std::cmp_less(source, query.sources.size()); ++source) {
    const auto* read = std::get_if<bound::RelationSource>(&query.sources[source].what);
    if (read == nullptr || !session.catalog().relation(read->relation).is_table()) continue;
    if (query.sources.size() > 1 && std::ranges::count(query.row_locks, source, &bound::RowLock::source) == 0) continue;
    tables.push_back(read->relation);
    extended->targets.push_back(
        {"ctid", bound::make_expr(bound::Column{0, source, bound::column_number::ctid}, {oid::tid})});
    extended->targets.push_back(
        {"tableoid", bound::make_expr(bound::Column{0, source, bound::column_number::tableoid}, {oid::oid})});
  }
  return extended;
}

std::shared_ptr<const Plan> plan_if_possible(const RewrittenQuery& query, Planning planning, RunContext& session) {
  if (planning == Planning::for_cursor && query.by_rules == nullptr && query.refusal == nullptr) {
    return std::make_shared<const Plan>(
        runnable_plan(*query.query, plan::choose_cursor_plan(*query.query, session), session));
  }
  try {
    return plan_query(query, session);
  } catch (const SqlError& error) {
    if (planning != Planning::optional || !is_repeatable(error)) throw;
    return nullptr;
  }
}

std::shared_ptr<const CompiledStatement> compile_query(const syntax::Statement& statement,
                                                       const ParameterTypes& declared, const ScannedText* scanned,
                                                       Planning planning, RunContext& session) {
  session.control().pin_snapshot();
  const std::uint64_t notices_before = session.notice_count();
  const std::uint64_t clock_readings_before = session.clock_readings();
  const memory::Meter meter;
  auto compiled = std::make_shared<CompiledStatement>();
  compiled->is_query = true;
  compiled->environment = session.environment();
  catalog::NameLog name_log(session.catalog());
  for (const Oid type : declared.types) name_log.note_object(type);

  ParameterTypes parameters = declared;
  bound::QueryPtr bound = bind_query(*statement.as<syntax::Query>(), session, {&parameters, declared.variables});
  RewrittenQuery rewritten = rewrite_query(bound, session);
  compiled->parameter_types = std::move(parameters.types);
  compiled->variables = declared.variables;
  compiled->survey(rewritten, session);
  // The statements that rules make share their literals, so those are lifted before rewriting.
  LiftedQuery lifted{.query = rewritten.by_rules != nullptr ? bound : rewritten.query};
  bound = rewritten.query = nullptr;
  if (planning == Planning::for_cursor)
    lifted.query = with_positions(*lifted.query, compiled->positioned_tables, session);
  if (scanned != nullptr) {
    lifted = lift_literals(*lifted.query, *scanned, static_cast<int>(compiled->parameter_types.size()), session);
    compiled->lifted_values = std::move(lifted.values);
  }
  compiled->plan = plan_if_possible(rewritten.by_rules != nullptr ? rewrite_query(lifted.query, session)
                                                                  : RewrittenQuery{lifted.query, rewritten.refusal},
                                    planning, session);
  if (compiled->plan != nullptr) compiled->first_look_up = first_look_up_of(*compiled->plan, compiled->parameter_types);

  compiled->environment.may_read_clock = session.clock_readings() != clock_readings_before;
  // A routine's variables have types that were never looked up by name.
  if (declared.variables == nullptr) compiled->names = name_log.names_used();
  if (statement.text.size() > longest_freed_in_place) run_off_thread([&] { lifted.query.reset(); });
  lifted.query.reset();

  const bool repeats_exactly = lifted.is_reusable && session.notice_count() == notices_before &&
                               compiled->holds_in(session.environment(), session.catalog());
  if (scanned != nullptr && compiled->plan != nullptr && repeats_exactly)
    plan_cache::insert({*scanned, declared, session.catalog(), &session.environment()}, lifted.fixed_literals, compiled,
                       meter.bytes());
  return compiled;
}

/// The query inside DECLARE, EXPLAIN or CREATE TABLE AS, which may use the statement's parameters.
const syntax::Query* inner_query(const syntax::Statement& statement) {
  if (const auto* ddl = statement.as<syntax::DdlStatement>()) {
    const auto* create = std::get_if<syntax::ddl::CreateTableAs>(&ddl->body);
    return create != nullptr ? create->query : nullptr;
  }
  const auto* utility = statement.as<syntax::UtilityStatement>();
  if (utility == nullptr) return nullptr;
  if (const auto* cursor = utility->as<syntax::DeclareCursor>()) return cursor->query.as<syntax::Query>();
  const auto* explain = utility->as<syntax::Explain>();
  return explain != nullptr ? explain->statement.as<syntax::Query>() : nullptr;
}

bool ends_failure(const syntax::Statement& statement) {
  using Command = syntax::TransactionCommand;
  const auto* utility = statement.as<syntax::UtilityStatement>();
  const Command* command = utility != nullptr ? utility->as<Command>() : nullptr;
  return command != nullptr && (command->kind == Command::commit || command->kind == Command::rollback ||
                                command->kind == Command::rollback_to || command->kind == Command::prepare);
}

void require_known_types(const std::vector<Oid>& types) {
  const auto unknown = std::ranges::find_if(types, [](Oid type) { return type == oid::none || type == oid::unknown; });
  if (unknown == types.end()) return;
  throw SqlError(SqlState::indeterminate_datatype, "could not determine data type of parameter ${}",
                 unknown - types.begin() + 1);
}

}  // namespace

void CompiledStatement::survey(const bound::Query& query, RunContext& session) {
  command = command_names[static_cast<int>(query.command)];
  bound::for_each_query(query, [&](const bound::Query& part, int) {
    const auto note_change = [&](int source) {
      const auto* table = std::get_if<bound::RelationSource>(&part.sources[source].what);
      if (table == nullptr || !session.catalog().relation(table->relation).is_temporary()) changes_lasting_rows = true;
    };
    for (const bound::Source& source : part.sources) {
      if (const auto* table = std::get_if<bound::RelationSource>(&source.what)) relations.push_back(table->relation);
    }
    if (part.modification) note_change(part.modification->target);
    if (part.modification && &part != &query) has_writing_common_table = true;
    for (const bound::RowLock& lock : part.row_locks) {
      note_change(lock.source);
      const std::string_view locking = locking_commands[static_cast<int>(lock.strength)];
      locking_clause = locking.substr(locking.find("FOR"));
      if (query.command == bound::Command::select) command = locking;
    }
  });
  returns_rows = query.returns_rows();
  columns = result_columns(query);
  scrolls_by_default = can_run_backward(query);
}

bool CompiledStatement::uses(Oid relation) const {
  return std::ranges::count(relations, relation) > 0 || (plan != nullptr && uses_relation(*plan, relation));
}

void CompiledStatement::survey(const RewrittenQuery& rewritten, RunContext& session) {
  if (rewritten.by_rules != nullptr) {
    for (const RuleStep& step : rewritten.by_rules->steps) {
      if (step.query != nullptr) survey(*step.query, session);
    }
  }
  survey(*rewritten.query, session);
}

bool CompiledStatement::holds_in(const BindingEnvironment& now, const catalog::Transaction& catalog) const {
  if (!environment.agrees_with(now, names.reach)) return false;
  if (now.temporary_version == environment.temporary_version || now.temporary_version == 0 ||
      now.temporary_version == last_unhidden_in) {
    return true;
  }
  if (names.is_any_hidden(catalog)) return false;
  last_unhidden_in = now.temporary_version;
  return true;
}

bool CompiledStatement::lock_if_current(RunContext& session) const {
  lock_relations(*plan, session);
  const catalog::Transaction& catalog = session.catalog();
  if (environment.catalog_version != catalog.version() && !holds_in(session.environment(), catalog)) return false;
  return !is_outgrown(*plan, session);
}

void CompiledStatement::describe(std::span<const std::int16_t> formats, RunContext& session) const {
  Buffer& output = session.client().output();
  const bool has_own_encoding = session.formats().client_encoding == environment.formats.client_encoding;
  if (has_own_encoding && !last_description.empty() && std::ranges::equal(formats, last_formats)) {
    output.append(last_description);
    return;
  }
  const std::size_t start = output.size();
  write_row_description(columns, formats, session);
  if (!has_own_encoding) return;
  last_description.clear();
  last_formats.assign(formats.begin(), formats.end());
  last_description = output.view().substr(start);
}

std::shared_ptr<const CompiledStatement> compile_statement(std::shared_ptr<const ParsedText> parsed,
                                                           const syntax::Statement* statement,
                                                           const ParameterTypes& parameters, const ScannedText* scanned,
                                                           Planning planning, RunContext& session) {
  if (statement == nullptr) return std::make_shared<CompiledStatement>(CompiledStatement{parameters.types});
  if (!ends_failure(*statement)) session.control().require_not_failed();
  if (statement->as<syntax::Query>() != nullptr) {
    const WorkTimer timer;
    std::shared_ptr<const CompiledStatement> query = compile_query(*statement, parameters, scanned, planning, session);
    timer.report({*query, statement->text, StatementWork::planning}, session);
    return query;
  }

  ParameterTypes inferred = parameters;
  const auto* utility = statement->as<syntax::UtilityStatement>();
  const syntax::Query* inner = inner_query(*statement);
  if (inner != nullptr && (parameters.infers || parameters.variables != nullptr)) {
    session.control().pin_snapshot();
    bind_query(*inner, session, {&inferred, parameters.variables});
  }
  const auto* call = utility != nullptr ? utility->as<syntax::CallProcedure>() : nullptr;
  std::vector<ResultColumn> outputs;
  if (call != nullptr) {
    // JDBC declares each OUT parameter as void.
    if (inferred.infers) std::ranges::replace(inferred.types, oid::void_type, oid::unknown);
    outputs = session.utilities().procedure_columns(
        *bind_procedure_call(*call->call, session, {&inferred, parameters.variables}));
  }
  require_known_types(inferred.types);
  auto compiled = std::make_shared<CompiledStatement>(
      CompiledStatement{std::move(inferred.types), statement, std::move(parsed), ends_failure(*statement)});
  compiled->columns = std::move(outputs);
  compiled->variables = parameters.variables;
  if (inner != nullptr || call != nullptr || scanned == nullptr) return compiled;
  // A test suite sends the same migrations to each of its databases, and the same TRUNCATE after each test. Of the
  // other statements, only a text without literals is likely to come again.
  if (statement->as<syntax::DdlStatement>() != nullptr || (utility != nullptr && scanned->literals().empty())) {
    std::vector<int> every_literal(scanned->literals().size());
    std::iota(every_literal.begin(), every_literal.end(), 0);
    plan_cache::insert({*scanned, parameters, session.catalog(), nullptr}, every_literal, compiled, 0);
  }
  return compiled;
}

}  // namespace pgwisp
