// How a call starts and ends, and what it returns.
#include "sql/routines/plpgsql/run/interpreter.h"

namespace pgwisp::plpgsql {
namespace {

constexpr std::string_view wrong_query = "structure of query does not match function result type";

/// Makes a function's results from the rows of RETURN QUERY.
class ResultRowSink final : public RowSink {
 public:
  /// With no `wanted` shape, the result is the row's one column.
  ResultRowSink(const RowShape& shape, const RowShape* wanted, RoutineResults& results, RoutineContext& session)
      : shape_(shape), wanted_(wanted), results_(results), session_(session) {}

  void accept(std::span<const Datum* const> rows) override {
    for (const Datum* row : rows) results_.add(wanted_ != nullptr ? pack({row, shape_.fields.size()}) : row[0]);
  }

 private:
  Datum pack(std::span<const Datum> row) {
    arena_.reset();
    return wanted_->layout.make(arena_, fit_row(shape_, row, *wanted_, wrong_query, arena_, session_));
  }

  const RowShape& shape_;
  const RowShape* wanted_;
  RoutineResults& results_;
  RoutineContext& session_;
  Arena arena_;
};

SqlError no_return(std::string_view kind) {
  return {SqlState::function_executed_no_return_statement, "control reached end of {} without RETURN", kind};
}

SqlError unknown_columns() {
  return {SqlState::feature_not_supported, "set-valued function called in context that cannot accept a set"};
}

}  // namespace

void Interpreter::call(std::span<const Datum> arguments, RoutineResults& results) try {
  results_ = &results;
  for (std::size_t index = 0; index < arguments.size(); ++index) frame_.borrow(body_.inputs[index], arguments[index]);
  run_body();
  if (program_.routine().returns_set) return;
  if (!body_.outputs.empty()) return results.add(result_of_outputs());
  if (program_.types().result == oid::void_type) return results.add(Datum::of_integer(0));
  if (return_ == nullptr) throw no_return("function");
  phase_ = "while casting return value to function's return type";
  phase_line_ = 0;
  results.add(result_of(*return_, return_value_, false));
} catch (SqlError& error) {
  add_context(error);
  throw;
}

std::optional<std::span<const Datum>> Interpreter::call_trigger(const RowShape* shape) try {
  run_body();
  if (return_ == nullptr) throw no_return("trigger procedure");
  phase_ = "during function exit";
  phase_line_ = 0;
  // The evaluator's own copy would be overwritten by another trigger that has this function.
  return_value_.value = return_value_.value.copy(frame_.scratch);
  const RowView row = returned_row(*return_, return_value_);
  if (!row.values || shape == nullptr) return std::nullopt;
  return fit_row(*row.shape, *row.values, *shape,
                 "returned row structure does not match the structure of the triggering table", frame_.scratch,
                 session_);
} catch (SqlError& error) {
  add_context(error);
  throw;
}

ShapePtr Interpreter::result_shape() {
  const Oid type = program_.types().result;
  if (type == oid::record) return program_.record_shape();
  return session_.base_type(type).kind == TypeKind::composite ? routines_.shape_of(type) : nullptr;
}

RowView Interpreter::returned_row(const Returned& returned, const TypedValue& value) {
  if (returned.variable >= 0 && body_.variables[returned.variable].is_row) return frame_.row(returned.variable);
  const TypedValue whole = returned.variable >= 0 ? frame_.value(returned.variable) : value;
  if (!whole.value.is_null() && session_.type(whole.type.oid).ops->representation != oid::record)
    throw SqlError(SqlState::datatype_mismatch,
                   "cannot return non-composite value from function returning composite type");
  return frame_.unpack(whole);
}

Datum Interpreter::result_of_outputs() {
  if (body_.outputs.size() == 1 && program_.routine().kind != catalog::RoutineKind::procedure)
    return frame_.value(body_.outputs[0]).value;
  const std::span<Datum> values = frame_.scratch.make_array<Datum>(body_.outputs.size());
  for (std::size_t index = 0; index < values.size(); ++index) values[index] = frame_.value(body_.outputs[index]).value;
  return program_.record_shape()->layout.make(frame_.scratch, values);
}

Datum Interpreter::result_of(const Returned& returned, const TypedValue& value, bool is_next) {
  const Type& result = session_.type(program_.types().result);
  if (result.ops->representation != oid::record) {
    const TypedValue given = returned.variable >= 0 ? frame_.value(returned.variable) : value;
    return routines_.conversions().convert(given.value, given.type, {result.oid}, frame_.scratch);
  }
  const ShapePtr wanted = result_shape();
  if (is_next && wanted == nullptr) throw unknown_columns();
  if (is_next && returned.variable >= 0 && body_.variables[returned.variable].is_row)
    frame_.require_shape(returned.variable);
  const RowView row = returned_row(returned, value);
  Datum packed = Datum::null();
  if (row.values && wanted == nullptr) {
    packed = row.shape->layout.make(frame_.scratch, *row.values);
  } else if (row.values) {
    const std::string_view complaint = is_next ? "wrong record type supplied in RETURN NEXT"
                                               : "returned record type does not match expected record type";
    packed = wanted->layout.make(frame_.scratch,
                                 fit_row(*row.shape, *row.values, *wanted, complaint, frame_.scratch, session_));
  } else if (is_next) {
    packed = wanted->layout.make(frame_.scratch, std::vector(wanted->fields.size(), Datum::null()));
  }
  if (result.kind == TypeKind::domain) session_.check_domain(result, packed);
  return packed;
}

Interpreter::Flow Interpreter::run(const Return& statement) {
  if (statement.value != nullptr) return_value_ = evaluate(*statement.value);
  return_ = &statement;
  return Flow::returns;
}

Interpreter::Flow Interpreter::run(const ReturnNext& statement) {
  if (!body_.outputs.empty()) {
    results_->add(result_of_outputs());
  } else {
    results_->add(result_of(
        statement, statement.value != nullptr ? evaluate(*statement.value) : TypedValue{Datum::null(), {}}, true));
  }
  return Flow::next;
}

Interpreter::Flow Interpreter::run(const ReturnQuery& statement) {
  const Oid result = program_.types().result;
  const ShapePtr wanted = result_shape();
  if (wanted == nullptr && result == oid::record) throw unknown_columns();
  for_each_statement(statement.query, true, [&](Runnable runnable) {
    StatementRun query(std::move(runnable), program_.routine(), frame_.query_arena, session_);
    if (!query.returns_rows())
      throw SqlError(SqlState::syntax_error, "{} query does not return tuples", command_of(query.statement()));
    const RowShape& shape = *query.shape();
    // Its columns must fit even if it has no rows.
    const std::vector nulls(shape.fields.size(), Datum::null());
    if (wanted != nullptr) {
      fit_row(shape, nulls, *wanted, wrong_query, frame_.scratch, session_);
    } else if (shape.fields.size() != 1 || shape.fields[0].type.oid != result) {
      fit_row(shape, nulls, RowShape(std::vector<ResultColumn>{{"", {result}}}, session_), wrong_query, frame_.scratch,
              session_);
    }
    ResultRowSink sink(shape, wanted.get(), *results_, session_);
    row_count_ = query.run(sink, 0);
    set_found(row_count_ > 0);
  });
  return Flow::next;
}

}  // namespace pgwisp::plpgsql
