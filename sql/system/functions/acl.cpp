#include <algorithm>
#include <bit>

#include "base/ascii.h"
#include "base/buffer.h"
#include "base/sql_error.h"
#include "catalog/built_in/amendments.h"
#include "catalog/kinds/kind.h"
#include "catalog/large_objects.h"
#include "catalog/privileges.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/system/acl_item.h"
#include "sql/system/functions/modules.h"
#include "sql/system/functions/privilege_changes.h"
#include "types/containers/array.h"
#include "types/define_comparisons.h"

/// The type `aclitem`, written as `grantee=letters/grantor`, and its functions.
namespace pgwisp {
namespace {

using catalog::AclItem;
using AclArray = ArrayOf<oid::aclitem_array>;

constexpr std::string_view letters = catalog::privilege_letters;

const catalog::Transaction& catalog_of(const Io& io) { return static_cast<StatementContext&>(io.context).catalog(); }

bool is_name_character(char c) { return ascii::is_letter(c) || ascii::is_digit(c) || c == '_'; }

SqlError bad_item(std::string_view problem) { return {SqlState::invalid_text_representation, "{}", problem}; }

std::string take_name(std::string_view& text) {
  std::string name;
  bool quoted = false;
  for (text = ascii::trim(text); !text.empty(); text.remove_prefix(1)) {
    if (quoted && text.starts_with("\"\"")) {
      text.remove_prefix(1);
    } else if (text.front() == '"') {
      quoted = !quoted;
      continue;
    } else if (!quoted && !is_name_character(text.front()) && static_cast<unsigned char>(text.front()) < 0x80) {
      break;
    }
    name += text.front();
  }
  text = ascii::trim(text);
  return name;
}

Oid role_named(const catalog::Transaction& catalog, std::string_view name) {
  if (const catalog::Role* role = catalog.find_role(name)) return role->oid;
  throw SqlError(SqlState::undefined_object, "role \"{}\" does not exist", name);
}

void take_privileges(std::string_view& text, AclItem& item) {
  const std::string_view known = letters.substr(0, std::popcount(catalog::known_privileges()));
  catalog::Privileges last = 0;
  for (; !text.empty() && (ascii::is_letter(text.front()) || text.front() == '*'); text.remove_prefix(1)) {
    if (text.front() == '*') {
      item.grant_options |= last;
      continue;
    }
    const std::size_t bit = known.find(text.front());
    if (bit == std::string_view::npos) {
      throw bad_item(fmt::format("invalid mode character: must be one of \"{}\"", known));
    }
    last = 1 << bit;
    item.privileges |= last;
  }
}

Datum acl_input(std::string_view text, const Io& io) {
  std::string grantee = take_name(text);
  if (!text.starts_with('=') && (grantee == "user" || grantee == "group")) grantee = take_name(text);
  if (!text.starts_with('=')) throw bad_item("missing \"=\" sign");
  text.remove_prefix(1);
  AclItem item{.grantor = catalog::bootstrap_superuser};
  take_privileges(text, item);
  if (!grantee.empty()) item.grantee = role_named(catalog_of(io), grantee);
  if (text.starts_with('/')) {
    text.remove_prefix(1);
    const std::string grantor = take_name(text);
    if (grantor.empty()) throw bad_item("a name must follow the \"/\" sign");
    item.grantor = role_named(catalog_of(io), grantor);
  }
  if (!ascii::trim(text).empty()) throw bad_item("extra garbage at the end of the ACL specification");
  return SqlValue<AclItem>::to_datum(item);
}

void write_role(Buffer& out, const catalog::Transaction& catalog, Oid oid) {
  const auto* role = catalog.cluster_objects().find<catalog::Role>(oid);
  if (role == nullptr) return out.append(std::to_string(oid));
  if (std::ranges::all_of(role->name, is_name_character)) return out.append(role->name);
  out.append('"');
  for (const char character : role->name) out.append(character == '"' ? 2 : 1, character);
  out.append('"');
}

void acl_output(Buffer& out, Datum value, const Io& io) {
  const AclItem item = SqlValue<AclItem>::from(value);
  if (item.grantee != catalog::public_role) write_role(out, catalog_of(io), item.grantee);
  out.append('=');
  for (std::size_t bit = 0; bit < letters.size(); ++bit) {
    if ((item.privileges >> bit & 1) != 0) out.append(letters[bit]);
    if ((item.grant_options >> bit & 1) != 0) out.append('*');
  }
  out.append('/');
  write_role(out, catalog_of(io), item.grantor);
}

/// SQL has no order for them, but arrays compare their elements through this.
int compare(Datum left, Datum right, const Collation*) {
  const int order = compare_integers(left, right, nullptr);
  return order != 0
             ? order
             : compare_integers(Datum::of_integer(left.second_word()), Datum::of_integer(right.second_word()), nullptr);
}

constexpr TypeOps acl_ops{
    .representation = oid::aclitem, .input = acl_input, .output = acl_output, .compare = compare, .hash = hash_integer};

bool equal(AclItem left, AclItem right) { return left == right; }

AclItem item_at(const Array& acl, std::size_t index) {
  if (acl[index].is_null()) throw SqlError(SqlState::null_value_not_allowed, "ACL arrays must not contain null values");
  return SqlValue<AclItem>::from(acl[index]);
}

bool contains(AclArray acl, AclItem wanted) {
  for (std::size_t index = 0; index < acl.size(); ++index) {
    const AclItem item = item_at(acl, index);
    const bool same_roles = item.grantee == wanted.grantee && item.grantor == wanted.grantor;
    if (same_roles && (wanted.privileges & ~item.privileges) == 0 &&
        (wanted.grant_options & ~item.grant_options) == 0) {
      return true;
    }
  }
  return false;
}

struct DefaultGrant {
  char object_type;
  catalog::Privileges to_public;
  catalog::Privileges to_owner;
};

AclArray default_acl(Arena& arena, InternalChar object_type, Oid owner) {
  using namespace catalog::privilege;
  constexpr DefaultGrant grants[] = {
      {'c', 0, 0},
      {'r', 0, insert | select | update | delete_rows | truncate | references | trigger | maintain},
      {'s', 0, select | update | usage},
      {'d', temporary | connect, create | temporary | connect},
      {'f', execute, execute},
      {'l', usage, usage},
      {'L', 0, select | update},
      {'n', 0, usage | create},
      {'p', 0, set | alter_system},
      {'t', 0, create},
      {'F', 0, usage},
      {'S', 0, usage},
      {'T', usage, usage},
  };
  const auto* grant = std::ranges::find(grants, static_cast<char>(object_type.value), &DefaultGrant::object_type);
  if (grant == std::end(grants)) throw SqlError(SqlState::internal_error, "unrecognized object type abbreviation");
  std::vector<Datum> items;
  if (grant->to_public != 0)
    items.push_back(SqlValue<AclItem>::to_datum({catalog::public_role, owner, grant->to_public}));
  const auto to_owner = static_cast<catalog::Privileges>(grant->to_owner & catalog::known_privileges());
  if (to_owner != 0) items.push_back(SqlValue<AclItem>::to_datum({owner, owner, to_owner}));
  return make_array(arena, ElementType::builtin(oid::aclitem), items);
}

catalog::Privileges privilege_called(std::string_view name) {
  for (int bit = 0; bit < std::popcount(catalog::known_privileges()); ++bit) {
    if (ascii::equal_ignoring_case(name, privilege_names[bit])) return static_cast<catalog::Privileges>(1 << bit);
  }
  throw SqlError(SqlState::invalid_parameter_value, "unrecognized privilege type: \"{}\"", name);
}

AclItem make_item(Oid grantee, Oid grantor, Text names, bool grantable) {
  const bool is_list = changes::listed_item_privileges.apply();
  const std::string_view list = names.view();
  catalog::Privileges privileges = is_list ? 0 : privilege_called(list);
  for (std::size_t start = 0; is_list && start <= list.size();) {
    const std::size_t end = std::min(list.find(',', start), list.size());
    privileges |= privilege_called(ascii::trim(list.substr(start, end - start)));
    start = end + 1;
  }
  return {grantee, grantor, privileges, grantable ? privileges : catalog::Privileges{0}};
}

/// One row for each privilege of each item.
struct Grants {
  Array acl;
  std::size_t index = 0;
  AclItem rest = {};

