#pragma once

#include "sql/commands/command.h"

/// The names by which `pg_identify_object` and its relatives know an object, whatever the search path. For most kinds
/// they follow from the noun, the home and the words in the table of kinds.
namespace pgwisp::ddl {

struct ObjectIdentity {
  /// Such as "table column".
  std::string type;
  /// None unless its system table has a schema for it.
  Oid schema = oid::none;
  /// Empty unless it tells the object from all others of its kind in that schema.
  std::string name;
  /// Such as `public."Order".id`.
  std::string text;
  /// What `locate` takes.
  std::vector<std::string> names;
  std::vector<std::string> arguments;
};

/// The address exists.
ObjectIdentity identify(const Command& command, const catalog::Address& address);
/// The reverse. It raises an error if there is no such object, and locks a relation.
catalog::Address locate(Command& command, std::string_view type, syntax::Names names, syntax::Names arguments);

/// The session's own temporary schema is "pg_temp".
std::string_view shown_schema_name(const Command& command, Oid schema);

/// The words for the values of `DefaultPrivileges::object_type`.
inline constexpr std::pair<char, std::string_view> default_privilege_subjects[] = {
    {'r', "tables"}, {'S', "sequences"}, {'f', "functions"}, {'T', "types"}, {'n', "schemas"}, {'L', "large objects"}};

}  // namespace pgwisp::ddl
