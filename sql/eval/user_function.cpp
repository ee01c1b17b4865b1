#include "sql/eval/user_function.h"

#include <utility>

#include "sql/context/routine_calls.h"
#include "sql/context/statement_context.h"

namespace pgwisp {
namespace {

/// A list in the call's arena.
struct ValueSet final : RoutineResults {
  struct Link {
    Datum value;
    Link* next;
  };

  explicit ValueSet(Arena& where) : arena(where) {}
  void add(Datum given) override {
    *end = arena.make<Link>(Link{given.copy(arena), nullptr});
    end = &(*end)->next;
  }

  Arena& arena;
  Link* first = nullptr;
  Link** end = &first;
};

bool start_set(void* state, CallFrame& frame) {
  statement_context(frame).routine_calls().call(frame, *new (state) ValueSet(frame.arena()));
  return true;
}

bool next_in_set(void* state, Arena&, Datum* column) {
  ValueSet::Link*& first = static_cast<ValueSet*>(state)->first;
  if (first == nullptr) return false;
  *column = std::exchange(first, first->next)->value;
  return true;
}

}  // namespace

Datum call_user_function(CallFrame& frame) {
  OneResult result(frame.arena());
  statement_context(frame).routine_calls().call(frame, result);
  return result.value;
}

constinit const SetOps user_set_function{{sizeof(ValueSet), nullptr}, start_set, next_in_set};

}  // namespace pgwisp
