#include "storage/locks/lock_tag.h"

#include <initializer_list>

#include "types/hash.h"

namespace pgwisp::storage {
namespace {

using enum LockMode;

/// The given mode and every stronger one, but for `except`.
constexpr LockModes from(LockMode weakest, std::initializer_list<LockMode> except = {}) {
  auto modes = static_cast<LockModes>(0x1ff & ~(mode_bit(weakest) - 1));
  for (const LockMode mode : except) modes &= ~mode_bit(mode);
  return modes;
}

struct ModeFacts {
  std::string_view name;
  LockModes conflicts;
};

constexpr ModeFacts mode_facts[] = {
    {"AccessShareLock", from(access_exclusive)}, {"RowShareLock", from(exclusive)},
    {"RowExclusiveLock", from(share)},           {"ShareUpdateExclusiveLock", from(share_update_exclusive)},
    {"ShareLock", from(row_exclusive, {share})}, {"ShareRowExclusiveLock", from(row_exclusive)},
    {"ExclusiveLock", from(row_share)},          {"AccessExclusiveLock", from(access_share)},
};

}  // namespace

LockModes modes_conflicting_with(LockMode mode) { return mode_facts[static_cast<int>(mode) - 1].conflicts; }

std::string_view lock_mode_name(LockMode mode) { return mode_facts[static_cast<int>(mode) - 1].name; }

std::string_view lock_kind_name(LockKind kind) {
  switch (kind) {
    case LockKind::relation: return "relation";
    case LockKind::advisory: return "advisory";
    case LockKind::tuple: return "tuple";
    case LockKind::transaction: return "transactionid";
    default: return "object";
  }
}

LockTag LockTag::name(Oid database, Oid scope, std::string_view name, std::uint32_t space) {
  return {LockKind::name, database, scope, hash_combine(space, hash_bytes(name))};
}

}  // namespace pgwisp::storage
