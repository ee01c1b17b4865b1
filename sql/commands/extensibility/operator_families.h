#pragma once

#include "catalog/objects/operator_class.h"
#include "sql/commands/command.h"

namespace pgwisp::ddl {

/// Raises 42704 if there is none.
Oid named_access_method(const Command& command, std::string_view name);
/// An operator class or family; null if there is none.
const Object* find_of_method(const Command& command, ObjectKind kind, Oid method, const catalog::QualifiedName& name);
/// Reserves the name of a class or a family, and raises 42710 if the method has one of that name in the schema.
void claim_name_of_method(Command& command, ObjectKind kind, Oid method, Oid schema, std::string_view name);

}  // namespace pgwisp::ddl
