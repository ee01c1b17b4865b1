#include "sql/session/statement_log.h"

#include "catalog/cluster/database.h"
#include "conversion/utf8.h"
#include "sql/context/log_line.h"
#include "sql/context/refusals.h"
#include "sql/session/session_state.h"
#include "sql/statements/unindexed_scans.h"
#include "sql/syntax/passwords.h"

namespace pgwisp {
namespace {

constexpr std::size_t longest_logged_text = 64 << 10;
constexpr std::size_t longest_logged_value = 1 << 10;
constexpr std::size_t most_logged_values = 1000;

std::string shortened(std::string_view text, std::size_t longest) {
  return text.size() <= longest ? std::string(text) : fmt::format("{}...", utf8::truncate(text, longest));
}

std::string loggable(std::string_view text) { return syntax::without_passwords(shortened(text, longest_logged_text)); }

/// The lowest choice of `log_statement` that takes in the statement.
int log_level_of(const CompiledStatement& statement) {
  enum : std::uint8_t { ddl = 1, mod, all };
  if (statement.syntax != nullptr && statement.syntax->as<syntax::DdlStatement>() != nullptr) return ddl;
  return statement.plan != nullptr && statement.plan->command != bound::Command::select ? mod : all;
}

std::string listed_values(const std::vector<std::optional<std::string>>& values) {
  std::string list;
  for (std::size_t index = 0; index < values.size(); ++index) {
    list += fmt::format("{}${} = ", index == 0 ? "parameters: " : ", ", index + 1);
    const std::optional<std::string>& value = values[index];
    list += value ? "'" : "NULL";
    if (!value) continue;
    for (const char character : *value) list.append(character == '\'' ? 2 : 1, character);
    list += '\'';
  }
  return list;
}

}  // namespace

StatementLog::Values StatementLog::bound_values() const {
  Values values;
  if (portal_ == nullptr) return values;
  const bool has_failed = std::current_exception() != nullptr;
  const std::vector<Oid>& types = portal_->statement().parameter_types;
  Arena arena;
  for (const Datum value : portal_->parameters().first(std::min(types.size(), most_logged_values))) {
    const Oid type_oid = types[values.size()];
    std::optional<std::string>& shown = values.emplace_back();
    if (value.is_null()) continue;
    try {
      const Type& type = session_.catalog().type(type_oid);
      Buffer text;
      type.ops->output(text, value, {session_, arena, type});
      shown = shortened(text.view(), longest_logged_value);
    } catch (const SqlError& error) {
      // A cancel is for the statement, unless that has failed already.
      if (!is_repeatable(error) && !has_failed) throw;
      shown = "?";
    }
  }
  return values;
}

void StatementLog::write(SqlState state, std::initializer_list<Line> lines) {
  const SessionOptions& options = session_.options();
  const LogOrigin origin{.process_id = session_.link().process_id(),
                         .user = options.user,
                         .database = options.database,
                         .application = session_.settings()[Setting::application_name].text,
                         .address = options.client_address,
                         .port = options.client_port,
                         .session_start = session_start_,
                         .transaction = session_.transaction().id_if_assigned(),
                         .line_number = ++lines_written_,
                         .state = state};
  const std::string_view prefix = log_prefix(session_.settings()[Setting::log_line_prefix]);
  std::string entry;
  for (const Line& line : lines) {
    if (!entry.empty() && line.text.empty()) continue;
    entry += (entry.empty() ? "" : "\n") + log_line(prefix, &origin, line.label, line.text);
  }
  session_.instance().log_lines(entry);
}

void StatementLog::log(Severity severity, std::string_view message) {
  if (session_.instance().logs(severity))
    write(SqlState::successful_completion, {{log_label(severity), shortened(message, longest_logged_text)}});
}

void StatementLog::log_with_values(std::string message) {
  if (session_.instance().logs(Severity::log))
    write(SqlState::successful_completion, {{"LOG", std::move(message)}, {"DETAIL", listed_values(bound_values())}});
}

bool StatementLog::log_statement(const CompiledStatement& statement) {
  if (session_.settings().integer(Setting::log_statement) < log_level_of(statement)) return false;
  log_with_values("statement: " + loggable(session_.statement_text()));
  return true;
}

void StatementLog::log_duration() {
  const int least = session_.settings().integer(Setting::log_min_duration_statement);
  if (least < 0) return;
  const double milliseconds = static_cast<double>(current_timestamp() - session_.statement_start()) / 1000;
  if (milliseconds < least) return;
  log_with_values(fmt::format("duration: {:.3f} ms  statement: {}", milliseconds, loggable(session_.statement_text())));
}

void StatementLog::start_entry(std::string_view text) {
  running_ = {.process_id = session_.link().process_id(),
              .start = session_.statement_start(),
              .text = loggable(text),
              .parameters = bound_values()};
  running_since_ = Clock::now();
}

void StatementLog::note_start(const Portal& portal) {
  portal_ = &portal;
  if (session_.settings().integer(Setting::track_statements) == 0) [[likely]]
    return;
  if (portal.statement().uses(catalog::statement_history_view)) return;
  start_entry(portal.text());
  if (session_.control().state() == TransactionControl::State::failed) return;
  std::vector<std::string> tables = unindexed_tables(portal, session_);
  if (running_) running_->unindexed_tables = std::move(tables);
  running_since_ = Clock::now();
}

void StatementLog::add_to_history(std::optional<std::uint64_t> rows) {
  std::optional<catalog::PastStatement> entry = std::exchange(running_, std::nullopt);
  if (!entry) return;
  if (rows) entry->rows = static_cast<std::int64_t>(*rows);
  entry->milliseconds = std::chrono::duration<double, std::milli>(Clock::now() - running_since_).count();
  session_.connection().database().history.add(std::move(*entry));
}

void StatementLog::note_error(const Diagnostic& error) {
  session_.instance().refusals().note(error);
  const bool is_tracked = running_ || session_.settings().integer(Setting::track_statements) != 0;
  if (!is_tracked && !session_.instance().logs(error.severity)) return;

  std::string_view text = session_.statement_text();
  std::string_view message = error.message;
  if (error.state == SqlState::syntax_error && syntax::may_set_password(utf8::truncate(text, longest_logged_text))) {
    text = "[hidden]";
    message = message.substr(0, message.find(" at or near"));
  }
  if (session_.instance().logs(error.severity)) {
    write(error.state, {{log_label(error.severity),
                         fmt::format("{}: {}", sql_state_code(error.state), shortened(message, longest_logged_text))},
                        {"DETAIL", shortened(error.detail, longest_logged_text)},
                        {"HINT", shortened(error.hint, longest_logged_text)},
                        {"STATEMENT", loggable(text)},
                        {"DETAIL", listed_values(bound_values())}});
  }
  if (is_tracked && !running_ && !text.empty()) start_entry(text);
  if (running_) {
    running_->state = sql_state_code(error.state);
    running_->error = shortened(message, longest_logged_value);
  }
  note_finish(std::nullopt);
}

}  // namespace pgwisp
