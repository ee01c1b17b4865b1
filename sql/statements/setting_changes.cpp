#include "sql/statements/setting_changes.h"

#include "catalog/privileges.h"
#include "sql/context/settings/value.h"
#include "sql/context/text_search.h"
#include "sql/deparse/names.h"
#include "sql/exec/row_function.h"
#include "sql/statements/run_context.h"
#include "sql/syntax/utility/utility.h"
#include "types/registry.h"
#include "types/text/quoting.h"
#include "types/time/intervals/interval.h"

namespace pgwisp {
namespace {

bool is(const SettingDefinition& definition, Setting setting) { return &definition == &definition_of(setting); }

bool names_user(const SettingDefinition& definition) {
  return is(definition, Setting::role) || is(definition, Setting::session_authorization);
}

SettingValue boolean_value(bool value) { return {.text = value ? "on" : "off", .number = value ? 1.0 : 0.0}; }

void require_right_to_set(const SettingDefinition& definition, StatementContext& session) {
  if (!catalog::may_change_parameter(session.catalog(), session.current_user(), definition.name,
                                     catalog::privilege::set))
    throw SqlError(SqlState::insufficient_privilege, "permission denied to set parameter \"{}\"", definition.name);
}

void require_changeable(const SettingDefinition& definition, bool at_start_up, bool needs_privilege,
                        StatementContext& session) {
  const auto fixed = [&](std::string_view why) {
    return SqlError(SqlState::cant_change_runtime_param, "parameter \"{}\" cannot be {}", definition.name, why);
  };
  using enum SettingContext;
  const SettingContext context = definition.context;
  if (context == internal) throw fixed("changed");
  if (context == postmaster) throw fixed("changed without restarting the server");
  if (context == sighup) throw fixed("changed now");
  if ((context == superuser || context == superuser_backend) && needs_privilege)
    require_right_to_set(definition, session);
  if (names_user(definition) && session.definer() != oid::none) {
    throw SqlError(SqlState::insufficient_privilege, "cannot set parameter \"{}\" within security-definer function",
                   definition.name);
  }
  if ((context == backend || context == superuser_backend) && !at_start_up) throw fixed("set after connection start");
}

Oid role_named(std::string_view name, RunContext& session) {
  if (const catalog::Role* role = session.catalog().find_role(name)) return role->oid;
  throw SqlError(SqlState::invalid_parameter_value, "role \"{}\" does not exist", name);
}

Oid assumable_role(std::string_view name, RunContext& session) {
  if (name == "none") return oid::none;
  const Oid role = role_named(name, session);
  if (catalog::may_become(session.catalog(), session.session_user(), role)) return role;
  throw SqlError(SqlState::insufficient_privilege, "permission denied to set role \"{}\"", name);
}

Oid assumable_session_user(std::string_view name, RunContext& session) {
  const Oid role = role_named(name, session);
  const Oid authenticated = session.catalog().connection().user();
  if (role == authenticated || catalog::is_superuser(session.catalog(), authenticated)) return role;
  throw SqlError(SqlState::insufficient_privilege, "permission denied to set session authorization \"{}\"", name);
}

/// With its schema, so that the search path does not change what it means.
std::string qualified_configuration(const SettingDefinition& definition, std::string_view name, RunContext& session) {
  try {
    return deparse::qualified_name(session.catalog(),
                                   text_configuration(text_configuration_named(name, session), session));
  } catch (const SqlError& error) {
    if (error.state() != SqlState::undefined_object && error.state() != SqlState::invalid_schema_name) throw;
    throw invalid_setting(definition, name);
  }
}

void seed_random(double seed, RunContext& session) {
  const bound::ExprPtr call =
      bound::make_expr(bound::Call{registry::functions_named("setseed").front().oid}, {oid::void_type},
                       {bound::make_constant(Datum::of_double(seed), {oid::float8})});
  evaluate_once(call, session, session.scratch());
}

/// Returns whether the setting is one that acts at once and is not stored.
bool act_on(const SettingDefinition& definition, const SettingValue& value, RunContext& session) {
  TransactionControl& control = session.control();
  if (is(definition, Setting::transaction_isolation)) {
    control.set_level(static_cast<TransactionModes::Level>(value.number));
  } else if (is(definition, Setting::transaction_read_only)) {
    control.set_read_only(value.number != 0);
  } else if (is(definition, Setting::transaction_deferrable)) {
    control.set_deferrable(value.number != 0);
  } else if (is(definition, Setting::seed)) {
    if (value.source != SettingSource::built_in) seed_random(value.number, session);
  } else {
    return false;
  }
  return true;
}

void store(const SettingDefinition& definition, SettingValue value, SettingScope scope, RunContext& session) {
  session.settings().assign(definition, std::move(value), scope);
  session.apply_settings();
  if (!names_user(definition)) return;
  session.settings().assign(definition_of(Setting::is_superuser),
                            boolean_value(catalog::is_superuser(session.catalog(), session.current_user())), scope);
}

/// The value of SET TIME ZONE INTERVAL, in the form that the setting takes.
std::string interval_zone_text(const syntax::Expr& expr, StatementContext& session) {
  const bound::ExprPtr bound = bind_expression(expr, session, {.use = ExpressionUse::execute_argument});
  Arena arena;
  const Interval interval = Interval::from(evaluate_once(bound, session, arena));
  if (interval.months != 0 || interval.days != 0) {
    throw SqlError(SqlState::invalid_parameter_value, "invalid value for parameter \"TimeZone\"")
        .detail("Cannot specify months or days in time zone interval.");
  }
  const std::int64_t seconds = std::abs(interval.time / microseconds_per_second);
  return fmt::format("INTERVAL '{}{:02}:{:02}:{:02}'", interval.time < 0 ? "-" : "", seconds / 3600, seconds / 60 % 60,
                     seconds % 60);
}

}  // namespace

void change_setting(const SettingDefinition& definition, std::optional<std::string_view> text, SettingScope scope,
                    SettingSource source, RunContext& session) {
  Settings& settings = session.settings();
  require_changeable(definition, scope == SettingScope::start_up, source >= SettingSource::client, session);
  if (!text && definition.has(SettingDefinition::never_reset))
    throw SqlError(SqlState::feature_not_supported, "parameter \"{}\" cannot be reset", definition.name);
  SettingValue value = settings.reset_value(definition);
  if (text) {
    value = parse_setting(definition, *text, settings.value(definition));
    value.source = source;
    if (is(definition, Setting::role)) value.number = assumable_role(*text, session);
    if (is(definition, Setting::session_authorization)) value.number = assumable_session_user(*text, session);
    if (definition.name == default_configuration_setting)
      value.text = qualified_configuration(definition, *text, session);
  }
  if (act_on(definition, value, session)) return;
  if (is(definition, Setting::session_authorization)) {
    const SettingDefinition& role = definition_of(Setting::role);
    settings.assign(role, text ? SettingValue{.text = "none"} : settings.reset_value(role), scope);
  }
  store(definition, std::move(value), scope, session);
}

void restore_setting(const SettingDefinition& definition, SettingValue value, RunContext& session) {
  store(definition, std::move(value), SettingScope::local, session);
}

SettingValue effective_value(const RunContext& session, const SettingDefinition& definition) {
  const TransactionModes& modes = session.control().modes();
  if (is(definition, Setting::transaction_isolation)) return {.text = listed_choices(definition)[modes.level]};
  if (is(definition, Setting::transaction_read_only)) return boolean_value(modes.read_only);
  if (is(definition, Setting::transaction_deferrable)) return boolean_value(modes.deferrable);
  if (is(definition, Setting::seed)) return {.text = "unavailable"};
  return session.settings().value(definition);
}

std::string current_setting(const RunContext& session, const SettingDefinition& definition) {
  return show_setting(definition, effective_value(session, definition));
}

std::optional<std::string> assigned_text(const syntax::SetVariable& set, const SettingDefinition& definition,
                                         StatementContext& session) {
  if (set.kind == syntax::SetVariable::to_current) return session.setting(definition.name);
  if (set.kind != syntax::SetVariable::to_value) return std::nullopt;
  if (set.interval != nullptr) return interval_zone_text(*set.interval, session);
  if (set.values.size() > 1 && !definition.has(SettingDefinition::list)) {
    throw SqlError(SqlState::invalid_parameter_value, "SET {} takes only one argument", set.name);
  }
  std::string text;
  for (const syntax::SetVariable::Value& value : set.values) {
    if (&value != set.values.data()) text += ", ";
    text += value.is_string && definition.has(SettingDefinition::quoted) ? quote_identifier(value.text)
                                                                         : std::string(value.text);
  }
  return text;
}

StoredSetting stored_setting(const syntax::SetVariable& set, StatementContext& session) {
  if (set.kind == syntax::SetVariable::reset_all) return {};
  const SettingDefinition& definition = session.settings().find_or_define(set.name);
  require_changeable(definition, false, true, session);
  // Nobody knows yet who may set a name that nothing has defined.
  if (find_setting(definition.name) == nullptr) require_right_to_set(definition, session);
  StoredSetting stored{std::string(definition.name), assigned_text(set, definition, session)};
  if (stored.value) parse_setting(definition, *stored.value, session.settings().value(definition));
  return stored;
}

}  // namespace pgwisp
