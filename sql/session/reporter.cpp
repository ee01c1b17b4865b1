#include "sql/session/reporter.h"

#include <algorithm>

#include "base/ascii.h"
#include "conversion/utf8.h"
#include "protocol/backend.h"
#include "sql/session/session_state.h"
#include "types/time/timestamp.h"

namespace pgwisp {
namespace {

constexpr std::size_t max_logged_statement_size = 64 << 10;

/// In the order of their names, as PostgreSQL sends them.
const std::vector<const SettingDefinition*>& reported_settings() {
  static const auto settings = [] {
    std::vector<const SettingDefinition*> found;
    for (const SettingDefinition& definition : active_settings()) {
      if (definition.has(SettingDefinition::reported)) found.push_back(&definition);
    }
    std::ranges::sort(found, {}, [](const SettingDefinition* definition) { return ascii::to_lower(definition->name); });
    return found;
  }();
  return settings;
}

std::string encoded(std::string_view text, const Encoding& encoding) {
  Buffer bytes;
  encoding.encode_replacing(text, bytes);
  return std::string(bytes.view());
}

Severity least_severity_wanted(std::string_view client_min_messages) {
  if (client_min_messages == "warning") return Severity::warning;
  if (client_min_messages == "error") return Severity::error;
  if (client_min_messages == "log") return Severity::log;
  return client_min_messages.starts_with("debug") ? Severity::debug : Severity::notice;
}

/// Where the first string or quoted name after the word "password" begins, which may be one.
std::size_t possible_password(std::string_view text) {
  const std::size_t word = ascii::to_lower(text).find("password");
  return word == std::string_view::npos ? word : text.find_first_of("'$\"", word);
}

std::string loggable(std::string_view text) {
  text = utf8::truncate(text, max_logged_statement_size);
  const std::size_t secret = possible_password(text);
  return secret == std::string_view::npos ? std::string(text) : fmt::format("{}[hidden]", text.substr(0, secret));
}

/// The lowest choice of `log_statement` that takes in the statement.
int log_level_of(const CompiledStatement& statement) {
  enum : std::uint8_t { ddl = 1, mod, all };
  if (statement.syntax != nullptr && statement.syntax->as<syntax::DdlStatement>() != nullptr) return ddl;
  return statement.plan != nullptr && statement.plan->command != bound::Command::select ? mod : all;
}

}  // namespace

void Reporter::write(const Diagnostic& diagnostic) {
  const bool is_located = diagnostic.location >= 0 && static_cast<std::size_t>(diagnostic.location) <= text_.size();
  const int position = is_located && !text_.empty() ? 1 + utf8::length(text_.substr(0, diagnostic.location)) : 0;
  Diagnostic converted = diagnostic;
  for (std::string* field :
       {&converted.message, &converted.detail, &converted.hint, &converted.context, &converted.schema, &converted.table,
        &converted.column, &converted.data_type, &converted.constraint, &converted.internal_query}) {
    if (!utf8::is_ascii(*field)) *field = encoded(*field, session_.encoding());
  }
  protocol::write_diagnostic(session_.output(), converted, position);
}

void Reporter::log(Severity severity, std::string_view line) {
  session_.instance().log(severity, fmt::format("[{}] {}", session_.link().process_id(), line));
}

void Reporter::notice(const Diagnostic& notice) {
  ++notice_count_;
  const Severity least = least_severity_wanted(session_.settings()[Setting::client_min_messages].text);
  if (notice.severity < least && notice.severity != Severity::info) return;
  write(notice);
  if (session_.interruptions().is_busy()) session_.client().flush();
}

void Reporter::error(Diagnostic error) {
  write(error);
  // Where a text does not parse, any part of it may have been meant as a password.
  const bool hides_text = error.state == SqlState::syntax_error;
  std::string line =
      fmt::format("{}: {}", sql_state_code(error.state),
                  error.message.substr(0, hides_text ? error.message.find(" at or near") : std::string::npos));
  if (!text_.empty() && !hides_text) line += "; statement: " + loggable(text_);
  log(error.severity, line);
  last_error_ = std::move(error);
}

void Reporter::report_settings() {
  const Settings& settings = session_.settings();
  if (settings.version() == reported_version_) return;
  const auto& definitions = reported_settings();
  const bool is_first = reported_.empty();
  reported_.resize(definitions.size());
  for (std::size_t index = 0; index < definitions.size(); ++index) {
    const std::string& text = settings.value(*definitions[index]).text;
    if (!is_first && text == reported_[index]) continue;
    protocol::write_parameter_status(session_.output(), definitions[index]->name,
                                     utf8::is_ascii(text) ? text : encoded(text, session_.encoding()));
    reported_[index] = text;
  }
  reported_version_ = settings.version();
}

void Reporter::report_notifications() {
  if (!session_.listener().has_mail() || !session_.control().is_idle()) return;
  for (const auto& notification : session_.listener().take_mail()) {
    protocol::write_notification(session_.output(), notification->sender,
                                 encoded(notification->channel, session_.encoding()),
                                 encoded(notification->payload, session_.encoding()));
  }
}

bool Reporter::log_statement(const CompiledStatement& statement) {
  if (session_.settings().integer(Setting::log_statement) < log_level_of(statement)) return false;
  log(Severity::log, "statement: " + loggable(text_));
  return true;
}

void Reporter::log_duration() {
  const int least = session_.settings().integer(Setting::log_min_duration_statement);
  if (least < 0) return;
  const double milliseconds = static_cast<double>(current_timestamp() - session_.statement_start()) / 1000;
  if (milliseconds < least) return;
  log(Severity::log, fmt::format("duration: {:.3f} ms  statement: {}", milliseconds, loggable(text_)));
}

}  // namespace pgwisp
