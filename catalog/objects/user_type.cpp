#include "catalog/objects/user_type.h"

#include "types/registry.h"

namespace pgwisp::catalog {

void UserType::seal() {
  field_views.clear();
  label_views.clear();
  if (relation) {
    field_views.reserve(relation->columns.size());
    for (const Column& column : relation->columns)
      field_views.push_back({column.name, column.type.oid, column.type.typmod, column.type.collation, column.dropped});
  }
  label_views.reserve(labels.size());
  for (const Label& label : labels) label_views.push_back({label.name, label.oid, label.sort_order});
  type.oid = oid;
  type.name = name;
  type.bound_collation = range_collation;
  type.fields = field_views;
  type.labels = label_views;
}

std::shared_ptr<UserType> make_row_type(std::shared_ptr<const Relation> relation, Oid array_type) {
  auto row = std::make_shared<UserType>();
  row->oid = relation->row_type;
  row->schema = relation->schema;
  row->name = relation->name;
  row->owner = relation->owner;
  row->type = {.kind = TypeKind::composite,
               .category = TypeCategory::composite,
               .array = array_type,
               .ops = &registry::ops_of(oid::record)};
  row->relation = std::move(relation);
  row->seal();
  return row;
}

std::shared_ptr<UserType> make_array_type(const UserType& element, std::string name) {
  auto array = std::make_shared<UserType>();
  array->oid = element.type.array;
  array->schema = element.schema;
  array->name = std::move(name);
  array->owner = element.owner;
  array->type = {.category = TypeCategory::array,
                 .element = element.oid,
                 .collation = element.type.collation,
                 .ops = &registry::ops_of(oid::anyarray)};
  array->seal();
  return array;
}

}  // namespace pgwisp::catalog
