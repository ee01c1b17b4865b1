#include "sql/plan/description.h"

#include <algorithm>
#include <array>

#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/plan/expression_facts.h"
#include "sql/plan/ordering.h"
#include "types/text/quoting.h"

namespace pgwisp::plan {
namespace {

constexpr std::array write_names{"", "Insert", "Update", "Delete", "Merge"};

Description join_named(const std::string& method, JoinType type) {
  constexpr std::array names{"Inner", "Left", "Right", "Full", "Semi", "Anti"};
  const std::string kind = names[static_cast<int>(type)];
  const std::string plain = method == "Nested Loop" ? method : method + " Join";
  return {.name = type == JoinType::inner ? plain : method + " " + kind + " Join",
          .type = plain,
          .traits = {Property::text("Join Type", kind)}};
}

Description aggregate_named(std::string name, std::string strategy) {
  return {.name = std::move(name),
          .type = "Aggregate",
          .kind = {Property::text("Strategy", std::move(strategy)), Property::text("Partial Mode", "Simple")}};
}

std::span<const ExprPtr> conditions_of(const node::SearchScan& scan) {
  return std::span(scan.conjuncts).first(scan.conditions.size());
}

struct Describer {
  Description operator()(const node::Values& work) const {
    return work.columns.size() == 0 ? Description{"Result"} : on({"Values Scan"}, work.columns.first);
  }
  Description operator()(const node::TableScan& work) const {
    return filtering(on({"Seq Scan"}, work.table), work.conjuncts);
  }
  Description operator()(const node::IndexScan& work) const {
    const IndexSearch& search = work.search;
    if (search.in_table_order) return bitmap_scan(work.table, search.conditions, work.conjuncts);
    Description scan{.name = search.backward ? "Index Scan Backward" : "Index Scan",
                     .type = "Index Scan",
                     .target = " using " + quote_identifier(search.index->name),
                     .traits = {Property::text("Scan Direction", search.backward ? "Backward" : "Forward"),
                                Property::text("Index Name", search.index->name)}};
    return filtering(
        on(std::move(scan), work.table).with("Index Cond", names.condition(search.conditions, work.table.first)),
        work.conjuncts);
  }
  Description operator()(const node::SearchScan& work) const {
    return bitmap_scan(work.table, conditions_of(work), std::span(work.conjuncts).subspan(work.conditions.size()));
  }
  Description operator()(const node::IndexUnion& work) const { return bitmap_scan(work.table, {}, work.conjuncts); }
  Description operator()(const node::PositionScan& work) const {
    return on({"Tid Scan"}, work.table).with("TID Cond", names.condition(work.conjuncts, work.table.first));
  }
  Description operator()(const node::ComputedScan& work) const {
    return on({"Seq Scan"}, work.table)
        .with("Lookup Key", work.is_lookup ? work.table.relation->column(work.key_column).name : "");
  }
  Description operator()(const node::FunctionScan& work) const {
    const SetItem& item = work.items[0];
    const auto* call = work.items.size() == 1 ? item.expr->as<bound::Call>() : nullptr;
    const Intrinsic form = call != nullptr ? catalog.routine(call->function).intrinsic() : Intrinsic::none;
    if (form == Intrinsic::xml_table || form == Intrinsic::json_table) {
      return on({"Table Function Scan"}, item.columns.first, "Table Function Name", nullptr,
                form == Intrinsic::xml_table ? "xmltable" : "json_table")
          .with("Table Function Call", names.is_verbose() ? names.text(item.expr) : "");
    }
    Description scan =
        call != nullptr ? on({"Function Scan"}, item.columns.first, "Function Name", &catalog.routine(call->function))
                        : on({"Function Scan"}, item.columns.first);
    std::string calls;
    for (const SetItem& each : work.items) calls += (calls.empty() ? "" : ", ") + names.text(each.expr);
    return std::move(scan).with("Function Call", names.is_verbose() ? calls : "");
  }
  Description operator()(const node::TransitionScan& work) const {
    return on({"Named Tuplestore Scan"}, work.columns.first);
  }
  Description operator()(const node::SharedScan& work) const {
    if (work.query->name.empty()) return {"Materialize"};
    return on({"CTE Scan"}, work.columns.first, "CTE Name", nullptr, work.query->name);
  }
  Description operator()(const node::Filter& work) const {
    return Description{"Subquery Scan"}.with("Filter", names.condition(work.conjuncts));
  }
  Description operator()(const node::Gate& work) const {
    return Description{"Result"}.with("One-Time Filter", names.condition(work.conjuncts));
  }
  Description operator()(const node::Project&) const { return {"Result"}; }
  Description operator()(const node::Append&) const { return {"Append"}; }
  Description operator()(const node::MergeAppend& work) const {
    return Description{"Merge Append"}.with("Sort Key", names.sort_keys(work.keys));
  }
  Description operator()(const node::BucketOrder&) const { return {"Result"}; }
  Description operator()(const node::Disturb& work) const {
    return Description{work.shuffles ? "Shuffle" : "Reverse"}.with("Tie Key", names.texts(exprs_of(work.keys)));
  }
  Description operator()(const node::Limit&) const { return {"Limit"}; }
  Description operator()(const node::Distinct& work) const {
    std::vector<std::string> keys = names.texts(work.keys);
    if (work.is_sorted) return {"Unique"};
    return aggregate_named("HashAggregate", "Hashed").with("Group Key", std::move(keys));
  }
  Description operator()(const node::NestedLoop& work) const { return join_named("Nested Loop", work.type); }
  Description operator()(const node::HashJoin& work) const {
    const bool has_keys = !work.keys.inner.empty();
    Description join = join_named(has_keys ? "Hash" : "Nested Loop", work.type);
    join.inner_holder = has_keys ? "Hash" : "Materialize";
    return std::move(join)
        .with("Hash Cond", names.equalities(work.keys))
        .with("Join Filter", names.condition(work.conjuncts));
  }
  Description operator()(const node::Lookup&) const { return {"Adaptive Lookup"}; }
  Description operator()(const node::Aggregate& work) const {
    if (work.grouping.keys.empty()) return aggregate_named("Aggregate", "Plain");
    ExprList keys(work.grouping.keys.size());
    std::ranges::transform(work.grouping.keys, keys.begin(), &Computed::expr);
    return (work.is_sorted ? aggregate_named("GroupAggregate", "Sorted") : aggregate_named("HashAggregate", "Hashed"))
        .with("Group Key", names.texts(keys));
  }
  Description operator()(const node::Sort& work) const {
    const auto presorted = std::span(work.keys).first(work.presorted_keys);
    return Description{presorted.empty() ? "Sort" : "Incremental Sort"}
        .with("Sort Key", names.sort_keys(work.keys))
        .with("Presorted Key", names.texts(exprs_of(presorted)))
        .with("Sort Method", work.wanted_rows >= 0 ? "top-N heapsort" : "");
  }
  Description operator()(const node::Window& work) const {
    std::vector<bound::SortKey> keys;
    keys.reserve(work.window.partition_by.size() + work.window.order_by.size());
    for (const ExprPtr& key : work.window.partition_by) keys.push_back({key});
    keys.insert(keys.end(), work.window.order_by.begin(), work.window.order_by.end());
    return Description{"WindowAgg"}.with(work.is_presorted ? "Presorted Key" : "Sort Key", names.sort_keys(keys));
  }
  Description operator()(const node::SetDifference& work) const {
    const std::string command = std::string(work.is_intersect ? "Intersect" : "Except") + (work.all ? " All" : "");
    names.texts(work.columns.exprs());
    return {.name = "HashSetOp " + command,
            .type = "SetOp",
            .kind = {Property::text("Strategy", "Hashed")},
            .traits = {Property::text("Command", command)}};
  }
  Description operator()(const node::RecursiveUnion&) const { return {"Recursive Union"}; }
  Description operator()(const node::WorkTableScan& work) const { return on({"WorkTable Scan"}, work.columns.first); }
  Description operator()(const node::Modify& work) const {
    const Modification& what = work.modification;
    const std::string operation = write_names[static_cast<int>(what.command)];
    Description write =
        on({.name = operation, .type = "ModifyTable", .kind = {Property::text("Operation", operation)}}, what.target);
    if (!what.on_conflict) return write;
    std::vector<std::string> arbiters;
    arbiters.reserve(what.on_conflict->indexes.size());
    for (const Oid index : what.on_conflict->indexes) arbiters.push_back(catalog.relation(index).name);
    const std::optional<Modification::Action>& update = what.on_conflict->update;
    return std::move(write)
        .with("Conflict Resolution", update ? "UPDATE" : "NOTHING")
        .with("Conflict Arbiter Indexes", std::move(arbiters))
        .with("Conflict Filter", update ? names.condition(update->conditions) : "");
  }
  Description operator()(const node::LockRows&) const { return {"LockRows"}; }

