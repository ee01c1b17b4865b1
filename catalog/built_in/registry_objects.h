#pragma once

#include "catalog/objects/cast.h"
#include "catalog/objects/operator.h"
#include "catalog/objects/operator_class.h"
#include "catalog/objects/routine.h"
#include "types/registry.h"

/// The registry's entries as objects. Each is made by the first thread that needs it, and lasts as long as the process.
namespace pgwisp::catalog {

const Routine& object_of(const registry::Function& entry);
const Operator& object_of(const registry::Operator& entry);
const Cast& object_of(const registry::Cast& entry);
const OperatorClass& object_of(const registry::OperatorClass& entry);

/// Null if the registry has no such entry. Casts, classes and families need their kind, as they share OIDs with others.
const Object* find_registry_object(Oid oid);
const Object* find_registry_object(ObjectKind kind, Oid oid);
/// With the members of all extensions; nothing for a kind that the registry lacks.
std::vector<const Object*> registry_objects(ObjectKind kind, std::optional<std::string_view> name = {});
/// The routines, operators, casts, classes and families of an extension.
std::vector<const Object*> extension_objects(std::string_view extension);

}  // namespace pgwisp::catalog
