#include "sql/routines/sql_body.h"

#include <algorithm>

#include "base/sql_error.h"
#include "sql/bind/binder.h"
#include "sql/context/statement_context.h"
#include "sql/rewrite/rewrite.h"
#include "sql/routines/procedure_call.h"
#include "sql/routines/routine_context.h"
#include "sql/routines/routine_scope.h"
#include "sql/statements/compiled_statement.h"
#include "sql/statements/string_syntax.h"
#include "sql/syntax/utility/utility.h"

namespace pgwisp {
namespace {

using bound::ExprPtr;
using bound::ValueType;

/// `input` and `input.field`, with or without the routine's name before them.
class InputNames final : public Variables {
 public:
  InputNames(const catalog::Routine& routine, const CallTypes& types, StatementContext& context)
      : routine_(routine), types_(types), context_(context) {}

  ExprPtr find(std::span<const std::string_view> names, int location) override {
    if (names.size() > 1 && names[0] == routine_.name) {
      if (ExprPtr qualified = find_unqualified(names.subspan(1), location)) return qualified;
    }
    return find_unqualified(names, location);
  }
  bool conflicts_with_columns() const override { return false; }

 private:
  ExprPtr find_unqualified(std::span<const std::string_view> names, int location) const {
    ExprPtr value = names.size() <= 2 ? input_named(names[0], location) : nullptr;
    if (value == nullptr || names.size() == 1) return value;
    int number = 0;
    for (const Field& field : context_.base_type(value->type.oid).fields) {
      ++number;
      if (field.dropped || field.name != names[1]) continue;
      return bound::make_expr(bound::FieldSelect{number}, {field.type, field.typmod, field.collation}, {value},
                              location);
    }
    return nullptr;
  }

  ExprPtr input_named(std::string_view name, int location) const {
    int index = 0;
    for (const catalog::RoutineParameter& parameter : routine_.parameters) {
      if (!parameter.is_input()) continue;
      if (parameter.name == name || name == fmt::format("${}", index + 1)) {
        ValueType type = plain_type(types_.inputs[index], context_);
        if (type.collation != oid::none && types_.collation != oid::none) type.collation = types_.collation;
        return bound::make_expr(bound::Parameter{index}, type, {}, location);
      }
      ++index;
    }
    return nullptr;
  }

