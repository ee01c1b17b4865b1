#pragma once

#include "sql/commands/command.h"

namespace pgwisp::ddl {

/// A type with its name claimed and its default privileges, to fill in and then put. It takes the place of a shell.
std::shared_ptr<UserType> make_type(Command& command, const syntax::QualifiedName& name);
/// The operations of every enum that a user has made.
const TypeOps& user_enum_ops();
/// The code of the constructors of users' ranges, which the registry lacks.
extern const Builtin range_constructor, multirange_constructor;

}  // namespace pgwisp::ddl
