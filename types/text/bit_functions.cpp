#include <algorithm>
#include <bit>
#include <functional>

#include "base/sql_error.h"
#include "runtime/interrupts.h"
#include "types/define.h"
#include "types/text/bit_string.h"
#include "types/text/strings.h"

namespace pgwisp {
namespace {

std::int32_t length(BitString bits) { return bits.size; }
std::int32_t octet_length(BitString bits) { return bits.bytes.size(); }

std::int64_t bit_count(BitString bits) {
  std::int64_t count = 0;
  for (const char byte : bits.bytes) count += std::popcount(static_cast<unsigned char>(byte));
  return count;
}

VaryingBits join(Arena& arena, VaryingBits left, VaryingBits right) {
  return BitWriter(arena, left.size + right.size).add(left).add(right).finish();
}

std::size_t size_from(BitString bits, std::size_t offset) { return bits.size - std::min(offset, bits.size); }

BitString part(Arena& arena, BitString bits, Window window) {
  return BitWriter(arena, std::min(size_from(bits, window.offset), window.count)).add(bits, window.offset).finish();
}
BitString substring(Arena& arena, BitString bits, std::int32_t start, std::int32_t count) {
  return part(arena, bits, Window::of(start, count));
}
BitString substring_from(Arena& arena, BitString bits, std::int32_t start) {
  return part(arena, bits, Window::from(start));
}

BitString overlay(Arena& arena, BitString bits, BitString inserted, std::int32_t start, std::int32_t count) {
  const Window window = Window::replaced(start, count);
  BitWriter result(arena, std::min(window.offset, bits.size) + inserted.size + size_from(bits, window.end()));
  return result.add(bits, 0, window.offset).add(inserted).add(bits, window.end()).finish();
}
BitString overlay_whole(Arena& arena, BitString bits, BitString inserted, std::int32_t start) {
  return overlay(arena, bits, inserted, start, inserted.size);
}

std::int32_t position(BitString bits, BitString needle) {
  for (std::size_t offset = 0; offset < bits.size && offset + needle.size <= bits.size; ++offset) {
    std::size_t same = 0;
    while (same < needle.size && bits[offset + same] == needle[same]) ++same;
    if (same == needle.size) return offset + 1;
    check_interrupts(1 + same / 256);
  }
  return 0;
}

std::int32_t get_bit(BitString bits, std::int32_t index) {
  if (index < 0 || index >= length(bits)) {
    throw SqlError(SqlState::array_subscript_error, "bit index {} out of valid range (0..{})", index, length(bits) - 1);
  }
  return bits[index] ? 1 : 0;
}

BitString set_bit(Arena& arena, BitString bits, std::int32_t index, std::int32_t value) {
  get_bit(bits, index);
  if (value != 0 && value != 1) throw SqlError(SqlState::invalid_parameter_value, "new bit must be 0 or 1");
  return BitWriter(arena, bits.size).add(bits, 0, index).add(value == 1).add(bits, index + 1).finish();
}

template <int Direction>
BitString shift(Arena& arena, BitString bits, std::int32_t count) {
  const std::int64_t rightwards = Direction * std::int64_t{count};
  BitWriter shifted(arena, bits.size);
  return (rightwards >= 0 ? shifted.skip(rightwards).add(bits) : shifted.add(bits, -rightwards)).finish();
}

BitString invert(Arena& arena, BitString bits) {
  BitWriter inverted(arena, bits.size);
  for (std::size_t index = 0; index < bits.size; ++index) inverted.add(!bits[index]);
  return inverted.finish();
}

struct And : std::bit_and<char> {
  static constexpr std::string_view name = "AND";
};
struct Or : std::bit_or<char> {
  static constexpr std::string_view name = "OR";
};
struct Xor : std::bit_xor<char> {
  static constexpr std::string_view name = "XOR";
};

template <class Operation>
BitString combine(Arena& arena, BitString left, BitString right) {
  if (left.size != right.size) {
    throw SqlError(SqlState::string_data_length_mismatch, "cannot {} bit strings of different sizes", Operation::name);
  }
  char* const bytes = arena.allocate(left.bytes.size());
  std::ranges::transform(left.bytes, right.bytes, bytes, Operation());
  return {{bytes, left.bytes.size()}, left.size};
}

template <class Operation>
struct Combination {
  OwnedDatum so_far;

  void add(CallFrame& frame, BitString bits) {
    if (!so_far.get().is_null()) bits = combine<Operation>(frame.arena(), BitString::from(so_far.get()), bits);
    so_far.assign(bits.to_datum());
  }
  DatumOf<oid::bit> result() const { return {so_far.get()}; }
};

constexpr auto functions =
    builtins(function<length>("length"), function<length>("bit_length"), function<octet_length>("octet_length"),
             function<bit_count>("bit_count"), function<join>("bitcat").as_operator("||"),
             function<substring>("substring"), function<substring_from>("substring"), function<overlay>("overlay"),
             function<overlay_whole>("overlay"), function<position>("position"), function<get_bit>("get_bit"),
             function<set_bit>("set_bit"), function<shift<-1>>("bitshiftleft").as_operator("<<"),
             function<shift<1>>("bitshiftright").as_operator(">>"), function<invert>("bitnot").as_operator("~"),
             function<combine<And>>("bitand").as_operator("&"), function<combine<Or>>("bitor").as_operator("|"),
             function<combine<Xor>>("bitxor").as_operator("#"), aggregate<Combination<And>>("bit_and").combining(),
             aggregate<Combination<Or>>("bit_or").combining(), aggregate<Combination<Xor>>("bit_xor").combining());

}  // namespace

extern constinit const Module bit_function_module{.functions = functions};

}  // namespace pgwisp
