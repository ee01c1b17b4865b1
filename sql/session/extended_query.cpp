#include "base/memory_ledger.h"
#include "protocol/frontend.h"
#include "sql/commands/utility/utility.h"
#include "sql/output/row_writer.h"
#include "sql/session/message_scope.h"
#include "sql/session/trapped_statements.h"
#include "sql/session/wire_values.h"
#include "sql/statements/string_syntax.h"

namespace pgwisp {
namespace {

using protocol::Backend;

Portal& named_portal(std::string_view name, SessionState& session) {
  if (Portal* portal = session.portals().find(name)) return *portal;
  // The failure of a block drops its portals at once, but the client should hear of the failure.
  session.control().require_not_failed();
  throw SqlError(SqlState::invalid_cursor_name, "portal \"{}\" does not exist", name);
}

void read_parameters(const protocol::Bind& bind, std::span<Datum> values, Portal& portal, SessionState& session) {
  const std::vector<Oid>& types = portal.statement().parameter_types;
  std::size_t index = 0;
  try {
    for (const std::optional<std::string_view> bytes : bind.parameters) {
      values[index] = read_wire_value(bytes, protocol::format_at(bind.parameter_formats, index), types[index], session,
                                      portal.arena());
      ++index;
    }
  } catch (SqlError& error) {
    if (error.fields().message == "incorrect binary data format") {
      error.fields().message += fmt::format(" in bind parameter {}", index + 1);
    }
    const std::string where = portal.name.empty() ? "unnamed portal" : fmt::format("portal \"{}\"", portal.name);
    error.add_context(fmt::format("{} parameter ${}", where, index + 1));
    throw;
  }
}

void read_result_formats(const protocol::FormatCodes& codes, Portal& portal) {
  if (!portal.returns_rows()) return;
  if (codes.size() > 1 && codes.size() != portal.columns().size()) {
    throw SqlError(SqlState::protocol_violation, "bind message has {} result formats but query has {} columns",
                   codes.size(), portal.columns().size());
  }
  const std::span<std::int16_t> formats = portal.arena().make_array<std::int16_t>(codes.size());
  for (std::size_t index = 0; index < formats.size(); ++index) formats[index] = codes[index];
  portal.formats = formats;
}

void describe_statement(PreparedStatement& statement, const MessageScope& message, SessionState& session) {
  session.reporter().set_text(statement.text());
  const std::optional<std::vector<ResultColumn>> own_columns = session.utilities().columns_of(*statement.compiled());
  const bool returns_rows = statement.compiled()->returns_rows || own_columns;
  if (returns_rows) session.control().require_not_failed();
  protocol::write_parameter_description(session.output(), statement.compiled()->parameter_types);
  if (returns_rows) statement.revalidate(session);
  const CompiledStatement& compiled = *statement.compiled();
  if (compiled.returns_rows) {
    compiled.describe({}, session);
  } else if (own_columns) {
    write_row_description(*own_columns, {}, session);
  } else {
    message.reply(Backend::no_data);
  }
}

}  // namespace

void Session::parse(std::string_view body) {
  SessionState& session = *state_;
  const MessageScope message(session);
  const protocol::Parse parse = protocol::decode_parse(body);
  const std::string_view name = message.decode(parse.statement);
  PreparedStatements& statements = session.statements();
  PreparedStatement& statement = name.empty() ? statements.unnamed() : statements.transient();
  statement.clear();
  message.take_text(statement, parse.text);
  message.start_statement();

  ParameterTypes& declared = statements.declared_types;
  declared.infers = true;
  declared.types.resize(parse.parameter_types.size());
  for (std::size_t index = 0; index < declared.types.size(); ++index)
    declared.types[index] = parse.parameter_types[index];
  if (!statement.load_cached(declared, session)) {
    check_backslash_quotes(statement.text(), session);
    auto parsed = std::make_shared<const ParsedText>(statement.text());
    if (parsed->statements.size() > 1) {
      throw SqlError(SqlState::syntax_error, "cannot insert multiple commands into a prepared statement");
    }
    statement.compile_text(std::move(parsed), declared, Planning::optional, session);
  }
  statement.fix_result();
  statement.prepare_time = session.statement_start();
  if (!name.empty()) {
    memory::require_room(0);  // some drivers name every statement, those that free memory too
    statements.keep_transient(name);
  }
  message.reply(Backend::parse_complete);
}

void Session::bind(std::string_view body) {
  SessionState& session = *state_;
  const MessageScope message(session);
  const protocol::Bind bind = protocol::decode_bind(body);
  const std::string_view name = message.decode(bind.statement);
  PreparedStatement& statement = session.statements().get(name);
  session.note_statement(statement.text());
  message.start_statement();

  const std::size_t wanted = statement.compiled()->parameter_types.size();
  if (bind.parameters.size() != wanted) {
    throw SqlError(SqlState::protocol_violation,
                   "bind message supplies {} parameters, but prepared statement \"{}\" requires {}",
                   bind.parameters.size(), name, wanted);
  }
  if (!statement.compiled()->ends_failure || wanted > 0) session.control().require_not_failed();
  if (session.traps().are_set()) pause_if_asked(statement.text(), session);
  statement.make_runnable(session);
  statement.count_run(session);
  Portal& portal = session.portals().create(message.decode(bind.portal));
  read_parameters(bind, portal.open(statement), portal, session);
  portal.start();
  read_result_formats(bind.result_formats, portal);
  message.reply(Backend::bind_complete);
}

void Session::describe(std::string_view body) {
  SessionState& session = *state_;
  const MessageScope message(session);
  const protocol::Target target = protocol::decode_describe(body);
  const std::string_view name = message.decode(target.name);
  message.start_statement();
  if (!target.is_portal) {
    describe_statement(session.statements().get(name), message, session);
    return;
  }
  Portal& portal = named_portal(name, session);
  if (portal.returns_rows()) session.control().require_not_failed();
  portal.describe();
}

void Session::execute(std::string_view body) {
  SessionState& session = *state_;
  const MessageScope message(session);
  const protocol::Execute execute = protocol::decode_execute(body);
  Portal& portal = named_portal(message.decode(execute.portal), session);
  if (portal.statement().is_empty()) {
    message.reply(Backend::empty_query_response);
    return;
  }
  // Straight after its Bind, the clock has just been read and the text shown.
  if (session.link().is_active() && portal.creation_time() == session.statement_start()) {
    session.reporter().set_text(portal.text());
  } else {
    session.note_statement(portal.text());
  }
  message.start_statement();
  session.statement_log().note_start(portal);
  if (!portal.statement().ends_failure) session.control().require_not_failed();
  session.statement_log().log_statement(portal.statement());
  for (const std::int16_t format : portal.formats) check_format_code(format);
  if (session.traps().are_set() && !portal.has_begun()) fail_if_asked(portal.text(), portal.statement(), session);

  const std::optional<Completion> completion = portal.run(portal.client_sink(), std::max(execute.max_rows, 0));
  session.statement_log().log_duration();
  session.reporter().set_text({});
  session.statement_log().release_portal();
  session.portals().finish_run(portal);
  if (completion) session.interruptions().stop_statement_timer();
  session.control().finish_statement();
  session.statement_log().note_finish(completion ? completion->rows : execute.max_rows);
  if (completion) {
    message.complete(*completion);
  } else {
    message.reply(Backend::portal_suspended);
  }
}

void Session::close(std::string_view body) {
  SessionState& session = *state_;
  const MessageScope message(session);
  const protocol::Target target = protocol::decode_close(body);
  const std::string_view name = message.decode(target.name);
  if (!target.is_portal) {
    session.statements().drop(name);
    session.statements().free_dropped();
  } else if (Portal* portal = session.portals().find(name)) {
    session.portals().drop(*portal);
  }
  message.reply(Backend::close_complete);
}

void Session::sync() {
  const MessageScope message(*state_);
  state_->interruptions().stop_statement_timer();
  state_->control().commit_implicit();
}

}  // namespace pgwisp
