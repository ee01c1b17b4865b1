#include <algorithm>

#include "base/ascii.h"
#include "sql/bind/expressions/overloads.h"
#include "sql/context/statement_context.h"
#include "sql/deparse/names.h"
#include "sql/deparse/precedence.h"
#include "sql/deparse/printer.h"
#include "types/text/quoting.h"
#include "types/xml/forms.h"

namespace pgwisp::deparse {

using namespace bound;

namespace {

/// How the grammar writes a function. `$n` is an argument, `%n` one that may need parentheses, and `#n` a
/// constant that is written as a bare word.
struct KeywordSyntax {
  std::string_view function;
  std::size_t arity;
  std::string_view pattern;
  /// The type that the second argument must have, if that matters.
  Oid second_type = oid::none;
};

constexpr KeywordSyntax keyword_syntaxes[] = {
    {"timezone", 2, "(%1 AT TIME ZONE %0)"},
    {"timezone", 1, "(%0 AT LOCAL)"},
    {"extract", 2, "EXTRACT(#0 FROM $1)"},
    {"overlaps", 4, "(($0, $1) OVERLAPS ($2, $3))"},
    {"is_normalized", 1, "(%0 IS NORMALIZED)"},
    {"is_normalized", 2, "(%0 IS #1 NORMALIZED)"},
    {"normalize", 1, "NORMALIZE($0)"},
    {"normalize", 2, "NORMALIZE($0, #1)"},
    {"pg_collation_for", 1, "COLLATION FOR ($0)"},
    {"overlay", 3, "OVERLAY($0 PLACING $1 FROM $2)"},
    {"overlay", 4, "OVERLAY($0 PLACING $1 FROM $2 FOR $3)"},
    {"position", 2, "POSITION(($1) IN ($0))"},
    {"substring", 2, "SUBSTRING($0 FROM $1)", oid::int4},
    {"substring", 3, "SUBSTRING($0 FROM $1 FOR $2)", oid::int4},
    {"substring", 3, "SUBSTRING($0 SIMILAR $1 ESCAPE $2)", oid::text},
    {"btrim", 1, "TRIM(BOTH FROM $0)"},
    {"btrim", 2, "TRIM(BOTH $1 FROM $0)"},
    {"ltrim", 1, "TRIM(LEADING FROM $0)"},
    {"ltrim", 2, "TRIM(LEADING $1 FROM $0)"},
    {"rtrim", 1, "TRIM(TRAILING FROM $0)"},
    {"rtrim", 2, "TRIM(TRAILING $1 FROM $0)"},
    {"xmlexists", 2, "XMLEXISTS(($0) PASSING ($1))"},
    {"current_database", 0, "CURRENT_CATALOG"},
};

bool is_packed(const catalog::Routine& routine, bool variadic_array) {
  return routine.is_variadic && (variadic_array || routine.input_types.back() != oid::any);
}

/// The routine's name, with its schema unless the printed call would choose it from all that the search path shows.
std::string called_name(StatementContext& context, const catalog::Routine& routine, std::span<const ExprPtr> values,
                        bool variadic_array, const std::vector<WrittenArgument>* written = nullptr) {
  const catalog::Transaction& catalog = context.catalog();
  const std::vector<const catalog::Routine*> namesakes = catalog.find_routines({.name = routine.name});
  const auto is_neighbour = [&](const auto* other) { return catalog.schema_of(*other) == catalog.schema_of(routine); };
  if (std::ranges::all_of(namesakes, is_neighbour)) return object_name(catalog, routine);

  std::vector<Oid> types;
  std::vector<std::string_view> names;
  for (std::size_t index = 0; index < (written != nullptr ? written->size() : values.size()); ++index) {
    types.push_back(values[written != nullptr ? (*written)[index].position : index]->type.oid);
    if (written != nullptr && !(*written)[index].name.empty()) names.push_back((*written)[index].name);
  }
  const binding::Binder binder(context);
  std::vector<binding::Candidate> candidates = binding::function_candidates(
      binder, namesakes, {types, names, written != nullptr ? variadic_array : is_packed(routine, variadic_array)});
  const auto is_inexact = [&](const binding::Candidate& candidate) { return candidate.types != types; };
  if (!std::ranges::all_of(candidates, is_inexact)) std::erase_if(candidates, is_inexact);
  binding::keep_best(binder, candidates, types);
  const bool is_chosen =
      candidates.size() == 1 && !candidates[0].is_ambiguous && candidates[0].routine->oid == routine.oid;
  return is_chosen ? quote_identifier(routine.name) : qualified_name(catalog, routine);
}

}  // namespace

bool Printer::keyword_call(const Expr& expr, const catalog::Routine& routine) {
  // The precision in CURRENT_TIMESTAMP(3) is applied by a cast.
  if (routine.builtin != nullptr && routine.builtin->cast != CastContext::none && expr.type.typmod >= 0) {
    expression(*expr.args.front(), Casts::hidden);
    out_ << "(" << std::to_string(expr.type.typmod) << ")";
    return true;
  }
  const auto& written = expr.as<Call>()->written;
  const ExprSpan values = ExprSpan(expr.args).first(written ? written->size() : expr.args.size());
  const auto* syntax = std::ranges::find_if(keyword_syntaxes, [&](const KeywordSyntax& candidate) {
    return candidate.function == routine.name && candidate.arity == values.size() &&
           (candidate.second_type == oid::none || candidate.second_type == routine.input_types[1]);
  });
  if (syntax == std::end(keyword_syntaxes) && !values.empty()) return false;
  const std::string word = ascii::to_upper(routine.name);
  const std::string_view pattern = syntax != std::end(keyword_syntaxes) ? syntax->pattern : word;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    const char mark = pattern[at];
    if (mark != '$' && mark != '%' && mark != '#') {
      out_ << pattern.substr(at, 1);
      continue;
    }
    const Expr& value = *values[pattern[++at] - '0'];
    if (mark == '#' && value.is<Constant>()) {
      out_ << value.as<Constant>()->value.get().bytes();
    } else {
      parenthesized(value, mark == '%' && style_.pretty && !stands_alone(catalog_, value, expr), Casts::hidden);
    }
  }
  return true;
}

