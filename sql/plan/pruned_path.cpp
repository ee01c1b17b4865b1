#include "sql/plan/pruned_path.h"

#include <algorithm>

#include "catalog/bound/substitute.h"
#include "catalog/bound/walk.h"
#include "catalog/objects/partition.h"
#include "catalog/user_classes.h"
#include "runtime/interrupts.h"
#include "sql/context/statement_context.h"
#include "sql/eval/function_info.h"
#include "sql/eval/key_order.h"
#include "sql/plan/estimates.h"
#include "sql/plan/expression_facts.h"
#include "sql/plan/lower/scope.h"
#include "sql/plan/nodes/pruning.h"
#include "types/text/collation.h"

namespace pgwisp::plan {
namespace {

/// The key of a level over the registers of the table at the top; null if it reads the level's whole row.
ExprPtr lower_partition_key(const catalog::PartitionKey& key, const catalog::Relation& level,
                            const TableRegisters& table, Planner& planner) {
  const auto number_at_top = [&](int own) { return table.relation->find_column(level.column(own).name); };
  if (key.column > 0) return register_expr(table.column(number_at_top(key.column)), key.expr->type);
  if (&level == table.relation) return lower_for_table(key.expr, table, planner);
  bool reads_whole_row = false;
  const ExprPtr at_top = bound::replace_columns(key.expr, [&](const bound::Expr& read) {
    const int own = read.as<bound::Column>()->number;
    reads_whole_row = reads_whole_row || own <= 0;
    return bound::make_expr(bound::Column{.number = own > 0 ? number_at_top(own) : own}, read.type);
  });
  return reads_whole_row ? nullptr : lower_for_table(at_top, table, planner);
}

/// Comparisons are those of the key's type, which say nothing of a user's class with an order of its own.
bool can_prune_by(const catalog::PartitionKey& key, const Planner& planner) {
  const catalog::Transaction& catalog = planner.context.catalog();
  return !key.class_order || !has_own_order(catalog, catalog.get<catalog::OperatorClass>(key.operator_class),
                                            catalog.base_type(key.expr->type.oid));
}

/// Turns conditions into the tests of a `Pruning`.
class TestFinder {
 public:
  TestFinder(const TableRegisters& table, Planner& planner)
      : table_(table), planner_(planner), pruning_(*table.pruning) {}

  std::shared_ptr<const Pruning> pruning_for(const ExprList& conjuncts) && {
    if (!pruning_.alternatives.empty()) pruning_.alternatives = all_of(conjuncts);
    return std::make_shared<const Pruning>(std::move(pruning_));
  }

 private:
  using Alternatives = Pruning::Alternatives;
  using Test = Pruning::Test;
  /// What would make more is left out, which only keeps more partitions.
  static constexpr std::size_t most_alternatives = 1024;
  static constexpr std::size_t most_tests = 64;

  Alternatives all_of(const ExprList& conditions) {
    Alternatives product(1);
    for (const ExprPtr& condition : conditions) {
      const std::size_t earlier_values = pruning_.values.size();
      const Alternatives factor = alternatives_of(condition);
      if (says_nothing(factor) || product.size() * factor.size() > most_alternatives ||
          product.front().size() > most_tests) {
        pruning_.values.resize(earlier_values);
        continue;
      }
      for (const std::vector<Test>& left : std::exchange(product, {})) {
        for (const std::vector<Test>& right : factor)
          std::ranges::copy(right, std::back_inserter(product.emplace_back(left)));
      }
    }
    return product;
  }

  static bool says_nothing(const Alternatives& alternatives) {
    return std::ranges::any_of(alternatives, &std::vector<Test>::empty);
  }

  Alternatives alternatives_of(const ExprPtr& condition) {
    check_stack_depth();
    check_interrupts();
    const auto* logic = condition->as<bound::Logic>();
    if (logic == nullptr || logic->kind == bound::Logic::negation) return Alternatives(1, tests_of(condition));
    if (logic->kind == bound::Logic::conjunction) return all_of(condition->args);
    Alternatives sum;
    for (const ExprPtr& operand : condition->args) std::ranges::move(alternatives_of(operand), std::back_inserter(sum));
    return sum;
  }

  std::vector<Test> tests_of(const ExprPtr& condition) {
    std::vector<Test> tests;
    if (const std::optional<OrderedComparison> comparison = as_ordered_comparison(*condition, planner_)) {
      add_comparison(*comparison, tests);
      if (!comparison->is_list) add_comparison(comparison->commuted(), tests);
    }
    const auto add_truth = [&](const ExprPtr& key, bool truth) {
      add_comparison({Comparison::equal, key, bound::make_constant(Datum::of_bool(truth), {oid::boolean})}, tests);
    };
    add_truth(condition, true);
    if (condition->is<bound::Logic>()) add_truth(condition->args[0], false);
    const auto* test = condition->as<bound::Test>();
    if (test == nullptr || test->kind == bound::Test::null_row) return tests;
    if (test->kind == bound::Test::null || test->kind == bound::Test::unknown) {
      for (const int key : keys_like(*condition->args[0]))
        tests.push_back({test->negated ? Test::is_not_null : Test::is_null, key});
    } else if (!test->negated) {
      add_truth(condition->args[0], test->kind == bound::Test::is_true);
    }
    return tests;
  }

