// Moves a write from a view to the relation under it, one view at a time.
#include <algorithm>

#include "catalog/bound/substitute.h"
#include "catalog/transaction.h"
#include "sql/bind/writes/write_rules.h"
#include "sql/rewrite/defaults.h"
#include "sql/rewrite/rewriter.h"
#include "sql/rewrite/source_privileges.h"
#include "sql/rewrite/views.h"
#include "storage/locks/lock_tag.h"

namespace pgwisp::rewrite {
namespace {

using bound::Assignment;
using bound::Command;
using bound::ExprPtr;
using catalog::Relation;

std::string_view verb_of(Command command) {
  if (command == Command::merge) return "merge into";
  return command == Command::insert ? "insert into" : command == Command::update ? "update" : "delete from";
}

/// The column that a view's output shows unchanged, or 0.
int plain_column(const bound::Target& shown) {
  const auto* column = shown.expr->as<bound::Column>();
  return column != nullptr ? std::max(column->number, 0) : 0;
}

bool writes_values(const bound::Query& query) {
  const auto has_values = [](Command command) { return command == Command::insert || command == Command::update; };
  return has_values(query.command) ||
         std::ranges::any_of(query.modification->merge_actions, has_values, &bound::MergeAction::command);
}

void require_updatable(const Relation& view, const bound::Query& query, const catalog::Transaction& catalog) {
  std::string_view why = view.query != nullptr ? why_not_updatable(*view.query, catalog) : "It is a system view.";
  if (why.empty() && writes_values(query) && std::ranges::none_of(view.query->targets, plain_column))
    why = "The view has no column that can be written.";
  if (!why.empty()) throw unwritable_view(view, *command_passed_on(view, query), why);
  for (const bound::MergeAction& action : query.modification->merge_actions) {
    if (action.command == Command::select || passes_writes_on(view, action.command)) continue;
    throw SqlError(SqlState::feature_not_supported, "cannot merge into view \"{}\"", view.name)
        .detail("The view has an INSTEAD OF trigger for some of the actions, and needs one for all or for none.");
  }
}

/// One view, and the relation under it.
class ViewStep {
 public:
  ViewStep(bound::Query& query, const Relation& view, const Relation& under, Rewriter& rewriter)
      : query_(query),
        write_(*query.modification),
        view_(view),
        under_(under),
        rewriter_(rewriter),
        columns_(view.query->targets.size()) {}

  /// `is_checked` says whether the rows that are written must satisfy the view's condition.
  void take(bool is_checked) {
    move_assignments(write_.assignments, query_.command, write_.overriding);
    for (bound::MergeAction& action : write_.merge_actions)
      move_assignments(action.assignments, action.command, action.overriding);
    if (write_.on_conflict && write_.on_conflict->updates)
      move_assignments(write_.on_conflict->assignments, Command::update, bound::Overriding::nothing);
    replace_view_columns();
    if (query_.command == Command::insert && !is_checked) return;
    const ExprPtr condition = as_read_from(rewritten(view_.query->where), write_.target);
    if (is_checked && condition != nullptr)
      write_.view_checks.insert(write_.view_checks.begin(), {view_.name, condition});
    if (query_.command != Command::insert) restrict_rows(condition);
  }

 private:
  bool is_view_source(int source) const {
    return source == write_.target || (write_.on_conflict && source == write_.on_conflict->excluded_source);
  }

  ExprPtr rewritten(const ExprPtr& part) {
    return rewriter_.rewrite_part(part, reader_under(view_, rewriter_.objects));
  }

  /// A column that the statement does not use needs no privileges for its subqueries.
  ExprPtr shown(int number, int source) {
    ExprPtr& column = columns_[number - 1];
    if (column == nullptr) column = rewritten(view_.query->targets[number - 1].expr);
    // Each use is a node of its own, as `Assignment::whole` is known by its address.
    return std::make_shared<const bound::Expr>(*as_read_from(column, source));
  }

  ExprPtr whole_row(const bound::ValueType& type, int source) {
    bound::RowConstructor row;
    bound::ExprList fields;
    for (int number = 1; number <= view_.column_count(); ++number) {
      row.names.push_back(view_.column(number).name);
      fields.push_back(shown(number, source));
    }
    return bound::make_expr(std::move(row), type, std::move(fields));
  }

