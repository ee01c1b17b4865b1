#include <algorithm>

#include "base/ascii.h"
#include "base/sql_error.h"
#include "catalog/bound/walk.h"
#include "runtime/interrupts.h"
#include "sql/context/statement_context.h"
#include "sql/deparse/names.h"
#include "sql/deparse/precedence.h"
#include "sql/deparse/printer.h"
#include "types/text/quoting.h"
#include "types/value_io.h"

namespace pgwisp::deparse {

using namespace bound;

namespace {

/// Whether the parser reads the bare text as a constant of this very type.
bool is_bare_literal(Oid type, std::string_view text) {
  if (type == oid::int4) return !text.starts_with('-');
  return type == oid::numeric && ascii::is_digit(text.front()) && text.find_first_of(".eE") != std::string_view::npos;
}

}  // namespace

Printer::Printer(StatementContext& context, Style style, Surroundings surroundings)
    : context_(context),
      catalog_(context.catalog()),
      style_(style),
      surroundings_(surroundings),
      out_(surroundings.name_leaf == nullptr &&
           (surroundings.routine == nullptr ||
            surroundings.routine->body_form != catalog::Routine::BodyForm::return_expression)) {}

template <class Node>
void Printer::print(const Expr& expr, const Node&) {
  if (!print_named_leaf(expr)) throw not_supported("printing this kind of expression");
}

void Printer::expression(const Expr& expr, Casts casts) {
  check_stack_depth();
  check_interrupts();
  if (print_join_column(expr)) return;
  if (casts == Casts::hidden && is_implicit_cast(expr)) return operand(*expr.args.front(), expr, Casts::hidden);
  if (json_form_of(expr) == Intrinsic::json_query) return json_query(JsonQuery::from_call(expr), casts);
  std::visit([&](const auto& node) { print(expr, node); }, expr.node);
}

void Printer::parenthesized(const Expr& expr, bool needed, Casts casts) {
  out_ << (needed ? "(" : "");
  expression(expr, casts);
  out_ << (needed ? ")" : "");
}

void Printer::operand(const Expr& expr, const Expr& parent, Casts casts) {
  parenthesized(expr, style_.pretty && !stands_alone(catalog_, expr, parent), casts);
}

void Printer::list_item(const Expr& expr, Casts casts) {
  expression(expr, casts);
  // A bare `t.*` would be expanded when it is read back.
  const auto* column = without_returned(expr).as<Column>();
  const bool is_whole_row =
      column != nullptr ? column->number == column_number::whole_row : expr.is<RowConstructor>() && join_column(expr);
  if (is_whole_row) label(expr.type);
}

void Printer::list(ExprSpan exprs, Casts casts) {
  for (const ExprPtr& expr : exprs) {
    if (&expr != exprs.data()) out_ << ", ";
    expression(*expr, casts);
  }
}

bool Printer::print_named_leaf(const Expr& expr) {
  const std::string name =
      surroundings_.name_leaf != nullptr && scopes_.empty() ? (*surroundings_.name_leaf)(expr) : "";
  out_ << name;
  return !name.empty();
}

void Printer::label(const ValueType& type) { out_ << "::" << type_name(catalog_, type.oid, type.typmod); }

void Printer::collation(Oid collation) {
  out_ << " COLLATE " << object_name(catalog_, catalog_.get<catalog::CollationDefinition>(collation));
}

void Printer::constant(const Expr& expr, Label wanted) {
  const Datum value = expr.as<Constant>()->value.get();
  bool needs_label = expr.type.oid != oid::unknown;
  if (value.is_null()) {
    out_ << "NULL";
    needs_label = true;
  } else if (expr.type.oid == oid::boolean) {
    out_ << (value.is_true() ? "true" : "false");
    needs_label = false;
  } else {
    Arena arena;
    const std::string_view text = ValueIo(context_, arena, expr.type.oid).text(value);
    if (is_bare_literal(expr.type.oid, text)) {
      out_ << text;
      needs_label = expr.type.typmod >= 0;
    } else {
      const bool has_backslash = text.find('\\') != std::string_view::npos;
      out_ << string_literal(text, has_backslash && context_.setting("standard_conforming_strings") == "off");
    }
  }
  if (wanted == Label::always || (wanted == Label::if_needed && needs_label)) label(expr.type);
  const Oid own = expr.type.collation;
  if (wanted != Label::never && own != oid::none && own != catalog_.type(expr.type.oid).collation) collation(own);
}

void Printer::print(const Expr& expr, const Constant&) { constant(expr, Label::if_needed); }

void Printer::print(const Expr& expr, const Parameter& node) {
  if (print_named_leaf(expr)) return;
  using Parameters = std::span<const catalog::RoutineParameter>;
  int index = 0;
  const catalog::Routine* routine = surroundings_.routine;
  for (const auto& parameter : routine != nullptr ? Parameters(routine->parameters) : Parameters()) {
    if (!parameter.is_input() || index++ != node.index || parameter.name.empty()) continue;
    const bool among_columns = std::ranges::any_of(scopes_, [](const Scope& one) { return !one.source_names.empty(); });
    out_ << (among_columns ? quote_qualified(routine->name, parameter.name) : quote_identifier(parameter.name));
    return;
  }
  out_ << "$" << std::to_string(node.index + 1);
}

void Printer::print(const Expr& expr, const Column& node) {
  if (print_named_leaf(expr)) return;
  const bool is_whole_row = node.number == column_number::whole_row;
  const std::string_view name = column_name(node);
  if (qualifies_columns() || (is_whole_row && surroundings_.is_view)) {
    out_ << quote_identifier(scope(node.levels_up).source_names[node.source]) << ".";
  } else if (is_whole_row) {
    out_ << quote_identifier(surroundings_.table->name) << ".";
  }
  out_ << (is_whole_row ? "*" : quote_identifier(name));
}

void Printer::conversion(const Expr& expr) {
  const Expr& value = *expr.args.front();
  if (value.is<Constant>() && value.type.oid == expr.type.oid && value.type.typmod == -1) {
    constant(value, Label::never);
  } else {
    open();
    operand(value, expr, Casts::hidden);
    close();
  }
  label(expr.type);
}

void Printer::print(const Expr& expr, const Cast&) { conversion(expr); }

void Printer::print(const Expr& expr, const Collate&) {
  open();
  operand(*expr.args.front(), expr, Casts::shown);
  collation(expr.type.collation);
  close();
}

void Printer::print(const Expr&, const Subject&) { out_ << "VALUE"; }

void Printer::print(const Expr& expr, const Logic& node) {
  open() << (node.kind == Logic::negation ? "NOT " : "");
  for (const ExprPtr& value : expr.args) {
    if (&value != expr.args.data()) out_ << (node.kind == Logic::conjunction ? " AND " : " OR ");
    operand(*value, expr, Casts::hidden);
  }
  close();
}

void Printer::print(const Expr& expr, const Test& node) {
  constexpr std::string_view words[] = {"NULL", "NULL", "TRUE", "FALSE", "UNKNOWN"};
  const Expr& value = *expr.args.front();
  open();
  operand(value, expr, node.kind <= Test::null_row ? Casts::shown : Casts::hidden);
  if (node.kind == Test::null && catalog_.base_type(value.type.oid).ops->representation == oid::record) {
    out_ << (node.negated ? " IS DISTINCT FROM NULL" : " IS NOT DISTINCT FROM NULL");
  } else {
    out_ << (node.negated ? " IS NOT " : " IS ") << words[node.kind];
  }
  close();
}

void Printer::print(const Expr& expr, const Distinct&) {
  const ExprList& sides = expr.args.front()->args;
  open();
  operand(*sides[0], expr, Casts::shown);
  out_ << " IS DISTINCT FROM ";
  operand(*sides[1], expr, Casts::shown);
  close();
}

void Printer::print(const Expr& expr, const NullIf&) {
  out_ << "NULLIF(";
  list(expr.args.front()->args);
  out_ << ")";
}

void Printer::print(const Expr& expr, const Case& node) {
  out_.line() << (node.has_subject ? "CASE " : "CASE");
  out_.depth += SqlText::half_step;
  if (node.has_subject) expression(*expr.args.front(), Casts::shown);
  for (std::size_t index = node.has_subject ? 1 : 0; index + 1 < expr.args.size(); index += 2) {
    const Expr& condition = *expr.args[index];
    out_.line_or_blank() << "WHEN ";
    expression(node.has_subject && condition.args.size() == 2 ? *condition.args[1] : condition, Casts::hidden);
    out_ << " THEN ";
    expression(*expr.args[index + 1], Casts::shown);
  }
  out_.line_or_blank() << "ELSE ";
  expression(*expr.args.back(), Casts::shown);
  out_.depth -= SqlText::half_step;
  out_.line_or_blank() << "END";
}

void Printer::print(const Expr& expr, const Choice& node) {
  constexpr std::string_view words[] = {"COALESCE(", "GREATEST(", "LEAST("};
  out_ << words[node.kind];
  list(expr.args);
  out_ << ")";
}

void Printer::print(const Expr& expr, const ArrayCompare& node) {
  const Expr& array = *expr.args[1];
  open();
  operand(*expr.args[0], expr, Casts::shown);
  out_ << " " << operator_name(catalog_, node.operator_oid) << (node.all ? " ALL (" : " ANY (");
  operand(array, expr, Casts::shown);
  // Without a cast, this would be read back as ANY over the subquery's rows.
  if (array.is<Subquery>() && array.as<Subquery>()->kind == Subquery::scalar) label(array.type);
  out_ << ")";
  close();
}

/// One side of the comparisons that were written; each follows a comparison for equality.
void Printer::row_comparison(ExprSpan comparisons, std::size_t side) {
  for (std::size_t index = 1; index < comparisons.size(); index += 2) {
    out_ << (index > 1 ? ", " : "");
    expression(*comparisons[index]->args[side], Casts::shown);
  }
}

void Printer::print(const Expr& expr, const RowCompare&) {
  out_ << "(ROW(";
  row_comparison(expr.args, 0);
  out_ << ") " << operator_name(catalog_, expr.args[1]->as<Call>()->operator_oid) << " ROW(";
  row_comparison(expr.args, 1);
  out_ << "))";
}

void Printer::print(const Expr& expr, const ArrayConstructor&) {
  out_ << "ARRAY[";
  list(expr.args);
  out_ << "]";
  if (expr.args.empty()) label({expr.type.oid});
}

void Printer::print(const Expr& expr, const RowConstructor&) {
  const std::span<const Field> fields = catalog_.base_type(expr.type.oid).fields;
  const std::size_t start = (out_ << "ROW(").size();
  for (std::size_t index = 0; index < expr.args.size(); ++index) {
    if (index < fields.size() && fields[index].dropped) continue;
    if (out_.size() > start) out_ << ", ";
    list_item(*expr.args[index], Casts::shown);
  }
  out_ << ")";
  if (expr.type.oid != oid::record) label({expr.type.oid});
}

std::string_view Printer::field_name(const Expr& record, int number, std::vector<const Query*> queries) const {
  check_stack_depth();
  const std::span<const Field> fields = catalog_.base_type(record.type.oid).fields;
  if (static_cast<std::size_t>(number) <= fields.size()) return fields[number - 1].name;
  if (const auto* row = record.as<RowConstructor>()) return row->names.at(number - 1);
  if (const auto* call = record.as<Call>()) {
    for (const catalog::RoutineParameter& parameter : catalog_.routine(call->function).parameters) {
      if (parameter.is_output() && --number == 0) return parameter.name;
    }
  }
  const auto* column = record.as<Column>();
  if (column != nullptr && !queries.empty()) {
    queries.resize(queries.size() - column->levels_up);
    const Source& source = queries.back()->sources[column->source];
    if (column->number == column_number::whole_row) return source.columns[number - 1].name;
    const Query* inner = nullptr;
    if (const auto* subquery = std::get_if<SubquerySource>(&source.what)) inner = subquery->query.get();
    if (const auto* table = std::get_if<CommonTableSource>(&source.what)) {
      queries.resize(queries.size() - table->levels_up);
      inner = queries.back()->common_tables[table->index].query.get();
    }
    if (inner != nullptr) {
      queries.push_back(inner);
      const Expr& output = inner->set_operation ? *inner->set_operation->left_columns[column->number - 1]
                                                : *inner->targets[column->number - 1].expr;
      return field_name(output, number, std::move(queries));
    }
  }
  throw not_supported("printing a field of this anonymous record");
}

void Printer::print(const Expr& expr, const FieldSelect& node) {
  const Expr& record = *expr.args.front();
  parenthesized(record, !record.is<Subscript>() && !record.is<FieldSelect>(), Casts::shown);
  std::vector<const Query*> queries(scopes_.size());
  std::ranges::transform(scopes_, queries.begin(), &Scope::query);
  out_ << "." << quote_identifier(field_name(record, node.number, std::move(queries)));
}

void Printer::subscripts(const Expr& expr, const Subscript& node) {
  auto next = expr.args.begin() + 1;
  for (const Subscript::Bounds& bounds : node.dimensions) {
    out_ << "[";
    if (bounds.has_lower) expression(**next++, Casts::hidden);
    if (node.is_slice) out_ << ":";
    if (bounds.has_upper) expression(**next++, Casts::hidden);
    out_ << "]";
  }
}

void Printer::print(const Expr& expr, const Subscript& node) {
  // Nobody wrote the conversion of a domain to the array under it.
  const Expr& written = *expr.args.front();
  const Expr& container = is_implicit_cast(written) ? *written.args.front() : written;
  parenthesized(container, !container.is<Column>() && !container.is<FieldSelect>(), Casts::hidden);
  subscripts(expr, node);
  if (!node.assigns) return;
  out_ << " := ";
  expression(*expr.args.back(), Casts::hidden);
}

/// The left side of the test, and its operator.
void Printer::subquery_test(const Expr& test, Subquery::Kind kind) {
  const bool is_row = !test.is<Call>();
  const Expr& comparison = is_row ? *test.args.back() : test;
  if (!comparison.is<Call>()) throw not_supported("printing this comparison with a subquery");
  out_ << (is_row ? "(" : "");
  if (test.is<RowCompare>()) {
    row_comparison(test.args, 0);
  } else if (is_row) {
    ExprList fields;
    fields.reserve(test.args.size());
    for (const ExprPtr& field : test.args) fields.push_back(field->args.front());
    list(fields);
  } else {
    expression(*test.args.front(), Casts::shown);
  }
  out_ << (is_row ? ") " : " ");
  const std::string symbol = operator_name(catalog_, comparison.as<Call>()->operator_oid);
  if (kind == Subquery::any && symbol == "=") {
    out_ << "IN ";
  } else {
    out_ << symbol << (kind == Subquery::any ? " ANY " : kind == Subquery::all ? " ALL " : " ");
  }
}

void Printer::print(const Expr& expr, const Subquery& node) {
  const bool is_test = node.kind == Subquery::exists || !expr.args.empty();
  out_ << (node.kind == Subquery::array ? "ARRAY(" : "(");
  if (node.kind == Subquery::exists) out_ << "EXISTS ";
  if (!expr.args.empty()) subquery_test(*expr.args.front(), node.kind);
  out_ << (is_test ? "(" : "");
  query(*node.query, {}, false);
  out_ << (is_test ? "))" : ")");
}

}  // namespace pgwisp::deparse
