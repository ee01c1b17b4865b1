// Gets the values of expressions.
#include "sql/routines/plpgsql/run/interpreter.h"
#include "types/value_io.h"

namespace pgwisp::plpgsql {

void FirstRow::accept(std::span<const Datum* const> rows) {
  static constexpr Datum no_columns[] = {Datum::null()};
  if (row == nullptr && !rows.empty()) row = width_ > 0 ? copy_row({rows[0], width_}, arena_) : no_columns;
}

PreparedSql& Interpreter::prepare_again(const Sql& sql, const Target* target) {
  activity_ = Activity::of(sql);
  std::shared_ptr<PreparedSql> prepared = std::holds_alternative<CallRoutine>(statement_->action)
                                              ? prepare_call(sql, program_, frame_, session_)
                                              : prepare_sql(sql, target, program_, frame_, session_);
  program_.retire(std::exchange(sql.prepared, std::move(prepared)));
  activity_ = {};
  return *sql.prepared;
}

TypedValue Interpreter::evaluate_query(const Sql& sql, const Target* target) {
  StatementRun query(runnable(sql, target), program_.routine(), frame_.query_arena, session_);
  FirstRow first(1, frame_.scratch);
  const std::uint64_t count = query.run(first, 2);
  activity_ = {};
  if (count > 1) throw SqlError(SqlState::cardinality_violation, "query returned more than one row");
  return {count == 1 ? first.row[0] : Datum::null(), query.statement().columns[0].type};
}

Datum Interpreter::evaluate_as(const Sql& sql, Oid type) {
  const TypedValue result = evaluate(sql);
  return routines_.conversions().convert(result.value, result.type, {type}, frame_.scratch);
}

std::string_view Interpreter::text_of(const TypedValue& value) {
  return ValueIo(session_, frame_.scratch, value.type.oid).text(value.value);
}

std::optional<std::string> Interpreter::evaluate_text(const Sql& sql) {
  const TypedValue result = evaluate(sql);
  if (result.value.is_null()) return std::nullopt;
  return std::string(text_of(result));
}

}  // namespace pgwisp::plpgsql
