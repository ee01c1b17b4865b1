#pragma once

#include "types/builtin.h"

/// Each folder of types lists its modules in its `family.cpp`.
namespace pgwisp {

Family number_family();
Family text_family();
Family time_family();
Family container_family();
Family json_family();
Family identifier_family();

}  // namespace pgwisp
