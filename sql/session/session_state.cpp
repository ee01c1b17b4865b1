#include "sql/session/session_state.h"

#include "catalog/cluster/cluster.h"
#include "conversion/utf8.h"
#include "runtime/random.h"
#include "sql/context/settings/server_settings.h"
#include "sql/deparse/names.h"
#include "sql/routines/session_routines.h"
#include "sql/session/domain_checks.h"
#include "sql/statements/setting_changes.h"
#include "types/time/timestamp.h"

namespace pgwisp {

SessionState::SessionState(Instance& instance, ClientChannel& client, SessionOptions options)
    : RoutineContext({catalog_, settings_, control_}),
      instance_(instance),
      client_(client),
      options_(std::move(options)),
      link_(instance.sessions(), options_.client_address, options_.client_port, options_.encryption,
            options_.cancel_key_size),
      settings_(instance.settings().latest()),
      connection_(instance.cluster(), options_.database, options_.user, [this] { link_.send(SessionLink::terminate); }),
      storage_(instance.cluster().locks(), connection_.storage(), link_.process_id()),
      catalog_(connection_, storage_),
      listener_(instance.notifications(), link_, connection_.database_oid()),
      statement_start_(current_timestamp()) {
  use_sources(connection_.database().sources);
}

SessionState::~SessionState() {
  control_.roll_back();
  ControlledSources::attach(nullptr);
}

void SessionState::note_statement(std::string_view text) {
  statement_start_ = current_timestamp();
  if (instance_.settings().has_replaced(settings_.defaults())) [[unlikely]]
    settings_.replace_defaults(instance_.settings().latest());
  const auto most_shown = static_cast<std::size_t>(settings_.integer(Setting::track_activity_query_size) - 1);
  link_.note_statement(utf8::truncate(text, most_shown), statement_start_);
  reporter_.set_text(text);
}

SessionRoutines& SessionState::routines() {
  if (routines_ == nullptr) routines_ = std::make_unique<SessionRoutines>(*this);
  return *routines_;
}

RoutineCalls& SessionState::routine_calls() { return routines(); }

std::string SessionState::set_config(std::string_view name, std::optional<std::string_view> value, bool is_local) {
  const SettingDefinition& definition = settings_.find_or_define(name);
  change_setting(definition, value, is_local ? SettingScope::local : SettingScope::session, SettingSource::session,
                 *this);
  return current_setting(*this, definition);
}

Datum SessionState::cursor_position(std::string_view cursor, Oid table) {
  const Portal* portal = portals_.find(cursor);
  if (portal == nullptr) throw SqlError(SqlState::invalid_cursor_name, "cursor \"{}\" does not exist", cursor);
  return portal->current_position(table);
}

void SessionState::set_definer(Oid role) noexcept {
  definer_ = role;
  if (role == oid::none) role = static_cast<Oid>(settings_[Setting::role].number);
  catalog_.set_role(role != oid::none ? role : session_user());
}

void SessionState::reapply_settings() {
  set_definer(definer_);
  const std::string& search_path = settings_[Setting::search_path].text;
  if (applied_version_ == 0 || search_path != environment_.search_path) {
    catalog_.set_search_path(search_path);
    environment_.search_path = search_path;
  }
  environment_.formats = settings_.formats();
  environment_.plan_methods = PlanMethods::of(settings_);
  environment_.restricts_views = settings_.integer(Setting::restrict_nonsystem_relation_kind) != 0;
  environment_.has_standard_strings = settings_.integer(Setting::standard_conforming_strings) != 0;
  environment_.applies_policies = settings_.integer(Setting::row_security) != 0;
  environment_.is_replica = is_replica();
  link_.note_tracking(settings_.integer(Setting::track_activities) != 0);
  storage_.locks().lock_timeout = std::chrono::milliseconds(settings_.integer(Setting::lock_timeout));
  storage_.locks().deadlock_timeout = std::chrono::milliseconds(settings_.integer(Setting::deadlock_timeout));
  static const SettingDefinition* const transaction_timeout = find_setting("transaction_timeout");
  if (transaction_timeout != nullptr)
    control_.set_timeout(static_cast<int>(settings_.value(*transaction_timeout).number));
  link_.note_identity(connection_.database_oid(), connection_.user(), settings_[Setting::application_name].text);
  applied_version_ = settings_.version();
}

const BindingEnvironment& SessionState::environment() {
  environment_.follow(catalog_);
  environment_.frozen_time = sources().frozen_time();
  return environment_;
}

const storage::Snapshot& SessionState::snapshot() {
  if (snapshot_ != nullptr) return *snapshot_;
  if (!spare_snapshot_) spare_snapshot_.emplace(storage_);
  return *spare_snapshot_;
}

Oid SessionState::session_user() const {
  const auto user = static_cast<Oid>(settings_[Setting::session_authorization].number);
  return user != oid::none ? user : connection_.user();
}

std::string SessionState::setting(std::string_view name) const {
  const SettingDefinition* definition = settings_.find(name);
  if (definition == nullptr) throw unknown_setting(name);
  return current_setting(*this, *definition);
}

bool SessionState::is_replica() const { return settings_[Setting::session_replication_role].text == "replica"; }

void SessionState::require_writable(std::string_view command) const {
  if (!control_.modes().read_only) return;
  throw SqlError(SqlState::read_only_sql_transaction, "cannot execute {} in a read-only transaction", command);
}

std::string SessionState::type_name(Oid type, std::int32_t typmod) {
  return deparse::type_name(catalog_, type, typmod < 0 ? std::nullopt : std::optional(typmod));
}

void SessionState::check_domain(const Type& domain, Datum value) {
  if (domain_checks_ == nullptr) domain_checks_ = std::make_unique<DomainChecks>();
  domain_checks_->check(domain, value, *this);
}

RandomGenerator& SessionState::random_generator() {
  if (sources().is_seeded() && own_seed_after_ != sources().seedings())
    return drawn_generator_.emplace(sources().draw());
  if (!random_generator_) random_generator_.emplace(unpredictable_word());
  return *random_generator_;
}

RandomGenerator& SessionState::own_random_generator() {
  own_seed_after_ = sources().seedings();
  return random_generator();
}

}  // namespace pgwisp
