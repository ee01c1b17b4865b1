#include "sql/plan/explain/outline.h"

#include <algorithm>
#include <iterator>
#include <set>

#include "runtime/interrupts.h"
#include "sql/context/statement_context.h"
#include "sql/plan/expression_facts.h"

namespace pgwisp::plan {
namespace {

/// Of a value whose type has no fixed length, or is not known.
constexpr int guessed_width = 32;

bool has_detail(const Description& description, std::string_view label) {
  return std::ranges::count(description.details, label, &Property::name) > 0;
}

/// Whether PostgreSQL has nodes of this kind test a condition on the rows that they give.
bool takes_filter(const Description& description) {
  const std::string& type = description.type.empty() ? description.name : description.type;
  return !has_detail(description, "Filter") && (type.ends_with(" Scan") || type.ends_with(" Join") ||
                                                type == "Nested Loop" || type == "Aggregate" || type == "Result");
}

void note_removed_rows(Outline& outline, std::uint64_t removed) {
  if (!outline.measured || !has_detail(outline.description, "Filter")) return;
  const auto loops = static_cast<double>(std::max<std::uint64_t>(outline.measured->starts, 1));
  outline.description.details.push_back(
      Property::number("Rows Removed by Filter", static_cast<double>(removed) / loops));
}

class Outliner {
 public:
  Outliner(const QueryPlan& plan, const ExplainOptions& options, const Measurements& measured,
           StatementContext& context)
      : plan_(plan),
        measured_(measured),
        counters_(options.analyze ? &measured.counters : nullptr),
        names_(plan, options.verbose, context),
        is_shown_(plan.subplans.size()) {}

  Outline whole() {
    Outline top = outline(*plan_.root, plan_.outputs);
    // Those that nothing printed has named, such as the ones among the values of a write.
    for (int index = 0; index < std::ssize(plan_.subplans); ++index) add_subplan(top, index);
    for (const SharedQueryPtr& table : plan_.writing_tables) add_common_table(*table);
    top.children.insert(top.children.begin(), std::make_move_iterator(common_tables_.begin()),
                        std::make_move_iterator(common_tables_.end()));
    return top;
  }

 private:
  /// `outputs` are what the nodes above read of it.
  Outline outline(const Node& node, ExprList outputs) {
    check_stack_depth();
    check_interrupts();
    if (const auto* project = std::get_if<node::Project>(&node.work)) {
      for (ExprPtr& output : outputs) {
        const auto value = std::ranges::find(project->values, register_of(*output), &Computed::slot);
        if (value != project->values.end()) output = value->expr;
        names_.note_operands(*output, node);
      }
      return outline(*node.inputs[0], std::move(outputs));
    }
    if (std::holds_alternative<node::BucketOrder>(node.work)) return outline(*node.inputs[0], std::move(outputs));
    if (const auto* filter = std::get_if<node::Filter>(&node.work)) return filtered(node, *filter, outputs);
    const auto* lookup = std::get_if<node::Lookup>(&node.work);
    if (lookup != nullptr && !has_run(*lookup->hashed)) return outline(*node.inputs[0], std::move(outputs));
    Outline made = bare(node, describe(node, names_).with("Partitions", partitions_of(node)));
    set_outputs(made, node, outputs);
    const std::vector<int> subplans = names_.take_subplans();
    add_inputs(made, node);
    if (made.measured) note_removed_rows(made, made.measured->rejected);
    if (std::holds_alternative<node::Modify>(node.work) && outputs.empty()) {
      made.rows = 0;
      if (made.measured) made.measured->rows = 0;
    }
    for (const int index : subplans) add_subplan(made, index);
    return made;
  }

  std::vector<std::string> partitions_of(const Node& node) const {
    const auto of_work = [&](const auto& work) {
      if constexpr (requires { work.table.pruning; }) {
        if (work.table.pruning != nullptr) return measured_.partitions_of(work.table);
      }
      return std::vector<std::string>();
    };
    return std::visit(of_work, node.work);
  }

  bool has_run(const Node& node) const { return counters_ != nullptr && counters_->by_node.contains(&node); }

  Outline bare(const Node& node, Description description) const {
    Outline made{.description = std::move(description),
                 .startup_cost = node.estimated_startup_cost,
                 .total_cost = node.estimated_cost,
                 .rows = std::max(1.0, node.estimated_rows)};
    if (counters_ == nullptr) return made;
    const auto found = counters_->by_node.find(&node);
    made.measured = found != counters_->by_node.end() ? found->second : eval::RowCounter();
    return made;
  }

  void set_outputs(Outline& made, const Node& node, const ExprList& outputs) {
    for (const ExprPtr& output : outputs) {
      made.outputs.push_back(names_.output(output));
      names_.note_operands(*output, node);
      const int length = output->type.oid != oid::none ? names_.context().base_type(output->type.oid).length : -1;
      made.width += length > 0 ? length : guessed_width;
    }
  }

