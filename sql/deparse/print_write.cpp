#include <algorithm>
#include <utility>

#include "base/arena.h"
#include "base/sql_error.h"
#include "catalog/bound/walk.h"
#include "catalog/objects/operator_class.h"
#include "sql/context/statement_context.h"
#include "sql/deparse/changes.h"
#include "sql/deparse/names.h"
#include "sql/deparse/precedence.h"
#include "sql/deparse/printer.h"
#include "types/text/quoting.h"
#include "types/value_io.h"

/// The statements that write, as a rule or the body of a routine keeps them.
namespace pgwisp::deparse {

using namespace bound;

namespace {

std::vector<WrittenItem> in_written_order(std::span<const Assignment> assignments) {
  std::vector<WrittenItem> items;
  for (const Assignment& assignment : assignments) {
    if (assignment.written_as == nullptr) continue;
    for (const WrittenAssignment& written : *assignment.written_as) items.push_back({written, &assignment});
  }
  std::ranges::sort(items, {}, &WrittenItem::position);
  return items;
}

/// The subquery of `SET (a, b) = (SELECT ...)` that the item takes a field of, or null.
const Expr* row_subquery_of(const WrittenItem& item) {
  if (item.value == nullptr) return nullptr;
  const Expr* value = item.value.get();
  while (is_implicit_cast(*value) || value->is<FieldSelect>()) value = value->args.front().get();
  return value->is<Subquery>() && value->as<Subquery>()->kind == Subquery::row ? value : nullptr;
}

std::string_view overriding_clause(Overriding overriding) {
  return overriding == Overriding::user_value ? "OVERRIDING USER VALUE" : "OVERRIDING SYSTEM VALUE";
}

/// A literal as it was before it took the type of its column.
ExprPtr untyped(ExprPtr literal, StatementContext& context) {
  while (is_implicit_cast(*literal)) literal = literal->args.front();
  if (!literal->is<Constant>()) return literal;
  const Datum value = literal->as<Constant>()->value.get();
  Arena arena;
  return make_constant(
      value.is_null() ? value : Datum::of_bytes(ValueIo(context, arena, literal->type.oid).text(value)),
      {oid::unknown});
}

}  // namespace

void Printer::write(const Query& query, bool names_matter) {
  const Modification& change = *query.modification;
  const catalog::Relation& table =
      catalog_.relation(std::get<RelationSource>(query.sources[change.target].what).relation);
  out_.depth += SqlText::step;
  write_target(query, table);
  if (query.command == Command::merge) {
    merge(query, table);
  } else if (query.command == Command::insert) {
    inserted_rows(query, table);
    if (change.on_conflict) on_conflict(*change.on_conflict, table);
  } else {
    if (query.command == Command::update) set_list(change.assignments, table);
    from_clause(query, query.command == Command::update ? " FROM " : " USING ");
    where_clause(query.where);
  }
  if (!query.targets.empty()) returning(query, names_matter);
}

void Printer::returning(const Query& query, bool names_matter) {
  const Modification& change = *query.modification;
  const bool renames_old = !change.old_alias.empty() && change.old_alias != "old";
  const bool renames_new = !change.new_alias.empty() && change.new_alias != "new";
  out_.clause(1) << " RETURNING";
  if (renames_old) out_ << " WITH (OLD AS " << quote_identifier(change.old_alias);
  if (renames_new) out_ << (renames_old ? ", NEW AS " : " WITH (NEW AS ") << quote_identifier(change.new_alias);
  if (renames_old || renames_new) out_ << ")";
  targets(query, {}, names_matter);
}

void Printer::print(const Expr& expr, const Returned& node) {
  if (node.kind == Returned::action) {
    out_ << "MERGE_ACTION()";
    return;
  }
  const Column& column = *expr.args.front()->as<Column>();
  const Modification& change = *scope(column.levels_up).query->modification;
  const bool is_old = node.kind == Returned::old_row;
  const std::string& alias = is_old ? change.old_alias : change.new_alias;
  out_ << (!alias.empty() ? quote_identifier(alias)
           : is_old       ? "old"
                          : "new")
       << "." << (column.number == column_number::whole_row ? "*" : quote_identifier(column_name(column)));
}

void Printer::write_target(const Query& query, const catalog::Relation& table) {
  constexpr std::string_view openings[] = {"", " INSERT INTO ", " UPDATE ", " DELETE FROM ", " MERGE INTO "};
  const int index = query.modification->target;
  const Source& target = query.sources[index];
  const bool is_insert = query.command == Command::insert;
  out_ << openings[static_cast<int>(query.command)]
       << (std::get<RelationSource>(target.what).only && !is_insert ? "ONLY " : "") << object_name(catalog_, table);
  // Releases of 15 differ on DELETE.
  const bool is_bare = query.command == Command::delete_rows || (!is_insert && changes::bare_target_aliases.apply());
  if (const std::string& name = scope().source_names[index]; !target.alias.empty() || name != table.name)
    out_ << (is_bare ? " " : " AS ") << quote_identifier(name);
}

void Printer::assigned_place(const WrittenItem& item, const catalog::Relation& table) {
  out_ << quote_identifier(table.column(item.assignment->column).name);
  for (const ExprPtr& step : item.steps) {
    if (const auto* field = step->as<FieldSelect>()) {
      out_ << "." << quote_identifier(field_name(*step->args.front(), field->number, {}));
    } else {
      subscripts(*step, *step->as<Subscript>());
    }
  }
}

void Printer::assigned_value(const ExprPtr& value) {
  if (value != nullptr) return list_item(*value, Casts::hidden);
  out_ << "DEFAULT";
}

void Printer::set_list(std::span<const Assignment> assignments, const catalog::Relation& table) {
  const std::vector<WrittenItem> items = in_written_order(assignments);
  for (auto item = items.begin(); item != items.end();) {
    out_ << (item != items.begin() ? ", " : " SET ");
    const Expr* subquery = row_subquery_of(*item);
    if (subquery == nullptr) {
      assigned_place(*item, table);
      out_ << " = ";
      assigned_value(item++->value);
      continue;
    }
    for (const auto first = item; item != items.end() && row_subquery_of(*item) == subquery; ++item) {
      out_ << (item != first ? ", " : "(");
      assigned_place(*item, table);
    }
    out_ << ") = ";
    expression(*subquery, Casts::hidden);
  }
}

void Printer::insert_columns(std::span<const WrittenItem> items, const catalog::Relation& table) {
  for (const WrittenItem& item : items) {
    out_ << (&item != items.data() ? ", " : " (");
    assigned_place(item, table);
  }
  out_ << (items.empty() ? "" : ")");
}

/// The rest of a row of VALUES, after its parenthesis.
void Printer::inserted_values(std::span<const WrittenItem> items) {
  for (const WrittenItem& item : items) {
    if (&item != items.data()) out_ << ", ";
    assigned_value(item.value);
  }
  out_ << ")";
}

void Printer::inserted_rows(const Query& query, const catalog::Relation& table) {
  const std::vector<WrittenItem> items = in_written_order(query.modification->assignments);
  insert_columns(items, table);
  out_ << " ";
  if (query.modification->overriding != Overriding::nothing)
    out_ << overriding_clause(query.modification->overriding) << " ";
  if (!query.from.empty()) {
    const auto& input = query.sources[query.from.front().source].what;
    if (const auto* subquery = std::get_if<SubquerySource>(&input)) return inserted_query(*subquery->query, items);
    return inserted_list(std::get<ValuesSource>(input), items);
  }
  if (items.empty()) {
    out_ << "DEFAULT VALUES";
    return;
  }
  out_.clause(2) << "VALUES (";
  inserted_values(items);
}

void Printer::inserted_list(const ValuesSource& input, std::span<const WrittenItem> items) {
  for (const ExprList& row : input.rows) {
    out_ << (&row != input.rows.data() ? ", (" : "VALUES (");
    for (const WrittenItem& item : items) {
      const ExprPtr& value = row[item.position];
      out_ << (item.position > 0 ? "," : "");
      assigned_value(item.value == nullptr || value == item.assignment->pending_default ? nullptr : value);
    }
    out_ << ")";
  }
}

/// The binder has moved the literals among the query's outputs into the assignments, so they are put back.
void Printer::inserted_query(const Query& input, std::span<const WrittenItem> items) {
  Query whole = input;
  for (const WrittenItem& item : items) {
    if (!contains(*item.value, &Expr::is<Column>)) whole.targets[item.position].expr = untyped(item.value, context_);
  }
  query(whole, {}, false);
}

void Printer::conflict_keys(const OnConflict& clause, const catalog::Relation& table) {
  for (const OnConflict::Key& key : clause.keys) {
    out_ << (&key != clause.keys.data() ? ", " : "(");
    parenthesized(*key.expr, !key.expr->is<Column>() && !looks_like_call(*key.expr), Casts::hidden);
    if (key.collation != oid::none) collation(key.collation);
    if (key.operator_class != oid::none)
      out_ << " " << object_name(catalog_, catalog_.get<catalog::OperatorClass>(key.operator_class));
  }
  if (!clause.keys.empty()) out_ << ")";
  where_clause(clause.index_predicate);
  if (const catalog::Constraint* named = table.find_constraint(clause.constraint))
    out_ << " ON CONSTRAINT " << quote_identifier(named->name);
}

void Printer::on_conflict(const OnConflict& clause, const catalog::Relation& table) {
  Printer keys(context_, style_, {.table = &table});
  keys.out_.depth = out_.depth;
  keys.conflict_keys(clause, table);
  out_ << " ON CONFLICT" << keys.out_.take() << (clause.updates ? " DO UPDATE" : " DO NOTHING");
  set_list(clause.assignments, table);
  where_clause(clause.where);
}

void Printer::merge(const Query& query, const catalog::Relation& table) {
  const FromItem& join = query.from.front();
  out_.clause(2) << " USING ";
  from_item(join.sides.front());
  out_.clause(2) << " ON ";
  expression(*join.condition, Casts::hidden);
  const std::vector<MergeAction>& actions = query.modification->merge_actions;
  const std::string_view unmatched =
      std::ranges::any_of(actions, &MergeAction::lacks_source) ? "NOT MATCHED BY TARGET" : "NOT MATCHED";
  for (const MergeAction& action : actions) {
    out_.clause(2) << " WHEN "
                   << (action.lacks_source ? "NOT MATCHED BY SOURCE"
                       : action.matched    ? "MATCHED"
                                           : unmatched);
    merge_action(action, table);
  }
}

void Printer::merge_action(const MergeAction& action, const catalog::Relation& table) {
  constexpr std::string_view words[] = {"DO NOTHING", "INSERT", "UPDATE", "DELETE"};
  if (action.condition != nullptr) {
    out_.clause(3) << " AND ";
    expression(*action.condition, Casts::hidden);
  }
  out_.clause(3) << " THEN " << words[static_cast<int>(action.command)];
  if (action.command != Command::insert) return set_list(action.assignments, table);
  const std::vector<WrittenItem> items = in_written_order(action.assignments);
  insert_columns(items, table);
  if (action.overriding != Overriding::nothing) out_ << " " << overriding_clause(action.overriding);
  if (items.empty()) {
    out_ << " DEFAULT VALUES";
    return;
  }
  out_.clause(4) << " VALUES (";
  inserted_values(items);
}

}  // namespace pgwisp::deparse
