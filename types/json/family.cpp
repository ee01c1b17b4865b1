#include "types/families.h"

namespace pgwisp {

Family json_family() { return {}; }

}  // namespace pgwisp
