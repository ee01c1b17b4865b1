#include "saved/links.h"

#include "base/arena.h"
#include "catalog/objects/partition.h"
#include "catalog/operator_classes.h"
#include "catalog/transaction.h"
#include "runtime/interrupts.h"
#include "sql/commands/definitions/types.h"
#include "sql/commands/extensibility/borrowed_ops.h"
#include "types/registry.h"

namespace pgwisp::saved {
namespace {

using catalog::Partitioning;
using catalog::PartitionStrategy;
using catalog::Relation;
using catalog::UserType;

class TypeLinks {
 public:
  TypeLinks(const Drafts& drafts, const catalog::Catalog& base, const catalog::SystemObjects& system)
      : drafts_(drafts), base_(base, system) {
    for (const catalog::ObjectPtr& object : drafts.all()) {
      const auto* relation = object->as<Relation>();
      if (relation != nullptr && relation->row_type != oid::none)
        relations_.emplace(relation->row_type, std::static_pointer_cast<const Relation>(object));
    }
  }

  const Type& linked(Oid oid) {
    check_stack_depth();
    auto* draft = drafts_.find<UserType>(oid);
    if (draft == nullptr) return base_.type(oid);
    if (draft->type.ops != nullptr) return draft->type;
    expect(!draft->is_system() && (draft->base == nullptr || draft->type.kind == TypeKind::base),
           "a type is malformed");
    draft->type.ops = &ops_of(*draft);
    if (draft->type.kind == TypeKind::composite) draft->relation = relation_of(oid);
    draft->seal();
    return draft->type;
  }

 private:
  const TypeOps& ops_of(const UserType& draft) {
    const Type* element = draft.type.element != oid::none ? &linked(draft.type.element) : nullptr;
    const auto over_element = [&](bool is_sound, Oid representation) -> const TypeOps& {
      expect(element != nullptr && is_sound, "a type lacks what it is made of");
      return representation != oid::none ? registry::ops_of(representation) : *element->ops;
    };
    switch (draft.type.kind) {
      case TypeKind::composite: return registry::ops_of(oid::record);
      case TypeKind::enumeration: return ddl::user_enum_ops();
      case TypeKind::pseudo: return *registry::find_type(oid::internal)->ops;
      case TypeKind::domain: return over_element(true, oid::none);
      case TypeKind::range: return over_element(true, oid::anyrange);
      case TypeKind::multirange:
        return over_element(element != nullptr && element->kind == TypeKind::range, oid::anymultirange);
      case TypeKind::base: break;
    }
    return draft.base != nullptr ? ddl::borrowed_ops(*draft.base) : over_element(true, oid::anyarray);
  }

  std::shared_ptr<const Relation> relation_of(Oid row_type) const {
    if (const auto found = relations_.find(row_type); found != relations_.end()) return found->second;
    const auto* before = base_.objects().find<UserType>(row_type);
    expect(before != nullptr && before->relation != nullptr, "a row type has no relation");
    return before->relation;
  }

  const Drafts& drafts_;
  TypeContext base_;
  boost::unordered_flat_map<Oid, std::shared_ptr<const Relation>> relations_;
};

/// The types that the values of a file's definitions were read as.
using TypesRead = boost::unordered_flat_map<const OwnedDatum*, Oid>;

/// Whether the keys can compare it. That of a partition which is shared with the base was not read here.
bool suits(const catalog::PartitionBound& bound, const Partitioning& partitioning, const TypesRead& types) {
  const auto is_of_key = [&](const OwnedDatum& value, std::size_t key) {
    const auto read = types.find(&value);
    return !value.get().is_null() && (read == types.end() || read->second == partitioning.keys[key].expr->type.oid);
  };
  const auto has_each_key = [&](const catalog::RangeLimits& limits) {
    for (std::size_t key = 0; key < limits.size() && key < partitioning.keys.size(); ++key) {
      if (limits[key].kind == catalog::RangeLimit::finite && !is_of_key(limits[key].value, key)) return false;
    }
    return limits.size() == partitioning.keys.size();
  };
  if (partitioning.strategy == PartitionStrategy::list)
    return std::ranges::all_of(bound.values,
                               [&](const auto& value) { return value.get().is_null() || is_of_key(value, 0); });
  if (bound.is_default || !bound.values.empty()) return bound.values.empty();
  if (partitioning.strategy == PartitionStrategy::hash) return bound.remainder >= 0 && bound.remainder < bound.modulus;
  return has_each_key(bound.lower) && has_each_key(bound.upper);
}

/// The bounds are sorted afresh, since a collation may have changed.
void link_partitions(Relation& table, const TypesRead& types, const catalog::Transaction& catalog) {
  auto partitioning = std::make_shared<Partitioning>(*table.partitioning);
  for (catalog::PartitionKey& key : partitioning->keys) {
    key.ops = catalog.base_type(key.expr->type.oid).ops;
    key.text_order = key_collation(catalog, key);
    expect(key.class_order ? key.class_order.type == catalog.base_type(key.expr->type.oid).oid
                           : key.ops->compare != nullptr || partitioning->strategy == PartitionStrategy::hash,
           "a partition key has no order");
  }
  for (const Oid child : table.children) {
    const auto& bound = catalog.relation(child).partition_bound;
    expect(bound != nullptr && suits(*bound, *partitioning, types), "a partition's bound does not suit its key");
    partitioning->add(child, bound);
  }
  table.partitioning = std::move(partitioning);
}

}  // namespace

Drafts::Drafts(const CatalogImage& image) : image_(image) {
  by_oid_.reserve(image.objects.size());
  for (const catalog::ObjectPtr& object : image.objects)
    expect(by_oid_.emplace(object->oid, object.get()).second, "two objects have one OID");
}

Relation& Drafts::relation(Oid oid) const {
  auto* found = find<Relation>(oid);
  expect(found != nullptr && !found->is_system(), "a store belongs to no relation");
  return *found;
}

void link_types(const Drafts& drafts, const catalog::Catalog& base, const catalog::SystemObjects& system) {
  TypeLinks links(drafts, base, system);
  for (const catalog::ObjectPtr& object : drafts.all()) {
    if (object->object_kind == catalog::ObjectKind::type) links.linked(object->oid);
  }
}

void link_values(const Drafts& drafts, std::span<const PendingValue> pending, ValueForms& values,
                 const catalog::Transaction& catalog) {
  TypesRead types;
  Arena arena;
  for (const PendingValue& value : pending) {
    value.place->assign(values.of(value.type).decode(value.bytes, arena));
    types.emplace(value.place, value.type);
    arena.reset();
  }
  for (const catalog::ObjectPtr& object : drafts.all()) {
    const auto* table = object->as<Relation>();
    if (table != nullptr && table->partitioning != nullptr)
      link_partitions(drafts.relation(table->oid), types, catalog);
  }
}

}  // namespace pgwisp::saved
