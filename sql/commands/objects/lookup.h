#pragma once

#include "sql/commands/command.h"

namespace pgwisp::ddl {

/// What a statement names: an object, or a column or a part of one.
struct Target {
  /// Null if it is missing. For a column or a part, what has it.
  const Object* object = nullptr;
  int column = 0;
  Oid part = oid::none;
};

/// Of a target that was found under this word.
catalog::Address target_address(const Target& target, ast::ObjectType word);

/// Why something is looked up. To alter it, the user must own it.
enum class Purpose : std::uint8_t { refer, alter, comment, drop };

/// Finds the object, and locks it if it is a relation, but does not check the relation's kind. With `if_exists`,
/// a missing one gives a notice and no object.
Target find_target(Command& command, const ast::ObjectName& name, LockMode mode, bool if_exists = false,
                   Purpose purpose = Purpose::refer);
/// The same for an object that the user must own.
Target find_owned_target(Command& command, const ast::ObjectName& name, LockMode mode, bool if_exists = false);

const UserType& owned_type(Command& command, const syntax::QualifiedName& name);
/// As `bind_type`, but it may be a shell.
Oid type_or_shell(const Command& command, const syntax::TypeName& name);
const catalog::DatabaseDefinition* find_database(const Command& command, std::string_view name, bool if_exists = false);
/// The function that a name finds with exactly these input types; raises 42883 if there is none.
const catalog::Routine& named_function(const Command& command, const catalog::QualifiedName& name,
                                       std::initializer_list<Oid> inputs);
/// The routine in exactly this schema with these input types, or null.
const catalog::Routine* find_routine(const Command& command, Oid schema, std::string_view name,
                                     std::span<const Oid> inputs);

/// Raises 42809 unless the object is a relation of just that type, or no relation at all.
void require_kind(const Object& object, ast::ObjectType type);
/// The same, but ALTER TABLE takes any relation other than a composite type.
void require_alterable_as(const Object& object, ast::ObjectType type);

/// As messages name it, such as "column a of table t".
std::string describe(const Command& command, const catalog::Address& address);

}  // namespace pgwisp::ddl
