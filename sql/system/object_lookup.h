#pragma once

#include <optional>
#include <string_view>

#include "catalog/kinds/table.h"

namespace pgwisp {

class StatementContext;

/// Finds the object that a text names, written as for the object identifier type `kind`, such as
/// `oid::regclass`. It takes no lock. Bad syntax is always an error, and so is a missing object if it `must_exist`.
std::optional<Oid> look_up_object(StatementContext& context, Oid kind, std::string_view text, bool must_exist = true);
/// The same as the type's input does it.
Oid read_object_identifier(StatementContext& context, Oid kind, std::string_view text);
/// The same for any kind whose objects have a schema and a name. It must exist.
Oid look_up_in_schemas(StatementContext& context, catalog::ObjectKind kind, std::string_view text);

}  // namespace pgwisp
