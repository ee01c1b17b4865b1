#pragma once

#include "catalog/operator_classes.h"
#include "sql/commands/command.h"

namespace pgwisp::ddl {

using catalog::OperatorClass;

/// Checks that the class, or if that is null the default one, serves the type. Returns the OID to record, which is
/// none for a built-in default.
Oid choose_operator_class(const Command& command, std::string_view method, const OperatorClass* named, Oid type);
/// For `IndexKey::searched_class`: none unless the key's class has tokens or boxes.
Oid searched_class_of(const Command& command, std::string_view method, const catalog::IndexKey& key);
/// Keys are compared as their types do, so this raises 0A000 for a unique index whose classes would do otherwise,
/// and for a pattern class, which compares bytes, under a nondeterministic collation.
void require_usual_equality(const Command& command, const catalog::IndexDefinition& index);

}  // namespace pgwisp::ddl
