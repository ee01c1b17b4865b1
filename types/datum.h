#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace pgwisp {

class Arena;

/// One SQL value in 16 bytes: NULL, a word held inline, or bytes borrowed from a row or an arena.
///
/// Borrowed bytes have no alignment, no terminator and no pointers inside, so any value can be copied
/// without knowing its type. Every integer type is held sign-extended to 64 bits and both float types
/// as a double, which lets the widths share comparison and hashing. `extra` is 30 bits for the type's
/// own use, such as char(n)'s count of blanks. A default-initialised Datum holds garbage.
class Datum {
 public:
  Datum() = default;

  static constexpr Datum null() { return {0, null_bit}; }
  static constexpr Datum of_integer(std::int64_t value) { return {static_cast<std::uint64_t>(value), 0}; }
  static constexpr Datum of_bool(bool value) { return of_integer(value ? 1 : 0); }
  static constexpr Datum of_double(double value) { return {std::bit_cast<std::uint64_t>(value), 0}; }
  /// An inline value of more than a word; `second_word` reads `second` back.
  static constexpr Datum of_words(std::int64_t first, std::uint32_t second, std::uint32_t extra = 0) {
    return {static_cast<std::uint64_t>(first), second | std::uint64_t{extra} << 32};
  }
  static Datum of_bytes(std::string_view bytes, std::uint32_t extra = 0) {
    return {reinterpret_cast<std::uintptr_t>(bytes.data()), bytes.size() | std::uint64_t{extra} << 32 | borrowed_bit};
  }

  constexpr bool is_null() const { return (shape_ & null_bit) != 0; }
  constexpr bool borrows() const { return (shape_ & borrowed_bit) != 0; }
  /// Of a boolean: true, rather than false or NULL.
  constexpr bool is_true() const { return word_ != 0; }

  constexpr std::int64_t integer() const { return static_cast<std::int64_t>(word_); }
  constexpr double real() const { return std::bit_cast<double>(word_); }
  constexpr std::uint32_t second_word() const { return static_cast<std::uint32_t>(shape_); }
  constexpr std::uint32_t extra() const { return static_cast<std::uint32_t>(shape_ >> 32) & extra_mask; }
  std::string_view bytes() const { return {reinterpret_cast<const char*>(word_), second_word()}; }
  constexpr std::size_t borrowed_size() const { return borrows() ? second_word() : 0; }

  /// The same value, borrowing from a copy of its bytes at `address`.
  Datum moved_to(const char* address) const { return {reinterpret_cast<std::uintptr_t>(address), shape_}; }
  /// The same value, with any borrowed bytes copied into `arena`.
  Datum copy(Arena& arena) const;
  /// Whether the two are stored alike, which is stricter than SQL's equality.
  bool identical(Datum other) const;

 private:
  static constexpr std::uint64_t null_bit = std::uint64_t{1} << 63;
  static constexpr std::uint64_t borrowed_bit = std::uint64_t{1} << 62;
  static constexpr std::uint32_t extra_mask = (1U << 30) - 1;

  constexpr Datum(std::uint64_t word, std::uint64_t shape) : word_(word), shape_(shape) {}

  std::uint64_t word_;
  std::uint64_t shape_;
};

/// The bytes that `copy_row` needs for these values: the Datums, then all that they borrow.
std::size_t row_size(std::span<const Datum> values);
/// Makes a self-contained row in `memory`, which has `row_size` bytes aligned to 8.
Datum* copy_row(std::span<const Datum> values, void* memory);
Datum* copy_row(std::span<const Datum> values, Arena& arena);

/// A value that owns its bytes; NULL at first.
class OwnedDatum {
 public:
  OwnedDatum() = default;
  explicit OwnedDatum(Datum value) { assign(value); }

  void assign(Datum value) {
    if (value.borrows()) bytes_.assign(value.bytes());
    value_ = value;
  }
  /// Valid until this object changes or moves.
  Datum get() const { return value_.borrows() ? value_.moved_to(bytes_.data()) : value_; }
  bool operator==(const OwnedDatum& other) const { return get().identical(other.get()); }

 private:
  Datum value_ = Datum::null();
  std::string bytes_;
};

}  // namespace pgwisp
