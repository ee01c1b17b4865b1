#pragma once

#include <array>
#include <vector>

#include "types/registry.h"
#include "types/registry/io_functions.h"

namespace pgwisp::registry {

/// The functions, and the operators, casts and classes that are made of them. It gives each its OID.
class FunctionIndex {
 public:
  explicit FunctionIndex(const Assembly& assembly);

  std::span<const Function> functions() const { return functions_; }
  const Function* find_function(Oid oid) const { return find(functions_, oid); }
  std::span<const Function> functions_named(std::string_view name) const;

  std::span<const Operator> operators() const { return operators_; }
  const Operator* find_operator(Oid oid) const { return find(operators_, oid); }
  std::span<const Operator> operators_named(std::string_view symbol) const;

  /// In the order of their sources and targets.
  std::span<const Cast> casts() const { return casts_; }
  /// In the order of their types.
  std::span<const OperatorClass> classes() const { return classes_; }

 private:
  /// Entries in the order of the keys of their names; namesakes stay as they were declared.
  template <class T>
  static std::vector<std::uint64_t> sort_by_name(std::vector<T>& entries);

  template <class T>
  const T* find(const std::vector<T>& entries, Oid oid) const {
    const std::size_t place = oid < places_.size() ? places_[oid] : 0;
    return place != 0 && place <= entries.size() && entries[place - 1].oid == oid ? &entries[place - 1] : nullptr;
  }

  template <class Facts>
  Oid oid_from(const Facts* facts);
  Oid new_oid();
  void add(const Builtin& builtin, const ExtensionDescriptor* extension);
  void add_operator(const Function& function, std::string_view symbol);
  void add_cast(CastDefinition definition, const ExtensionDescriptor* extension);
  void add_class(const BuiltinClass& builtin, const ExtensionDescriptor* extension);
  void place_all();
  void link_operators();
  /// `by_operands` is all the operators, sorted so that those with the same two types stand together.
  void link(Operator& entry, std::span<const Operator* const> by_operands) const;
  void check_signatures() const;

  IoFunctions io_functions_;
  std::vector<Function> functions_;
  std::vector<std::uint64_t> function_keys_;
  std::vector<Operator> operators_;
  std::vector<std::uint64_t> operator_keys_;
  std::vector<Cast> casts_;
  std::vector<OperatorClass> classes_;
  /// By OID: one more than the place of a function or an operator, or 0.
  std::array<std::uint16_t, oid::first_user_object> places_{};
  Oid next_own_oid_;
};

}  // namespace pgwisp::registry
