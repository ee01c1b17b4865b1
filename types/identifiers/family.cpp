#include "types/families.h"

namespace pgwisp {

Family identifier_family() { return {}; }

}  // namespace pgwisp
