#include "types/families.h"

namespace pgwisp {

Family text_family() { return {}; }

}  // namespace pgwisp
