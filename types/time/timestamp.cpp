#include "types/time/timestamp.h"

#include <ctime>

namespace pgwisp {

std::int64_t current_timestamp() {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  return (now.tv_sec - epoch_in_unix_seconds) * microseconds_per_second + now.tv_nsec / 1000;
}

}  // namespace pgwisp
