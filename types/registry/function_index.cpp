#include "types/registry/function_index.h"

#include <algorithm>

#include "base/text_cursor.h"
#include "types/postgres/facts.h"
#include "types/registry/modules.h"

namespace pgwisp::registry {
namespace {

// No version of PostgreSQL gives these to anything.
constexpr Oid first_own_oid = 7000;
constexpr Oid last_own_oid = 9999;
constexpr std::size_t usual_function_count = 4096;

std::string_view name_of(const Function& function) { return function.builtin->name; }
std::string_view name_of(const Operator& entry) { return entry.symbol; }
/// The same whichever side each type is on.
std::uint64_t operand_pair(const Operator* entry) {
  return std::uint64_t{std::min(entry->left, entry->right)} << 32 | std::max(entry->left, entry->right);
}
std::pair<Oid, Oid> ends_of(const Cast& cast) { return {cast.source, cast.target}; }

template <class T>
std::span<const T> named(const std::vector<T>& entries, const std::vector<std::uint64_t>& keys, std::string_view name) {
  const auto found = std::ranges::equal_range(keys, postgres::key_of(name));
  const std::span<const T> part = std::span(entries).subspan(found.begin() - keys.begin(), found.size());
  return part.empty() || name_of(part.front()) == name ? part : std::span<const T>();
}

Comparison commuted(Comparison comparison) {
  using enum Comparison;
  constexpr Comparison table[] = {none, greater, greater_equal, equal, less_equal, less, not_equal};
  return table[static_cast<std::size_t>(comparison)];
}

Comparison negated(Comparison comparison) {
  using enum Comparison;
  constexpr Comparison table[] = {none, greater_equal, greater, not_equal, less, less_equal, equal};
  return table[static_cast<std::size_t>(comparison)];
}

}  // namespace

FunctionIndex::FunctionIndex(const Assembly& assembly) : next_own_oid_(first_own_oid) {
  functions_.reserve(usual_function_count);
  for (const Builtin& builtin : io_functions_.shared()) add(builtin, nullptr);
  for_each_module(assembly, [&](const Module& module, const ExtensionDescriptor* extension) {
    for (const Builtin& builtin : module.functions) add(builtin, extension);
    for (const Type& type : module.types) {
      for (const Builtin& builtin : io_functions_.of(type)) add(builtin, extension);
    }
    for (const RelabelCast& cast : module.relabel_casts) add_cast({cast.source, cast.target, cast.context}, extension);
    for (const BuiltinClass& builtin : module.classes) add_class(builtin, extension);
  });
  function_keys_ = sort_by_name(functions_);
  operator_keys_ = sort_by_name(operators_);
  std::ranges::sort(casts_, {}, ends_of);
  std::ranges::stable_sort(classes_, {}, [](const OperatorClass& entry) { return entry.builtin->type; });
  place_all();
  link_operators();
  check_signatures();
}

std::span<const Function> FunctionIndex::functions_named(std::string_view name) const {
  return named(functions_, function_keys_, name);
}

std::span<const Operator> FunctionIndex::operators_named(std::string_view symbol) const {
  return named(operators_, operator_keys_, symbol);
}

template <class T>
std::vector<std::uint64_t> FunctionIndex::sort_by_name(std::vector<T>& entries) {
  std::vector<std::pair<std::uint64_t, std::size_t>> order;
  order.reserve(entries.size());
  for (const T& entry : entries) order.emplace_back(postgres::key_of(name_of(entry)), order.size());
  std::ranges::sort(order);
  std::vector<T> sorted;
  std::vector<std::uint64_t> keys;
  sorted.reserve(entries.size());
  keys.reserve(entries.size());
  for (const auto& [key, place] : order) {
    sorted.push_back(entries[place]);
    keys.push_back(key);
  }
  entries = std::move(sorted);
  return keys;
}

template <class Facts>
Oid FunctionIndex::oid_from(const Facts* facts) {
  return facts != nullptr ? facts->oid : new_oid();
}

Oid FunctionIndex::new_oid() {
  if (next_own_oid_ > last_own_oid) throw SqlError(SqlState::internal_error, "the built-ins have run out of OIDs");
  return next_own_oid_++;
}

void FunctionIndex::add(const Builtin& builtin, const ExtensionDescriptor* extension) {
  if (!builtin.versions.apply()) return;
  const auto* facts = extension == nullptr ? postgres::find_function(builtin.name, builtin.parameters) : nullptr;
  if (facts == nullptr && extension == nullptr && postgres::is_known_function(builtin.name, builtin.parameters)) return;
  const Function function{{oid_from(facts), extension}, &builtin, facts != nullptr && facts->leakproof};
  functions_.push_back(function);
  // Two operators that share a function are given as two symbols with a blank between them.
  for (TextCursor symbols(builtin.operator_name); !symbols.at_end(); symbols.take(' '))
    add_operator(function, symbols.take_while([](char c) { return c != ' '; }));
  if (builtin.cast != CastContext::none)
    add_cast({builtin.parameters[0], builtin.result, builtin.cast, function.oid}, extension);
}

void FunctionIndex::add_operator(const Function& function, std::string_view symbol) {
  const Builtin& builtin = *function.builtin;
  OperatorDefinition definition{.left = builtin.parameters.size() == 2 ? builtin.parameters[0] : oid::none,
                                .right = builtin.parameters.back(),
                                .function = function.oid};
  const auto* facts =
      function.extension == nullptr ? postgres::find_operator(symbol, definition.left, definition.right) : nullptr;
  if (facts != nullptr) {
    definition.commutator = facts->commutator;
    definition.negator = facts->negator;
    definition.merges = facts->merges;
    definition.hashes = facts->hashes;
  }
  operators_.push_back({{oid_from(facts), function.extension}, definition, symbol});
}

void FunctionIndex::add_cast(CastDefinition definition, const ExtensionDescriptor* extension) {
  const auto* facts = extension == nullptr ? postgres::find_cast(definition.source, definition.target) : nullptr;
  if (facts == nullptr && !postgres::casts_between(definition.source, definition.target).empty()) return;
  if (facts != nullptr) definition.method = static_cast<CastDefinition::Method>(facts->method);
  if (definition.function == oid::none) definition.method = CastDefinition::Method::binary;
  casts_.push_back({{oid_from(facts), extension}, definition});
}

void FunctionIndex::add_class(const BuiltinClass& builtin, const ExtensionDescriptor* extension) {
  if (!builtin.versions.apply()) return;
  const Oid number = builtin.oid != oid::none ? builtin.oid : new_oid();
  Oid family = builtin.family;
  for (const OperatorClass& other : classes_) {
    if (other.oid == number) throw collision(other.builtin->name, builtin.name, number);
    if (family == oid::none && other.builtin->method == builtin.method &&
        other.builtin->name_of_family() == builtin.name_of_family())
      family = other.family;
  }
  classes_.push_back({{number, extension}, &builtin, family != oid::none ? family : new_oid()});
}

void FunctionIndex::place_all() {
  const auto place = [&](const auto& entries) {
    for (std::size_t index = 0; index < entries.size(); ++index) {
      const Oid oid = entries[index].oid;
      if (const Function* other = find_function(oid)) throw collision(name_of(*other), name_of(entries[index]), oid);
      if (const Operator* other = find_operator(oid)) throw collision(name_of(*other), name_of(entries[index]), oid);
      places_.at(oid) = index + 1;
    }
  };
  place(functions_);
  place(operators_);
}

/// Drops PostgreSQL's links to operators that are missing here, and works out those of any other operator.
void FunctionIndex::link_operators() {
  std::vector<const Operator*> by_operands(operators_.size());
  std::ranges::transform(operators_, by_operands.begin(), [](const Operator& entry) { return &entry; });
  std::ranges::sort(by_operands, {}, operand_pair);
  for (Operator& entry : operators_) link(entry, by_operands);
}

void FunctionIndex::link(Operator& entry, std::span<const Operator* const> by_operands) const {
  if (entry.oid < first_own_oid) {
    if (find_operator(entry.commutator) == nullptr) entry.commutator = oid::none;
    if (find_operator(entry.negator) == nullptr) entry.negator = oid::none;
    return;
  }
  const Builtin& own = *find_function(entry.function)->builtin;
  if (entry.symbol != own.operator_name.substr(0, own.operator_name.find(' '))) return;
  const bool compares = own.comparison != Comparison::none;
  for (const Operator* candidate : std::ranges::equal_range(by_operands, operand_pair(&entry), {}, operand_pair)) {
    const Operator& other = *candidate;
    const bool is_alike = other.left == entry.left && other.right == entry.right;
    const bool is_swapped = other.left == entry.right && other.right == entry.left;
    const Builtin& theirs = *find_function(other.function)->builtin;
    if (is_swapped && compares && theirs.comparison == commuted(own.comparison)) entry.commutator = other.oid;
    if (is_swapped && other.symbol == own.commutator) entry.commutator = other.oid;
    const bool is_opposite = compares ? theirs.comparison == negated(own.comparison)
                                      : other.symbol == own.negator || theirs.negator == entry.symbol;
    if (is_alike && is_opposite) entry.negator = other.oid;
    const Comparison other_order = own.other_comparison;
    if (is_swapped && other_order != Comparison::none && theirs.other_comparison == commuted(other_order))
      entry.commutator = other.oid;
  }
  for (const OperatorClass& candidate : classes_) {
    if (own.comparison != Comparison::equal || candidate.builtin->type != entry.left) continue;
    entry.merges = entry.merges || candidate.builtin->method == oid::btree_method;
    entry.hashes = entry.hashes || candidate.builtin->method == oid::hash_method;
  }
}

/// Twins among PostgreSQL's own built-ins have already collided by their OIDs.
void FunctionIndex::check_signatures() const {
  const auto twice = [](std::string_view what) {
    return SqlError(SqlState::internal_error, "the built-in {} is defined twice", what);
  };
  for (const Function& function : functions_) {
    if (function.oid < first_own_oid) continue;
    for (const Function& other : functions_named(name_of(function))) {
      if (&other != &function && other.extension == function.extension &&
          std::ranges::equal(other.builtin->parameters, function.builtin->parameters))
        throw twice(name_of(function));
    }
  }
  for (const Operator& entry : operators_) {
    if (entry.oid < first_own_oid) continue;
    for (const Operator& other : operators_named(entry.symbol)) {
      if (&other != &entry && other.left == entry.left && other.right == entry.right) throw twice(entry.symbol);
    }
  }
  if (const auto twin = std::ranges::adjacent_find(casts_, {}, ends_of); twin != casts_.end())
    throw twice(fmt::format("cast from {} to {}", twin->source, twin->target));
}

}  // namespace pgwisp::registry
