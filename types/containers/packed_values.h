#pragma once

#include <span>

#include "base/buffer.h"
#include "types/datum.h"

namespace pgwisp {

/// A list of Datums as unaligned bytes with no pointers: the body of every array, record and range.
///
/// A count and flags come first, then a slot for each value, then the bytes that they borrow. A slot is the
/// Datum with an offset for its pointer, or just its word if all the values are plain words. Equal lists have equal
/// bytes, but for the loose ones of an `EditedArray`, whose offsets count from the first slot and may leave gaps.
class PackedValues {
 public:
  /// The bytes that `write` needs.
  static std::size_t size_for(std::span<const Datum> values);
  static void write(char* to, std::span<const Datum> values);
  /// These two change the list at `bytes`, or return false if that would take another layout or move many bytes. `end`
  /// is where the list ends, which `append` moves by at most `room_for(value)`. The value must not borrow from the
  /// list.
  static bool replace(char* bytes, std::size_t index, Datum value);
  static bool append(char* bytes, char*& end, Datum value);
  static std::size_t room_for(Datum value) { return sizeof(Datum) + value.borrowed_size(); }

  explicit PackedValues(const char* bytes) : slots_(bytes + sizeof header_), header_(load<std::uint32_t>(bytes)) {}

  std::size_t size() const { return header_ & count_mask; }
  bool has_nulls() const { return (header_ & nulls_flag) != 0; }
  Datum operator[](std::size_t index) const {
    if ((header_ & wide_flag) == 0) return Datum::of_integer(load<std::int64_t>(slots_ + index * sizeof(std::int64_t)));
    const auto slot = load<Datum>(slots_ + index * sizeof(Datum));
    const std::size_t first_byte = (header_ & loose_flag) != 0 ? 0 : size() * sizeof(Datum);
    return slot.borrows() ? slot.moved_to(slots_ + first_byte + slot.integer()) : slot;
  }

  struct Iterator {
    const PackedValues* values;
    std::size_t index;

    Datum operator*() const { return (*values)[index]; }
    void operator++() { ++index; }
    bool operator==(const Iterator&) const = default;
  };
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, size()}; }

 private:
  friend class EditedArray;
  friend class PackedBuilder;
  static constexpr std::uint32_t wide_flag = 1U << 31;
  static constexpr std::uint32_t nulls_flag = 1U << 30;
  static constexpr std::uint32_t loose_flag = 1U << 29;
  static constexpr std::uint32_t count_mask = loose_flag - 1;
  static std::uint32_t flags_for(Datum value);

  const char* slots_;
  std::uint32_t header_;
};

/// Gathers values one at a time for `PackedValues`, and owns copies of their bytes.
class PackedBuilder {
 public:
  void add(Datum value);
  std::size_t size() const { return slots_.size() / sizeof(Datum); }
  void clear();

  std::size_t packed_size() const;
  void write(char* to) const;

 private:
  Buffer slots_;
  Buffer borrowed_;
  std::uint32_t flags_ = 0;
};

}  // namespace pgwisp
