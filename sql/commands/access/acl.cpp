#include "sql/commands/access/acl.h"

#include "runtime/interrupts.h"

namespace pgwisp::ddl {
namespace {

using catalog::Acl;
using catalog::AclItem;

Acl::iterator find_item(Acl& acl, const AclItem& like) {
  return std::ranges::find_if(
      acl, [&](const AclItem& item) { return item.grantee == like.grantee && item.grantor == like.grantor; });
}

}  // namespace

void grant(Acl& acl, const AclItem& item) {
  if (item.privileges == 0) return;
  const auto found = find_item(acl, item);
  if (found == acl.end()) return acl.push_back(item);
  found->privileges |= item.privileges;
  found->grant_options |= item.grant_options;
}

void revoke(Acl& acl, const AclItem& item, Oid owner, bool cascade) {
  check_stack_depth();
  const auto found = find_item(acl, item);
  if (found == acl.end()) return;
  catalog::Privileges lost_options = found->grant_options & item.grant_options;
  found->privileges &= ~item.privileges;
  found->grant_options &= ~item.grant_options;
  if (found->privileges == 0) acl.erase(found);
  if (item.grantee == owner) return;
  for (const AclItem& other : acl) {
    if (other.grantee == item.grantee) lost_options &= ~other.grant_options;
  }
  for (const AclItem& passed_on : Acl(acl)) {
    if (passed_on.grantor != item.grantee || (passed_on.privileges & lost_options) == 0) continue;
    if (!cascade)
      throw SqlError(SqlState::dependent_objects_still_exist, "dependent privileges exist")
          .hint("Add CASCADE to revoke them as well.");
    revoke(acl, {passed_on.grantee, passed_on.grantor, lost_options, lost_options}, owner, true);
  }
}

void replace_role(std::optional<Acl>& acl, Oid from, Oid to) {
  if (!acl) return;
  for (AclItem item : std::exchange(*acl, {})) {
    if (item.grantee == from) item.grantee = to;
    if (item.grantor == from) item.grantor = to;
    grant(*acl, item);
  }
}

bool mentions(const std::optional<Acl>& acl, Oid role) {
  return acl &&
         std::ranges::any_of(*acl, [&](const AclItem& item) { return item.grantee == role || item.grantor == role; });
}

bool have_same_items(const Acl& left, const Acl& right) { return std::ranges::is_permutation(left, right); }

bool is_spent(const Object& object) {
  if (object.object_kind == ObjectKind::parameter_acl)
    return !object.acl || have_same_items(*object.acl, catalog::default_acl(object));
  return object.object_kind == ObjectKind::default_privileges && object.schema != oid::none && object.acl->empty();
}

void apply_grant(const Command& command, const ast::Grant& statement, Acl& acl, catalog::Privileges privileges,
                 Oid grantor, Oid owner) {
  constexpr catalog::Privileges none = 0;
  for (const ast::RoleName& name : statement.grantees) {
    const Oid grantee = name.form == ast::RoleName::everyone ? catalog::public_role : command.role(name).oid;
    if (!statement.grants) {
      revoke(acl, {grantee, grantor, statement.grant_option ? none : privileges, privileges}, owner, statement.cascade);
      continue;
    }
    if (statement.grant_option && grantee == catalog::public_role)
      throw SqlError(SqlState::invalid_grant_operation, "grant options can only be granted to roles");
    grant(acl, {grantee, grantor, privileges, statement.grant_option ? privileges : none});
  }
}

}  // namespace pgwisp::ddl
