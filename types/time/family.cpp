#include "types/families.h"

namespace pgwisp {

Family time_family() { return {}; }

}  // namespace pgwisp
