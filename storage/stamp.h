#pragma once

#include <cstdint>

namespace pgwisp::storage {

/// When a version was created or deleted: a time on its database's commit clock or, until the writer commits,
/// the top bit, the writer's short id and its command number. Pending stamps are later than every time.
using Stamp = std::uint64_t;

/// The low 31 bits of a transaction's id, which tell the running ones apart. 0 is no transaction.
using ShortId = std::uint32_t;
using CommandNumber = std::uint32_t;

inline constexpr Stamp never = ~Stamp{0};
inline constexpr ShortId short_id_mask = 0x7fffffff;

constexpr Stamp pending_stamp(ShortId writer, CommandNumber command) {
  return Stamp{1} << 63 | Stamp{writer} << 32 | command;
}
constexpr bool is_pending(Stamp stamp) { return stamp >> 63 != 0; }
constexpr ShortId writer_of(Stamp pending) { return static_cast<ShortId>(pending >> 32) & short_id_mask; }
constexpr CommandNumber command_of(Stamp pending) { return static_cast<CommandNumber>(pending); }

/// Which stamps lie in a reader's past: commits up to `time`, and its own commands before `command`.
struct Visibility {
  Stamp time = 0;
  Stamp own_first_stamp = 0;
  CommandNumber command = 0;
  /// The top half of the stamps of a transaction that had committed by `time`, but may not have replaced them yet.
  std::uint32_t lagging_writer = pending_stamp(0, 0) >> 32;

  constexpr bool includes(Stamp stamp) const {
    return stamp <= time || stamp - own_first_stamp < command || stamp >> 32 == lagging_writer;
  }
  constexpr bool sees(Stamp created, Stamp deleted) const {
    return includes(created) && (deleted == never || !includes(deleted));
  }
};

}  // namespace pgwisp::storage