  Outline filtered(const Node& node, const node::Filter& filter, const ExprList& outputs) {
    Outline own = bare(node, describe(node, names_));
    set_outputs(own, node, outputs);
    const std::vector<int> subplans = names_.take_subplans();
    Outline input = outline(*node.inputs[0], names_.read_from(*node.inputs[0]));
    const std::uint64_t removed = own.measured ? input.measured->rows - own.measured->rows : 0;
    if (takes_filter(input.description)) {
      const std::string condition = names_.condition(filter.conjuncts, input.description.source);
      names_.take_subplans();
      own.description = std::move(input.description).with("Filter", condition);
      own.children = std::move(input.children);
    } else {
      input.relationship = "Subquery";
      own.children.push_back(std::move(input));
    }
    note_removed_rows(own, removed);
    for (const int index : subplans) add_subplan(own, index);
    return own;
  }

  void add_inputs(Outline& made, const Node& node) {
    if (const auto* scan = std::get_if<node::SharedScan>(&node.work)) {
      if (!scan->query->name.empty()) return add_common_table(*scan->query);
      made.children.push_back(outline(*scan->query->root, scan->query->columns.exprs()));
    } else if (const auto* lookup = std::get_if<node::Lookup>(&node.work)) {
      for (const Node* way : {node.inputs[0].get(), lookup->hashed.get()})
        made.children.push_back(outline(*way, names_.read_from(*node.inputs[0])));
    } else if (made.description.name == bitmap_scan_name) {
      made.children.push_back(bitmap(node.inputs.empty() ? node : *node.inputs[0]));
    } else {
      // A later input may read what an earlier one sets.
      made.children.resize(node.inputs.size());
      for (std::size_t place = node.inputs.size(); place-- > 0;)
        made.children[place] = outline(*node.inputs[place], names_.read_from(*node.inputs[place]));
    }
    if (!made.description.inner_holder.empty()) hold(made.children.back(), made.description.inner_holder);
    const bool has_members = made.description.name.ends_with("Append");
    for (Outline& child : made.children)
      child.relationship = has_members ? "Member" : &child == made.children.data() ? "Outer" : "Inner";
  }

  static void hold(Outline& input, const std::string& name) {
    Outline holder{.description = {name},
                   .startup_cost = input.total_cost,
                   .total_cost = input.total_cost,
                   .rows = input.rows,
                   .width = input.width,
                   .outputs = input.outputs,
                   .measured = input.measured};
    if (holder.measured) holder.measured->first_row_time = holder.measured->total_time;
    input.relationship = "Outer";
    holder.children.push_back(std::move(input));
    input = std::move(holder);
  }

  Outline bitmap(const Node& node) {
    if (std::optional<Description> search = describe_index_search(node, names_)) {
      Outline made = bare(node, std::move(*search));
      if (made.measured) made.measured->rows += made.measured->rejected;
      return made;
    }
    if (!std::holds_alternative<node::Append>(node.work)) return outline(node, {});
    Outline any = bare(node, {"BitmapOr"});
    for (const NodePtr& input : node.inputs) any.children.emplace_back(bitmap(*input)).relationship = "Member";
    return any;
  }

  void add_subplan(Outline& parent, int index) {
    const std::shared_ptr<Subplan>& subplan = plan_.subplans[index];
    if (subplan == nullptr || is_shown_[index]) return;
    is_shown_[index] = true;
    // That a subplan keeps its rows goes without saying.
    const auto* kept = std::get_if<node::SharedScan>(&subplan->root->work);
    Outline made = kept != nullptr && kept->query->name.empty()
                       ? outline(*kept->query->root, kept->query->columns.exprs())
                       : outline(*subplan->root, subplan->columns.exprs());
    made.heading = names_.subplan_name(index);
    made.relationship = names_.runs_once(index) ? "InitPlan" : "SubPlan";
    const auto is_later = [](const Outline& child) { return child.relationship != "InitPlan"; };
    std::vector<Outline>& children = parent.children;
    children.insert(names_.runs_once(index) ? std::ranges::find_if(children, is_later) : children.end(),
                    std::move(made));
  }

  void add_common_table(const SharedQuery& query) {
    if (!shown_tables_.insert(&query).second) return;
    Outline made = outline(*query.root, query.columns.exprs());
    made.heading = "CTE " + query.name;
    made.relationship = "InitPlan";
    common_tables_.push_back(std::move(made));
  }

  const QueryPlan& plan_;
  const Measurements& measured_;
  /// Null unless the plan has been run.
  const eval::RowCounters* counters_;
  PlanNames names_;
  /// By subplan.
  std::vector<bool> is_shown_;
  std::set<const SharedQuery*> shown_tables_;
  std::vector<Outline> common_tables_;
};

}  // namespace

Outline outline_of(const QueryPlan& plan, const ExplainOptions& options, const Measurements& measured,
                   StatementContext& context) {
  return Outliner(plan, options, measured, context).whole();
}

}  // namespace pgwisp::plan