  /// Adds what the node reads: an object, or a common table, or with neither just an alias.
  Description on(Description node, Slot source, const std::string& label = "", const catalog::Object* object = nullptr,
                 std::string name = "") const {
    if (object != nullptr) name = object->name;
    const std::string alias = names.alias(source).empty() ? name : names.alias(source);
    node.source = source;
    if (alias.empty()) return node;
    node.target += " on ";
    if (!name.empty()) node.traits.push_back(Property::text(label, name));
    if (object != nullptr && names.is_verbose()) {
      const Oid schema = catalog.schema_of(*object);
      const std::string schema_name(schema == catalog.temporary_schema() ? "pg_temp" : catalog.schema_name(schema));
      node.traits.push_back(Property::text("Schema", schema_name));
      node.target += quote_identifier(schema_name) + ".";
    }
    if (!name.empty() && name != alias) node.target += quote_identifier(name) + " ";
    node.target += quote_identifier(alias);
    node.traits.push_back(Property::text("Alias", alias));
    return node;
  }

  Description on(Description node, const TableRegisters& table) const {
    return on(std::move(node), table.first, "Relation Name", table.relation);
  }

  Description filtering(Description scan, std::span<const ExprPtr> conjuncts) const {
    const Slot source = scan.source;
    return std::move(scan).with("Filter", names.condition(conjuncts, source));
  }

