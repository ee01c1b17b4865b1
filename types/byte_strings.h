#pragma once

#include <string>

#include "types/type.h"

/// What the types share whose value is a few bytes that sort as they are.
namespace pgwisp::byte_strings {

int compare(Datum left, Datum right, const Collation* collation);
std::uint64_t hash(Datum value, const Collation* collation);
void send(Buffer& out, Datum value, const Io& io);
/// Two lower-case digits for each byte.
void write_hex(Buffer& out, std::string_view bytes);

}  // namespace pgwisp::byte_strings
