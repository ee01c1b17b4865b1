#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/kinds/table.h"

/// Descriptions of what a cluster holds. They are plain data, and immutable once a catalog has them.
namespace pgwisp::catalog {

/// The longest identifier, in bytes.
inline constexpr std::size_t max_name_length = 63;

inline constexpr Oid bootstrap_superuser = 10;
/// The grantee that stands for every role.
inline constexpr Oid public_role = 0;
inline constexpr Oid database_owner_role = 6171;
inline constexpr Oid maintain_role = 6337;

inline constexpr Oid system_schema = 11;
inline constexpr Oid toast_schema = 99;
inline constexpr Oid public_schema = 2200;
inline constexpr Oid information_schema = 13207;
inline constexpr Oid default_tablespace = 1663;
inline constexpr Oid global_tablespace = 1664;

/// A set of privileges. Bit n is letter n of `privilege_letters`.
using Privileges = std::uint16_t;
inline constexpr std::string_view privilege_letters = "arwdDxtXUCTcsAm";

namespace privilege {
inline constexpr Privileges insert = 1 << 0;
inline constexpr Privileges select = 1 << 1;
inline constexpr Privileges update = 1 << 2;
inline constexpr Privileges delete_rows = 1 << 3;
inline constexpr Privileges truncate = 1 << 4;
inline constexpr Privileges references = 1 << 5;
inline constexpr Privileges trigger = 1 << 6;
inline constexpr Privileges execute = 1 << 7;
inline constexpr Privileges usage = 1 << 8;
inline constexpr Privileges create = 1 << 9;
inline constexpr Privileges temporary = 1 << 10;
inline constexpr Privileges connect = 1 << 11;
inline constexpr Privileges set = 1 << 12;
inline constexpr Privileges alter_system = 1 << 13;
inline constexpr Privileges maintain = 1 << 14;
}  // namespace privilege

struct AclItem {
  Oid grantee = public_role;
  Oid grantor = oid::none;
  Privileges privileges = 0;
  Privileges grant_options = 0;
  bool operator==(const AclItem&) const = default;
};
using Acl = std::vector<AclItem>;

/// A storage option or a setting.
struct Option {
  std::string name;
  std::string value;
  bool operator==(const Option&) const = default;
};

struct Object {
  explicit Object(ObjectKind which) : object_kind(which) {}

  ObjectKind object_kind;
  Oid oid = oid::none;
  /// None for the kinds that are not in a schema.
  Oid schema = oid::none;
  std::string name;
  Oid owner = bootstrap_superuser;
  /// The transaction that last changed it or one of its parts: the `xmin` of its rows in the system tables.
  std::uint32_t changed_in = 1;
  /// Absent until a GRANT or REVOKE; see `default_acl`.
  std::optional<Acl> acl;
  /// Empty if there is none.
  std::string comment;
  /// Of a built-in member of an extension, whose `schema` is none: see `Transaction::schema_of`.
  std::string_view extension;
  /// Of a stored member of an extension.
  Oid owning_extension = oid::none;
  /// Those of DEPENDS ON EXTENSION.
  std::vector<Oid> needed_extensions;

  bool is_system() const { return oid < oid::first_user_object; }

  template <class T>
  const T* as() const {
    return object_kind == T::tag ? static_cast<const T*>(this) : nullptr;
  }
};

template <ObjectKind Kind>
struct ObjectOf : Object {
  static constexpr ObjectKind tag = Kind;
  ObjectOf() : Object(Kind) {}
};

using ObjectPtr = std::shared_ptr<const Object>;

struct Schema : ObjectOf<ObjectKind::schema> {
  /// It holds the temporary objects of one session.
  bool is_temporary = false;
};

struct CollationDefinition : ObjectOf<ObjectKind::collation> {
  /// As `pg_collation.collprovider`.
  enum class Provider : char { builtin = 'b', database_default = 'd', libc = 'c', icu = 'i' };
  Provider provider = Provider::libc;
  /// Empty for the database's default.
  std::string locale;
  /// Of libc: its LC_CTYPE, where `locale` is its LC_COLLATE.
  std::string ctype;
  /// Of ICU.
  std::optional<std::string> rules;
  bool deterministic = true;
};

/// Its members are those of the `ExtensionDescriptor` of its name, if there is one, and the objects that it owns.
struct Extension : ObjectOf<ObjectKind::extension> {
  /// pg_dump saves those of its rows that the condition, a WHERE clause or nothing, lets through.
  struct ConfigurationTable {
    Oid table = oid::none;
    std::string condition;
  };
  /// What its scripts granted on a member.
  struct InitialAcl {
    Oid member = oid::none;
    Acl acl;
  };

