#include "sql/rewrite/rule_actions.h"

#include <algorithm>

#include "catalog/bound/substitute.h"
#include "catalog/bound/walk.h"
#include "runtime/interrupts.h"
#include "sql/bind/policies_and_rules.h"
#include "sql/rewrite/policies.h"
#include "sql/rewrite/source_privileges.h"

namespace pgwisp::rewrite {
namespace {

using bound::Command;
using bound::ExprPtr;
using bound::Query;
using catalog::Rule;

/// A query that is nothing but an expression, for the walks that take queries.
Query holding(ExprPtr expr) {
  Query query;
  query.where = std::move(expr);
  return query;
}

/// Changes the references to common tables that reach `query` or beyond. `depth` is how far inside it they stand.
template <class Change>
void change_table_references(Query& query, const Change& change, int depth = 0) {
  check_stack_depth();
  for (bound::Source& source : query.sources) {
    auto* table = std::get_if<bound::CommonTableSource>(&source.what);
    if (table != nullptr && table->levels_up >= depth) change(*table, depth);
  }
  bound::replace_subqueries(query, [&](const bound::QueryPtr& inner) {
    auto copy = std::make_shared<Query>(*inner);
    change_table_references(*copy, change, depth + 1);
    return copy;
  });
}

/// As `bound::moved_inward`, for an expression whose subqueries may read common tables.
ExprPtr nested_deeper(const ExprPtr& expr, int levels) {
  if (levels == 0) return expr;
  Query moved = holding(bound::moved_inward(expr, levels));
  change_table_references(moved, [&](bound::CommonTableSource& table, int) { table.levels_up += levels; });
  return moved.where;
}

void renumber(bound::FromItem& item, int first_source) {
  check_stack_depth();
  if (item.source >= 0) item.source += first_source;
  for (bound::FromItem& side : item.sides) renumber(side, first_source);
}

/// The write as it reads once its sources and common tables follow those of `host`, which is `levels` further in.
Query moved_behind(Query write, const Query& host, int levels) {
  const auto first_source = static_cast<int>(host.sources.size());
  bound::substitute(write, [&](const ExprPtr& node, int depth) {
    const auto* read = node->as<bound::Column>();
    if (read == nullptr || read->levels_up != depth) return node;
    return bound::make_expr(bound::Column{depth, first_source + read->source, read->number}, node->type);
  });
  change_table_references(write, [&](bound::CommonTableSource& table, int depth) {
    if (table.levels_up == depth) {
      table.index += static_cast<int>(host.common_tables.size());
    } else {
      table.levels_up += levels;
    }
  });
  for (bound::FromItem& item : write.from) renumber(item, first_source);
  write.modification->target += first_source;
  return write;
}

/// Replaces the columns of the query `levels` outside by what `value` gives for them at the level of `query` itself.
template <class Value>
void replace_outer_columns(Query& query, int levels, const Value& value) {
  bound::substitute(query, [&](const ExprPtr& node, int depth) {
    const auto* read = node->as<bound::Column>();
    return read != nullptr && read->levels_up == depth + levels ? nested_deeper(value(*read, node->type), depth) : node;
  });
}

/// A row of the relation, from a function that gives a column's value for its number.
template <class Value>
ExprPtr row_of(const catalog::Relation& relation, const bound::ValueType& type, const Value& value) {
  bound::RowConstructor row;
  bound::ExprList fields;
  for (int number = 1; number <= relation.column_count(); ++number) {
    const catalog::Column& column = relation.column(number);
    row.names.push_back(column.name);
    fields.push_back(column.dropped ? bound::make_constant(Datum::null(), {oid::int4}) : value(number));
  }
  return bound::make_expr(std::move(row), type, std::move(fields));
}

bool is_row_subquery(const bound::Expr& expr) {
  return expr.is<bound::Subquery>() && expr.as<bound::Subquery>()->kind == bound::Subquery::row;
}

void require_mergeable_tables(const Query& write, const Query& host, bool is_nested) {
  for (const bound::CommonTable& table : write.common_tables) {
    if (std::ranges::count(host.common_tables, table.name, &bound::CommonTable::name) != 0) {
      throw SqlError(SqlState::feature_not_supported,
                     "WITH query name \"{}\" appears in both a rule action and the query being rewritten", table.name);
    }
    if (is_nested && table.query->modification) {
      throw SqlError(
          SqlState::feature_not_supported,
          "INSERT...SELECT rule actions are not supported for queries having data-modifying statements in WITH");
    }
  }
}

}  // namespace

RuleFiring::RuleFiring(const Rule& rule, const catalog::Relation& relation, const Write& write, Rewriter& rewriter)
    : relation_(relation),
      write_(write),
      rewriter_(rewriter),
      condition_(rewriter.rewrite_part(rule.condition, relation.owner)) {}

/// A column of OLD or NEW, at the level of the write.
ExprPtr RuleFiring::row_value(const Query& write, int row, int number, const bound::ValueType& type) const {
  const auto new_column = [&](int column) { return row_value(write, row, column, relation_.column(column).type); };
  if (row == Rule::new_source && number == bound::column_number::whole_row) return row_of(relation_, type, new_column);
  if (row == Rule::new_source && number > 0) {
    if (const catalog::Column& column = relation_.column(number); column.generated) {
      return bound::replace_columns(column.default_value, [&](const bound::Expr& read) {
        return row_value(write, row, read.as<bound::Column>()->number, read.type);
      });
    }
    const std::vector<bound::Assignment>& assignments = write.modification->assignments;
    const auto assigned = std::ranges::find(assignments, number, &bound::Assignment::column);
    if (assigned != assignments.end()) {
      if (!bound::contains(*assigned->value, is_row_subquery)) return assigned->value;
      throw SqlError(SqlState::feature_not_supported,
                     "NEW variables in ON UPDATE rules cannot reference columns that are part of a multiple "
                     "assignment in the subject UPDATE command");
    }
  }
  return write.command == Command::insert
             ? bound::make_constant(Datum::null(), type)
             : bound::make_expr(bound::Column{0, write.modification->target, number}, type);
}

ExprPtr RuleFiring::condition_over(const Query& write) const {
  Query condition = holding(condition_);
  replace_outer_columns(condition, 0, [&](const bound::Column& read, const bound::ValueType& type) {
    return row_value(write, read.source, read.number, type);
  });
  return condition.where;
}

ExprPtr RuleFiring::leaves_row_alone() const {
  return bound::make_expr(bound::Test{bound::Test::is_true, true}, {oid::boolean}, {condition_over(*write_.query)});
}

/// An action that has nothing to do with the rows of the target is not repeated for each.
bool RuleFiring::scans_target(const Query& action) const {
  const Query& write = *write_.query;
  if (write.command == Command::insert) return false;
  const Query condition = holding(condition_);
  const auto reads = [&](int row) { return reads_rule_row(action, row) || !columns_read(condition, row).empty(); };
  return reads(Rule::old_source) || reads(Rule::new_source) ||
         !columns_read(holding(write.where), write.modification->target).empty();
}

/// `write` has been moved behind the host.
void RuleFiring::join(Query& host, const Query& write, bool scans) const {
  const int target = write.modification->target;
  std::vector<bound::FromItem> from = write.from;
  std::erase_if(from, [&](const bound::FromItem& item) { return item.source == target && !scans; });
  const ExprPtr where = conjunction_of(condition_over(write), write.where);
  if (host.set_operation && (!from.empty() || where != nullptr))
    throw SqlError(SqlState::feature_not_supported,
                   "conditional UNION/INTERSECT/EXCEPT statements are not implemented");

  host.common_tables.insert(host.common_tables.end(), write.common_tables.begin(), write.common_tables.end());
  if (host.set_operation) return;
  host.sources.insert(host.sources.end(), write.sources.begin(), write.sources.end());
  host.from.insert(host.from.begin(), from.begin(), from.end());
  host.where = conjunction_of(host.where, where);
  std::erase(std::get<bound::RelationSource>(host.sources[target].what).security_levels, nullptr);
  if (!scans) return;
  if (relation_.kind == catalog::RelationKind::view) return rewriter_.open_scan(host, target, write_.role, false);
  apply_read_policies(host, target, write_.role, write.command == Command::update, rewriter_);
}

/// The action's RETURNING gives a row of the rule's relation, which the write's RETURNING then reads.
void RuleFiring::return_rows(Query& action, const Query& write, bool has_its_sources) const {
  const std::vector<bound::Target> given = std::exchange(action.targets, {});
  if (given.empty()) return;
  const auto column = [&](int number) {
    if (number > 0 && number <= std::ssize(given)) return given[number - 1].expr;
    throw SqlError(SqlState::internal_error, "could not find replacement targetlist entry for attno {}", number);
  };
  const auto out_of_reach = [] {
    return not_supported("RETURNING from other tables, where a rule replaces the statement by INSERT ... SELECT");
  };
  Query returning;
  returning.targets = write.targets;
  if (!has_its_sources && !write.common_tables.empty())
    change_table_references(returning, [&](bound::CommonTableSource&, int) { throw out_of_reach(); });
  replace_outer_columns(returning, 0, [&](const bound::Column& read, const bound::ValueType& type) {
    if (read.source == write.modification->target)
      return read.number == bound::column_number::whole_row ? row_of(relation_, type, column) : column(read.number);
    if (!has_its_sources) throw out_of_reach();
    return bound::make_expr(bound::Column{0, read.source, read.number}, type);
  });
  action.targets = std::move(returning.targets);
}

Write RuleFiring::merged(const Query& action) const {
  std::shared_ptr<Query> merged = rewriter_.rewrite_reads(action, {relation_.owner});
  if (merged == nullptr) merged = std::make_shared<Query>(action);

  // The rows of the write join those of the action, or those of the SELECT that it inserts.
  std::shared_ptr<Query> host = merged;
  if (const int input = inserted_query_of(action); input >= 0) {
    bound::QueryPtr& rows = std::get<bound::SubquerySource>(merged->sources[input].what).query;
    rows = host = std::make_shared<Query>(*rows);
  }
  const int levels = host == merged ? 0 : 1;
  require_mergeable_tables(*write_.query, *host, levels != 0);
  const Query write = moved_behind(*write_.query, *host, levels);
  replace_outer_columns(*host, levels + 1, [&](const bound::Column& read, const bound::ValueType& type) {
    return row_value(write, read.source, read.number, type);
  });
  join(*host, write, scans_target(action));

  if (merged->modification) {
    return_rows(*merged, write, levels == 0);
    merged->modification->views = write.modification->views;
    merged->modification->views.push_back(relation_.oid);
  }
  return start_write(std::move(merged), action, relation_.owner);
}

}  // namespace pgwisp::rewrite
