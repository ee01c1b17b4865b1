#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "types/type.h"

/// What the string types share with each other, and with types that hold text.
namespace pgwisp {

/// The `TypeOps` members of a type that is plain text. The writers add the blanks of a char(n).
Datum input_string(std::string_view text, const Io& io);
void output_string(Buffer& out, Datum value, const Io& io);
Datum receive_string(ByteReader& in, const Io& io);
void send_string(Buffer& out, Datum value, const Io& io);
int compare_text(Datum left, Datum right, const Collation* collation);
std::uint64_t hash_text(Datum value, const Collation* collation);
std::uint64_t text_prefix(Datum value, const Collation* collation);

/// The modifier of char(n) and varchar(n) is n plus this.
inline constexpr std::int32_t length_modifier_offset = 4;
/// Checks the `n` of `type(n)`, and returns it.
std::int32_t parse_length(std::span<const std::int32_t> numbers, std::string_view type, std::int32_t limit);
inline constexpr std::int32_t max_declared_length = 10 << 20;
std::string format_length_modifier(std::int32_t typmod);

/// The parts one after another, in the arena.
std::string_view concatenate(Arena& arena, std::initializer_list<std::string_view> parts);
/// The offset of the first `needle` at or after `from`, or `npos`, in linear time.
std::size_t find_bytes(std::string_view text, std::string_view needle, std::size_t from = 0);
/// Raises 0A000 under a collation in which different bytes can be equal.
void require_deterministic(const Collation* collation, std::string_view operation);

/// The part of a value that SUBSTRING selects, in units counted from 0. It may reach past the value's end.
struct Window {
  std::size_t offset;
  std::size_t count;

  /// From SQL's start, which counts from 1 and may lie before the value.
  static Window from(std::int32_t start);
  static Window of(std::int32_t start, std::int32_t length);
  /// The part that OVERLAY replaces.
  static Window replaced(std::int32_t start, std::int32_t length);
  std::size_t end() const { return offset + count; }
};

}  // namespace pgwisp
