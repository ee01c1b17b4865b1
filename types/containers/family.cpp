#include "types/families.h"

namespace pgwisp {

Family container_family() { return {}; }

}  // namespace pgwisp
