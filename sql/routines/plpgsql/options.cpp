#include "sql/routines/plpgsql/options.h"

#include "base/ascii.h"
#include "sql/context/settings/settings.h"
#include "sql/context/statement_context.h"

namespace pgwisp::plpgsql {
namespace {

bool lists(bool errors, std::string_view check, StatementContext& context) {
  static const SettingDefinition* const definitions[] = {find_setting("plpgsql.extra_warnings"),
                                                         find_setting("plpgsql.extra_errors")};
  const std::string& value = context.settings().value(*definitions[errors ? 1 : 0]).text;
  if (value == "none") return false;
  const std::string checks = ascii::to_lower(value);
  return checks == "all" || checks.find(check) != std::string::npos;
}

}  // namespace

bool is_checked(std::string_view check, StatementContext& context) {
  return lists(true, check, context) || lists(false, check, context);
}

void report_check(std::string_view check, SqlError finding, StatementContext& context) {
  if (lists(true, check, context)) throw finding;
  if (!lists(false, check, context)) return;
  finding.fields().severity = Severity::warning;
  finding.fields().location = -1;
  context.notice(finding.fields());
}

}  // namespace pgwisp::plpgsql
