#pragma once

#include "catalog/objects/relation.h"
#include "saved/forms/image.h"
#include "saved/values/value_forms.h"

/// What descriptions point to, which a file cannot hold.
namespace pgwisp::saved {

/// The objects of an image, by OID. They can be changed, even in a catalog, until a client sees their database.
class Drafts {
 public:
  explicit Drafts(const CatalogImage& image);

  const std::vector<catalog::ObjectPtr>& all() const { return image_.objects; }
  template <class T>
  T* find(Oid oid) const {
    const auto found = by_oid_.find(oid);
    return found != by_oid_.end() ? const_cast<T*>(found->second->as<T>()) : nullptr;
  }
  catalog::Relation& relation(Oid oid) const;

 private:
  const CatalogImage& image_;
  boost::unordered_flat_map<Oid, const catalog::Object*> by_oid_;
};

/// Gives types their operations and their fields, before the catalog has them.
void link_types(const Drafts& drafts, const catalog::Catalog& base, const catalog::SystemObjects& system);
/// Once it has: decodes constants and bounds, and gives partitioned tables their partitions.
void link_values(const Drafts& drafts, std::span<const PendingValue> pending, ValueForms& values,
                 const catalog::Transaction& catalog);

}  // namespace pgwisp::saved
