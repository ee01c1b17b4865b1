#include "sql/system/system_rows.h"

#include <algorithm>

#include "base/sql_error.h"
#include "catalog/built_in/registry_objects.h"
#include "catalog/built_in/system_objects.h"
#include "catalog/built_in/text_search_objects.h"
#include "catalog/cluster/connection.h"
#include "catalog/kinds/kind.h"
#include "runtime/interrupts.h"
#include "sql/context/statement_context.h"
#include "sql/system/acl_item.h"
#include "types/containers/array.h"
#include "types/value_io.h"

namespace pgwisp {
namespace {

using catalog::Object;
using catalog::ObjectKind;

bool is_vector(const Type& type) { return type.oid == oid::int2vector || type.oid == oid::oidvector; }

Datum element_of(std::int64_t number, Arena&) { return Datum::of_integer(number); }
Datum element_of(const std::string& text, Arena&) { return Datum::of_bytes(text); }
Datum element_of(const catalog::AclItem& item, Arena&) { return SqlValue<catalog::AclItem>::to_datum(item); }
Datum element_of(const catalog::Option& option, Arena& arena) {
  return Datum::of_bytes(arena.copy(option.name + "=" + option.value));
}

/// Turns each kind of cell into a value of `type`.
struct Conversion {
  const Type& type;
  StatementContext& context;
  Arena& arena;

  Datum operator()(Datum value) const { return value.copy(arena); }

  Datum operator()(std::string_view text) const {
    text = arena.copy(text);
    const bool is_text = type.category == TypeCategory::string || type.oid == oid::pg_node_tree;
    return is_text ? Datum::of_bytes(text) : ValueIo(context, arena, type.oid).input(text);
  }