  std::optional<std::tuple<Oid, Oid, Text, bool>> next(Arena&) {
    while (rest.privileges == 0) {
      if (index == acl.size()) return std::nullopt;
      rest = item_at(acl, index++);
    }
    const int bit = std::countr_zero(rest.privileges);
    rest.privileges &= rest.privileges - 1;
    return std::tuple(rest.grantor, rest.grantee, Text(privilege_names[bit]), (rest.grant_options >> bit & 1) != 0);
  }
};

Grants explode(AclArray acl) { return {acl}; }

std::optional<catalog::Acl> acl_at(StatementContext& context, Oid object_class, Oid oid, int column) {
  const catalog::Transaction& catalog = context.catalog();
  if (object_class == oid::none && oid == oid::none) return std::nullopt;
  const std::optional<catalog::ObjectKind> kind =
      catalog::kind_of_class(static_cast<catalog::ObjectClass>(object_class));
  if (!kind) throw SqlError(SqlState::internal_error, "unrecognized class ID: {}", object_class);
  if (kind == catalog::ObjectKind::large_object) {
    const std::optional<catalog::LargeObject> object = catalog::LargeObjects(context.snapshot()).find(oid);
    return object ? object->acl : std::nullopt;
  }
  const catalog::Object* object = catalog.find(*kind, oid);
  if (object == nullptr || kind == catalog::ObjectKind::default_privileges) return std::nullopt;
  const auto* relation = object->as<catalog::Relation>();
  if (relation == nullptr || column == 0) return catalog::acl_of(catalog, *object);
  const std::vector<int> granted = relation->columns_with_acls();
  return std::ranges::count(granted, column) != 0 ? relation->column_acl(column) : std::nullopt;
}

std::optional<AclArray> object_acl(CallFrame& frame, Oid object_class, Oid oid, std::int32_t column) {
  const std::optional<catalog::Acl> acl = acl_at(statement_context(frame), object_class, oid, column);
  if (!acl) return std::nullopt;
  std::vector<Datum> items(acl->size());
  std::ranges::transform(*acl, items.begin(), SqlValue<AclItem>::to_datum);
  return AclArray(make_array(frame.arena(), ElementType::builtin(oid::aclitem), items));
}

constexpr Type acl_types[] = {
    {.oid = oid::aclitem, .name = "aclitem", .length = 12, .array = oid::aclitem_array, .ops = &acl_ops}};

constexpr auto acl_functions = builtins(
    function<equal>("aclitemeq").as_operator("=").with(&Builtin::comparison, Comparison::equal),
    function<contains>("aclcontains").as_operator("@>"), function<default_acl>("acldefault"),
    function<make_item>("makeaclitem"), function<object_acl>("pg_get_acl").stable().named("classid,objid,objsubid"),
    set_function<explode>("aclexplode").stable().named("acl").outputs("grantor,grantee,privilege_type,is_grantable"));

constexpr BuiltinClass acl_classes[] = {
    {10059, oid::hash_method, "aclitem_ops", oid::aclitem, 2235},
};

}  // namespace

constinit const Module acl_module{.types = acl_types, .functions = acl_functions, .classes = acl_classes};

}  // namespace pgwisp
