#include "sql/routines/plpgsql/prepared_sql.h"

#include <algorithm>

#include "catalog/bound/walk.h"
#include "runtime/interrupts.h"
#include "sql/syntax/syntax_query.h"

namespace pgwisp::plpgsql {
namespace {

using bound::ExprPtr;

std::shared_ptr<PreparedSql> start_preparing(RoutineContext& session) {
  session.apply_settings();
  session.catalog().refresh();
  auto prepared = std::make_shared<PreparedSql>();
  prepared->stamp = Stamp::of(session);
  prepared->environment = session.environment();
  return prepared;
}

/// The new value of the variable of which `part` reads an element or a field.
ExprPtr with_part(const ExprPtr& part, const ExprPtr& value, RoutineContext& session) {
  check_stack_depth();
  ExprPtr fitted = converted(value, part->type, session);
  if (part->is<bound::Parameter>()) return fitted;
  const ExprPtr& whole = part->args[0];
  if (const auto* field = part->as<bound::FieldSelect>()) {
    if (whole->type.oid == oid::record) throw not_supported("assignment to a field of a record inside another");
    const bound::ValueType composite{session.base_type(whole->type.oid).oid};
    return with_part(whole, bound::make_expr(bound::FieldStore{field->number}, composite, {whole, fitted}), session);
  }
  if (part->is<bound::Cast>()) return with_part(whole, fitted, session);
  if (!part->is<bound::Subscript>())
    throw SqlError(SqlState::undefined_column, "cannot assign to a field that does not exist");
  if (whole->type.oid == oid::name) throw not_supported("assignment to a character of a name");
  bound::Subscript store = *part->as<bound::Subscript>();
  store.assigns = true;
  bound::ExprList operands = part->args;
  operands.push_back(fitted);
  return with_part(whole, bound::make_expr(std::move(store), whole->type, std::move(operands)), session);
}

bool is_plain_expression(const bound::Query& query, RoutineContext& session) {
  const auto needs_executor = [&](const bound::Expr& part) {
    const auto* call = part.as<bound::Call>();
    return part.is<bound::Subquery>() || part.is<bound::WindowCall>() ||
           (call != nullptr && session.catalog().routine(call->function).returns_set);
  };
  return query.sources.empty() && !query.where && !query.is_grouped && !query.limit && !query.offset &&
         query.order_by.empty() && !bound::contains(*query.targets[0].expr, needs_executor);
}

/// Finds `array[subscript] := element` and `array := array || element`, and gives their operands.
bound::ExprList find_array_edit(const bound::Expr& value, const Target& target, PreparedSql& prepared,
                                RoutineContext& session) {
  const auto* array = value.args.empty() ? nullptr : value.args[0]->as<bound::Parameter>();
  if (array == nullptr || !session.type(value.type.oid).is_array() || value.args[0]->type != value.type) return {};
  const Target& read = prepared.inputs.list[array->index].source;
  if (read.variable != target.variable || !read.field.empty() || !target.field.empty()) return {};
  if (const auto* store = value.as<bound::Subscript>(); store != nullptr && store->assigns && !store->is_slice) {
    prepared.array_edit = PreparedSql::ArrayEdit::replace;
    bound::ExprList operands{value.args.back()};
    operands.insert(operands.end(), value.args.begin() + 1, value.args.end() - 1);
    return operands;
  }
  const auto* call = value.as<bound::Call>();
  if (call == nullptr || session.catalog().routine(call->function).intrinsic() != Intrinsic::array_append) return {};
  prepared.array_edit = PreparedSql::ArrayEdit::append;
  return {value.args[1]};
}

/// A row is assigned field by field.
ExprPtr for_target(const ExprPtr& value, const bound::ValueType& type, RoutineContext& session) {
  const auto is_row = [&](Oid each) { return session.type(each).ops->representation == oid::record; };
  if (is_row(type.oid) && is_row(value->type.oid)) return value;
  return converted(value, type, session);
}

void prepare_expression(const Sql& sql, const Target* target, FrameVariables& variables, Frame& frame,
                        PreparedSql& prepared, RoutineContext& session) {
  bound::Query query = *bind_query(*syntax_of(sql).as<syntax::Query>(), session, {.variables = &variables});
  const bool is_partial = sql.kind == Sql::partial_assignment;
  if (const std::size_t count = query.targets.size() - (is_partial ? 1 : 0); count != 1) {
    throw SqlError(SqlState::syntax_error, "{} returned {} columns",
                   sql.kind == Sql::expression ? "query" : "assignment source", count);
  }
  if (is_partial) query.targets = {{"", with_part(query.targets[0].expr, query.targets[1].expr, session)}};
  ExprPtr value = query.targets[0].expr;
  if (is_plain_expression(query, session)) {
    bound::ExprList outputs;
    if (target != nullptr) {
      value = for_target(value, frame.type_of(*target), session);
      outputs = find_array_edit(*value, *target, prepared, session);
    }
    if (outputs.empty()) outputs = {value};
    prepared.inputs.note_readers(outputs, session);
    prepared.evaluator.emplace(outputs, session);
  } else {
    variables.note_query(query);
    auto statement = std::make_shared<CompiledStatement>();
    statement->is_query = true;
    statement->environment = prepared.environment;
    const RewrittenQuery rewritten = rewrite_query(std::make_shared<const bound::Query>(std::move(query)), session);
    statement->survey(*rewritten.query, session);
    statement->plan = plan_query(rewritten, session);
    prepared.statement = std::move(statement);
  }
  prepared.type = value->type;
}

void prepare_statement(const Sql& sql, FrameVariables& variables, PreparedSql& prepared, RoutineContext& session) {
  const syntax::Statement& statement = syntax_of(sql);
  const Planning planning = sql.kind == Sql::cursor_query ? Planning::for_cursor : Planning::required;
  auto compiled = std::make_shared<CompiledStatement>(
      *compile_statement(sql.parsed, &statement, {.variables = &variables}, nullptr, planning, session));
  for (const Inputs::Input& input : prepared.inputs.list) compiled->parameter_types.push_back(input.type.oid);
  compiled->variables = nullptr;
  if (compiled->returns_rows) prepared.shape = std::make_shared<RowShape>(compiled->columns, session);
  prepared.statement = std::move(compiled);
}

}  // namespace

bool PreparedSql::has_same_environment(RoutineContext& session) {
  session.apply_settings();
  if (environment != session.environment()) return false;
  stamp = Stamp::of(session);
  return true;
}

std::shared_ptr<PreparedSql> prepare_sql(const Sql& sql, const Target* target, const Program& program, Frame& frame,
                                         RoutineContext& session) {
  std::shared_ptr<PreparedSql> prepared = start_preparing(session);
  FrameVariables variables(program, frame, sql.scope, prepared->inputs, session);
  if (sql.kind >= Sql::expression) {
    prepare_expression(sql, target, variables, frame, *prepared, session);
  } else {
    prepare_statement(sql, variables, *prepared, session);
  }
  return prepared;
}

std::shared_ptr<PreparedSql> prepare_call(const Sql& sql, const Program& program, Frame& frame,
                                          RoutineContext& session) {
  std::shared_ptr<PreparedSql> prepared = start_preparing(session);
  FrameVariables variables(program, frame, sql.scope, prepared->inputs, session);
  const syntax::Call& written = *syntax_of(sql).as<syntax::UtilityStatement>()->as<syntax::CallProcedure>()->call;
  const ProcedureCall& call =
      prepared->call.emplace(*bind_procedure_call(written, session, {.variables = &variables}), session);
  for (const ExprPtr& output : call.outputs) {
    const auto* input = output->as<bound::Parameter>();
    if (input == nullptr) {
      throw SqlError(SqlState::syntax_error,
                     "procedure parameter \"{}\" is an output parameter but corresponding argument is not writable",
                     call.types.record_columns[prepared->call_targets.size()].first);
    }
    const Target& target = prepared->call_targets.emplace_back(prepared->inputs.list[input->index].source);
    if (const Variable& variable = program.body().variables[target.variable]; variable.is_constant)
      throw SqlError(SqlState::error_in_assignment, "variable \"{}\" is declared CONSTANT", variable.name);
  }
  prepared->evaluator.emplace(call.inputs, session);
  return prepared;
}

}  // namespace pgwisp::plpgsql
