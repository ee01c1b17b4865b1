#include "sql/exec/first_look_up.h"

#include <algorithm>

#include "catalog/objects/relation.h"
#include "sql/exec/plan_body.h"

namespace pgwisp {

FirstLookUp first_look_up_of(const Plan& plan, std::span<const Oid> parameter_types) {
  constexpr double most_cached_rows = 5000;
  constexpr Oid plain_types[] = {oid::int2, oid::int4, oid::int8, oid::uuid, oid::text, oid::varchar};
  const plan::Node* first = plan.body->chosen.root.get();
  while (!first->inputs.empty()) first = first->inputs.front().get();
  const auto* scan = std::get_if<plan::node::IndexScan>(&first->work);
  const plan::IndexSearch* search = scan != nullptr ? &scan->search : nullptr;
  if (search == nullptr || search->index->index.keys.size() != 1 || search->equalities.empty()) return {};
  const auto& [value, is_list, conversion] = search->equalities.front();
  const bool is_key = value && !is_list && conversion == plan::IndexSearch::Conversion::none;
  const auto* parameter = is_key ? value->as<bound::Parameter>() : nullptr;
  if (parameter == nullptr || std::cmp_greater_equal(parameter->index, parameter_types.size())) return {};
  const bool is_large = std::ranges::any_of(plan.body->chosen.relations, [&](const plan::UsedRelation& used) {
    return used.relation->oid == search->index->index.table && used.rows > most_cached_rows;
  });
  if (!is_large || std::ranges::count(plain_types, parameter_types[parameter->index]) == 0) return {};
  return {search->index->store, static_cast<std::size_t>(parameter->index)};
}

}  // namespace pgwisp
