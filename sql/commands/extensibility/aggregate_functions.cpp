#include "sql/commands/extensibility/aggregate_functions.h"

#include "catalog/representations.h"
#include "sql/bind/expressions/overloads.h"
#include "sql/bind/expressions/polymorphism.h"
#include "sql/commands/extensibility/definition_options.h"
#include "sql/deparse/names.h"
#include "types/postgres/facts.h"
#include "types/registry.h"

namespace pgwisp::ddl {
namespace {

using catalog::Routine;

bool is_of_compatible_family(Oid type) {
  return (type >= oid::anycompatible && type <= oid::anycompatiblerange) || type == oid::anycompatiblemultirange;
}

/// What inputs make of a function's polymorphic types. One that is given for the very same type says nothing of it.
class OpenMatch {
 public:
  OpenMatch(const binding::Binder& binder, std::span<const Oid> inputs, std::span<const Oid> parameters)
      : polymorphism_(binder) {
    std::vector<Oid> given;
    std::vector<Oid> wanted;
    std::array<bool, 2> has_open_element{};
    for (std::size_t index = 0; index < inputs.size(); ++index) {
      const Oid input = inputs[index];
      const Oid parameter = parameters[index];
      const int family = static_cast<int>(is_of_compatible_family(parameter));
      if (!binding::is_polymorphic(parameter)) {
        fits = fits && (input == parameter || can_coerce(input, parameter, CastContext::implicit, binder.context));
      } else if (input == parameter) {
        has_open_element[family] = has_open_element[family] || binding::accepts_any_element(parameter);
      } else {
        is_settled_[family] = true;
        given.push_back(input);
        wanted.push_back(parameter);
      }
    }
    for (const int family : {0, 1}) fits = fits && !(has_open_element[family] && is_settled_[family]);
    fits = fits && polymorphism_.matches(given, wanted);
  }

  Oid resolve(Oid type) const {
    return is_settled_[static_cast<int>(is_of_compatible_family(type))] ? polymorphism_.resolve(type) : type;
  }

  bool fits = true;

 private:
  binding::Polymorphism polymorphism_;
  std::array<bool, 2> is_settled_{};
};

const Routine* best_aggregate_function(const binding::Binder& binder, const catalog::QualifiedName& name,
                                       std::span<const Oid> inputs) {
  std::vector<binding::Candidate> candidates;
  for (const Routine* routine : binder.catalog.find_routines(name)) {
    if (std::ranges::equal(routine->input_types, inputs)) return routine;
    const bool is_hidden = std::ranges::count(candidates, routine->input_types, &binding::Candidate::types) != 0;
    if (!is_hidden && routine->input_types.size() == inputs.size() &&
        OpenMatch(binder, inputs, routine->input_types).fits)
      candidates.push_back({routine, routine->input_types});
  }
  if (candidates.size() > 1) binding::keep_best(binder, candidates, inputs);
  return candidates.size() == 1 ? candidates.front().routine : nullptr;
}

}  // namespace

AggregateFunction find_aggregate_function(const Command& command, const catalog::QualifiedName& name,
                                          std::span<const Oid> inputs) {
  const catalog::Transaction& catalog = command.catalog;
  if (!name.schema.empty()) catalog.named_schema(name);
  const binding::Binder binder(command.context);
  const Routine* found = best_aggregate_function(binder, name, inputs);
  const std::string call = spell_call(command, name, inputs);
  if (found == nullptr && postgres::has_function(name.name) && registry::functions_named(name.name).empty())
    throw not_supported("the function " + call);
  if (found == nullptr || found->kind != catalog::RoutineKind::function)
    throw SqlError(SqlState::undefined_function, "function {} does not exist", call);
  if (found->returns_set) throw SqlError(SqlState::datatype_mismatch, "function {} returns a set", call);

  const OpenMatch match(binder, inputs, found->input_types);
  std::vector<Oid> wanted = found->input_types;
  for (Oid& type : wanted) type = match.resolve(type);
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    if (!is_binary_coercible(catalog, inputs[index], wanted[index])) {
      throw SqlError(SqlState::datatype_mismatch, "function {} requires run-time type coercion",
                     spell_call(command, name, wanted));
    }
    if (catalog.type(wanted[index]).kind != TypeKind::pseudo && !is_held_alike(catalog, inputs[index], wanted[index])) {
      throw not_supported(fmt::format("an aggregate's function that takes {} for {}",
                                      deparse::type_name(catalog, inputs[index]),
                                      deparse::type_name(catalog, wanted[index])));
    }
  }
  require_execute(command, *found);
  return {*found, match.resolve(found->result)};
}

}  // namespace pgwisp::ddl
