#include "types/byte_strings.h"

#include "base/buffer.h"
#include "types/hash.h"
#include "types/text/binary_text.h"

namespace pgwisp::byte_strings {

int compare(Datum left, Datum right, const Collation*) { return left.bytes().compare(right.bytes()); }
std::uint64_t hash(Datum value, const Collation*) { return hash_bytes(value.bytes()); }
void send(Buffer& out, Datum value, const Io&) { out.append(value.bytes()); }

void write_hex(Buffer& out, std::string_view bytes) {
  out.commit(pgwisp::write_hex(out.reserve(2 * bytes.size()), bytes));
}

}  // namespace pgwisp::byte_strings