  template <class T>
  Datum operator()(std::span<const T> list) const {
    if (std::is_same_v<T, catalog::Option> && list.empty()) return Datum::null();
    std::vector<Datum> elements;
    elements.reserve(list.size());
    for (const T& item : list) elements.push_back(element_of(item, arena));
    const ElementType element = ElementType::builtin(type.element);
    return is_vector(type) ? make_vector(arena, element, elements) : make_array(arena, element, elements);
  }
};

void add_built_in(std::vector<const Object*>& objects, const catalog::Transaction& catalog, ObjectKind kind,
                  std::optional<std::string_view> name) {
  if (kind == ObjectKind::routine || kind == ObjectKind::operator_ || kind == ObjectKind::cast ||
      kind == ObjectKind::operator_class || kind == ObjectKind::operator_family) {
    objects = catalog::registry_objects(kind, name);
    std::erase_if(objects, [&](const Object* object) { return !catalog.is_installed(*object); });
  } else if (kind == ObjectKind::collation) {
    std::ranges::copy(catalog::builtin_collations(), std::back_inserter(objects));
  } else if (catalog::is_text_search(kind)) {
    for (const catalog::ObjectPtr& object : catalog::text_search_objects()) {
      if (object->object_kind == kind && catalog::has_as_built(catalog, *object)) objects.push_back(object.get());
    }
  } else if (name) {
    for (const Oid schema : {catalog::system_schema, catalog::information_schema}) {
      if (const Object* object = catalog.system_objects().find(kind, schema, *name)) objects.push_back(object);
    }
  } else {
    objects = catalog.system_objects().all(kind);
  }
}

/// All those with the name, in the order of their OIDs, and perhaps others.
std::vector<const Object*> candidates_named(const catalog::Catalog& stored, ObjectKind kind, std::string_view name) {
  if (!catalog::kind_of(kind).is_numerous) return stored.all(kind);
  std::vector<const Object*> found;
  for (const Object* schema : stored.all(ObjectKind::schema)) {
    if (const Object* object = stored.find(kind, schema->oid, name)) found.push_back(object);
  }
  std::ranges::sort(found, {}, &Object::oid);
  return found;
}

}  // namespace

std::string name_of_role(const catalog::Transaction& catalog, Oid role) {
  const auto* found = catalog.cluster_objects().find<catalog::Role>(role);
  return found != nullptr ? found->name : fmt::format("unknown (OID={})", role);
}

SystemRows::SystemRows(const catalog::Relation& table, StatementContext& context, Arena& arena,
                       std::vector<const Datum*>& rows, catalog::VirtualTable::Key key)
    : table_(table), context_(context), catalog_(context.catalog()), arena_(arena), rows_(rows), key_(key) {
  const std::vector<Oid> no_elements;
  types_.reserve(table.columns.size());
  defaults_.reserve(table.columns.size());
  for (const catalog::Column& column : table.columns) {
    const Type& type = *types_.emplace_back(&catalog_.base_type(column.type.oid));
    const bool is_word = type.length > 0 && type.oid != oid::name;
    const Cell zero = is_word ? Cell(0) : type.category == TypeCategory::array ? Cell(no_elements) : Cell("");
    defaults_.push_back(column.not_null ? convert(zero, type) : Datum::null());
  }
  row_ = defaults_;
}

Datum SystemRows::convert(const Cell& cell, const Type& type) {
  return std::visit(Conversion{type, context_, arena_}, cell.value());
}

std::size_t SystemRows::position_of(std::string_view column) {
  for (std::size_t tries = 0; tries < row_.size(); ++tries) {
    const std::size_t position = next_position_;
    if (++next_position_ == row_.size()) next_position_ = 0;
    if (table_.columns[position].name == column) return position;
  }
  throw SqlError(SqlState::internal_error, "system table {} has no column {}", table_.name, column);
}

void SystemRows::set(std::initializer_list<NamedCell> cells) {
  for (const auto& [column, cell] : cells) {
    if (table_.columns[next_position_].name != column && table_.virtual_table->versions_of_absent_column(column))
      continue;
    const std::size_t position = position_of(column);
    row_[position] = convert(cell, *types_[position]);
  }
}

void SystemRows::add(std::initializer_list<NamedCell> cells) {
  set(cells);
  if (key_.column == 0 || row_[key_.column - 1].identical(key_.value)) {
    const std::span<Datum> row = arena_.make_array<Datum>(row_.size());
    std::ranges::copy(row_, row.begin());
    rows_.push_back(row.data());
  }
  row_ = defaults_;
  check_interrupts();
}

bool SystemRows::has_key_on(std::string_view column) const {
  return key_.column != 0 && table_.column(key_.column).name == column;
}

std::optional<Oid> SystemRows::key_oid(std::string_view column) const {
  return has_key_on(column) ? std::optional(static_cast<Oid>(key_.value.integer())) : std::nullopt;
}

std::optional<std::string_view> SystemRows::key_name(std::string_view column) const {
  return has_key_on(column) ? std::optional(key_.value.bytes()) : std::nullopt;
}

std::vector<const Object*> SystemRows::objects(ObjectKind kind, std::optional<Oid> oid,
                                               std::optional<std::string_view> name, bool built_in) const {
  const bool is_shared = catalog::belongs_to_cluster(kind);
  const catalog::Catalog& stored = is_shared ? catalog_.cluster_objects() : catalog_.objects();
  std::vector<const Object*> found;
  if (oid) {
    const Object* object = built_in && !is_shared ? catalog_.find(kind, *oid) : stored.find(*oid);
    if (object != nullptr && object->object_kind == kind && catalog_.is_installed(*object)) found.push_back(object);
    return found;
  }
  if (built_in) add_built_in(found, catalog_, kind, name);
  std::ranges::copy(name ? candidates_named(stored, kind, *name) : stored.all(kind), std::back_inserter(found));
  if (name) std::erase_if(found, [&](const Object* object) { return object->name != *name; });
  return found;
}

std::vector<const catalog::Relation*> SystemRows::user_relations(std::string_view oid_column,
                                                                 std::string_view name_column) const {
  const std::vector<const Object*> found =
      objects(ObjectKind::relation, key_oid(oid_column), key_name(name_column), false);
  std::vector<const catalog::Relation*> relations;
  relations.reserve(found.size());
  for (const Object* object : found) relations.push_back(object->as<catalog::Relation>());
  return relations;
}

std::vector<catalog::LargeObject> SystemRows::large_objects(std::string_view oid_column) const {
  if (!catalog::LargeObjects::may_be_in(catalog_.connection().storage())) return {};
  const catalog::LargeObjects objects(context_.snapshot());
  const std::optional<Oid> key = key_oid(oid_column);
  if (!key) return objects.all();
  const std::optional<catalog::LargeObject> found = objects.find(*key);
  return found ? std::vector{*found} : std::vector<catalog::LargeObject>();
}

std::string SystemRows::role_name(Oid role) const { return name_of_role(catalog_, role); }

}  // namespace pgwisp
