#include "runtime/process_memory.h"

#include <sys/prctl.h>
#include <unistd.h>

#include <fstream>

namespace pgwisp {

std::int64_t resident_bytes() {
  std::int64_t mapped = 0;
  std::int64_t resident = 0;
  std::int64_t of_files = 0;
  std::ifstream("/proc/self/statm") >> mapped >> resident >> of_files;
  return (resident - of_files) * sysconf(_SC_PAGESIZE);
}

void refuse_huge_pages() { prctl(PR_SET_THP_DISABLE, 1UL, 0UL, 0UL, 0UL); }

}  // namespace pgwisp
