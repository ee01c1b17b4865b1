#include "catalog/privileges.h"

#include <algorithm>

#include "base/ascii.h"
#include "base/sql_error.h"
#include "catalog/changes.h"
#include "catalog/kinds/kind.h"
#include "catalog/large_objects.h"
#include "catalog/objects/foreign_data.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/system/acl_item.h"
#include "sql/system/functions/modules.h"
#include "sql/system/functions/privilege_changes.h"
#include "sql/system/object_lookup.h"
#include "storage/snapshot.h"
#include "types/define.h"

/// `has_table_privilege` and its relatives. Each takes an optional role, an object and a list of privileges,
/// of which any one will do. A missing object is an error if it was named, and NULL if it was given by OID.
namespace pgwisp {
namespace {

using catalog::Object;
using catalog::Privileges;
using catalog::Relation;

enum class Target : std::uint8_t {
  table,
  sequence,
  any_column,
  column,
  schema,
  database,
  function,
  type,
  role,
  language,
  tablespace,
  wrapper,
  server,
  parameter,
  large_object
};

struct Request {
  Privileges privileges = 0;
  Privileges grant_options = 0;
};

bool strip_suffix(std::string& text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text.resize(text.size() - suffix.size());
  return true;
}

/// For a role, `create` stands for MEMBER.
Request parse_request(std::string_view list, Privileges allowed, bool of_role = false) {
  Request request;
  for (std::size_t start = 0; start <= list.size();) {
    const std::size_t end = std::min(list.find(',', start), list.size());
    const std::string_view written = ascii::trim(list.substr(start, end - start));
    std::string name = ascii::to_upper(written);
    const bool grantable =
        strip_suffix(name, " WITH GRANT OPTION") || (of_role && strip_suffix(name, " WITH ADMIN OPTION"));
    if (name == "RULE" && changes::rule_inquiries.apply() && (allowed & catalog::privilege::trigger) != 0) {
      start = end + 1;
      continue;
    }
    if (name == "TEMP") name = "TEMPORARY";
    if (of_role && name != "USAGE" && name != "SET") name = name == "MEMBER" ? "CREATE" : "";
    const auto privilege = static_cast<Privileges>(1 << (std::ranges::find(privilege_names, name) - privilege_names));
    if ((privilege & allowed) == 0) {
      throw SqlError(SqlState::invalid_parameter_value, "unrecognized privilege type: \"{}\"", written);
    }
    (grantable ? request.grant_options : request.privileges) |= privilege;
    start = end + 1;
  }
  return request;
}

class Inquiry {
 public:
  Inquiry(CallFrame& frame, Target target)
      : frame_(frame),
        catalog_(statement_context(frame).catalog()),
        target_(target),
        position_(frame.arity() - (target == Target::column ? 3 : 2)),
        role_(position_ == 0 ? catalog_.role() : role_argument(0)) {}

  std::optional<bool> answer() const {
    if (target_ == Target::role) return of_role(role_argument(position_));
    if (target_ == Target::parameter) return of_parameter();
    if (target_ == Target::large_object) return of_large_object();
    const Object* object = find_object();
    if (object == nullptr) return target_ == Target::type ? of_built_in_type() : std::nullopt;
    if (target_ == Target::column || target_ == Target::any_column) return of_columns(*object->as<Relation>());
    if (target_ == Target::sequence && object->as<Relation>()->kind != catalog::RelationKind::sequence) {
      throw SqlError(SqlState::wrong_object_type, "\"{}\" is not a sequence", object->name);
    }
    const Privileges allowed =
        target_ == Target::table ? catalog::all_privileges(Relation()) : catalog::all_privileges(*object);
    const Request request = parse_request(list(), allowed);
    return (catalog::held_privileges(catalog_, role_, *object) & request.privileges) != 0 ||
           may_grant(*object, request);
  }

 private:
  std::string_view list() const { return frame_.arguments().back().bytes(); }
  bool is_named(std::size_t position) const { return frame_[position].borrows(); }

