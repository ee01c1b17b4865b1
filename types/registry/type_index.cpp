#include "types/registry/type_index.h"

#include <algorithm>

#include "types/registry/modules.h"

namespace pgwisp::registry {

TypeIndex::TypeIndex(const Assembly& assembly) {
  for_each_module(assembly, [&](const Module& module, const ExtensionDescriptor* extension) {
    for (const Type& type : module.types) {
      if (extension != nullptr) made_.emplace_back(type).extension = extension->name;
      add(extension != nullptr ? made_.back() : type);
    }
  });
  const std::size_t declared = all_.size();
  for (std::size_t index = 0; index < declared; ++index) add_array_of(*all_[index]);
  std::ranges::sort(all_, {}, &Type::oid);
  for (std::size_t index = 0; index < all_.size(); ++index) positions_[all_[index]->oid] = index + 1;
  by_name_ = all_;
  std::ranges::sort(by_name_, {}, &Type::name);
  if (const auto twin = std::ranges::adjacent_find(by_name_, {}, &Type::name); twin != by_name_.end())
    throw SqlError(SqlState::internal_error, "two built-in types are named {}", (*twin)->name);
}

const Type* TypeIndex::find(std::string_view name) const {
  const auto found = std::ranges::lower_bound(by_name_, name, {}, &Type::name);
  return found != by_name_.end() && (*found)->name == name ? *found : nullptr;
}

void TypeIndex::add(const Type& type) {
  if (const Type* other = find(type.oid)) throw collision(other->name, type.name, type.oid);
  all_.push_back(&type);
  if (type.oid >= positions_.size()) positions_.resize(type.oid + 1);
  positions_[type.oid] = all_.size();
}

void TypeIndex::add_array_of(const Type& element) {
  if (element.array == oid::none) return;
  const bool of_records = element.oid == oid::record;
  add(made_.emplace_back(Type{.oid = element.array,
                              .name = names_.emplace_back("_" + std::string(element.name)),
                              .sql_name = names_.emplace_back(std::string(element.display_name()) + "[]"),
                              .kind = of_records ? TypeKind::pseudo : TypeKind::base,
                              .category = of_records ? TypeCategory::pseudo : TypeCategory::array,
                              .element = element.oid,
                              .collation = element.collation,
                              .ops = find(oid::anyarray)->ops,
                              .extension = element.extension}));
}

}  // namespace pgwisp::registry
