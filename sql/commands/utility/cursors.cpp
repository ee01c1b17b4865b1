#include <algorithm>

#include "runtime/interrupts.h"
#include "sql/commands/utility/utility.h"
#include "sql/routines/routine_context.h"

namespace pgwisp::commands {
namespace {

Portal& cursor_named(std::string_view name, RoutineContext& session) {
  if (Portal* cursor = session.portals().find(name)) return *cursor;
  throw SqlError(SqlState::invalid_cursor_name, "cursor \"{}\" does not exist", name);
}

void require_fit_for_cursor(const syntax::DeclareCursor& declare, const CompiledStatement& query) {
  if (query.has_writing_common_table) {
    throw SqlError(SqlState::feature_not_supported,
                   "DECLARE CURSOR must not contain data-modifying statements in WITH");
  }
  if (query.locking_clause.empty()) return;
  if (declare.hold) {
    throw SqlError(SqlState::feature_not_supported, "DECLARE CURSOR WITH HOLD ... {} is not supported",
                   query.locking_clause)
        .detail("Holdable cursors must be READ ONLY.");
  }
  if (declare.scroll == true) {
    throw SqlError(SqlState::feature_not_supported, "DECLARE SCROLL CURSOR ... {} is not supported",
                   query.locking_clause)
        .detail("Scrollable cursors must be READ ONLY.");
  }
  if (declare.insensitive) {
    throw SqlError(SqlState::invalid_cursor_definition, "DECLARE INSENSITIVE CURSOR ... {} is not valid",
                   query.locking_clause)
        .detail("Insensitive cursors must be READ ONLY.");
  }
}

}  // namespace

Completion run(const syntax::DeclareCursor& declare, const UtilityCall& call) {
  RoutineContext& session = call.session;
  PreparedStatement query;
  query.set_text(call.text);
  query.compile_part(call.statement.parsed, declare.query,
                     {call.statement.parameter_types, false, call.statement.variables}, Planning::for_cursor, session);
  require_fit_for_cursor(declare, *query.compiled());
  if (declare.hold) session.require_unrestricted("create a cursor WITH HOLD");
  if (!declare.hold) session.control().require_block("DECLARE CURSOR");
  query.make_runnable(session);

  Portal& cursor = session.portals().create(declare.name);
  const std::span<Datum> parameters = cursor.open(query);
  std::ranges::transform(call.parameters, parameters.begin(), [&](Datum value) { return value.copy(cursor.arena()); });
  // A cursor that does not say SCROLL seldom goes back, so it stores no rows until it does.
  cursor.start_cursor({declare.binary, declare.scroll.value_or(query.compiled()->scrolls_by_default), declare.hold},
                      declare.scroll == true);
  return {"DECLARE CURSOR"};
}

UtilityColumns columns_of(const syntax::Fetch& fetch, RoutineContext& session) {
  const Portal* cursor = fetch.only_moves ? nullptr : session.portals().find(fetch.cursor);
  if (cursor == nullptr || !cursor->returns_rows()) return std::nullopt;
  return std::vector(cursor->columns().begin(), cursor->columns().end());
}

Completion run(const syntax::Fetch& fetch, const UtilityCall& call) {
  check_stack_depth();
  Portal& cursor = cursor_named(fetch.cursor, call.session);
  if (!cursor.returns_rows()) {
    throw SqlError(SqlState::object_not_in_prerequisite_state, "portal \"{}\" returns no rows", fetch.cursor);
  }
  return {fetch.only_moves ? "MOVE" : "FETCH", cursor.fetch(fetch, call.sink)};
}

Completion run(const syntax::CloseCursor& close, const UtilityCall& call) {
  Portals& portals = call.session.portals();
  if (close.name.empty()) {
    portals.drop_all();
    return {"CLOSE CURSOR ALL"};
  }
  portals.drop(cursor_named(close.name, call.session));
  return {"CLOSE CURSOR"};
}

}  // namespace pgwisp::commands