  Oid role_argument(std::size_t position) const {
    if (!is_named(position)) return static_cast<Oid>(frame_[position].integer());
    const std::string_view name = frame_[position].bytes();
    if (name == "public" && target_ != Target::role) return catalog::public_role;
    if (const catalog::Role* role = catalog_.find_role(name)) return role->oid;
    throw SqlError(SqlState::undefined_object, "role \"{}\" does not exist", name);
  }

  Oid object_oid(Oid kind) const {
    if (!is_named(position_)) return static_cast<Oid>(frame_[position_].integer());
    return *look_up_object(statement_context(frame_), kind, frame_[position_].bytes());
  }

  /// What is in no schema is named plainly, without quotes.
  template <class T>
  const T* find_plainly(const catalog::Catalog& among) const {
    if (!is_named(position_)) return among.find<T>(static_cast<Oid>(frame_[position_].integer()));
    if (const T* found = among.find<T>(oid::none, frame_[position_].bytes())) return found;
    const catalog::Kind& kind = catalog::kind_of(T::tag);
    throw SqlError(kind.missing, "{} \"{}\" does not exist", kind.noun, frame_[position_].bytes());
  }

  const Object* find_object() const {
    switch (target_) {
      case Target::schema: return find_plainly<catalog::Schema>(catalog_.objects());
      case Target::database: return find_plainly<catalog::DatabaseDefinition>(catalog_.cluster_objects());
      case Target::language: return find_plainly<catalog::LanguageDefinition>(catalog_.objects());
      case Target::tablespace: return find_plainly<catalog::Tablespace>(catalog_.cluster_objects());
      case Target::wrapper: return find_plainly<catalog::ForeignDataWrapper>(catalog_.objects());
      case Target::server: return find_plainly<catalog::ForeignServer>(catalog_.objects());
      case Target::function: return catalog_.find<catalog::Routine>(object_oid(oid::regprocedure));
      case Target::type: return catalog_.find<catalog::UserType>(object_oid(oid::regtype));
      default: return catalog_.find<Relation>(object_oid(oid::regclass));
    }
  }

  bool may_grant(const Object& object, Request request) const {
    return (catalog::held_grant_options(catalog_, role_, object) & request.grant_options) != 0;
  }

  bool of_parameter() const {
    const Request request = parse_request(list(), catalog::privilege::set | catalog::privilege::alter_system);
    const std::string name = catalog::parameter_acl_name(frame_[position_].bytes());
    const auto* entry = catalog_.cluster_objects().find<catalog::ParameterAcl>(oid::none, name);
    return catalog::may_change_parameter(catalog_, role_, name, request.privileges) ||
           (entry != nullptr && may_grant(*entry, request));
  }

  std::optional<bool> of_built_in_type() const {
    const Request request = parse_request(list(), catalog::privilege::usage);
    if (catalog_.find_type(object_oid(oid::regtype)) == nullptr) return std::nullopt;
    return request.privileges != 0 || catalog::is_superuser(catalog_, role_);
  }

  /// The column that was asked about, or 0 if it is gone.
  int column_number(const Relation& relation) const {
    const Datum column = frame_[position_ + 1];
    if (!is_named(position_ + 1)) {
      const auto number = static_cast<int>(column.integer());
      const bool exists = number < 0
                              ? number >= bound::column_number::tableoid
                              : number > 0 && number <= relation.column_count() && !relation.column(number).dropped;
      return exists ? number : 0;
    }
    if (const int number = relation.find_column(column.bytes())) return number;
    if (const int number = catalog::system_column_number(column.bytes());
        number != 0 && relation.kind != catalog::RelationKind::view)
      return number;
    if (std::ranges::count(relation.columns, column.bytes(), &catalog::Column::name) != 0) return 0;
    throw SqlError(SqlState::undefined_column, R"(column "{}" of relation "{}" does not exist)", column.bytes(),
                   relation.name);
  }

  std::optional<bool> of_columns(const Relation& relation) const {
    using namespace catalog::privilege;
    const Request request = parse_request(list(), select | insert | update | references);
    const auto holds = [&](int number) {
      return (catalog::held_column_privileges(catalog_, role_, relation, number) & request.privileges) != 0;
    };
    if (target_ == Target::column) {
      const int number = column_number(relation);
      return number != 0 ? std::optional(holds(number) || may_grant(relation, request)) : std::nullopt;
    }
    for (int number = 0; number <= relation.column_count(); ++number) {
      if (holds(number)) return true;
    }
    return may_grant(relation, request);
  }

