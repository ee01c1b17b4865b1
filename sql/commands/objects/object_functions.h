#pragma once

#include "types/builtin.h"

namespace pgwisp::ddl {

/// pg_describe_object.
extern const Module object_function_module;

}  // namespace pgwisp::ddl
