#pragma once

#include "base/pg_version.h"

/// How numbers differ between versions.
namespace pgwisp::changes {

/// Integers and numerics are read with underscores, and with 0x, 0o and 0b. No blank may follow an exponent's E.
inline constexpr Versions digit_forms = since(16);
/// oid, xid, xid8 and cid are read in C's bases, and to the end of the text.
inline constexpr Versions uniform_unsigned_input = since(16);
/// The scale of a numeric to a whole power follows from the size of the result.
inline constexpr Versions scaled_integer_powers = since(16);
/// `width_bucket` never rounds an operand up into the next bucket.
inline constexpr Versions unrounded_buckets = since(16);
/// `pg_size_bytes` takes "B".
inline constexpr Versions short_byte_unit = since(16);
/// `to_number` reads RN, which goes with no other pattern but FM, and `to_char` takes it for any number.
inline constexpr Versions roman_numeral_input = since(18);

}  // namespace pgwisp::changes
