#include "types/families.h"

namespace pgwisp {

Family number_family() { return {}; }

}  // namespace pgwisp
