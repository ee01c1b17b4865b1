#include "sql/plan/joins/assembly.h"

#include <algorithm>
#include <bit>

#include "sql/plan/estimates.h"
#include "sql/plan/expression_facts.h"
#include "sql/plan/index_path.h"
#include "sql/plan/joins/lookup.h"
#include "sql/plan/ordering.h"

namespace pgwisp::plan::joins {
namespace {

/// A loop was chosen as the cheaper way, so it gets longer than hashing would take.
constexpr double patience_of_a_loop = 2;

/// How many buckets PostgreSQL's hash table has for so many rows.
int bucket_count(double rows) {
  constexpr double fewest = 1024;
  return static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::clamp(rows, fewest, fewest * fewest))));
}

Path sorted_by(const Path& input, std::vector<bound::SortKey> keys) {
  return blocked(input, make_node(node::Sort{std::move(keys)}, {input.root}), input.rows, sort_cost(input.rows));
}

struct Assembler {
  Path path_of(const Subset& subset, const Candidate& candidate) {
    check_stack_depth();
    if (candidate.method == Candidate::scan) return graph.path_of(subset.item);
    if (candidate.method == Candidate::ordered_scan) return ordered_path(subset.item, candidate.key);
    Pairing pairing;
    const Subset& left = *(candidate.is_reversed ? candidate.inner : candidate.outer).subset;
    const Subset& right = *(candidate.is_reversed ? candidate.outer : candidate.inner).subset;
    graph.pair(left, right, pairing);
    node::HashJoin join = hash_join_of(candidate, pairing);
    const Path outer = input_path(candidate.outer, join.keys.outer);
    const Path inner = candidate.method == Candidate::loop ? search_path(candidate, pairing, join)
                                                           : input_path(candidate.inner, join.keys.inner);
    NodePtr root;
    if (candidate.method == Candidate::loop) {
      root = make_node(node::NestedLoop{join.type}, {outer.root, inner.root});
    } else {
      root = make_node(std::move(join), {outer.root, inner.root});
    }
    Path path = pricing.path_of(std::move(root), subset, candidate, outer, inner);
    if (pairing.filters.empty()) return path;
    return streamed(path, make_node(node::Filter{graph.exprs_of(pairing.filters)}, {path.root}), path.rows);
  }

  Path ordered_path(int index, const End* key) {
    const Item& item = graph.item(index);
    if (!are_small) return *graph.ordered_path_of(index, wanted);
    std::vector<bound::SortKey> keys(wanted.keys.begin(), wanted.keys.end());
    if (key != nullptr) keys = {{key->expr, {}}};
    const std::optional<Path> ordered = IndexPaths(*item.table(), item.local, graph.planner()).ordered({keys});
    return ordered ? *ordered : sorted_by(graph.path_of(index), std::move(keys));
  }

  node::HashJoin hash_join_of(const Candidate& candidate, const Pairing& pairing) const {
    node::HashJoin join{.type = pairing.type};
    if (candidate.outer.is_distinct || candidate.inner.is_distinct) join.type = JoinType::inner;
    if (candidate.is_reversed && join.type == JoinType::left) join.type = JoinType::right;
    if (candidate.method == Candidate::bucket_hash) join.buckets = bucket_count(candidate.inner.subset->rows);
    for (const Test& test : pairing.condition) {
      if (!test.is_key()) {
        join.conjuncts.push_back(test.link->expr);
        continue;
      }
      join.keys.outer.push_back((candidate.is_reversed ? test.right : test.left)->expr);
      join.keys.inner.push_back((candidate.is_reversed ? test.left : test.right)->expr);
      join.keys.types.push_back({join.keys.inner.back()->type.oid, -1, test.link->collation});
    }
    SlotList& read = join.inner_reads.emplace();
    for (const ExprPtr& conjunct : join.conjuncts) collect_registers(*conjunct, read);
    std::erase_if(read, [&](Slot slot) {
      const int item = graph.item_of(slot);
      return item < 0 || !candidate.inner.subset->items.has(item);
    });
    return join;
  }

  Path input_path(const Candidate::Input& input, const ExprList& keys) {
    Path path = path_of(*input.subset, *input.candidate);
    if (input.is_sorted) {
      std::vector<bound::SortKey> order(keys.size());
      std::ranges::transform(keys, order.begin(), [](const ExprPtr& key) { return bound::SortKey{key, {}}; });
      path = sorted_by(path, std::move(order));
    }
    if (!input.is_distinct) return path;
    path = streamed(path, make_node(node::Distinct{keys}, {path.root}),
                    estimate_groups(keys, path.rows, graph.planner()), path.rows * cost::hash_search);
    return input.presumed_groups > 0 ? in_bucket_order(path, keys, input.presumed_groups, graph.planner()) : path;
  }

  Path search_path(const Candidate& candidate, const Pairing& pairing, node::HashJoin join) {
    const int index = candidate.inner.subset->item;
    const Item& item = graph.item(index);
    const Path& search = graph.path_of(index, graph.exprs_of(pairing.condition));
    if (are_small || item.is_lateral || candidate.outer.subset->is_single_row || join.keys.inner.empty() ||
        !may_run_twice(*item.source, graph.planner()))
      return search;
    join.type = JoinType::inner;
    return with_fallback(search, graph.path_of(index), std::move(join), patience_of_a_loop, graph.planner());
  }

  Graph& graph;
  Pricing& pricing;
  const WantedOrder& wanted;
  bool are_small;
};

}  // namespace

Path assemble(const Subset& subset, const Candidate& candidate, Graph& graph, Pricing& pricing,
              const WantedOrder& wanted, bool are_small) {
  Path path = Assembler{graph, pricing, wanted, are_small}.path_of(subset, candidate);
  path.is_ordered = candidate.order == wanted_order;
  return path;
}

}  // namespace pgwisp::plan::joins
