#pragma once

#include <optional>

#include "catalog/cluster/connection.h"
#include "catalog/cluster/database.h"
#include "catalog/transaction.h"
#include "conversion/encoding.h"
#include "sql/commands/utility/commands.h"
#include "sql/context/client_channel.h"
#include "sql/context/instance.h"
#include "sql/context/interruptions.h"
#include "sql/context/notifications.h"
#include "sql/context/settings/settings.h"
#include "sql/context/statement_context.h"
#include "sql/eval/class_calls.h"
#include "sql/routines/routine_context.h"
#include "sql/session/reporter.h"
#include "sql/session/session.h"
#include "sql/session/statement_log.h"
#include "sql/statements/cache/literal_scanner.h"
#include "sql/statements/portals.h"
#include "sql/statements/prepared_statement.h"
#include "sql/statements/transaction_control.h"
#include "types/random_generator.h"

namespace pgwisp {

class DomainChecks;

/// Owns the parts of one session. Each layer beneath sees it through an interface of its own.
class SessionState final : public RoutineContext, public SessionAccess {
 public:
  SessionState(Instance& instance, ClientChannel& client, SessionOptions options);
  ~SessionState();

  Instance& instance() const override { return instance_; }
  const SessionOptions& options() const override { return options_; }
  SessionLink& link() override { return link_; }
  Interruptions& interruptions() { return interruptions_; }
  catalog::ClassFunctions& class_functions() { return class_calls_; }
  catalog::Connection& connection() { return connection_; }
  catalog::Traps& traps() { return connection_.database().traps; }
  PreparedStatements& statements() override { return statements_; }
  Portals& portals() override { return portals_; }
  Listener& listener() override { return listener_; }
  TransactionResources& resources() override { return control_.resources(); }
  SessionRoutines& routines() override;
  Reporter& reporter() { return reporter_; }
  StatementLog& statement_log() { return statement_log_; }
  ScannedText& scanned_text() override { return scanned_text_; }
  Arena& scratch() override { return scratch_; }
  Buffer& output() { return client_.output(); }
  const Encoding& encoding() const { return *settings_[Setting::client_encoding].encoding; }

  /// Reads the clock for `statement_timestamp`, takes up reloaded defaults, and shows the text to other sessions.
  void note_statement(std::string_view text);
  void apply_settings() override {
    if (settings_.version() != applied_version_) [[unlikely]]
      reapply_settings();
  }
  const BindingEnvironment& environment() override;
  Oid definer() const override { return definer_; }
  void set_definer(Oid role) noexcept override;
  void release_spare_snapshot() noexcept override { spare_snapshot_.reset(); }

  storage::Transaction& transaction() override { return storage_; }
  const storage::Snapshot& snapshot() override;
  const storage::Snapshot* exchange_snapshot(const storage::Snapshot* snapshot) noexcept override {
    return std::exchange(snapshot_, snapshot);
  }
  AfterQueue& after_queue() override { return after_queue_; }
  ClientChannel& client() override { return client_; }
  RoutineCalls& routine_calls() override;
  SessionAccess& own_session() override { return *this; }
  UtilityRunner& utilities() override { return commands_; }
  std::uint64_t notice_count() const override { return reporter_.notice_count(); }
  Oid current_user() const override { return catalog_.role(); }
  Oid session_user() const override;
  std::string setting(std::string_view name) const override;
  bool is_replica() const override;
  void require_writable(std::string_view command) const override;
  void require_no_transaction_block(std::string_view command) override { control_.require_no_block(command); }
  bool is_in_use(Oid relation) const override { return portals_.reads(relation); }

  const FormatSettings& formats() const override { return settings_.formats(); }
  const Type* find_type(Oid type) override { return catalog_.find_type(type); }
  std::string type_name(Oid type, std::int32_t typmod) override;
  const Collation* collation(Oid collation) override { return catalog_.collation(collation); }
  void check_domain(const Type& domain, Datum value) override;
  std::int64_t statement_start() const override { return statement_start_; }
  RandomGenerator& random_generator() override;
  RandomGenerator& own_random_generator() override;
  std::int64_t& latest_uuid_tick() override { return latest_uuid_tick_; }
  void notice(const Diagnostic& notice) override { reporter_.notice(notice); }

  std::string_view statement_text() const override { return reporter_.text(); }
  void log(Severity severity, std::string_view message) override { statement_log_.log(severity, message); }
  void serve_interrupts() override { interruptions_.serve(); }
  void request_reset() override { control_.request_reset(); }
  void time_transaction(int milliseconds) noexcept override { interruptions_.time_transaction(milliseconds); }
  std::string set_config(std::string_view name, std::optional<std::string_view> value, bool is_local) override;
  Datum cursor_position(std::string_view cursor, Oid table) override;
  std::vector<SettingRow> setting_rows() override;
  std::vector<ActivityRow> activity_rows() override;
  std::vector<PreparedStatementRow> prepared_statement_rows() override;
  std::vector<CursorRow> cursor_rows() override;

 private:
  void reapply_settings();

  Instance& instance_;
  ClientChannel& client_;
  const SessionOptions options_;
  SessionLink link_;
  Interruptions interruptions_{link_, [this](bool is_busy) { control_.give_way_to_reset(is_busy); }};
  Settings settings_;
  catalog::Connection connection_;
  storage::Transaction storage_;
  catalog::Transaction catalog_;
  AfterQueue after_queue_;
  Listener listener_;
  Reporter reporter_{*this};
  StatementLog statement_log_{*this};
  eval::ClassCalls class_calls_{*this};
  Commands commands_{*this};
  TransactionControl control_{*this};
  const storage::Snapshot* snapshot_ = nullptr;
  std::optional<storage::Snapshot> spare_snapshot_;
  PreparedStatements statements_;
  Portals portals_{*this};
  Arena scratch_;
  ScannedText scanned_text_;
  BindingEnvironment environment_;
  std::unique_ptr<DomainChecks> domain_checks_;
  /// Made on first use.
  std::unique_ptr<SessionRoutines> routines_;
  Oid definer_ = oid::none;
  std::uint64_t applied_version_ = 0;
  std::int64_t statement_start_ = 0;
  std::optional<RandomGenerator> random_generator_;
  /// What stands in for that under the database's seed, unless `setseed` was called after so many `seedings`.
  std::optional<RandomGenerator> drawn_generator_;
  std::optional<std::uint64_t> own_seed_after_;
  std::int64_t latest_uuid_tick_ = 0;
};

}  // namespace pgwisp
