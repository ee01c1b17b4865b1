#pragma once

#include "catalog/objects/text_search.h"
#include "sql/commands/command.h"

namespace pgwisp::ddl {

/// A parser, a template, a dictionary or a configuration. Raises 42704 or 3F000 if there is none.
const Object& named_text_object(const Command& command, ObjectKind kind, const catalog::QualifiedName& name);
/// The same for one that is to be altered. That may be a built-in one, but no member of an extension.
Oid owned_text_object(const Command& command, ObjectKind kind, const syntax::QualifiedName& name);

/// PostgreSQL leaves it to the index of a system table to refuse a duplicate.
SqlError duplicate_in_system_table(std::string_view table, std::string_view index, std::string_view columns,
                                   std::string_view values);

}  // namespace pgwisp::ddl
