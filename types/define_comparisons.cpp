#include "types/define_comparisons.h"

#include "types/hash.h"

namespace pgwisp {

std::uint64_t hash_integer(Datum value, const Collation*) { return hash_word(value.integer()); }

std::uint64_t integer_prefix(Datum value, const Collation*) {
  return static_cast<std::uint64_t>(value.integer()) ^ std::uint64_t{1} << 63;
}

}  // namespace pgwisp
