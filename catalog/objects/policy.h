#pragma once

#include <string>
#include <vector>

#include "catalog/bound/expression.h"

namespace pgwisp::catalog {

/// As `pg_policy.polcmd`.
enum class PolicyCommand : char { all = '*', select = 'r', insert = 'a', update = 'w', delete_rows = 'd' };

/// One of a table's row-security policies.
struct Policy {
  Oid oid = oid::none;
  std::string name;
  PolicyCommand command = PolicyCommand::all;
  bool is_permissive = true;
  /// As written; just `public_role` if it is for all.
  std::vector<Oid> roles;
  /// USING and WITH CHECK. Either may be null. They read the table as source 0, and may have subqueries.
  bound::ExprPtr condition;
  bound::ExprPtr check;
  std::string comment;
};

}  // namespace pgwisp::catalog
