#include "runtime/random.h"

#include <sys/random.h>

#include <cerrno>

#include "base/byte_order.h"
#include "base/sql_error.h"

namespace pgwisp {

std::string unpredictable_bytes(std::size_t size) {
  std::string bytes(size, '\0');
  for (std::size_t filled = 0; filled < size;) {
    const ssize_t count = getrandom(bytes.data() + filled, size - filled, 0);
    if (count < 0 && errno != EINTR) throw SqlError(SqlState::system_error, "could not generate random values");
    if (count > 0) filled += count;
  }
  return bytes;
}

std::uint64_t unpredictable_word() { return load<std::uint64_t>(unpredictable_bytes(sizeof(std::uint64_t)).data()); }

}  // namespace pgwisp
