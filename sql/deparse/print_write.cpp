#include <algorithm>
#include <utility>

#include "base/arena.h"
#include "base/sql_error.h"
#include "catalog/bound/walk.h"
#include "sql/context/statement_context.h"
#include "sql/deparse/names.h"
#include "sql/deparse/precedence.h"
#include "sql/deparse/printer.h"
#include "types/text/quoting.h"
#include "types/value_io.h"

/// INSERT, UPDATE and DELETE, as the body of a routine may have them.
namespace pgwisp::deparse {

using namespace bound;

namespace {

/// Raises 0A000 for an assignment to a part of a column, or of a subquery's row to several.
void require_whole_value(const Assignment& assignment) {
  const bool is_partial = contains(*assignment.value, [](const Expr& expr) {
    return expr.is<FieldStore>() || (expr.is<Subscript>() && expr.as<Subscript>()->assigns) ||
           (expr.is<Subquery>() && expr.as<Subquery>()->kind == Subquery::row);
  });
  if (assignment.pending_default != nullptr && assignment.pending_default != assignment.value)
    throw not_supported("printing DEFAULT among several rows that are inserted into a view");
  if (is_partial) throw not_supported("printing an assignment to a part of a column, or from a subquery's row");
}

/// Which column of an insert's query or VALUES list the value is, counted from 1; or 0.
int input_column(const Assignment& assignment) {
  const Expr* value = assignment.value.get();
  while (is_implicit_cast(*value)) value = value->args.front().get();
  return value->is<Column>() ? value->as<Column>()->number : 0;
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

void Printer::write(const Query& query) {
  if (query.command == Command::merge) throw not_supported("printing MERGE");
  const Modification& change = *query.modification;
  out_.depth += SqlText::step;
  out_ << (query.command == Command::insert   ? " INSERT INTO "
           : query.command == Command::update ? " UPDATE "
                                              : " DELETE FROM ");
  const Source& target = query.sources[change.target];
  const catalog::Relation& table = catalog_.relation(std::get<RelationSource>(target.what).relation);
  out_ << object_name(catalog_, table);
  if (const std::string& name = scope().source_names[change.target]; !target.alias.empty() || name != table.name)
    out_ << (query.command == Command::insert ? " AS " : " ") << quote_identifier(name);
  if (query.command == Command::insert) {
    inserted_rows(query, table);
    if (change.on_conflict) on_conflict(*change.on_conflict, table);
  } else {
    if (query.command == Command::update) set_list(change.assignments, table);
    from_clause(query, query.command == Command::update ? " FROM " : " USING ");
    where_clause(query.where);
  }
  if (query.targets.empty()) return;
  out_.clause(1) << " RETURNING";
  targets(query, {}, false);
}

void Printer::assigned_value(const Assignment& assignment) {
  require_whole_value(assignment);
  if (assignment.origin == Assignment::written) return list_item(*assignment.value, Casts::hidden);
  out_ << "DEFAULT";
}

void Printer::set_list(std::span<const Assignment> assignments, const catalog::Relation& table) {
  for (const Assignment& assignment : assignments) {
    out_ << (&assignment != assignments.data() ? ", " : " SET ")
         << quote_identifier(table.column(assignment.column).name) << " = ";
    assigned_value(assignment);
  }
}

void Printer::insert_columns(std::span<const Assignment> assignments, const catalog::Relation& table) {
  bool overrides = false;
  for (const Assignment& assignment : assignments) {
    require_whole_value(assignment);
    const catalog::Column& column = table.column(assignment.column);
    out_ << (&assignment != assignments.data() ? ", " : " (") << quote_identifier(column.name);
    overrides = overrides || (column.identity == catalog::Identity::always && assignment.origin == Assignment::written);
  }
  out_ << (assignments.empty() ? " " : ") ") << (overrides ? "OVERRIDING SYSTEM VALUE " : "");
}

void Printer::inserted_rows(const Query& query, const catalog::Relation& table) {
  std::vector<Assignment> given = query.modification->assignments;
  std::erase_if(given, [&](const Assignment& one) {
    return one.origin == Assignment::omitted || (!query.from.empty() && one.origin != Assignment::written);
  });
  if (query.from.empty()) {
    insert_columns(given, table);
    for (const Assignment& assignment : given) {
      (&assignment == given.data() ? out_.clause(2) << "VALUES (" : out_ << ", ");
      assigned_value(assignment);
    }
    out_ << (given.empty() ? "DEFAULT VALUES" : ")");
    return;
  }
  const Source& input = query.sources[query.from.front().source];
  if (const auto* subquery = std::get_if<SubquerySource>(&input.what))
    return inserted_query(*subquery->query, given, table);
  if (given.empty()) throw not_supported("printing several rows of nothing but defaults");
  std::ranges::sort(given, {}, input_column);
  insert_columns(given, table);
  ValuesSource rows;
  for (const ExprList& row : std::get<ValuesSource>(input.what).rows) {
    ExprList& written = rows.rows.emplace_back();
    for (const Assignment& assignment : given) written.push_back(row[input_column(assignment) - 1]);
  }
  values(rows);
}

/// The binder has moved the literals among the query's outputs into the assignments, so they are put back.
void Printer::inserted_query(const Query& input, std::span<const Assignment> given, const catalog::Relation& table) {
  if (given.size() != input.targets.size()) throw not_supported("printing an INSERT that ignores some of its input");
  Query whole = input;
  std::vector<Assignment> ordered(given.size());
  for (const Assignment& assignment : given) {
    if (const int column = input_column(assignment); column != 0) ordered[column - 1] = assignment;
  }
  for (const Assignment& assignment : given) {
    if (input_column(assignment) != 0) continue;
    const auto gap = std::ranges::find(ordered, 0, &Assignment::column);
    *gap = assignment;
    whole.targets[gap - ordered.begin()].expr = untyped(assignment.value, context_);
  }
  insert_columns(ordered, table);
  query(whole, {}, false);
}

void Printer::on_conflict(const OnConflict& clause, const catalog::Relation& table) {
  out_ << " ON CONFLICT";
  bound::ExprList written;
  for (const OnConflict::Key& key : clause.keys) written.push_back(key.expr);
  if (written.empty() && !clause.indexes.empty()) {
    for (const catalog::IndexKey& key : catalog_.relation(clause.indexes.front()).index.keys)
      written.push_back(key.expr);
  }
  if (!written.empty()) {
    Printer keys(context_, style_, {.table = &table});
    for (const ExprPtr& key : written) {
      keys.out_ << (&key != written.data() ? ", " : "(");
      keys.parenthesized(*key, !key->is<Column>() && !looks_like_call(*key), Casts::hidden);
    }
    keys.out_ << ")";
    keys.out_.depth = out_.depth;
    keys.where_clause(clause.index_predicate);
    out_ << keys.out_.take();
  }
  out_ << (clause.updates ? " DO UPDATE" : " DO NOTHING");
  set_list(clause.assignments, table);
  where_clause(clause.where);
}

}  // namespace pgwisp::deparse