  std::optional<bool> of_large_object() const {
    const Request request = parse_request(list(), catalog::privilege::select | catalog::privilege::update);
    StatementContext& context = statement_context(frame_);
    const auto object = catalog::LargeObjects(context.snapshot()).find(static_cast<Oid>(frame_[position_].integer()));
    if (!object) return std::nullopt;
    return context.setting("lo_compat_privileges") == "on" ||
           (catalog::held_privileges(catalog_, role_, *object) & request.privileges) != 0 ||
           may_grant(*object, request);
  }

  bool of_role(Oid role) const {
    using namespace catalog::privilege;
    const Request request =
        parse_request(list(), usage | create | (changes::role_grant_options.apply() ? set : 0), true);
    return ((request.privileges & usage) != 0 && catalog::has_privileges_of(catalog_, role_, role)) ||
           ((request.privileges & create) != 0 && catalog::is_member_of(catalog_, role_, role)) ||
           ((request.privileges & set) != 0 && catalog::may_become(catalog_, role_, role)) ||
           (request.grant_options != 0 && catalog::is_admin_of(catalog_, role_, role));
  }

  CallFrame& frame_;
  const catalog::Transaction& catalog_;
  Target target_;
  /// Of the object among the arguments.
  std::size_t position_;
  Oid role_;
};

template <Target Which>
Datum inquire(CallFrame& frame) {
  if (std::ranges::any_of(frame.arguments(), &Datum::is_null)) return Datum::null();
  return SqlValue<std::optional<bool>>::to_datum(Inquiry(frame, Which).answer());
}

template <Oid... Types>
constexpr std::array<Oid, sizeof...(Types)> signature{Types...};

/// With the role by name, by OID and left out, and the object by name and by OID.
template <Target Which, Oid ObjectName = oid::text, Oid... Column>
constexpr std::array<Builtin, 6> overloads(std::string_view name) {
  const auto with = [&](std::span<const Oid> types) {
    return Builtin{.name = name, .result = oid::boolean, .parameters = types, .call = inquire<Which>}.stable();
  };
  return {with(signature<oid::name, ObjectName, Column..., oid::text>),
          with(signature<oid::name, oid::oid, Column..., oid::text>),
          with(signature<oid::oid, ObjectName, Column..., oid::text>),
          with(signature<oid::oid, oid::oid, Column..., oid::text>),
          with(signature<ObjectName, Column..., oid::text>),
          with(signature<oid::oid, Column..., oid::text>)};
}

/// A setting has no OID, so these are the overloads that name the object.
constexpr std::array<Builtin, 3> parameter_overloads() {
  const std::array all = overloads<Target::parameter>("has_parameter_privilege");
  return {all[0], all[2], all[4]};
}

/// A large object has no name.
constexpr std::array<Builtin, 3> large_object_overloads() {
  const std::array all = overloads<Target::large_object>("has_largeobject_privilege");
  return {all[1], all[3], all[5]};
}

constexpr auto privilege_functions = builtins(
    overloads<Target::table>("has_table_privilege"), overloads<Target::sequence>("has_sequence_privilege"),
    overloads<Target::any_column>("has_any_column_privilege"),
    overloads<Target::column, oid::text, oid::text>("has_column_privilege"),
    overloads<Target::column, oid::text, oid::int2>("has_column_privilege"),
    overloads<Target::schema>("has_schema_privilege"), overloads<Target::database>("has_database_privilege"),
    overloads<Target::function>("has_function_privilege"), overloads<Target::type>("has_type_privilege"),
    overloads<Target::language>("has_language_privilege"), overloads<Target::tablespace>("has_tablespace_privilege"),
    overloads<Target::wrapper>("has_foreign_data_wrapper_privilege"), overloads<Target::server>("has_server_privilege"),
    parameter_overloads(), large_object_overloads(), overloads<Target::role, oid::name>("pg_has_role"));

}  // namespace

constinit const Module privilege_module{.functions = privilege_functions};

}  // namespace pgwisp