  void replace_view_columns() {
    bound::substitute(query_, [&](const ExprPtr& node, int depth) {
      const auto* read = node->as<bound::Column>();
      if (read == nullptr || read->levels_up != depth || !is_view_source(read->source)) return node;
      return bound::moved_inward(
          read->number > 0 ? shown(read->number, read->source) : whole_row(node->type, read->source), depth);
    });
    for (int index = 0; index < std::ssize(query_.sources); ++index) {
      if (!is_view_source(index)) continue;
      bound::Source& source = query_.sources[index];
      auto& named = std::get<bound::RelationSource>(source.what);
      named.relation = under_.oid;
      named.only = std::get<bound::RelationSource>(view_.query->sources[0].what).only;
      source.columns.clear();
      for (const catalog::Column& column : under_.columns) source.columns.push_back({column.name, column.type});
    }
  }

  /// A barrier begins a lower security level, which the conditions of the views under it join. MERGE needs one
  /// anyway, since a source row must count as unmatched if the view hides its match.
  void restrict_rows(const ExprPtr& condition) {
    bound::ExprList& levels = std::get<bound::RelationSource>(query_.sources[write_.target].what).security_levels;
    if (is_security_barrier(view_) || (query_.command == Command::merge && levels.empty()))
      levels.insert(levels.begin(), nullptr);
    ExprPtr& place = levels.empty() ? query_.where : levels.front();
    place = conjunction_of(condition, place);
  }

  /// By the column under the view, which may show one twice.
  std::map<int, Assignment> by_column_under(std::vector<Assignment>& assignments) const {
    std::map<int, Assignment> moved;
    for (Assignment& assignment : assignments) {
      const int column = plain_column(view_.query->targets[assignment.column - 1]);
      if (column == 0) {
        throw SqlError(SqlState::feature_not_supported, R"(cannot {} column "{}" of view "{}")",
                       verb_of(query_.command), view_.column(assignment.column).name, view_.name)
            .detail("Only the columns that a view shows unchanged can be written.");
      }
      assignment.column = column;
      const auto [entry, is_new] = moved.try_emplace(column, assignment);
      if (is_new) continue;
      Assignment& earlier = entry->second;
      if (earlier.whole == nullptr || assignment.whole == nullptr) {
        throw SqlError(SqlState::syntax_error, "multiple assignments to same column \"{}\"",
                       under_.column(column).name);
      }
      earlier.value = bound::substitute(
          assignment.value, [&](const ExprPtr& node, int) { return node == assignment.whole ? earlier.value : node; });
    }
    return moved;
  }

  void move_assignments(std::vector<Assignment>& assignments, Command command, bound::Overriding overriding) {
    std::map<int, Assignment> moved = by_column_under(assignments);
    assignments.clear();
    for (auto& [number, assignment] : moved) {
      if (command != Command::insert) require_assignable(under_.column(number), command, bound::Overriding::nothing);
      assignments.push_back(std::move(assignment));
    }
    if (command == Command::insert) complete_insert(assignments, query_, under_, overriding, rewriter_.context);
  }

  bound::Query& query_;
  bound::Modification& write_;
  const Relation& view_;
  const Relation& under_;
  Rewriter& rewriter_;
  /// The view's outputs, as they are first needed.
  bound::ExprList columns_;
};

}  // namespace

SqlError unwritable_view(const Relation& view, Command command, std::string_view why) {
  return SqlError(SqlState::object_not_in_prerequisite_state, "cannot {} view \"{}\"", verb_of(command), view.name)
      .detail("{}", why)
      .hint("An INSTEAD OF trigger or an unconditional INSTEAD rule on the view would allow it.");
}

std::optional<Command> command_passed_on(const Relation& relation, const bound::Query& query) {
  if (query.command != Command::merge)
    return passes_writes_on(relation, query.command) ? std::optional(query.command) : std::nullopt;
  for (const bound::MergeAction& action : query.modification->merge_actions) {
    if (action.command != Command::select && passes_writes_on(relation, action.command)) return action.command;
  }
  return std::nullopt;
}

void write_through_view(Write& write, const Relation& view, Rewriter& rewriter) {
  catalog::Transaction& objects = rewriter.objects;
  bound::Query& query = *write.query;
  rewriter.require_unrestricted(view);
  require_updatable(view, query, objects);
  query.modification->views.push_back(view.oid);
  const Relation& under = objects.open_relation(std::get<bound::RelationSource>(view.query->sources[0].what).relation,
                                                storage::LockMode::row_exclusive);
  write.role = reader_under(view, objects);
  write.cascades_checks = write.cascades_checks || view.check_option == catalog::CheckOption::cascaded;
  const bool is_checked = write.cascades_checks || view.check_option == catalog::CheckOption::local;
  ViewStep(query, view, under, rewriter).take(is_checked && writes_values(query));
  rewriter.check_privileges([&] { require_privileges_under(view, query, write.reads_target, objects); });
}

}  // namespace pgwisp::rewrite
