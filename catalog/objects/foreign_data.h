#pragma once

#include "base/sql_error.h"
#include "catalog/objects/relation.h"

/// These are only recorded: no handler is ever called, and nothing ever connects.
namespace pgwisp::catalog {

class Transaction;

struct ForeignDataWrapper : ObjectOf<ObjectKind::foreign_data_wrapper> {
  Oid handler = oid::none;
  /// The function that checks its options, and those of all that uses it; or none.
  Oid validator = oid::none;
  std::vector<Option> options;
};

struct ForeignServer : ObjectOf<ObjectKind::foreign_server> {
  Oid wrapper = oid::none;
  std::optional<std::string> type;
  std::optional<std::string> version;
  std::vector<Option> options;
};

/// Its name is `name_for` its user and server. The user owns it, unless that is PUBLIC.
struct UserMapping : ObjectOf<ObjectKind::user_mapping> {
  Oid user = public_role;
  Oid server = oid::none;
  std::vector<Option> options;

  static std::string name_for(Oid role, Oid on) { return std::to_string(role) + ' ' + std::to_string(on); }
};

const ForeignDataWrapper& wrapper_of(const Transaction& catalog, Oid server);
/// The error for whatever would reach the server: 55000 if its wrapper has no handler, and else 0A000.
SqlError no_handler(const Transaction& catalog, Oid server);

/// Raises it for a foreign table.
inline void require_local(const Transaction& catalog, const Relation& relation) {
  if (relation.is_foreign()) throw no_handler(catalog, relation.foreign_server);
}

}  // namespace pgwisp::catalog