  const catalog::Routine& routine_;
  const CallTypes& types_;
  StatementContext& context_;
};

SqlError mismatch(const CallTypes& types, StatementContext& context) {
  return {SqlState::invalid_function_definition, "return type mismatch in function declared to return {}",
          context.type_name(types.result, -1)};
}

ExprPtr column_of(const std::vector<ValueType>& columns, std::size_t index) {
  return bound::make_expr(bound::Column{.number = static_cast<int>(index) + 1}, columns[index]);
}

/// The fields that the columns must fill; a dropped one is absent.
std::vector<std::optional<ValueType>> wanted_fields(std::size_t column_count, const CallTypes& types,
                                                    StatementContext& context) {
  std::vector<std::optional<ValueType>> fields;
  for (const Field& field : context.type(types.result).fields) {
    fields.push_back(field.dropped ? std::nullopt
                                   : std::optional(ValueType{field.type, field.typmod, field.collation}));
  }
  for (const auto& [name, type] : types.record_columns) fields.emplace_back(type);
  if (types.result == oid::record && fields.empty()) fields.resize(column_count, ValueType{});
  return fields;
}

ExprPtr row_of_columns(const std::vector<ValueType>& columns, const CallTypes& types, StatementContext& context) {
  bound::ExprList values;
  std::size_t used = 0;
  for (const std::optional<ValueType>& field : wanted_fields(columns.size(), types, context)) {
    if (!field) {
      values.push_back(bound::make_constant(Datum::null(), {oid::int4}));
      continue;
    }
    if (used == columns.size()) throw mismatch(types, context).detail("Final statement returns too few columns.");
    const ExprPtr column = column_of(columns, used++);
    values.push_back(field->oid == oid::none ? column : coerce(column, *field, CastContext::assignment, context));
    if (values.back() != nullptr) continue;
    throw mismatch(types, context)
        .detail("Final statement returns {} instead of {} at column {}.", context.type_name(column->type.oid, -1),
                context.type_name(field->oid, -1), used);
  }
  if (used < columns.size()) throw mismatch(types, context).detail("Final statement returns too many columns.");
  bound::RowConstructor row;
  for (const Field& field : context.type(types.result).fields) row.names.emplace_back(field.name);
  for (const auto& [name, type] : types.record_columns) row.names.push_back(name);
  while (row.names.size() < values.size()) row.names.push_back(fmt::format("f{}", row.names.size() + 1));
  return bound::make_expr(std::move(row), {types.result}, std::move(values));
}

void check_statements(const catalog::Routine& routine, StatementContext& context) {
  std::vector<bound::QueryPtr> queries = routine.body;
  const bool has_text = routine.body_form == catalog::Routine::BodyForm::string;
  const std::string source = has_text ? with_standard_strings(routine.source, context).value_or(routine.source) : "";
  check_backslash_quotes(source, context);
  const ParsedText parsed(source);
  if (std::ranges::any_of(routine.input_types, is_polymorphic)) return;

  const CallTypes types = CallTypes::of(routine, context);
  for (const syntax::Statement& statement : parsed.statements) {
    const auto* query = statement.as<syntax::Query>();
    const auto* utility = statement.as<syntax::UtilityStatement>();
    if (const auto* call = utility != nullptr ? utility->as<syntax::CallProcedure>() : nullptr) {
      InputNames names(routine, types, context);
      if (!ProcedureCall(*bind_procedure_call(*call->call, context, {.variables = &names}), context).outputs.empty())
        throw SqlError(SqlState::feature_not_supported,
                       "calling procedures with output arguments is not supported in SQL functions");
    }
    queries.push_back(query != nullptr ? bind_routine_statement(*query, routine, types, context) : nullptr);
  }
  for (const bound::QueryPtr& query : queries) {
    if (query != nullptr) rewrite_query(query, context);  // for its errors
  }
  if (types.result == oid::void_type) return;
  const bool returns_rows = !queries.empty() && queries.back() != nullptr && queries.back()->returns_rows();
  std::vector<ValueType> columns;
  if (returns_rows) {
    const bound::QueryPtr last = with_typed_row(queries.back(), types, context);
    for (const bound::Target& target : last->targets) columns.push_back(target.expr->type);
  }
  bind_routine_result(returns_rows ? &columns : nullptr, types, context);
}

}  // namespace

std::shared_ptr<Variables> input_names(const catalog::Routine& routine, const CallTypes& types,
                                       StatementContext& context) {
  return std::make_shared<InputNames>(routine, types, context);
}

bound::QueryPtr bind_routine_statement(const syntax::Query& statement, const catalog::Routine& routine,
                                       const CallTypes& types, StatementContext& context) {
  ParameterTypes parameters{types.inputs};
  InputNames names(routine, types, context);
  return bind_query(statement, context, {&parameters, &names, routine.body_form != catalog::Routine::BodyForm::string});
}

bound::QueryPtr with_typed_row(const bound::QueryPtr& last, const CallTypes& types, StatementContext& context) {
  if (last->targets.size() != 1 || context.base_type(types.result).kind != TypeKind::composite) return last;
  const ExprPtr& row = last->targets[0].expr;
  if (!row->is<bound::RowConstructor>() || row->type.oid != oid::record) return last;
  ExprPtr typed = coerce(row, {types.result}, CastContext::assignment, context);
  if (typed == nullptr) return last;
  auto query = std::make_shared<bound::Query>(*last);
  query->targets[0].expr = std::move(typed);
  return query;
}

ExprPtr bind_routine_result(const std::vector<ValueType>* columns, const CallTypes& types, StatementContext& context) {
  if (columns == nullptr) {
    throw mismatch(types, context)
        .detail("Function's final statement must be SELECT or INSERT/UPDATE/DELETE RETURNING.");
  }
  const bool is_row = types.result == oid::record || context.type(types.result).kind == TypeKind::composite;
  if (columns->size() == 1 && types.record_columns.size() != 1) {
    ExprPtr column = column_of(*columns, 0);
    if (types.result == oid::record && context.base_type(column->type.oid).ops->representation == oid::record)
      return column;
    if (ExprPtr value = coerce(column, plain_type(types.result, context), CastContext::assignment, context))
      return value;
    if (!is_row)
      throw mismatch(types, context).detail("Actual return type is {}.", context.type_name(column->type.oid, -1));
  }
  if (!is_row) throw mismatch(types, context).detail("Final statement must return exactly one column.");
  return row_of_columns(*columns, types, context);
}

void check_sql_body(const catalog::Routine& routine, RoutineContext& context) {
  for (const Oid type : routine.input_types) {
    if (context.type(type).kind != TypeKind::pseudo || is_polymorphic(type)) continue;
    throw SqlError(SqlState::invalid_function_definition, "SQL functions cannot have arguments of type {}",
                   context.type_name(type, -1));
  }
  const Oid result = routine.result;
  if (context.type(result).kind == TypeKind::pseudo && result != oid::record && result != oid::void_type &&
      !is_polymorphic(result)) {
    throw SqlError(SqlState::invalid_function_definition, "SQL functions cannot return type {}",
                   context.type_name(result, -1));
  }
  if (context.setting("check_function_bodies") != "on") return;
  try {
    RoutineScope scope(routine, context);
    check_statements(routine, context);
    scope.leave();
  } catch (SqlError& error) {
    error.fields().location = -1;  // it is in the body's text
    error.add_context(fmt::format("SQL function \"{}\"", routine.name));
    throw;
  }
}

}  // namespace pgwisp
