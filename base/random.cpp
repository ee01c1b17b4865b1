#include "base/random.h"

#include <sys/random.h>

#include <cerrno>

#include "base/sql_error.h"

namespace pgwisp {

std::uint64_t unpredictable_word() {
  std::uint64_t word = 0;
  while (getrandom(&word, sizeof word, 0) != sizeof word) {
    if (errno != EINTR) throw SqlError(SqlState::system_error, "could not generate random values");
  }
  return word;
}

}  // namespace pgwisp
