#include "catalog/class_functions.h"

#include <array>

#include "base/assertion.h"
#include "base/sql_error.h"
#include "runtime/task.h"

namespace pgwisp::catalog {
namespace {

Datum call_class_function(const ClassOrder& order, Oid function, std::span<const Datum> arguments) {
  if (function == oid::none) throw SqlError(SqlState::internal_error, "missing support function in an operator class");
  return ClassFunctions::of_running_session().call(function, order.type, order.collation, arguments);
}

}  // namespace

ClassFunctions& ClassFunctions::of_running_session() {
  PGWISP_ASSERT(current_task().session_hook != nullptr, "only a session compares by a user's class");
  return *static_cast<ClassFunctions*>(current_task().session_hook);
}

void ClassFunctions::attach() { current_task().session_hook = this; }

int ClassOrder::compare(Datum left, Datum right) const {
  const std::int64_t order = call_class_function(*this, compare_function, std::array{left, right}).integer();
  return static_cast<int>(order > 0) - static_cast<int>(order < 0);
}

bool ClassOrder::equal(Datum left, Datum right) const {
  return call_class_function(*this, equal_function, std::array{left, right}).is_true();
}

std::uint64_t ClassOrder::hash(Datum value) const {
  return hash_function != oid::none ? call_class_function(*this, hash_function, {&value, 1}).integer() : 0;
}

std::uint64_t ClassOrder::seeded_hash(Datum value, std::uint64_t seed) const {
  const std::array arguments{value, Datum::of_integer(static_cast<std::int64_t>(seed))};
  return call_class_function(*this, seeded_hash_function, arguments).integer();
}

}  // namespace pgwisp::catalog
