#pragma once

#include <optional>

#include "sql/context/settings/settings.h"

namespace pgwisp {

class RunContext;
class StatementContext;
namespace syntax {
struct SetVariable;
}

/// Checks the right to change the setting and the value, and gives it effect. With no text, it resets it.
void change_setting(const SettingDefinition& definition, std::optional<std::string_view> text, SettingScope scope,
                    SettingSource source, RunContext& session);

/// Goes back, until the transaction ends, to a value that the setting has had.
void restore_setting(const SettingDefinition& definition, SettingValue value, RunContext& session);

/// The value in effect, which for the transaction's modes is not in `Settings`.
SettingValue effective_value(const RunContext& session, const SettingDefinition& definition);
/// The same as SHOW prints it.
std::string current_setting(const RunContext& session, const SettingDefinition& definition);

/// The values of a SET joined into one text; nothing for DEFAULT and RESET.
std::optional<std::string> assigned_text(const syntax::SetVariable& set, const SettingDefinition& definition,
                                         StatementContext& session);

/// What ALTER ROLE, ALTER DATABASE and CREATE FUNCTION keep of a SET clause.
struct StoredSetting {
  /// In its usual spelling; empty for RESET ALL.
  std::string name;
  /// Nothing to remove the setting.
  std::optional<std::string> value;
};

/// Checks the clause as SET would, and changes nothing.
StoredSetting stored_setting(const syntax::SetVariable& set, StatementContext& context);

}  // namespace pgwisp
