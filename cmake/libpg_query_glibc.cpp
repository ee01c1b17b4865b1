// Debian builds libpg_query for a newer C library than Debian 12's. These are the two functions that it misses there.
#include <algorithm>
#include <cstdlib>
#include <cstring>

#if defined(__GLIBC__) && __GLIBC__ == 2 && __GLIBC_MINOR__ < 38
extern "C" {

std::size_t strlcpy(char* target, const char* source, std::size_t size) {
  const std::size_t length = std::strlen(source);
  if (size == 0) return length;
  const std::size_t copied = std::min(length, size - 1);
  std::memcpy(target, source, copied);
  target[copied] = '\0';
  return length;
}

// C23's differs only in base 0 and 2, and the scanner reads escapes in base 8 and 16.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
unsigned long __isoc23_strtoul(const char* text, char** end, int base) { return std::strtoul(text, end, base); }
}
#endif
