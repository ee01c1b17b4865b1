#include "catalog/built_in/system_objects.h"

#include <algorithm>
#include <atomic>

#include "types/registry.h"

namespace pgwisp::catalog {
namespace {

/// Takes what is before the next separator off the front of a list.
std::string_view take_item(std::string_view& list, char separator) {
  const std::string_view item = list.substr(0, list.find(separator));
  list.remove_prefix(std::min(list.size(), item.size() + 1));
  while (separator == ',' && list.starts_with(' ')) list.remove_prefix(1);
  return item;
}

void describe_parameters(const Builtin& builtin, Routine& routine) {
  routine.input_types.assign(builtin.parameters.begin(), builtin.parameters.end());
  routine.default_count = static_cast<int>(std::ranges::count(builtin.defaults, ';'));
  std::string_view names = builtin.parameter_names;
  std::string_view defaults = builtin.defaults;
  for (const Oid type : builtin.parameters) {
    RoutineParameter& parameter = routine.parameters.emplace_back(std::string(take_item(names, ',')), type);
    if (routine.parameters.size() + routine.default_count > builtin.parameters.size())
      parameter.default_text = take_item(defaults, ';');
  }
  if (builtin.is_variadic) routine.parameters.back().mode = ParameterMode::variadic;
  std::string_view outputs = builtin.output_names;
  for (std::size_t index = 0; !outputs.empty(); ++index) {
    const Oid type = index < builtin.output_types.size() ? builtin.output_types[index] : builtin.result;
    routine.parameters.emplace_back(std::string(take_item(outputs, ',')), type, ParameterMode::out);
  }
}

std::unique_ptr<Routine> describe(Oid function, const Builtin& builtin) {
  auto routine = std::make_unique<Routine>();
  routine->oid = function;
  if (builtin.extension.empty()) routine->schema = builtin.schema == "pg_catalog" ? system_schema : information_schema;
  routine->name = builtin.name;
  if (builtin.aggregate != nullptr) routine->kind = RoutineKind::aggregate;
  if (builtin.window != nullptr) routine->kind = RoutineKind::window;
  describe_parameters(builtin, *routine);
  routine->is_variadic = builtin.is_variadic;
  routine->result = builtin.result;
  routine->returns_set = builtin.set != nullptr;
  routine->volatility = builtin.volatility;
  routine->strict = builtin.strict;
  routine->builtin = &builtin;
  routine->parallel = 's';
  routine->cost = 1;
  routine->rows = routine->returns_set ? 1000 : 0;
  return routine;
}

/// A slot for each function of the registry, filled by the first thread that needs it.
class BuiltinRoutines {
 public:
  ~BuiltinRoutines() {
    for (const auto& slot : slots_) delete slot.load();
  }

  const Routine& get(Oid function, const Builtin& builtin) {
    std::atomic<const Routine*>& slot = slots_[function - registry::functions().front().oid];
    const Routine* known = slot.load(std::memory_order_acquire);
    if (known != nullptr) return *known;
    std::unique_ptr<Routine> made = describe(function, builtin);
    return slot.compare_exchange_strong(known, made.get()) ? *made.release() : *known;
  }

 private:
  std::vector<std::atomic<const Routine*>> slots_{registry::functions().size()};
};

}  // namespace

const Routine* builtin_routine(Oid function) {
  static BuiltinRoutines routines;
  const Builtin* builtin = registry::find_function(function);
  return builtin != nullptr ? &routines.get(function, *builtin) : nullptr;
}

}  // namespace pgwisp::catalog