void Printer::arguments(const catalog::Routine& routine, ExprSpan values, bool variadic_array) {
  for (const ExprPtr& value : values) {
    if (&value != values.data()) out_ << ", ";
    if (is_packed(routine, variadic_array) && &value == &values.back()) out_ << "VARIADIC ";
    expression(*value, Casts::shown);
  }
}

void Printer::written_arguments(const Expr& call, const Call& node) {
  for (const WrittenArgument& argument : *node.written) {
    if (&argument != node.written->data()) out_ << ", ";
    if (node.variadic_array && &argument == &node.written->back()) out_ << "VARIADIC ";
    if (!argument.name.empty()) out_ << quote_identifier(argument.name) << " => ";
    expression(*call.args[argument.position], Casts::shown);
  }
}

void Printer::print(const Expr& expr, const Call& node) {
  if (is_cast(expr)) return conversion(expr);
  if (is_operator_call(expr)) {
    open();
    if (expr.args.size() == 2) operand(*expr.args.front(), expr, Casts::shown);
    out_ << (expr.args.size() == 2 ? " " : "") << operator_name(catalog_, node.operator_oid) << " ";
    operand(*expr.args.back(), expr, Casts::shown);
    close();
    return;
  }
  const catalog::Routine& routine = catalog_.routine(node.function);
  if (xml::is_form(routine.intrinsic())) return xml_form(expr, routine.intrinsic());
  if (sql_json::is_form(routine.intrinsic())) return json_form(expr, routine.intrinsic());
  if (node.spelling == Spelling::keyword && keyword_call(expr, routine)) return;
  if (node.spelling == Spelling::user || node.spelling == Spelling::current_role) {
    out_ << (node.spelling == Spelling::user ? "USER" : "CURRENT_ROLE");
    return;
  }
  out_ << called_name(context_, routine, expr.args, node.variadic_array, node.written.get()) << "(";
  if (node.written) {
    written_arguments(expr, node);
  } else {
    arguments(routine, expr.args, node.variadic_array);
  }
  out_ << ")";
}

void Printer::filter(const Expr& call, bool has_filter) {
  if (!has_filter) return;
  out_ << " FILTER (WHERE ";
  expression(*call.args.back(), Casts::hidden);
  out_ << ")";
}

void Printer::print(const Expr& expr, const AggregateCall& node) {
  const catalog::Routine& routine = catalog_.routine(node.function);
  const bool is_ordered_set = routine.is_ordered_set;
  const std::size_t count = expr.args.size() - node.order.size() - (node.has_filter ? 1 : 0);
  out_ << called_name(context_, routine, ExprSpan(expr.args).first(count), node.variadic_array)
       << (node.distinct ? "(DISTINCT " : "(") << (count == 0 ? "*" : "");
  arguments(routine, ExprSpan(expr.args).first(count - (is_ordered_set ? node.order.size() : 0)), node.variadic_array);
  for (std::size_t index = 0; index < node.order.size(); ++index) {
    out_ << (index > 0 ? ", " : is_ordered_set ? ") WITHIN GROUP (ORDER BY " : " ORDER BY ");
    key(*expr.args[count + index]);
    order(node.order[index]);
  }
  out_ << ")";
  filter(expr, node.has_filter);
}

void Printer::print(const Expr& expr, const WindowCall& node) {
  const catalog::Routine& routine = catalog_.routine(node.function);
  const ExprSpan values = ExprSpan(expr.args).first(expr.args.size() - (node.has_filter ? 1 : 0));
  out_ << called_name(context_, routine, values, false) << "(";
  if (values.empty() && routine.kind == catalog::RoutineKind::aggregate) out_ << "*";
  arguments(routine, values, false);
  out_ << ")";
  filter(expr, node.has_filter);
  over(node);
}

void Printer::over(const WindowCall& node) {
  out_ << " OVER ";
  if (scopes_.empty()) {
    out_ << "(?)";
  } else if (const Window& used = scope().query->windows[node.window]; used.name.empty()) {
    window(used);
  } else {
    out_ << quote_identifier(used.name);
  }
}

void Printer::print(const Expr& expr, const Grouping&) {
  out_ << "GROUPING(";
  list(expr.args);
  out_ << ")";
}

}  // namespace pgwisp::deparse
