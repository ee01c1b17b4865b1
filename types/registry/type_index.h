#pragma once

#include <deque>
#include <string>
#include <vector>

#include "types/registry.h"

namespace pgwisp::registry {

/// The declared types, and an array type for each that asks for one.
class TypeIndex {
 public:
  explicit TypeIndex(const Assembly& assembly);

  /// In the order of their OIDs.
  std::span<const Type* const> all() const { return all_; }
  const Type* find(Oid type) const {
    return type < positions_.size() && positions_[type] != 0 ? all_[positions_[type] - 1] : nullptr;
  }
  const Type* find(std::string_view name) const;

 private:
  void add(const Type& type);
  void add_array_of(const Type& element);

  std::vector<const Type*> all_;
  std::vector<const Type*> by_name_;
  /// By OID: one more than the type's place in `all_`, or 0.
  std::vector<std::uint16_t> positions_;
  std::deque<Type> made_;
  std::deque<std::string> names_;
};

}  // namespace pgwisp::registry