  Description bitmap_scan(const TableRegisters& table, std::span<const ExprPtr> conditions,
                          std::span<const ExprPtr> conjuncts) const {
    return filtering(
        on({std::string(bitmap_scan_name)}, table).with("Recheck Cond", names.condition(conditions, table.first)),
        conjuncts);
  }

  PlanNames& names;
  const catalog::Transaction& catalog;
};

Description bitmap_index_scan(const catalog::Relation& index, std::string condition) {
  return Description{.name = "Bitmap Index Scan",
                     .target = " on " + quote_identifier(index.name),
                     .traits = {Property::text("Index Name", index.name)}}
      .with("Index Cond", std::move(condition));
}

}  // namespace

Description Description::with(std::string label, std::string text) && {
  if (!text.empty()) details.push_back(Property::text(std::move(label), std::move(text)));
  return std::move(*this);
}

Description Description::with(std::string label, std::vector<std::string> texts) && {
  if (!texts.empty()) details.push_back(Property::texts(std::move(label), std::move(texts)));
  return std::move(*this);
}

Description describe(const Node& node, PlanNames& names) {
  return std::visit(Describer{names, names.context().catalog()}, node.work);
}

std::optional<Description> describe_index_search(const Node& node, PlanNames& names) {
  if (const auto* scan = std::get_if<node::IndexScan>(&node.work))
    return bitmap_index_scan(*scan->search.index, names.condition(scan->search.conditions, scan->table.first));
  if (const auto* scan = std::get_if<node::SearchScan>(&node.work))
    return bitmap_index_scan(scan->index.relation(), names.condition(conditions_of(*scan), scan->table.first));
  return std::nullopt;
}

}  // namespace pgwisp::plan
