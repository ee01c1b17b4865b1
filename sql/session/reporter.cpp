#include "sql/session/reporter.h"

#include <algorithm>

#include "base/ascii.h"
#include "conversion/utf8.h"
#include "protocol/backend.h"
#include "sql/session/session_state.h"

namespace pgwisp {
namespace {

/// In the order of their names, as PostgreSQL sends them.
const std::vector<const SettingDefinition*>& reported_settings() {
  static const auto settings = [] {
    std::vector<const SettingDefinition*> found;
    for (const SettingDefinition& definition : active_settings()) {
      if (definition.versions.apply() && definition.has(SettingDefinition::reported)) found.push_back(&definition);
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

void Reporter::notice(const Diagnostic& notice) {
  ++notice_count_;
  const Severity least = least_severity_wanted(session_.settings()[Setting::client_min_messages].text);
  if (notice.severity < least && notice.severity != Severity::info) return;
  write(notice);
  if (session_.interruptions().is_busy()) session_.client().flush();
}

void Reporter::error(Diagnostic error) {
  write(error);
  session_.statement_log().note_error(error);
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

}  // namespace pgwisp
