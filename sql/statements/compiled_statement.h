#pragma once

#include "base/arena.h"
#include "sql/exec/first_look_up.h"
#include "sql/exec/plan.h"
#include "sql/statements/cache/binding_environment.h"
#include "sql/statements/cache/lifted_value.h"
#include "sql/syntax/parser.h"

namespace pgwisp {

class RunContext;
class Variables;
struct ParameterTypes;

/// The syntax of a text's statements.
struct ParsedText {
  explicit ParsedText(std::string_view text) : statements(parse(text, arena)) {}

  Arena arena;
  std::span<const syntax::Statement> statements;
};

/// A query that is bound and planned, any other statement's syntax, or an empty statement.
/// The sessions of one thread may share it, in any databases.
struct CompiledStatement {
  std::vector<Oid> parameter_types;

  /// Null for a query and for an empty statement.
  const syntax::Statement* syntax = nullptr;
  std::shared_ptr<const ParsedText> parsed;
  /// COMMIT, ROLLBACK or ROLLBACK TO, which a failed block still takes.
  bool ends_failure = false;

  bool is_query = false;
  BindingEnvironment environment;
  catalog::NamesUsed names;
  /// Null if planning raised an error, which is due only when the statement is about to run.
  std::shared_ptr<const Plan> plan;
  FirstLookUp first_look_up;
  bool returns_rows = false;
  std::vector<ResultColumn> columns;
  /// The plan reads these after the statement's own parameters.
  std::vector<LiftedValue> lifted_values;
  std::vector<Oid> relations;
  /// As messages call it, such as "DELETE" or "SELECT FOR UPDATE".
  std::string_view command;
  /// It writes or locks rows of a table that is not temporary, which a read-only transaction refuses.
  bool changes_lasting_rows = false;
  /// Such as "FOR UPDATE"; empty if it locks no rows.
  std::string_view locking_clause;
  bool has_writing_common_table = false;
  /// Whether PostgreSQL would let a cursor over it go backward without SCROLL.
  bool scrolls_by_default = false;

  /// Those of the routine that it is a statement of, for binding it or the query inside it again.
  Variables* variables = nullptr;
  /// The tables that WHERE CURRENT OF may name. A cursor's plan gives a ctid and a tableoid for each, after `columns`.
  std::vector<Oid> positioned_tables;

  bool is_empty() const { return !is_query && syntax == nullptr; }
  bool uses(Oid relation) const;
  /// Fills in what can be told from the bound query: what it reads, writes, locks and returns.
  void survey(const bound::Query& query, RunContext& session);
  /// The same, with what rules have put in its place.
  void survey(const RewrittenQuery& rewritten, RunContext& session);
  /// Whether binding a query now would give the same. `now` is the environment of that transaction's session.
  bool holds_in(const BindingEnvironment& now, const catalog::Transaction& catalog) const;
  /// Takes the plan's table locks, and returns whether it is still the plan to run.
  bool lock_if_current(RunContext& session) const;
  /// Appends a query's RowDescription, from a copy if the formats are those of the last call.
  void describe(std::span<const std::int16_t> formats, RunContext& session) const;

  mutable std::string last_description;
  mutable std::vector<std::int16_t> last_formats;
  /// The last version of a temporary schema that was found to hide none of `names`.
  mutable std::uint64_t last_unhidden_in = 0;
};

/// Whether an error in planning is raised, or left for a later compilation to raise. A cursor's plan is required.
enum class Planning : std::uint8_t { required, optional, for_cursor };

/// Compiles a statement of `parsed`, or an empty one if it is null. With `scanned`, the text of which the
/// statement is all, it lifts literals and leaves the result in the thread's plan cache.
std::shared_ptr<const CompiledStatement> compile_statement(std::shared_ptr<const ParsedText> parsed,
                                                           const syntax::Statement* statement,
                                                           const ParameterTypes& parameters, const ScannedText* scanned,
                                                           Planning planning, RunContext& session);

}  // namespace pgwisp
