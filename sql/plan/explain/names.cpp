#include "sql/plan/explain/names.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/sql_error.h"
#include "catalog/bound/walk.h"
#include "catalog/objects/relation.h"
#include "catalog/transaction.h"
#include "runtime/interrupts.h"
#include "sql/context/statement_context.h"
#include "sql/deparse/deparse.h"
#include "sql/plan/expression_facts.h"
#include "types/text/quoting.h"

namespace pgwisp::plan {
namespace {

/// Subqueries that each use a column twice double its text at every level, so that is cut short.
constexpr int deepest_expansion = 32;
constexpr int most_expansions = 10'000;
constexpr std::string_view unprinted = "...";

ExprPtr as_written(const GroupCall& call, bool is_window) {
  ExprList operands = call.direct_arguments;
  operands.insert(operands.end(), call.arguments.begin(), call.arguments.end());
  bound::AggregateCall aggregate{.function = call.function,
                                 .distinct = call.distinct,
                                 .has_filter = call.filter != nullptr,
                                 .variadic_array = call.variadic_array};
  for (const bound::SortKey& key : call.order) {
    operands.push_back(key.expr);
    aggregate.order.push_back(key.order);
  }
  if (call.filter) operands.push_back(call.filter);
  const bound::WindowCall windowed{.function = call.function, .has_filter = call.filter != nullptr};
  return bound::make_expr(is_window ? bound::Node(windowed) : aggregate, {call.result_type}, std::move(operands));
}

std::string all_of_texts(const std::vector<std::string>& parts) {
  const std::string joined = fmt::format("{}", fmt::join(parts, " AND "));
  return parts.size() > 1 ? "(" + joined + ")" : joined;
}

}  // namespace

PlanNames::PlanNames(const QueryPlan& plan, bool is_verbose, StatementContext& context)
    : plan_(plan), is_verbose_(is_verbose), context_(context), contents_(plan.register_count) {
  for (const NamedSource& named : plan.sources) {
    sources_[named.first] = {named.alias, named.columns};
    for (std::size_t column = 0; column < named.columns.size(); ++column)
      contents_[named.first + column].source = named.first;
  }
  survey(*plan.root);
  for (const SharedQueryPtr& table : plan.writing_tables) survey(*table->root);
  for (const std::shared_ptr<Subplan>& subplan : plan.subplans) {
    if (subplan != nullptr) survey(*subplan->root);
  }
  make_aliases_distinct();
}

void PlanNames::survey(const Node& node) {
  check_stack_depth();
  check_interrupts();
  if (spans_.contains(&node)) return;
  const int number = node_count_++;
  std::visit([&](const auto& work) { survey_work(work, number); }, node.work);
  for (const NodePtr& input : node.inputs) survey(*input);
  if (const auto* lookup = std::get_if<node::Lookup>(&node.work)) survey(*lookup->hashed);
  spans_[&node] = {number, node_count_};
  if (const auto* scan = std::get_if<node::SharedScan>(&node.work)) survey(*scan->query->root);
}

/// Kinds of nodes say what they set in members of the same few names.
template <class Work>
void PlanNames::survey_work(const Work& work, int number) {
  if constexpr (requires { work.table.relation; }) add_table(work.table, number);
  if constexpr (requires { work.columns.first; }) add_columns(work.columns, number);
  if constexpr (requires { work.grouping; }) add_grouping(work.grouping, number);
  if constexpr (requires { work.values; }) {
    for (const Computed& value : work.values) add_value(value.slot, value.expr, number);
  }
  if constexpr (requires { work.calls; }) {
    for (const GroupCall& call : work.calls) add_value(call.slot, as_written(call, true), number);
  }
  if constexpr (std::is_same_v<Work, node::SearchScan>) {
    for (const auto& condition : work.conditions) contents_[condition.operand.slot].value = condition.operand.expr;
  } else if constexpr (std::is_same_v<Work, node::FunctionScan>) {
    for (const SetItem& item : work.items) {
      add_columns(item.columns, number);
      if (item.columns.size() == 1) add_value(item.columns.first, item.expr, number);
    }
    if (work.ordinality >= 0) contents_[work.ordinality].setters.push_back(number);
  } else if constexpr (std::is_same_v<Work, node::Modify>) {
    const TableRegisters& target = work.modification.target;
    add_table(target, -1);
    for (Slot place = 0; target.holds(target.first + place); ++place)
      add_value(work.modification.written.first + place, register_expr(target.first + place, {}), number);
    if (const auto& conflict = work.modification.on_conflict; conflict && conflict->update) {
      sources_[conflict->excluded.first].alias = "excluded";
      add_table(conflict->excluded, -1);
    }
    if (const auto& change = work.modification.change) {
      sources_[change->old_row.first].alias = "old";
      add_table(change->old_row, -1);
      const auto has_place = [](const TableRegisters& row) {
        return bound::make_expr(bound::Test{bound::Test::null, true}, {oid::boolean},
                                {register_expr(row.column(bound::column_number::ctid), {oid::tid})});
      };
      add_value(change->has_old, has_place(change->old_row), number);
      add_value(change->has_new, has_place(target), number);
      add_value(change->action, bound::make_expr(bound::Returned{bound::Returned::action}, {oid::text}), number);
    }
  }
}

void PlanNames::add_table(const TableRegisters& table, int number) {
  for (Slot slot = table.first; slot < table.end(); ++slot) {
    contents_[slot].source = table.first;
    contents_[slot].setters.push_back(number);
  }
  Source& source = sources_[table.first];
  if (source.alias.empty()) source.alias = table.relation->name;
  source.columns.clear();
  for (const catalog::Column& column : table.relation->columns) source.columns.push_back(column.name);
  source.columns.insert(source.columns.end(), {"ctid", "ctid", "ctid", "xmin", "cmin", "xmax", "cmax", "tableoid"});
}

void PlanNames::add_columns(const Columns& columns, int number) {
  for (std::size_t column = 0; column < columns.size(); ++column)
    contents_[columns.first + column].setters.push_back(number);
}

/// Of the branches of a union, the first gives the name.
void PlanNames::add_value(Slot slot, ExprPtr value, int number) {
  Content& content = contents_[slot];
  content.setters.push_back(number);
  if (!content.value && content.source == no_source) content.value = std::move(value);
}

void PlanNames::add_grouping(const Grouping& grouping, int number) {
  for (const Computed& key : grouping.keys) add_value(key.slot, key.expr, number);
  for (const Computed& value : grouping.dependents) add_value(value.slot, value.expr, number);
  for (const GroupCall& call : grouping.aggregates) add_value(call.slot, as_written(call, false), number);
  for (const Grouping::Mask& mask : grouping.masks) {
    ExprList keys;
    keys.reserve(mask.keys.size());
    for (const int key : mask.keys) keys.push_back(grouping.keys[key].expr);
    add_value(mask.slot, bound::make_expr(bound::Grouping{}, {oid::int4}, std::move(keys)), number);
  }
}

void PlanNames::make_aliases_distinct() {
  std::set<std::string> taken;
  std::map<std::string, int> repeats;
  for (auto& [first, source] : sources_) {
    const std::string wanted = source.alias;
    while (!taken.insert(source.alias).second) source.alias = fmt::format("{}_{}", wanted, ++repeats[wanted]);
  }
}

std::string PlanNames::alias(Slot source) const {
  const auto found = sources_.find(source);
  return found != sources_.end() ? found->second.alias : "";
}

std::string PlanNames::text(const ExprPtr& expr, Slot own) {
  qualifies_ = is_verbose_ || own != no_source || sources_.size() > 1;
  own_ = is_verbose_ ? no_source : own;
  expansions_ = 0;
  return print(*expr);
}

std::string PlanNames::output(const ExprPtr& expr) {
  qualifies_ = sources_.size() > 1;
  own_ = no_source;
  expansions_ = 0;
  return print(*expr);
}

std::vector<std::string> PlanNames::texts(const ExprList& exprs) {
  std::vector<std::string> all(exprs.size());
  std::ranges::transform(exprs, all.begin(), [&](const ExprPtr& expr) { return text(expr); });
  return all;
}

std::string PlanNames::condition(std::span<const ExprPtr> conjuncts, Slot own) {
  std::vector<std::string> parts(conjuncts.size());
  std::ranges::transform(conjuncts, parts.begin(), [&](const ExprPtr& conjunct) { return text(conjunct, own); });
  return all_of_texts(parts);
}

std::string PlanNames::equalities(const JoinKeys& keys) {
  std::vector<std::string> parts = texts(keys.outer);
  for (std::size_t key = 0; key < parts.size(); ++key)
    parts[key] = fmt::format("({} = {})", parts[key], text(keys.inner[key]));
  return all_of_texts(parts);
}

std::vector<std::string> PlanNames::sort_keys(std::span<const bound::SortKey> keys) {
  std::vector<std::string> all;
  all.reserve(keys.size());
  for (const auto& [expr, order] : keys) {
    std::string& key = all.emplace_back(is_column(*expr) ? text(expr) : "(" + text(expr) + ")");
    if (order.descending) key += " DESC";
    if (order.nulls_first != order.descending) key += order.nulls_first ? " NULLS FIRST" : " NULLS LAST";
  }
  return all;
}

bool PlanNames::is_column(const bound::Expr& expr) const {
  const bound::Expr* current = &expr;
  for (int depth = 0; depth < deepest_expansion && register_of(*current) >= 0; ++depth) {
    const ExprPtr& value = contents_[register_of(*current)].value;
    if (!value) return true;
    current = value.get();
  }
  return false;
}

bool PlanNames::runs_once(int index) const {
  const auto known = is_correlated_.find(index);
  return known != is_correlated_.end() && !known->second && !plan_.subplans[index]->test;
}

std::string PlanNames::subplan_name(int index) const {
  return runs_once(index) ? fmt::format("InitPlan {} (returns ${})", index + 1, index)
                          : fmt::format("SubPlan {}", index + 1);
}

std::string PlanNames::print(const bound::Expr& expr) {
  const int depth = depth_;
  try {
    return deparse::plan_expression(context_, expr, [this](const bound::Expr& part) { return leaf(part); });
  } catch (const SqlError& error) {
    if (error.fields().state != SqlState::feature_not_supported) throw;
    depth_ = depth;
    return std::string(unprinted);
  }
}

std::string PlanNames::leaf(const bound::Expr& expr) {
  if (expr.is<bound::Parameter>()) return "";
  if (const auto* held = expr.as<bound::Register>()) {
    if (depth_ == 0) reads_.try_emplace(held->index, expr.type);
    return register_text(held->index);
  }
  const auto* call = expr.as<bound::Subplan>();
  if (call == nullptr || plan_.subplans[call->index] == nullptr) return std::string(unprinted);
  for (const ExprPtr& outer : expr.args) reads_.try_emplace(register_of(*outer), outer->type);
  is_correlated_[call->index] = !expr.args.empty();
  named_subplans_.push_back(call->index);
  if (runs_once(call->index)) return fmt::format("${}", call->index);
  const bool is_hashed = !plan_.subplans[call->index]->hash_keys.inner.empty();
  return fmt::format("({}{})", is_hashed ? "hashed " : "", subplan_name(call->index));
}

std::string PlanNames::register_text(Slot slot) {
  const Content& content = contents_[slot];
  if (content.source != no_source) {
    const Source& source = sources_.at(content.source);
    const std::string column = quote_identifier(source.columns[slot - content.source]);
    return qualifies_ && content.source != own_ ? quote_identifier(source.alias) + "." + column : column;
  }
  if (!content.value || depth_ == deepest_expansion || ++expansions_ > most_expansions) return std::string(unprinted);
  ++depth_;
  std::string value = print(*content.value);
  --depth_;
  return value;
}

void PlanNames::note_operands(const bound::Expr& output, const Node& node) {
  SlotList registers;
  collect_registers(output, registers);
  for (const Slot slot : registers) {
    const Content& content = contents_[slot];
    if (!content.value || content.setters.empty() || content.setters.front() != spans_.at(&node).first) continue;
    bound::contains(*content.value, [&](const bound::Expr& part) {
      if (const auto* held = part.as<bound::Register>()) reads_.try_emplace(held->index, part.type);
      return false;
    });
  }
}

ExprList PlanNames::read_from(const Node& node) const {
  const Span span = spans_.at(&node);
  ExprList read;
  for (const auto& [slot, type] : reads_) {
    check_interrupts();
    const auto is_within = [&](int setter) { return setter >= span.first && setter < span.end; };
    if (std::ranges::any_of(contents_[slot].setters, is_within)) read.push_back(register_expr(slot, type));
  }
  return read;
}

}  // namespace pgwisp::plan
