#pragma once

#include "catalog/cluster/connection.h"
#include "catalog/transaction.h"
#include "sql/context/client_channel.h"
#include "sql/context/settings/settings.h"
#include "sql/context/statement_context.h"
#include "sql/statements/portals.h"
#include "sql/statements/prepared_statement.h"
#include "sql/statements/transaction_control.h"
#include "types/controlled_sources.h"

namespace pgwisp {

class ScannedText;
class UtilityRunner;

/// What compiles and runs whole statements may use of its session: the client's own, and those of a routine.
class RunContext : public StatementContext {
 public:
  catalog::Transaction& catalog() final { return parts_.catalog; }
  Settings& settings() final { return parts_.settings; }
  const Settings& settings() const { return parts_.settings; }
  TransactionControl& control() { return parts_.control; }
  const TransactionControl& control() const { return parts_.control; }

  /// The database's.
  ControlledSources& sources() const { return *sources_; }
  std::int64_t transaction_start() const final {
    ++clock_readings_;
    return sources_->time_for(control().start_time());
  }
  /// Counts the calls of that, which tells whether some work depended on the time.
  std::uint64_t clock_readings() const { return clock_readings_; }

  virtual PreparedStatements& statements() = 0;
  virtual Portals& portals() = 0;
  virtual UtilityRunner& utilities() = 0;
  virtual ScannedText& scanned_text() = 0;
  /// Reset as each message and each statement starts.
  virtual Arena& scratch() = 0;
  /// Passes changed settings on to the catalog and the locks.
  virtual void apply_settings() = 0;
  /// What a statement that is bound now depends on. A transaction must be open.
  virtual const BindingEnvironment& environment() = 0;
  /// Frees the snapshot that `snapshot` takes when no query is running.
  virtual void release_spare_snapshot() noexcept = 0;
  /// Counts those that the client did not want too.
  virtual std::uint64_t notice_count() const = 0;

 protected:
  /// Each step of a routine reads these, so they take no virtual call.
  struct Parts {
    catalog::Transaction& catalog;
    Settings& settings;
    TransactionControl& control;
  };

  explicit RunContext(const Parts& parts) : parts_(parts) {}
  ~RunContext() = default;

  void use_sources(ControlledSources& sources) { sources_ = &sources; }

 private:
  Parts parts_;
  ControlledSources* sources_ = nullptr;
  mutable std::uint64_t clock_readings_ = 0;
};

}  // namespace pgwisp
