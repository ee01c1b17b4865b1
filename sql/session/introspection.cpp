#include <algorithm>

#include "base/ascii.h"
#include "catalog/cluster/cluster.h"
#include "catalog/privileges.h"
#include "sql/context/settings/server_settings.h"
#include "sql/context/settings/value.h"
#include "sql/session/session_state.h"
#include "sql/statements/setting_changes.h"
#include "storage/locks/lock_manager.h"

namespace pgwisp {
namespace {

constexpr std::string_view type_names[] = {"bool", "integer", "real", "string", "enum"};
constexpr std::string_view context_names[] = {"internal", "postmaster", "sighup", "superuser-backend",
                                              "backend",  "superuser",  "user"};
constexpr std::string_view source_names[] = {"default", "configuration file", "command line", "database", "client",
                                             "session"};

SettingRow setting_row(const SettingDefinition& definition, std::string_view category, SessionState& session) {
  const SettingValue value = effective_value(session, definition);
  SettingRow row{.name = std::string(definition.name),
                 .setting = value.text,
                 .category = std::string(category),
                 .context = std::string(context_names[static_cast<int>(definition.context)]),
                 .vartype = std::string(type_names[static_cast<int>(definition.type)]),
                 .source = std::string(source_names[static_cast<int>(value.source)]),
                 .enum_values = listed_choices(definition),
                 .boot_value = std::string(definition.default_text),
                 .reset_value = session.settings().reset_value(definition).text,
                 .awaits_restart = session.instance().settings().awaits_restart(definition)};
  if (!definition.unit.empty()) row.unit = definition.unit;
  if (definition.type == SettingType::integer || definition.type == SettingType::real) {
    row.min_value = format_setting_number(definition, definition.min);
    row.max_value = format_setting_number(definition, definition.max);
  }
  return row;
}

/// Leaves what any user may see of another's session.
void hide_activity(ActivityRow& row) {
  row = {.database = row.database,
         .process_id = row.process_id,
         .user = row.user,
         .application_name = row.application_name,
         .query = "<insufficient privilege>"};
}

}  // namespace

std::vector<SettingRow> SessionState::setting_rows() {
  std::vector<SettingRow> rows;
  const auto add = [&](std::span<const SettingDefinition> definitions, std::string_view category) {
    for (const SettingDefinition& definition : definitions) {
      if (definition.versions.apply() && !definition.has(SettingDefinition::hidden))
        rows.push_back(setting_row(definition, category, *this));
    }
  };
  for (const std::span<const SettingDefinition> table : setting_tables())
    add(table, table.data() == inert_settings().data() ? "Accepted, with no effect" : "In effect");
  std::ranges::sort(rows, {}, [](const SettingRow& row) { return ascii::to_lower(row.name); });
  return rows;
}

std::vector<ActivityRow> SessionState::activity_rows() {
  Instance& instance = instance_;
  std::vector<ActivityRow> rows = instance.sessions().activity();
  for (const storage::LockListing& lock : instance.cluster().locks().list()) {
    const auto waiter = lock.granted ? rows.end() : std::ranges::find(rows, lock.process_id, &ActivityRow::process_id);
    if (waiter == rows.end()) continue;
    waiter->wait_event_type = "Lock";
    waiter->wait_event = storage::lock_kind_name(lock.tag.kind);
  }
  const catalog::Transaction& catalog = catalog_;
  const catalog::Role* reader = catalog.find_role("pg_read_all_stats");
  if (reader != nullptr && catalog::has_privileges_of(catalog, catalog.role(), reader->oid)) return rows;
  for (ActivityRow& row : rows) {
    if (!catalog::has_privileges_of(catalog, catalog.role(), row.user)) hide_activity(row);
  }
  return rows;
}

std::vector<PreparedStatementRow> SessionState::prepared_statement_rows() {
  std::vector<PreparedStatementRow> rows;
  for (const auto& [name, statement] : statements().named()) {
    rows.push_back({name, std::string(statement->text()), statement->prepare_time,
                    statement->compiled()->parameter_types, statement->is_from_sql, statement->runs});
    if (!statement->compiled()->returns_rows) continue;
    std::vector<Oid>& types = rows.back().result_types.emplace();
    for (const ResultColumn& column : statement->compiled()->columns) types.push_back(column.type.oid);
  }
  return rows;
}

std::vector<CursorRow> SessionState::cursor_rows() {
  std::vector<CursorRow> rows;
  for (const auto& [name, portal] : portals().named()) {
    const Portal::CursorOptions& options = portal.cursor_options();
    rows.push_back(
        {name, std::string(portal.text()), options.holds, options.is_binary, options.scrolls, portal.creation_time()});
  }
  return rows;
}

}  // namespace pgwisp
