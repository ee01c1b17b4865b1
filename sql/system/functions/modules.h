#pragma once

#include "types/builtin.h"

namespace pgwisp {

extern const Module object_identifier_module, acl_module, privilege_module, definition_module;
extern const Module object_information_module, size_module, encoding_information_module;
extern const Module relation_property_module, type_limit_module;

}  // namespace pgwisp
