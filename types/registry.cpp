#include "types/registry.h"

#include <algorithm>
#include <array>
#include <deque>
#include <string>
#include <vector>

#include "types/families.h"

namespace pgwisp::registry {
namespace {

// PostgreSQL's own functions end below this, so no OID here names another function there.
constexpr Oid first_function_oid = 7000;
// The types of extensions have OIDs at the start of the users' range.
constexpr Oid extension_type_oids = 16;

std::vector<Family>& families() {
  static std::vector<Family> all{number_family(),    text_family(), time_family(),
                                 container_family(), json_family(), identifier_family()};
  return all;
}

template <class Visit>
void for_each_module(Visit visit) {
  for (const Family family : families()) {
    for (const Module* module : family) visit(*module);
  }
}

class TypeIndex {
 public:
  TypeIndex() {
    for_each_module([&](const Module& module) {
      for (const Type& type : module.types) add(type);
    });
    const std::size_t declared = all_.size();
    for (std::size_t index = 0; index < declared; ++index) add_array_of(*all_[index]);
    std::ranges::sort(all_, {}, &Type::oid);
    for (std::size_t index = 0; index < all_.size(); ++index) positions_[all_[index]->oid] = index + 1;
    by_name_ = all_;
    std::ranges::sort(by_name_, {}, &Type::name);
  }

  std::span<const Type* const> all() const { return all_; }
  const Type* find(Oid type) const {
    return type < positions_.size() && positions_[type] != 0 ? all_[positions_[type] - 1] : nullptr;
  }
  const Type* find(std::string_view name) const {
    const auto found = std::ranges::lower_bound(by_name_, name, {}, &Type::name);
    return found != by_name_.end() && (*found)->name == name ? *found : nullptr;
  }

 private:
  void add(const Type& type) {
    all_.push_back(&type);
    positions_.at(type.oid) = all_.size();
  }

  void add_array_of(const Type& element) {
    const Type* any_array = find(oid::anyarray);
    if (element.array == oid::none || find(element.array) != nullptr || any_array == nullptr) return;
    const bool of_records = element.oid == oid::record;
    add(arrays_.emplace_back(Type{.oid = element.array,
                                  .name = names_.emplace_back("_" + std::string(element.name)),
                                  .sql_name = names_.emplace_back(std::string(element.display_name()) + "[]"),
                                  .kind = of_records ? TypeKind::pseudo : TypeKind::base,
                                  .category = of_records ? TypeCategory::pseudo : TypeCategory::array,
                                  .element = element.oid,
                                  .collation = element.collation,
                                  .ops = any_array->ops,
                                  .extension = element.extension}));
  }

  std::vector<const Type*> all_;
  std::vector<const Type*> by_name_;
  /// By OID: one more than the type's place in `all_`, or 0.
  std::array<std::uint16_t, oid::first_user_object + extension_type_oids> positions_{};
  std::deque<Type> arrays_;
  std::deque<std::string> names_;
};

std::string_view name_of(const Function& function) { return function.builtin->name; }
std::string_view symbol_of(const Function& function) { return function.builtin->operator_name; }
std::pair<Oid, Oid> ends_of(const Cast& cast) { return {cast.source, cast.target}; }

struct FunctionIndex {
  std::vector<Function> by_oid;
  std::vector<Function> by_name;
  std::vector<Function> operators;
  std::vector<Cast> casts;

  FunctionIndex() {
    for_each_module([&](const Module& module) {
      for (const Builtin& builtin : module.functions) add(builtin);
      for (const RelabelCast& cast : module.relabel_casts)
        casts.push_back({cast.source, cast.target, cast.context, oid::none});
    });
    by_name = by_oid;
    std::ranges::stable_sort(by_name, {}, name_of);
    std::ranges::stable_sort(operators, {}, symbol_of);
    std::ranges::sort(casts, {}, ends_of);
  }

  void add(const Builtin& builtin) {
    const Function function{static_cast<Oid>(first_function_oid + by_oid.size()), &builtin};
    by_oid.push_back(function);
    if (!builtin.operator_name.empty()) operators.push_back(function);
    if (builtin.cast != CastContext::none)
      casts.push_back({builtin.parameters[0], builtin.result, builtin.cast, function.oid});
  }
};

const TypeIndex& type_index() {
  static const TypeIndex index;
  return index;
}

const FunctionIndex& function_index() {
  static const FunctionIndex index;
  return index;
}

}  // namespace

void extend(Family family) {
  if (std::ranges::count(families(), family.data(), &Family::data) == 0) families().push_back(family);
}

std::span<const Type* const> types() { return type_index().all(); }
const Type* find_type(Oid type) { return type_index().find(type); }
const Type* find_type(std::string_view name) { return type_index().find(name); }
const TypeOps& ops_of(Oid representation) { return *find_type(representation)->ops; }

std::span<const Function> functions() { return function_index().by_oid; }

const Builtin* find_function(Oid function) {
  const std::span<const Function> all = functions();
  const std::size_t position = function - first_function_oid;
  return position < all.size() ? all[position].builtin : nullptr;
}

std::span<const Function> functions_named(std::string_view name) {
  return std::ranges::equal_range(function_index().by_name, name, {}, name_of);
}

std::span<const Function> operators_named(std::string_view symbol) {
  return std::ranges::equal_range(function_index().operators, symbol, {}, symbol_of);
}

std::span<const Cast> casts() { return function_index().casts; }

const Cast* find_cast(Oid source, Oid target) {
  const auto found = std::ranges::equal_range(function_index().casts, std::pair(source, target), {}, ends_of);
  return found.empty() ? nullptr : &found.front();
}

}  // namespace pgwisp::registry
