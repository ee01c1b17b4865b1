#pragma once

#include <span>

#include "base/arena.h"
#include "types/type.h"

namespace pgwisp {

/// What the planner knows of one call in a query. It is shared by every run of the plan.
struct CallSite {
  /// Polymorphic types are resolved here, and a domain is replaced by its base type.
  const Type* result_type = nullptr;
  std::span<const Type* const> argument_types;
  /// The collation of the arguments, as `CallContext::collation` gives it.
  const Collation* collation = nullptr;
  /// For a function that returns `record`: the columns that the query declared for it.
  std::span<const Field> result_fields;
  /// The caller wrote VARIADIC before an array that is passed to `VARIADIC "any"`.
  bool variadic_array = false;
};

/// The arguments of one call site, with room for just as many as it has. A frame is built once per run
/// of a plan. Arguments are evaluated straight into its slots, and nothing is cleared between calls.
class CallFrame {
 public:
  /// Results go to `row_arena`; the frame itself and its cache live in `run_arena`.
  static CallFrame& make(const CallSite& site, CallContext& context, Arena& run_arena, Arena& row_arena) {
    char* memory = run_arena.allocate(sizeof(CallFrame) + site.argument_types.size() * sizeof(Datum));
    return make_before(reinterpret_cast<Datum*>(memory + sizeof(CallFrame)), site, context, run_arena, row_arena);
  }

  /// A frame can also sit in an array of Datums, in the `header_slots` before those of its arguments.
  static constexpr std::size_t header_slots = 3;
  static CallFrame& make_before(Datum* arguments, const CallSite& site, CallContext& context, Arena& run_arena,
                                Arena& row_arena) {
    static_assert(sizeof(CallFrame) <= header_slots * sizeof(Datum));
    return *new (reinterpret_cast<CallFrame*>(arguments) - 1) CallFrame(site, context, run_arena, row_arena);
  }
  static CallFrame& before(Datum* arguments) { return *std::launder(reinterpret_cast<CallFrame*>(arguments) - 1); }

  std::size_t arity() const { return site_.argument_types.size(); }
  Datum& operator[](std::size_t index) { return reinterpret_cast<Datum*>(this + 1)[index]; }
  std::span<const Datum> arguments() { return {&(*this)[0], arity()}; }

  const CallSite& site() const { return site_; }
  const Type& argument_type(std::size_t index) const { return *site_.argument_types[index]; }
  const Type& result_type() const { return *site_.result_type; }
  const Collation* collation() const { return site_.collation; }
  CallContext& context() const { return context_; }
  /// For the result and for scratch data; it is reset once the row has been consumed.
  Arena& arena() const { return row_arena_; }

  /// The function's one object that lasts from call to call, such as a compiled pattern.
  template <class T, class... Arguments>
  T& cache(Arguments&&... arguments) {
    if (cache_ == nullptr) cache_ = run_arena_.make<T>(std::forward<Arguments>(arguments)...);
    return *static_cast<T*>(cache_);
  }

 private:
  CallFrame(const CallSite& site, CallContext& context, Arena& run_arena, Arena& row_arena)
      : site_(site), context_(context), run_arena_(run_arena), row_arena_(row_arena) {}

  const CallSite& site_;
  CallContext& context_;
  Arena& run_arena_;
  Arena& row_arena_;
  void* cache_ = nullptr;
};

}  // namespace pgwisp
