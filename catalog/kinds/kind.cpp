#include "catalog/kinds/kind.h"

#include "catalog/kinds/dependency_collector.h"
#include "catalog/transaction.h"

namespace pgwisp::catalog {
namespace {

#define PGWISP_POINT_AT_KIND(name, table) &kind_##name,
constexpr const Kind* kind_rows[] = {PGWISP_OBJECT_KINDS(PGWISP_POINT_AT_KIND)};
#undef PGWISP_POINT_AT_KIND

}  // namespace

const Kind& kind_of(ObjectKind kind) { return *kind_rows[static_cast<std::size_t>(kind)]; }

std::optional<ObjectKind> kind_of_class(ObjectClass object_class) {
  for (const ObjectKind kind : object_kinds) {
    if (class_of(kind) == object_class) return kind;
  }
  return std::nullopt;
}

bool is_part(const Address& address) {
  const std::optional<ObjectKind> kind = kind_of_class(address.object_class);
  return kind && kind_of(*kind).home == Home::holder;
}

std::string_view kind_name(const Object& object) {
  const Kind& kind = kind_of(object.object_kind);
  return kind.noun_of != nullptr ? kind.noun_of(object) : kind.noun;
}

std::vector<Part> parts_of(const Object& object) {
  std::vector<Part> parts;
  for (const Kind* kind : kind_rows) {
    if (kind->home == Home::holder) kind->add_parts(object, parts);
  }
  return parts;
}

bool exists(const Transaction& catalog, const Address& address) {
  const std::optional<ObjectKind> kind = kind_of_class(address.object_class);
  if (!kind) return false;
  if (kind_of(*kind).exists != nullptr) return kind_of(*kind).exists(catalog, address.oid);
  if (kind_of(*kind).home == Home::holder) {
    const Object* holder = catalog.objects().find_holder(address.oid);
    if (holder == nullptr) return false;
    for (const Part& part : parts_of(*holder)) {
      if (part.address == address) return true;
    }
    return false;
  }
  const Object* object = catalog.find(*kind, address.oid);
  if (object == nullptr || !catalog.is_installed(*object)) return false;
  const auto* relation = object->as<Relation>();
  return address.column == 0 ||
         (relation != nullptr && address.column > 0 && address.column <= relation->column_count());
}

bool is_visible(const Transaction& catalog, const Object& object) {
  const Kind& kind = kind_of(object.object_kind);
  if (kind.is_visible != nullptr) return kind.is_visible(catalog, object);
  if (kind.home != Home::schema) return true;
  const Object* found = catalog.find(object.object_kind, {.name = object.name});
  return found != nullptr && found->oid == object.oid;
}

void depend_on_schema(const Object& object, DependencyCollector& needs) {
  needs.add({ObjectClass::schema, object.schema});
}

}  // namespace pgwisp::catalog
