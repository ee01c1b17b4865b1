#include "sql/eval/wrapped_function.h"

#include <algorithm>

#include "base/sql_error.h"
#include "catalog/representations.h"
#include "catalog/transaction.h"
#include "sql/bind/expressions/polymorphism.h"
#include "sql/context/statement_context.h"
#include "sql/eval/inner_call.h"

namespace pgwisp::eval {
namespace {

/// The types of a call as the built-in knows them.
struct WrappedTypes {
  std::vector<Oid> inputs;
  Oid result = oid::none;
};

bool takes_any_number(const Builtin& code) { return code.is_variadic && code.parameters.back() == oid::any; }

/// Inputs beyond the built-in's own are dropped.
std::optional<WrappedTypes> wrapped_types(const Builtin& code, std::span<const Oid> inputs, Oid result,
                                          StatementContext& context) {
  const catalog::Transaction& catalog = context.catalog();
  if (inputs.size() < code.parameters.size()) return std::nullopt;
  if (!takes_any_number(code)) inputs = inputs.first(code.parameters.size());
  const binding::Binder binder(context);
  binding::Polymorphism polymorphism(binder);
  if (!polymorphism.matches(inputs.first(code.parameters.size()), code.parameters)) return std::nullopt;
  WrappedTypes types{{inputs.begin(), inputs.end()}, polymorphism.resolve(code.result)};
  for (std::size_t index = 0; index < code.parameters.size(); ++index) {
    const Oid wanted = polymorphism.resolve(code.parameters[index]);
    if (catalog.type(wanted).kind == TypeKind::pseudo && is_binary_coercible(catalog, inputs[index], wanted)) continue;
    if (!is_held_alike(catalog, inputs[index], wanted)) return std::nullopt;
    types.inputs[index] = wanted;
  }
  const bool gives_any_rows = code.set != nullptr && code.result == oid::record && code.output_names.empty();
  if (gives_any_rows && catalog.type(result).kind == TypeKind::composite) types.result = result;
  return is_held_alike(catalog, types.result, result) ? std::optional(std::move(types)) : std::nullopt;
}

/// What one call site keeps.
class WrappedCall {
 public:
  explicit WrappedCall(CallFrame& outer) {
    StatementContext& context = statement_context(outer);
    const PlannedCallSite& site = PlannedCallSite::of(outer);
    const catalog::Routine& routine = context.catalog().routine(site.function);
    std::vector<Oid> inputs(outer.arity());
    std::ranges::transform(site.argument_types, inputs.begin(), &Type::oid);
    code = routine.wrapped;
    const auto types = code != nullptr ? wrapped_types(*code, inputs, site.result_type->oid, context) : std::nullopt;
    if (!types) throw not_supported(fmt::format("calling \"{}\" with the types of {}", routine.source, routine.name));
    strict_ = routine.strict;
    inner_.emplace(site.function, types->inputs, types->result, site.input_collation, context, outer.arena());
    const bool packs = routine.is_variadic && routine.input_types.back() != oid::any;
    inner_->site().variadic_array = takes_any_number(*code) && (packs || site.variadic_array);
    inner_->site().result_fields = site.result_fields.empty() ? site.result_type->fields : site.result_fields;
  }

  /// Null if a NULL argument decides the call.
  CallFrame* pass(CallFrame& outer) {
    if (strict_ && std::ranges::any_of(outer.arguments(), &Datum::is_null)) return nullptr;
    CallFrame& frame = inner_->frame();
    std::copy_n(&outer[0], frame.arity(), &frame[0]);
    return &frame;
  }

  const Builtin* code;

 private:
  bool strict_;
  std::optional<InnerCall> inner_;
};

struct WrappedSet {
  const SetOps& ops;
  void* state;
};

bool start_wrapped_set(void* state, CallFrame& frame) {
  auto& call = frame.cache<WrappedCall>(frame);
  CallFrame* inner = call.pass(frame);
  const SetOps& ops = *call.code->set;
  void* memory = frame.arena().allocate_aligned(ops.state.size);
  if (inner == nullptr || !ops.start(memory, *inner)) return false;
  new (state) WrappedSet{ops, memory};
  return true;
}

bool next_in_wrapped_set(void* state, Arena& row_arena, Datum* columns) {
  const WrappedSet& set = *static_cast<WrappedSet*>(state);
  return set.ops.next(set.state, row_arena, columns);
}

void end_wrapped_set(void* state) {
  const WrappedSet& set = *static_cast<WrappedSet*>(state);
  if (set.ops.state.destroy != nullptr) set.ops.state.destroy(set.state);
}

}  // namespace

bool can_wrap(const Builtin& code, std::span<const Oid> inputs, Oid result, StatementContext& context) {
  return wrapped_types(code, inputs, result, context).has_value();
}

Datum call_wrapped_function(CallFrame& frame) {
  auto& call = frame.cache<WrappedCall>(frame);
  CallFrame* inner = call.pass(frame);
  return inner != nullptr ? call.code->call(*inner) : Datum::null();
}

constinit const SetOps wrapped_set_function{
    {sizeof(WrappedSet), end_wrapped_set}, start_wrapped_set, next_in_wrapped_set};

}  // namespace pgwisp::eval
