#pragma once

#include "catalog/objects/relation.h"

/// Who may do what. A superuser passes every check.
namespace pgwisp::catalog {

class Catalog;
class Transaction;

/// Those that the chosen version has.
Privileges known_privileges();
/// Every privilege that can be granted on the object.
Privileges all_privileges(const Object& object);
/// What holds while `Object::acl` is absent.
Acl default_acl(const Object& object);

bool is_superuser(const Transaction& catalog, Oid role);
/// Whether any chain of memberships leads from `member` to `role`.
bool is_member_of(const Transaction& catalog, Oid member, Oid role);
/// Whether `member` may SET ROLE to `role`.
bool may_become(const Transaction& catalog, Oid member, Oid role);
/// Whether `member`, or any role that it is a member of, has the ADMIN option on `role`.
bool is_admin_of(const Transaction& catalog, Oid member, Oid role);
/// The nearest role with that option among `member` and those whose privileges it inherits; or none.
Oid nearest_admin(const Transaction& catalog, Oid member, Oid role);
/// Whether `member` inherits the privileges of `role`.
bool has_privileges_of(const Transaction& catalog, Oid member, Oid role);

/// What the ACL gives the role, by itself, through PUBLIC or by inheritance.
Privileges held_privileges(const Transaction& catalog, Oid role, const Object& object);
Privileges held_grant_options(const Transaction& catalog, Oid role, const Object& object);
/// With those on the whole relation.
Privileges held_column_privileges(const Transaction& catalog, Oid role, const Relation& relation, int column);

/// Whether the table's policies limit what the role sees and writes, whatever `row_security` is set to.
bool is_subject_to_policies(const Transaction& catalog, Oid role, const Relation& table);

/// For a role that has no transaction yet.
bool may_connect(const Catalog& cluster_objects, const Role& role, const DatabaseDefinition& database);

/// A setting's name as its `ParameterAcl` has it.
std::string parameter_acl_name(std::string_view setting);
/// Whether the role has been granted SET or ALTER SYSTEM, as `any_of` says, on a setting.
bool may_change_parameter(const Transaction& catalog, Oid role, std::string_view setting, Privileges any_of);

/// Raises 42501 unless the current user has USAGE on the type, or on the elements of an array type.
void require_type_usage(const Transaction& catalog, Oid type);
/// Raises 42501 unless the current user may write routines in the language of this name, if there is one.
void require_language_usage(const Transaction& catalog, std::string_view language);
/// These raise 42501. The first is content with any one of the privileges.
void require_privilege(const Transaction& catalog, Oid role, const Object& object, Privileges any_of);
void require_ownership(const Transaction& catalog, const Object& object);

}  // namespace pgwisp::catalog
