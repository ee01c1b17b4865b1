#include <functional>
#include <map>

#include "runtime/interrupts.h"
#include "sql/exec/row_sink.h"
#include "sql/routines/plpgsql/run/statement_run.h"
#include "sql/routines/routine_context.h"
#include "sql/statements/string_syntax.h"
#include "types/define.h"
#include "types/search/rewriting.h"

// The functions that are given the text of a query: ts_stat, and one form of ts_rewrite.
namespace pgwisp::text_search {
namespace {

struct RowVisitor final : RowSink {
  explicit RowVisitor(std::function<void(const Datum*)> function) : visit(std::move(function)) {}
  void accept(std::span<const Datum* const> rows) override { std::ranges::for_each(rows, std::ref(visit)); }

  std::function<void(const Datum*)> visit;
};

/// Runs a query that may not write, with the caller's snapshot. Raises `complaint` unless its columns have the types.
void read_rows(CallFrame& frame, std::string_view text, std::initializer_list<Oid> types, std::string_view complaint,
               RowVisitor visitor) {
  check_stack_depth();
  auto& session = static_cast<RoutineContext&>(statement_context(frame));
  PreparedStatement statement;
  statement.set_text(with_standard_strings(text, session).value_or(std::string(text)));
  auto parsed = std::make_shared<const ParsedText>(statement.text());
  if (parsed->statements.size() != 1)
    throw SqlError(SqlState::invalid_cursor_definition, "cannot open multi-query plan as cursor");
  statement.compile_text(std::move(parsed), {}, Planning::required, session);
  statement.make_runnable(session);
  const CompiledStatement& compiled = *statement.compiled();
  plpgsql::require_rows(compiled, compiled.returns_rows);
  catalog::Routine caller;
  caller.volatility = Volatility::stable;
  Arena arena;
  plpgsql::StatementRun run({statement.compiled(), statement.lifted_values()}, caller, arena, session);
  const auto type_of = [&](const ResultColumn& column) { return session.base_type(column.type.oid).oid; };
  if (!std::ranges::equal(compiled.columns, types, {}, type_of))
    throw SqlError(SqlState::invalid_parameter_value, "{}", complaint);
  run.run(visitor, 0);
}

/// The place of an error in such a query is not one in the client's statement.
void visit_rows(CallFrame& frame, std::string_view text, std::initializer_list<Oid> types, std::string_view complaint,
                std::function<void(const Datum*)> visit) {
  try {
    read_rows(frame, text, types, complaint, RowVisitor(std::move(visit)));
  } catch (SqlError& error) {
    error.fields().location = -1;
    throw;
  }
}

class LexemeCounts {
 public:
  /// With weights, only the positions that have them count.
  void add(TsVector vector, QueryItem weights) {
    for (std::size_t index = 0; index < vector.size(); ++index) {
      check_interrupts();
      const Lexeme lexeme = vector[index];
      std::uint32_t entries = lexeme.position_count == 0 && weights.weights == 0 ? 1 : 0;
      for (std::size_t each = 0; each < lexeme.position_count; ++each) entries += weights.admits(lexeme[each]) ? 1 : 0;
      if (entries == 0) continue;
      auto found = counts_.lower_bound(lexeme.text);
      if (found == counts_.end() || found->first != lexeme.text)
        found = counts_.emplace_hint(found, lexeme.text, Counts{});
      ++found->second.documents;
      found->second.entries += entries;
    }
  }

  std::optional<std::tuple<Text, std::int32_t, std::int32_t>> next(Arena& arena) {
    if (counts_.empty()) return std::nullopt;
    const auto entry = counts_.extract(counts_.begin());
    return {{arena.copy(entry.key()), static_cast<std::int32_t>(entry.mapped().documents),
             static_cast<std::int32_t>(entry.mapped().entries)}};
  }

 private:
  struct Counts {
    std::uint32_t documents = 0;
    std::uint32_t entries = 0;
  };

  /// In the order in which PostgreSQL gives them.
  std::map<std::string, Counts, std::greater<>> counts_;
};

LexemeCounts weighted_statistics(CallFrame& frame, Text query, Text letters) {
  QueryItem weights;
  for (const char letter : letters) {
    if (weight_named(letter) >= 0) weights.weights |= 1 << weight_named(letter);
  }
  LexemeCounts counts;
  visit_rows(frame, query, {tsvector_oid}, "ts_stat query must return one tsvector column", [&](const Datum* row) {
    if (!row[0].is_null()) counts.add(TsVector::from(row[0]), weights);
  });
  return counts;
}

LexemeCounts statistics(CallFrame& frame, Text query) { return weighted_statistics(frame, query, {}); }

TsQuery rewrite_by_rules(CallFrame& frame, TsQuery query, Text rules) {
  if (query.empty()) return query;
  QueryRewriter rewriter(query);
  visit_rows(frame, rules, {tsquery_oid, tsquery_oid}, "ts_rewrite query must return two tsquery columns",
             [&](const Datum* row) {
               if (row[0].is_null() || row[1].is_null()) return;
               rewriter.replace(TsQuery::from(row[0]), TsQuery::from(row[1]));
               rewriter.tidy();
             });
  return rewriter.finish(frame.arena());
}

constexpr std::string_view statistics_columns = "word, ndoc, nentry";

constexpr auto nested_query_functions = builtins(
    set_function<statistics>("ts_stat").named("query").outputs(statistics_columns).volatile_(),
    set_function<weighted_statistics>("ts_stat").named("query, weights").outputs(statistics_columns).volatile_(),
    function<rewrite_by_rules>("ts_rewrite").volatile_());

}  // namespace

extern constinit const Module nested_query_module{.functions = nested_query_functions};

}  // namespace pgwisp::text_search
