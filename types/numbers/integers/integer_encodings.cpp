// Integers as binary and octal text, and as big-endian bytes.
#include <fmt/core.h>

#include "base/byte_order.h"
#include "types/define.h"
#include "types/numbers/integers/integer.h"

namespace pgwisp {
namespace {

template <class T>
Text to_bin(Arena& arena, T value) {
  return arena.copy(fmt::format("{:b}", std::make_unsigned_t<T>(value)));
}

template <class T>
Text to_oct(Arena& arena, T value) {
  return arena.copy(fmt::format("{:o}", std::make_unsigned_t<T>(value)));
}

template <class T>
Bytea to_bytes(Arena& arena, T value) {
  char* const bytes = arena.allocate(sizeof(T));
  store_big_endian(bytes, value);
  return {bytes, sizeof(T)};
}

/// Missing bytes count as leading zeros.
template <class T>
T from_bytes(Bytea bytes) {
  if (bytes.size() > sizeof(T)) raise_out_of_range(integer_type_name<T>);
  std::uint64_t value = 0;
  for (const char byte : bytes) value = value << 8 | static_cast<unsigned char>(byte);
  return static_cast<T>(value);
}

template <class T>
constexpr auto byte_casts(std::string_view name) {
  return builtins(function<to_bytes<T>>("bytea").as_cast(CastContext::explicit_only),
                  function<from_bytes<T>>(name).as_cast(CastContext::explicit_only));
}

constexpr auto functions =
    builtins(function<to_bin<std::int32_t>>("to_bin"), function<to_bin<std::int64_t>>("to_bin"),
             function<to_oct<std::int32_t>>("to_oct"), function<to_oct<std::int64_t>>("to_oct"),
             byte_casts<std::int16_t>("int2"), byte_casts<std::int32_t>("int4"), byte_casts<std::int64_t>("int8"));

}  // namespace

extern constinit const Module integer_encodings_module{.functions = functions};

}  // namespace pgwisp
