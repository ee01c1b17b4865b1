#pragma once

#include "sql/commands/command.h"

/// Where new objects go, and what they are called.
namespace pgwisp::ddl {

/// The schema for a new object, in which the user must be able to create.
Oid creation_schema(Command& command, const syntax::QualifiedName& name);
/// The same for a relation, which may be declared temporary.
Oid relation_schema(Command& command, const syntax::RelationName& name);
bool is_temporary_schema(const Command& command, Oid schema);
/// A relation with its persistence and default privileges, and the OID of its row type if its kind has one.
std::shared_ptr<Relation> make_relation(Command& command, RelationKind kind, Oid schema, std::string_view name,
                                        bool unlogged = false);

/// Reserves a name, and raises the kind's error if it is taken; with `if_not_exists`, returns false instead.
bool claim_name(Command& command, ObjectKind kind, Oid schema, std::string_view name, bool if_not_exists = false);
/// The same for a relation and its row type.
bool claim_relation_name(Command& command, RelationKind kind, Oid schema, std::string_view name,
                         bool if_not_exists = false);

/// Whose names a generated one must differ from.
enum class Among : std::uint8_t { relations, constraints, both };
/// `first_second_label`, with a number after the label if that is taken. It is reserved. `draft` is a table with
/// constraints that the catalog lacks so far.
std::string choose_name(Command& command, Among among, Oid schema, std::string_view first, std::string_view second,
                        std::string_view label, const Relation* draft = nullptr);

}  // namespace pgwisp::ddl
