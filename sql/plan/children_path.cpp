#include "sql/plan/children_path.h"

#include <algorithm>

#include "catalog/objects/relation.h"
#include "sql/plan/estimates.h"
#include "sql/plan/expression_facts.h"
#include "sql/plan/ordering.h"
#include "sql/plan/source_path.h"

namespace pgwisp::plan {
namespace {

/// Each member has registers of its own, which are the same for every path that is tried.
const TableRegisters& member_registers(const TableRegisters& table, const catalog::Relation& member, Planner& planner) {
  const auto [entry, is_new] = planner.members.try_emplace({table.first, member.oid});
  if (is_new) {
    entry->second = planner.new_table(catalog::StoreSet(member));
    estimate_columns(entry->second, planner);
  }
  return entry->second;
}

/// For each of the table's registers, the member's that stands for it.
ExprList values_in(const TableRegisters& table, const catalog::StoreSet::Member& member, const TableRegisters& own) {
  ExprList values;
  for (int column = 0; column < table.column_count; ++column) {
    const int place = member.places != nullptr ? member.places[column] : column;
    const catalog::Column& described = table.relation->columns[column];
    values.push_back(described.dropped ? bound::make_constant(Datum::null(), {oid::int4})
                                       : register_expr(own.first + place, described.type));
  }
  constexpr Oid extra_types[TableRegisters::extra_count] = {oid::int8, oid::int8, oid::tid, oid::xid,
                                                            oid::cid,  oid::xid,  oid::cid, oid::oid};
  for (int extra = 0; extra < TableRegisters::extra_count; ++extra)
    values.push_back(register_expr(own.row_id() + extra, {extra_types[extra]}));
  return values;
}

}  // namespace

std::optional<Path> children_path(const TableRegisters& table, const ExprList& conjuncts, const WantedOrder& wanted,
                                  Planner& planner) {
  const std::span<const catalog::StoreSet::Member> members = table.stores.members();
  const auto has_index = [](const catalog::StoreSet::Member& member) { return !member.relation->indexes.empty(); };
  if (table.stores.is_lone() || table.relation->is_partitioned() || std::ranges::none_of(members, has_index))
    return std::nullopt;
  ExprList passed;
  ExprList kept;
  // A subplan is compiled in one place only.
  for (const ExprPtr& conjunct : conjuncts) (has_subplan(*conjunct) ? kept : passed).push_back(conjunct);
  const Columns registers{table.first, std::vector<bound::ValueType>(table.end() - table.first)};
  const bool wants_order = !wanted.keys.empty();
  if (wants_order ? merged_keys(wanted.keys, registers).size() < wanted.keys.size() : passed.empty())
    return std::nullopt;

  std::vector<Path> branches;
  for (const catalog::StoreSet::Member& member : members) {
    check_interrupts();
    const TableRegisters& own = member_registers(table, *member.relation, planner);
    const ExprList values = values_in(table, member, own);
    ExprList tests;
    for (const ExprPtr& conjunct : passed) tests.push_back(substitute(conjunct, table.first, values));
    SortKeys keys;
    for (const bound::SortKey& key : wanted.keys)
      keys.push_back({substitute(key.expr, table.first, values), key.order});
    const Path search =
        source_path({.source = own, .first = own.first, .end = own.end()}, {}, tests, {keys, wanted.rows}, planner);
    node::Project copy;
    for (Slot slot = table.first; slot < table.end(); ++slot) copy.values.push_back({slot, values[slot - table.first]});
    branches.push_back(streamed(search, make_node(std::move(copy), {search.root}), search.rows));
  }
  const Path all = appended(std::move(branches), registers, wanted, planner);
  const bool is_cheaper = !planner.enabled.seqscan || all.cost < estimate_rows(table.stores, planner.context);
  if (wants_order ? !all.is_ordered : !is_cheaper) return std::nullopt;
  return filtered(all, std::move(kept), planner);
}

}  // namespace pgwisp::plan