  /// There are several if levels order one value by different collations.
  std::vector<int> keys_like(const bound::Expr& expr) const {
    std::vector<int> found;
    for (int number = 0; const Pruning::Keys::Key& key : pruning_.keys->distinct) {
      if (bound::equal(bound::unlabelled(expr), bound::unlabelled(*key.expr))) found.push_back(number);
      ++number;
    }
    return found;
  }

  void add_comparison(const OrderedComparison& comparison, std::vector<Test>& tests) {
    StatementContext& context = planner_.context;
    for (const int number : keys_like(*comparison.left)) {
      const Pruning::Keys::Key& key = pruning_.keys->distinct[number];
      const ExprPtr& value = comparison.right;
      // A subplan is compiled in one place only.
      if (reads_any(*value, table_.first, table_.end()) || has_subplan(*value)) return;
      const Collation* order = comparison.collation != oid::none ? context.collation(comparison.collation) : nullptr;
      const bool has_same_equality = is_deterministic(order) && is_deterministic(key.text_order);
      if (order != key.text_order && !(comparison.comparison == Comparison::equal && has_same_equality)) continue;
      const Oid type = comparison.is_list ? context.base_type(value->type.oid).element : value->type.oid;
      if (!eval::have_one_order(type, key.expr->type.oid, context)) continue;
      tests.push_back({comparison.is_list ? Test::is_in_array : Test::compares, number, comparison.comparison,
                       static_cast<int>(pruning_.values.size())});
      pruning_.values.push_back(
          {value, !bound::contains(*value, [&](const bound::Expr& part) { return is_late(part); })});
    }
  }

  bool is_late(const bound::Expr& part) const {
    if (const auto* call = part.as<bound::Call>()) {
      return eval::is_user_function(call->function) ||
             eval::describe_function(call->function, planner_.context).volatility != Volatility::immutable;
    }
    return !part.is<bound::Constant>() && !part.is<bound::Parameter>() && !part.is<bound::ArrayConstructor>() &&
           &bound::unlabelled(part) == &part;
  }

  const TableRegisters& table_;
  Planner& planner_;
  Pruning pruning_;
};

/// A guess: an equality keeps one partition, and any other test a few.
double partitions_read(const TableRegisters& table) {
  const auto all = static_cast<double>(table.stores.members().size());
  double read = 0;
  for (const std::vector<Pruning::Test>& tests : table.pruning->alternatives) {
    const bool fixes_key = std::ranges::any_of(tests, [](const Pruning::Test& test) {
      return test.kind == Pruning::Test::compares && test.comparison == Comparison::equal;
    });
    read += fixes_key ? 1 : tests.empty() ? all : all / 3;
  }
  return std::min(read, all);
}

}  // namespace

std::shared_ptr<const Pruning> first_pruning(const TableRegisters& table, RelationUse use, bool only,
                                             Planner& planner) {
  if (table.stores.levels().empty()) return nullptr;
  auto keys = std::make_shared<Pruning::Keys>();
  for (const catalog::Relation* level : table.stores.levels()) {
    std::vector<int>& numbers = keys->of_level.emplace_back();
    for (const catalog::PartitionKey& key : level->partitioning->keys) {
      const ExprPtr expr = can_prune_by(key, planner) ? lower_partition_key(key, *level, table, planner) : nullptr;
      const auto known = std::ranges::find_if(keys->distinct, [&](const Pruning::Keys::Key& other) {
        return expr != nullptr && other.text_order == key.text_order && bound::equal(*other.expr, *expr);
      });
      numbers.push_back(expr != nullptr ? static_cast<int>(known - keys->distinct.begin()) : -1);
      if (expr != nullptr && known == keys->distinct.end()) keys->distinct.push_back({expr, key.text_order});
    }
  }
  Pruning pruning{use, estimate_rows(table.stores, planner.context), std::move(keys)};
  if (!only) pruning.alternatives.emplace_back();
  return std::make_shared<const Pruning>(std::move(pruning));
}

std::optional<Path> pruned_path(const JoinItem& item, const ExprList& conjuncts, Planner& planner,
                                const std::function<std::optional<Path>(const JoinItem&)>& find_path) {
  const auto& whole = std::get<TableRegisters>(item.source);
  JoinItem pruned = item;
  auto& table = std::get<TableRegisters>(pruned.source);
  table.pruning = TestFinder(whole, planner).pruning_for(conjuncts);
  std::optional<Path> path = find_path(pruned);
  if (!path) return path;

  ExprList local = conjuncts;
  std::erase_if(local, [&](const ExprPtr& conjunct) { return !reads_only(*conjunct, item.first, item.end); });
  // A hash table serves every outer row, so none of them may decide what goes into it.
  if (std::holds_alternative<node::HashJoin>(path->root->work) && local.size() < conjuncts.size()) {
    table.pruning = TestFinder(whole, planner).pruning_for(local);
    path = find_path(pruned);
  }
  path->cost += std::max(0.0, partitions_read(table) - 1) * cost::index_search;
  path->root->estimated_cost = path->cost;
  return path;
}

}  // namespace pgwisp::plan
