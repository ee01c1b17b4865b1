#pragma once

#include <cstdint>
#include <string_view>

#include "types/oid.h"

namespace pgwisp::storage {

/// Numbered as in PostgreSQL's grammar. Advisory locks use `share` and `exclusive`.
enum class LockMode : std::uint8_t {
  access_share = 1,
  row_share,
  row_exclusive,
  share_update_exclusive,
  share,
  share_row_exclusive,
  exclusive,
  access_exclusive,
};

/// A set of modes, one bit each.
using LockModes = std::uint16_t;
constexpr LockModes mode_bit(LockMode mode) { return static_cast<LockModes>(1U << static_cast<unsigned>(mode)); }
LockModes modes_conflicting_with(LockMode mode);
/// As in `pg_locks.mode`, such as "AccessShareLock".
std::string_view lock_mode_name(LockMode mode);

enum class LockKind : std::uint8_t { relation, object, name, advisory, tuple, transaction, database_use };
/// As in `pg_locks.locktype`.
std::string_view lock_kind_name(LockKind kind);

/// What is locked. `database` is none for what all databases share.
struct LockTag {
  LockKind kind = LockKind::relation;
  Oid database = oid::none;
  /// An object's catalog, a name's scope, a tuple's store, or an advisory key's form as `pg_locks.objsubid`.
  std::uint32_t scope = 0;
  std::uint64_t id = 0;

  static LockTag relation(Oid database, Oid relation) { return {LockKind::relation, database, 0, relation}; }
  static LockTag object(Oid database, Oid catalog, Oid object) { return {LockKind::object, database, catalog, object}; }
  /// Reserves a name within a scope, such as a schema; `space` tells apart kinds of object that may share a name.
  static LockTag name(Oid database, Oid scope, std::string_view name, std::uint32_t space = 0);
  static LockTag advisory(Oid database, std::int64_t key) {
    return {LockKind::advisory, database, 1, static_cast<std::uint64_t>(key)};
  }
  static LockTag advisory(Oid database, std::int32_t high, std::int32_t low) {
    return {LockKind::advisory, database, 2, static_cast<std::uint64_t>(high) << 32 | static_cast<std::uint32_t>(low)};
  }

  bool operator==(const LockTag&) const = default;
  std::uint64_t hash() const {
    return (id + (std::uint64_t{database} << 32 | scope) * 31 + static_cast<unsigned>(kind)) * 0x9e3779b97f4a7c15 >> 32;
  }
};

}  // namespace pgwisp::storage
