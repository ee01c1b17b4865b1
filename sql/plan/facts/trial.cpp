#include "sql/plan/facts/trial.h"

#include <algorithm>
#include <bit>
#include <chrono>
#include <ctime>

#include "catalog/bound/walk.h"
#include "catalog/objects/relation.h"
#include "sql/context/statement_context.h"
#include "sql/eval/compiler.h"
#include "sql/eval/key_order.h"
#include "sql/eval/run.h"
#include "sql/plan/expression_facts.h"
#include "sql/plan/facts/table_facts.h"
#include "types/registry.h"

namespace pgwisp::plan {
namespace {

/// So many passing rows give the share within about a sixth.
constexpr std::size_t enough_passed = 40;
constexpr std::size_t rows_fetched_ahead = 8;

/// Ends the trial of a dear expression, which the query may compute for few rows or none. It goes by the processor's
/// time, so that a busy machine changes no plan, but asks for that only once a millisecond has passed.
class Patience {
 public:
  bool has_run_out() {
    if (std::chrono::steady_clock::now() - start_ < std::chrono::milliseconds(1)) return false;
    if (deadline_ == 0) deadline_ = std::clock() + CLOCKS_PER_SEC / 10;
    return std::clock() > deadline_;
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::clock_t deadline_ = 0;
};

bool reads_register(const bound::Expr& expr) {
  return bound::contains(expr, [](const bound::Expr& part) { return part.is<bound::Register>(); });
}

/// Of the stable functions, it takes those of times, and those that read a setting or the user's name. Others lock
/// relations or give the transaction a number.
bool is_harmless_call(Oid function, const bound::Expr& call, StatementContext& context) {
  const registry::Function* entry = registry::find_function(function);
  if (entry == nullptr || entry->builtin->call == nullptr) return false;
  if (entry->builtin->volatility != Volatility::stable) return entry->builtin->volatility == Volatility::immutable;
  const auto category = [&](const bound::Expr& expr) { return context.base_type(expr.type.oid).category; };
  const auto is_time = [&](const ExprPtr& operand) { return category(*operand) == TypeCategory::datetime; };
  if (category(call) == TypeCategory::datetime || std::ranges::any_of(call.args, is_time)) return true;
  const auto is_word = [&](const ExprPtr& operand) {
    return category(*operand) == TypeCategory::string || category(*operand) == TypeCategory::boolean;
  };
  return category(call) == TypeCategory::string && std::ranges::all_of(call.args, is_word) && !reads_register(call);
}

bool is_harmless_node(const bound::Expr& expr, StatementContext& context) {
  if (!is_plain_type(expr.type.oid, context)) return false;
  if (const auto* call = expr.as<bound::Call>()) return is_harmless_call(call->function, expr, context);
  if (const auto* list = expr.as<bound::ArrayCompare>()) {
    const registry::Function* entry = registry::find_function(list->function);
    return entry != nullptr && entry->builtin->volatility == Volatility::immutable;
  }
  if (const auto* cast = expr.as<bound::Cast>()) return cast->method != bound::Cast::domain;
  return !expr.is<bound::Subplan>();
}

/// A `Subject` has a value only inside its CASE or cast.
bool has_free_subject(const bound::Expr& expr) {
  check_stack_depth();
  const auto* branches = expr.as<bound::Case>();
  if (expr.is<bound::Cast>() || (branches != nullptr && branches->has_subject)) return has_free_subject(*expr.args[0]);
  return expr.is<bound::Subject>() ||
         std::ranges::any_of(expr.args, [](const ExprPtr& operand) { return has_free_subject(*operand); });
}

}  // namespace

bool is_harmless(const bound::Expr& expr, StatementContext& context) {
  return !bound::contains(expr, [&](const bound::Expr& part) { return !is_harmless_node(part, context); }) &&
         !has_free_subject(expr);
}

void rethrow_if_interruption(const SqlError& error) {
  const std::string code = sql_state_code(error.state());
  if (code.starts_with("57") || code.starts_with("40") || error.fields().severity == Severity::fatal) throw error;
}

/// Returns how many rows it visited before `visit` had enough; 0 if it failed.
template <class Compile, class Visit>
std::size_t Trial::run(std::span<const ExprPtr> exprs, Compile compile, Visit visit) const try {
  SlotList read;
  for (const ExprPtr& expr : exprs) collect_registers(*expr, read);
  eval::sort_and_merge(read);
  eval::Code code;
  eval::ExpressionCompiler compiler(code, context_, table_.end(), eval::Steadiness::all_functions);
  const eval::Scratch scratch = compiler.new_scratch();
  const eval::Program program = compile(compiler, scratch);
  Arena arena;
  eval::Run run(code, parameters_, context_, arena);
  const auto rows = sample_.rows().first(std::min(sample_.rows().size(), most_rows));
  Patience patience;
  for (std::size_t count = 1; count <= rows.size(); ++count) {
    check_interrupts();
    if (!read.empty() && count + rows_fetched_ahead < rows.size())
      __builtin_prefetch(rows[count + rows_fetched_ahead].get() + (read.front() - table_.first));
    for (const Slot slot : read) {
      const int position = slot - table_.first;
      run[slot] = storage::value_at(rows[count - 1], position, table_.relation->columns[position].missing_value.get());
    }
    run.scratch(scratch).reset();
    if (!visit(run, program)) return count;
    if (std::has_single_bit(count) && patience.has_run_out()) return 0;
  }
  return rows.size();
} catch (const SqlError& error) {
  rethrow_if_interruption(error);
  return 0;
}

std::optional<Trial::Outcome> Trial::count(std::span<const ExprPtr> conjuncts) const {
  Outcome outcome;
  outcome.tried = run(
      conjuncts,
      [&](eval::ExpressionCompiler& compiler, eval::Scratch scratch) {
        return compiler.compile_condition(conjuncts, scratch);
      },
      [&](eval::Run& run, const eval::Program& program) {
        outcome.passed += run.execute(program) ? 1 : 0;
        return outcome.passed < enough_passed || sample_.is_whole_table();
      });
  return outcome.tried > 0 ? std::optional(outcome) : std::nullopt;
}

std::optional<storage::Spread> Trial::spread(const ExprPtr& value) const {
  const eval::KeyOrder order(value->type, {}, context_);
  if (order.ops->hash == nullptr) return std::nullopt;
  std::vector<std::uint64_t> hashes;
  const std::size_t tried = run(
      {&value, 1},
      [&](eval::ExpressionCompiler& compiler, eval::Scratch scratch) { return compiler.compile(*value, scratch); },
      [&](eval::Run& run, const eval::Program& program) {
        const Datum result = run.evaluate(program);
        if (!result.is_null()) hashes.push_back(order.ops->hash(result, order.collation));
        return true;
      });
  if (tried == 0) return std::nullopt;
  return storage::Spread::of(std::move(hashes), tried, sample_.table_rows());
}

std::optional<Datum> try_value(const bound::Expr& expr, std::span<const Datum> parameters, StatementContext& context,
                               Arena& arena) try {
  const bound::Expr& bare = bound::unlabelled(expr);
  if (const auto* constant = bare.as<bound::Constant>()) return constant->value.get();
  if (const auto* parameter = bare.as<bound::Parameter>()) return parameters[parameter->index];
  eval::Code code;
  eval::ExpressionCompiler compiler(code, context, 0, eval::Steadiness::all_functions);
  const eval::Program program = compiler.compile(expr, eval::lasting_scratch);
  Arena scratch;
  return eval::Run(code, parameters, context, scratch).evaluate(program).copy(arena);
} catch (const SqlError& error) {
  rethrow_if_interruption(error);
  return std::nullopt;
}

}  // namespace pgwisp::plan
