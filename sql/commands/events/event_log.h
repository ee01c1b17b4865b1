#pragma once

#include <map>

#include "sql/commands/objects/identity.h"

namespace pgwisp::ddl {

/// The bits of `pg_event_trigger_table_rewrite_reason`.
enum class RewriteReason : std::uint8_t { persistence = 1, column_default = 2, column_type = 4 };

/// What one statement has done, for event triggers to ask.
struct EventLog {
  /// A row of `pg_event_trigger_ddl_commands`.
  struct Step {
    std::string tag;
    /// Nothing for a change of privileges, which has `object_type` instead.
    std::optional<catalog::Address> address;
    std::string object_type;
  };
  struct Dropped {
    catalog::Address address;
    ObjectIdentity identity;
    std::string schema;
    /// The statement named it.
    bool is_original = false;
    bool is_ordinary_dependent = false;
    bool is_temporary = false;
  };
  /// The statement that is running, which may be an element of CREATE SCHEMA.
  struct Running {
    std::optional<catalog::Address> subject;
    std::optional<catalog::Address> first_found;
    /// Not all of them need exist.
    std::vector<Oid> made;
  };

  Running running;
  std::vector<Step> steps;
  std::vector<Dropped> dropped;
  /// A set of reasons for each table.
  std::map<Oid, std::int32_t> rewrites;

  /// What the triggers that are firing were called for.
  bool is_in_drop_event = false;
  Oid rewritten_table = oid::none;
};

/// These do nothing unless the command keeps a log.
void note_found(const Command& command, const catalog::Address& address);
/// Call it while the object is still there.
void note_dropped(const Command& command, const catalog::Address& address, bool is_original = true,
                  bool is_ordinary_dependent = false);
void note_rewrite(const Command& command, Oid table, RewriteReason reason);

}  // namespace pgwisp::ddl
