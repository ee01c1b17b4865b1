#include "base/ascii.h"
#include "catalog/bound/json_forms.h"
#include "sql/deparse/names.h"
#include "sql/deparse/precedence.h"
#include "sql/deparse/printer.h"
#include "types/text/quoting.h"

namespace pgwisp::deparse {

using namespace bound;

namespace {

using sql_json::Behavior;
using sql_json::Format;
using sql_json::Syntax;

/// What was written, under the casts that a form has added.
const Expr& json_as_written(const Expr& converted) {
  const Expr* value = &converted;
  while (is_implicit_cast(*value)) value = value->args.front().get();
  return *value;
}

std::string json_format_clause(Format format) {
  if (format == Format::none) return "";
  return format == Format::json ? " FORMAT JSON"
                                : fmt::format(" FORMAT JSON ENCODING {}", sql_json::encoding_of(format));
}

}  // namespace

void Printer::json_form(const Expr& call, Intrinsic form) {
  switch (form) {
    case Intrinsic::json_formatted:
      expression(json_as_written(*call.args[1]), Casts::hidden);
      // In a plan, the casts may have been computed.
      if (is_implicit_cast(*call.args[1])) out_ << json_format_clause(json_options_of(call).format);
      return;
    case Intrinsic::json_test: return json_test(call);
    case Intrinsic::json_table: return json_table(JsonTable::from_call(call));
    default: return json_constructor(call);
  }
}

void Printer::json_returning(const ValueType& type, Format format) {
  out_ << " RETURNING " << type_name(catalog_, type.oid, type.typmod) << json_format_clause(format);
}

void Printer::json_constructor(const Expr& call) {
  const sql_json::Options options = json_options_of(call);
  const Expr& made = json_form_of(call) == Intrinsic::json_returning ? json_as_written(*call.args[1]) : call;
  const auto* aggregate = made.as<AggregateCall>();
  const auto* windowed = made.as<WindowCall>();
  // In a plan, another node computes an aggregate.
  if (!made.is<Call>() && aggregate == nullptr && windowed == nullptr) return expression(made, Casts::shown);

  const bool has_keys = options.syntax == Syntax::object || options.syntax == Syntax::object_aggregate;
  const bool is_array = options.syntax == Syntax::array || options.syntax == Syntax::array_aggregate;
  const ExprSpan values =
      made.is<Call>() ? ExprSpan(made.args).subspan(1) : ExprSpan(made.args).first(has_keys ? 2 : 1);
  out_ << ascii::to_upper(sql_json::keyword_of(options.syntax)) << "(";
  for (std::size_t index = 0; index < values.size(); ++index) {
    if (index > 0) out_ << (has_keys && index % 2 == 1 ? " : " : ", ");
    expression(*values[index], Casts::shown);
  }
  for (std::size_t index = 0; aggregate != nullptr && index < aggregate->order.size(); ++index) {
    out_ << (index > 0 ? ", " : " ORDER BY ");
    key(*made.args[values.size() + index]);
    order(aggregate->order[index]);
  }
  if (has_keys && options.absent_on_null) out_ << " ABSENT ON NULL";
  if (is_array && !options.absent_on_null) out_ << " NULL ON NULL";
  if (options.unique_keys) out_ << " WITH UNIQUE KEYS";
  if (options.syntax != Syntax::parse && options.syntax != Syntax::scalar) json_returning(call.type, options.format);
  out_ << ")";
  filter(made, aggregate != nullptr ? aggregate->has_filter : windowed != nullptr && windowed->has_filter);
  if (windowed != nullptr) over(*windowed);
}

void Printer::json_test(const Expr& call) {
  constexpr std::string_view shapes[] = {"", " OBJECT", " ARRAY", " SCALAR"};
  const sql_json::Options options = json_options_of(call);
  open();
  operand(*call.args[1], call, Casts::shown);
  out_ << " IS JSON" << shapes[static_cast<int>(options.syntax) - static_cast<int>(Syntax::is_any)]
       << (options.unique_keys ? " WITH UNIQUE KEYS" : "");
  close();
}

void Printer::json_path(const Expr& path, Casts casts) {
  path.is<Constant>() ? constant(path, Label::never) : expression(path, casts);
}

void Printer::json_query_clauses(const JsonQuery& query) {
  constexpr std::string_view wrappers[] = {"WITHOUT", "WITHOUT", "WITH CONDITIONAL", "WITH UNCONDITIONAL"};
  const sql_json::Options options = query.options;
  if (options.syntax == Syntax::query) {
    out_ << " " << wrappers[static_cast<int>(options.wrapper)] << " WRAPPER "
         << (options.omits_quotes ? "OMIT" : "KEEP") << " QUOTES";
  }
  const auto clause = [&](Behavior behavior, const Expr& value, std::string_view event) {
    if (behavior == sql_json::usual_behavior(options.syntax)) return;
    out_ << " " << sql_json::keyword_of(behavior);
    if (behavior == Behavior::default_value) {
      out_ << " ";
      expression(value, Casts::hidden);
    }
    out_ << " ON " << event;
  };
  clause(options.on_empty, *query.on_empty, "EMPTY");
  clause(options.on_error, *query.on_error, "ERROR");
}

void Printer::json_query(const JsonQuery& query, Casts casts) {
  out_ << ascii::to_upper(sql_json::keyword_of(query.options.syntax)) << "(";
  expression(*query.document, Casts::shown);
  out_ << ", ";
  json_path(*query.path, casts);
  for (const JsonArgument& argument : query.passing) {
    out_ << (&argument == query.passing.data() ? " PASSING " : ", ");
    expression(*argument.value, Casts::shown);
    out_ << " AS " << quote_identifier(argument.name);
  }
  if (query.options.syntax != Syntax::exists) json_returning(query.type, query.options.format);
  json_query_clauses(query);
  out_ << ")";
}

void Printer::json_column(const JsonTable::Column& column) {
  out_ << quote_identifier(column.name) << " ";
  if (!column.query) {
    out_ << "FOR ORDINALITY";
    return;
  }
  const JsonQuery query = JsonQuery::from_call(*column.query);
  out_ << type_name(catalog_, query.type.oid, query.type.typmod);
  if (query.options.syntax == Syntax::exists) out_ << " EXISTS";
  if (query.options.syntax == Syntax::query && catalog_.base_type(query.type.oid).category == TypeCategory::string)
    out_ << " FORMAT JSON";
  out_ << " PATH ";
  json_path(*query.path);
  json_query_clauses(query);
}

void Printer::json_table(const JsonTable& table) {
  const auto deepen = [&] { out_.depth += SqlText::half_step; };
  const auto end_list = [&] {
    out_.depth -= SqlText::half_step;
    out_.line() << ")";
  };
  out_ << "JSON_TABLE(";
  deepen();
  out_.line();
  expression(*table.document, Casts::shown);
  for (const JsonTable::Path& path : table.paths) {
    const bool is_root = path.depth == 0;
    is_root ? out_ << ", " : out_.line() << "NESTED PATH ";
    json_path(*path.path);
    out_ << " AS " << quote_identifier(path.name);
    if (is_root && !table.passing.empty()) {
      out_.line_or_blank() << "PASSING ";
      for (const JsonArgument& argument : table.passing) {
        out_.line(SqlText::half_step);
        expression(*argument.value, Casts::hidden);
        out_ << " AS " << quote_identifier(argument.name) << (&argument != &table.passing.back() ? ", " : "");
      }
    }
    out_.line_or_blank() << "COLUMNS (";
    deepen();
    const int next_depth = &path != &table.paths.back() ? (&path)[1].depth : 0;
    for (const JsonTable::Column& column : path.columns) {
      out_.line();
      json_column(column);
      if (&column != &path.columns.back() || next_depth > path.depth) out_ << ", ";
    }
    for (int depth = path.depth; depth >= next_depth; --depth) end_list();
    if (next_depth > 0 && next_depth <= path.depth) out_ << ", ";
  }
  if (table.options.on_error == Behavior::error) out_ << " ERROR ON ERROR";
  end_list();
}

}  // namespace pgwisp::deparse
