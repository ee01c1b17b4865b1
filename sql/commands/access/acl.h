#pragma once

#include "sql/commands/command.h"

/// Editing access control lists.
namespace pgwisp::ddl {

/// Merges the item into the one for its grantee and grantor.
void grant(catalog::Acl& acl, const catalog::AclItem& item);
/// Takes the item's privileges and grant options away. What the grantee passed on goes too with `cascade`, and
/// otherwise raises 2BP01.
void revoke(catalog::Acl& acl, const catalog::AclItem& item, Oid owner, bool cascade);
void replace_role(std::optional<catalog::Acl>& acl, Oid from, Oid to);
bool mentions(const std::optional<catalog::Acl>& acl, Oid role);
bool have_same_items(const catalog::Acl& left, const catalog::Acl& right);
/// Whether the object is nothing but a list of privileges, and that list changes nothing.
bool is_spent(const Object& object);

/// The privileges that a GRANT or REVOKE names for whole objects like `object`; raises 0LP01 for a wrong one.
catalog::Privileges named_privileges(const Command& command, const ast::Grant& statement, const Object& object);
/// Gives or takes them, as the statement says, for each of its grantees.
void apply_grant(const Command& command, const ast::Grant& statement, catalog::Acl& acl, catalog::Privileges privileges,
                 Oid grantor, Oid owner);

/// Gives a new object what ALTER DEFAULT PRIVILEGES has set for its owner.
void apply_default_privileges(const Command& command, Object& object);

}  // namespace pgwisp::ddl
