#include <algorithm>

#include "sql/routines/plpgsql/run/interpreter.h"
#include "sql/statements/utility_runner.h"

namespace pgwisp::plpgsql {

Portal& Interpreter::cursor_named(std::string_view name) {
  if (Portal* cursor = name.empty() ? nullptr : session_.portals().find(name)) return *cursor;
  throw SqlError(SqlState::invalid_cursor_name, "cursor \"{}\" does not exist", name);
}

Portal& Interpreter::cursor_of(int variable) {
  const Datum name = frame_.cell(variable).get();
  if (!name.is_null()) return cursor_named(name.bytes());
  throw SqlError(SqlState::null_value_not_allowed, "cursor variable \"{}\" is null", body_.variables[variable].name);
}

Interpreter::Flow Interpreter::run(const OpenCursor& open) {
  const Variable& declared = body_.variables[open.variable];
  Cell& variable = frame_.cell(open.variable);
  std::string name(variable.get().is_null() ? "" : variable.get().bytes());
  if (!name.empty() && session_.portals().find(name) != nullptr)
    throw SqlError(SqlState::duplicate_cursor, "cursor \"{}\" already in use", name);
  if (name.empty() && declared.is_constant)
    throw SqlError(SqlState::error_in_assignment, "variable \"{}\" is declared CONSTANT", declared.name);
  for (std::size_t index = 0; index < open.arguments.size(); ++index)
    frame_.assign(declared.cursor->parameters[index], evaluate(*open.arguments[index]));

  for_each_statement(open.query, true, [&](const Runnable& runnable) {
    const CompiledStatement& query = *runnable.statement;
    require_rows(query, query.is_query ? query.returns_rows : session_.utilities().columns_of(query).has_value());
    const bool only_reads = query.is_query && !query.plan->writes;
    if (!only_reads) require_volatile(program_.routine(), command_of(query));
    if (open.scroll == true && !query.locking_clause.empty())
      throw SqlError(SqlState::feature_not_supported, "DECLARE SCROLL CURSOR ... FOR UPDATE/SHARE is not supported");
    if (name.empty()) name = routines_.new_portal_name();
    Portal& cursor = session_.portals().create(name);
    std::ranges::transform(runnable.parameters, cursor.open(runnable.statement, activity_.text).begin(),
                           [&](Datum value) { return value.copy(cursor.arena()); });
    cursor.start_cursor({.scrolls = open.scroll.value_or(only_reads && query.scrolls_by_default)}, open.scroll == true);
  });
  variable.set(Datum::of_bytes(name));
  return Flow::next;
}

bool Interpreter::fetch_into(Portal& cursor, const syntax::Fetch& motion, const Targets& targets, bool clears) {
  if (!cursor.returns_rows())
    throw SqlError(SqlState::object_not_in_prerequisite_state, "portal \"{}\" returns no rows", cursor.name);
  const auto same = [](const ResultColumn& column, const bound::SourceColumn& field) {
    return column.name == field.name && column.type == field.type;
  };
  if (fetched_shape_ == nullptr || !std::ranges::equal(cursor.columns(), fetched_shape_->fields, same))
    fetched_shape_ = std::make_shared<RowShape>(cursor.columns(), session_);
  FirstRow first(cursor.columns().size(), frame_.scratch);
  cursor.fetch(motion, first);
  if (first.row != nullptr || clears) frame_.assign(targets, fetched_shape_, first.row);
  return first.row != nullptr;
}

Interpreter::Flow Interpreter::run(const FetchCursor& fetch) {
  syntax::Fetch motion = fetch.motion;
  if (fetch.count != nullptr) {
    const Datum count = evaluate_as(*fetch.count, oid::int4);
    if (count.is_null())
      throw SqlError(SqlState::null_value_not_allowed, "relative or absolute cursor position is null");
    motion.count = count.integer();
  }
  Portal& cursor = cursor_of(fetch.variable);
  row_count_ = motion.only_moves ? cursor.fetch(motion, discarding_sink())
                                 : static_cast<std::uint64_t>(fetch_into(cursor, motion, fetch.targets, true));
  set_found(row_count_ > 0);
  return Flow::next;
}

Interpreter::Flow Interpreter::run(const CloseCursor& close) {
  session_.portals().drop(cursor_of(close.variable));
  return Flow::next;
}

}  // namespace pgwisp::plpgsql
