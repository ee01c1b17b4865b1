#include "types/text/strings.h"

#include <algorithm>
#include <limits>

#include "base/arena.h"
#include "base/buffer.h"
#include "base/byte_reader.h"
#include "base/memory_budget.h"
#include "base/sql_error.h"
#include "conversion/encoding.h"
#include "types/call_context.h"
#include "types/hash.h"
#include "types/text/collation.h"

namespace pgwisp {
namespace {

const Encoding& client_encoding(const Io& io) {
  const Encoding* encoding = io.context.formats().client_encoding;
  return encoding != nullptr ? *encoding : Encoding::utf8();
}

}  // namespace

Datum input_string(std::string_view text, const Io&) { return Datum::of_bytes(text); }

void output_string(Buffer& out, Datum value, const Io&) {
  out.append(value.bytes());
  out.append(value.extra(), ' ');
}

Datum receive_string(ByteReader& in, const Io& io) {
  return io.type.ops->input(client_encoding(io).decode(in.take_rest(), io.arena), io);
}

void send_string(Buffer& out, Datum value, const Io& io) {
  client_encoding(io).encode(value.bytes(), out);
  out.append(value.extra(), ' ');
}

int compare_text(Datum left, Datum right, const Collation* collation) {
  return compare_strings(left.bytes(), right.bytes(), collation);
}

std::uint64_t hash_text(Datum value, const Collation* collation) {
  return is_deterministic(collation) ? hash_bytes(value.bytes()) : collation->hash(value.bytes());
}

std::uint64_t text_prefix(Datum value, const Collation* collation) {
  if (!orders_bytewise(collation)) return 0;
  const std::string_view bytes = value.bytes();
  if (bytes.size() >= sizeof(std::uint64_t)) return load_big_endian<std::uint64_t>(bytes.data());
  std::uint64_t prefix = 0;
  for (std::size_t index = 0; index < bytes.size(); ++index) {
    prefix |= std::uint64_t{static_cast<unsigned char>(bytes[index])} << (56 - 8 * index);
  }
  return prefix;
}

std::int32_t parse_length(std::span<const std::int32_t> numbers, std::string_view type, std::int32_t limit) {
  if (numbers.size() != 1) throw SqlError(SqlState::invalid_parameter_value, "invalid type modifier");
  if (numbers[0] < 1) throw SqlError(SqlState::invalid_parameter_value, "length for type {} must be at least 1", type);
  if (numbers[0] > limit) {
    throw SqlError(SqlState::invalid_parameter_value, "length for type {} cannot exceed {}", type, limit);
  }
  return numbers[0];
}

std::string format_length_modifier(std::int32_t typmod) {
  return typmod > length_modifier_offset ? fmt::format("({})", typmod - length_modifier_offset) : "";
}

std::string_view concatenate(Arena& arena, std::initializer_list<std::string_view> parts) {
  std::size_t size = 0;
  for (const std::string_view part : parts) size += part.size();
  check_value_size(size);
  char* const joined = arena.allocate(size);
  char* cursor = joined;
  for (const std::string_view part : parts) cursor += part.copy(cursor, part.size());
  return {joined, size};
}

std::size_t find_bytes(std::string_view text, std::string_view needle, std::size_t from) {
  if (from > text.size() || needle.size() > text.size() - from) return std::string_view::npos;
  if (needle.empty()) return from;
  const void* found = memmem(text.data() + from, text.size() - from, needle.data(), needle.size());
  return found == nullptr ? std::string_view::npos : static_cast<const char*>(found) - text.data();
}

void require_deterministic(const Collation* collation, std::string_view operation) {
  if (is_deterministic(collation)) return;
  throw SqlError(SqlState::feature_not_supported, "nondeterministic collations are not supported for {}", operation);
}

Window Window::from(std::int32_t start) {
  return {static_cast<std::size_t>(std::max(start, 1) - 1), max_value_size * 8};
}

Window Window::of(std::int32_t start, std::int32_t length) {
  if (length < 0) throw SqlError(SqlState::substring_error, "negative substring length not allowed");
  const std::int64_t first = std::max(start, 1);
  const std::int64_t count = std::max<std::int64_t>(std::int64_t{start} + length - first, 0);
  return {static_cast<std::size_t>(first - 1), static_cast<std::size_t>(count)};
}

Window Window::replaced(std::int32_t start, std::int32_t length) {
  if (start <= 0) throw SqlError(SqlState::substring_error, "negative substring length not allowed");
  const std::int64_t after = std::int64_t{start} + length;
  if (after > std::numeric_limits<std::int32_t>::max()) {
    throw SqlError(SqlState::numeric_value_out_of_range, "integer out of range");
  }
  // A negative length puts the end before the offset: the count wraps around, and `end` wraps back.
  return {static_cast<std::size_t>(start - 1), static_cast<std::size_t>(std::max<std::int64_t>(after, 1) - start)};
}

}  // namespace pgwisp
