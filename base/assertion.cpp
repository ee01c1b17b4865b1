#include "base/assertion.h"

#include <cstdio>
#include <cstdlib>

namespace pgwisp {

void fail_assertion(const char* invariant, const char* file, int line) noexcept {
  std::fprintf(stderr, "%s:%d: assertion failed: %s\n", file, line, invariant);
  std::abort();
}

}  // namespace pgwisp