  /// Where its members appear.
  Oid member_schema = public_schema;
  std::string version;
  bool relocatable = true;
  std::vector<Oid> required;
  /// These two may still list what is no member any more.
  std::vector<ConfigurationTable> configuration;
  std::vector<InitialAcl> initial_acls;
};

/// Its OID is a `Language`.
struct LanguageDefinition : ObjectOf<ObjectKind::language> {
  /// Only superusers may use one that is not.
  bool is_trusted = false;
};

/// There are only the two that every cluster has.
struct Tablespace : ObjectOf<ObjectKind::tablespace> {};

/// Who may change a setting. It is kept only while something is granted, and its name is `parameter_acl_name`.
struct ParameterAcl : ObjectOf<ObjectKind::parameter_acl> {};

/// What ALTER DEFAULT PRIVILEGES set: `acl` is for the new objects that `owner` makes in `schema`, or
/// anywhere if that is none.
struct DefaultPrivileges : ObjectOf<ObjectKind::default_privileges> {
  /// As `pg_default_acl.defaclobjtype`: one of "rSfTnL".
  char object_type = 'r';

  /// The catalog finds it by this name, in its schema.
  static std::string name_for(Oid role, char type) { return std::to_string(role) + '/' + type; }
};

/// What GRANT, REVOKE and COMMENT have made of a built-in object's `acl` and `comment`. Its name is `subject` in
/// decimal.
struct Amendment : ObjectOf<ObjectKind::amendment> {
  Oid subject = oid::none;
  ObjectKind subject_kind = ObjectKind::relation;
};

struct Role : ObjectOf<ObjectKind::role> {
  struct Membership {
    Oid role = oid::none;
    Oid grantor = oid::none;
    bool admin_option = false;
    /// The rest counts only with `changes::role_grant_options`.
    bool inherit_option = true;
    bool set_option = true;
    Oid oid = oid::none;

    bool operator==(const Membership&) const = default;
  };
  /// ALTER ROLE ... SET, for one database or, with none, for all.
  struct Settings {
    Oid database = oid::none;
    std::vector<Option> values;
  };

  bool superuser = false;
  bool inherit = true;
  bool create_role = false;
  bool create_database = false;
  bool can_login = false;
  bool replication = false;
  bool bypass_row_security = false;
  int connection_limit = -1;
  /// A SCRAM or md5 verifier; empty if there is no password.
  std::string password;
  /// Microseconds since 2000-01-01 00:00 UTC.
  std::optional<std::int64_t> valid_until;
  std::vector<Membership> member_of;
  std::vector<Settings> settings;
};

struct DatabaseDefinition : ObjectOf<ObjectKind::database> {
  std::string collate;
  std::string ctype;
  CollationDefinition::Provider provider = CollationDefinition::Provider::libc;
  /// Of a provider other than libc.
  std::string locale;
  std::optional<std::string> icu_rules;
  bool is_template = false;
  bool allow_connections = true;
  /// It was made by connecting to `source~name`, and is dropped once it has been unused for a while.
  bool is_fork = false;
  /// Of a fork: the nearest database among its sources that is no fork.
  Oid origin = oid::none;
  int connection_limit = -1;
  std::vector<Option> settings;
};

}  // namespace pgwisp::catalog
