#include "types/identifiers/byte_strings.h"

#include <sys/random.h>

#include <cerrno>

#include "base/buffer.h"
#include "base/sql_error.h"
#include "types/hash.h"
#include "types/text/binary_text.h"

namespace pgwisp::byte_strings {

int compare(Datum left, Datum right, const Collation*) { return left.bytes().compare(right.bytes()); }
std::uint64_t hash(Datum value, const Collation*) { return hash_bytes(value.bytes()); }
void send(Buffer& out, Datum value, const Io&) { out.append(value.bytes()); }

void write_hex(Buffer& out, std::string_view bytes) {
  out.commit(pgwisp::write_hex(out.reserve(2 * bytes.size()), bytes));
}

std::string random(std::size_t size) {
  std::string bytes(size, '\0');
  for (std::size_t filled = 0; filled < size;) {
    const ssize_t count = getrandom(bytes.data() + filled, size - filled, 0);
    if (count < 0 && errno != EINTR) throw SqlError(SqlState::internal_error, "could not generate random values");
    if (count > 0) filled += count;
  }
  return bytes;
}

}  // namespace pgwisp::byte_strings
