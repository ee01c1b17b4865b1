#pragma once

#include "base/sql_state.h"
#include "catalog/kinds/dependencies.h"

namespace pgwisp::catalog {

class DependencyCollector;
class Transaction;

/// Where the objects of a kind are kept, and among what their names are unique.
enum class Home : std::uint8_t {
  cluster,
  database,
  /// A bare name is looked up along the search path.
  schema,
  /// They are no `Object`s but parts of one, as a trigger is of its table.
  holder,
  /// No catalog keeps them: they are constants, or follow from other objects.
  nowhere,
};

/// Its texts are its holder's.
struct Part {
  Address address;
  std::string_view name;
  std::string_view comment;
};

/// What the catalog knows of one row of the table of kinds.
struct Kind {
  /// As messages call it.
  std::string_view noun;
  Home home;
  /// Reports what the object needs. A kind of part is shown every object, and reports for the parts that it finds.
  void (*add_dependencies)(const Object& object, DependencyCollector& needs) = nullptr;

  // For a kind of part.

  /// Appends those that the object holds, if any.
  void (*add_parts)(const Object& object, std::vector<Part>& parts) = nullptr;

  // For a kind of whole object.

  std::shared_ptr<Object> (*copy)(const Object& object) = nullptr;
  SqlState missing = SqlState::undefined_object;
  SqlState duplicate = SqlState::duplicate_object;
  bool has_owner = true;
  /// They are most of a catalog, so it keeps no list of them.
  bool is_numerous = false;
  /// What can be granted, and what of that everybody has at first.
  Privileges privileges = 0;
  Privileges public_privileges = 0;

  // Null unless the kind is unusual.

  /// These two replace `noun` and `privileges` where those differ from one object to the next.
  std::string_view (*noun_of)(const Object& object) = nullptr;
  Privileges (*privileges_of)(const Object& object) = nullptr;
  /// For a kind whose objects are not found by their names alone.
  bool (*is_visible)(const Transaction& catalog, const Object& object) = nullptr;
  /// For a kind of which some are neither `Object`s nor parts.
  bool (*exists)(const Transaction& catalog, Oid oid) = nullptr;
  /// Appends the OIDs of what it holds that is no part, but is listed in a system table.
  void (*add_inner_oids)(const Object& object, std::vector<Oid>& oids) = nullptr;
};

#define PGWISP_DECLARE_KIND(name, table) extern const Kind kind_##name;
PGWISP_OBJECT_KINDS(PGWISP_DECLARE_KIND)
#undef PGWISP_DECLARE_KIND

const Kind& kind_of(ObjectKind kind);
/// Nothing if no row has the class.
std::optional<ObjectKind> kind_of_class(ObjectClass object_class);
inline bool belongs_to_cluster(ObjectKind kind) { return kind_of(kind).home == Home::cluster; }
bool is_part(const Address& address);

/// As messages call it, such as "table" or "function".
std::string_view kind_name(const Object& object);
std::vector<Part> parts_of(const Object& object);
/// Whether there is an object, a part or a column at the address, built in or not.
bool exists(const Transaction& catalog, const Address& address);
/// Whether its bare name finds it.
bool is_visible(const Transaction& catalog, const Object& object);

// For the rows.

template <class T>
std::shared_ptr<Object> copy_as(const Object& object) {
  return std::make_shared<T>(*object.as<T>());
}
/// For a kind that needs nothing but its schema, if it has one.
void depend_on_schema(const Object& object, DependencyCollector& needs);

}  // namespace pgwisp::catalog
