#pragma once

#include "base/sql_error.h"
#include "types/extension.h"
#include "types/registry.h"

/// What the registry's indexes share.
namespace pgwisp::registry {

/// Gives `visit` each module and its extension, or null.
template <class Visit>
void for_each_module(const Assembly& assembly, Visit visit) {
  for (const Family family : assembly.families) {
    for (const Module* module : family) visit(*module, nullptr);
  }
  for (const ExtensionDescriptor* extension : assembly.extensions) {
    for (const Module* module : extension->modules) visit(*module, extension);
  }
}

inline SqlError collision(std::string_view one, std::string_view other, Oid oid) {
  return {SqlState::internal_error, "the built-ins {} and {} both have OID {}", one, other, oid};
}

}  // namespace pgwisp::registry
