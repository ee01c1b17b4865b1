#pragma once

#include "base/sql_error.h"

namespace pgwisp {

struct Type;

/// An error raised while a domain's CHECK was being computed, as against the check's being false.
struct CheckFailure : SqlError {
  explicit CheckFailure(const SqlError& cause) : SqlError(cause) {}
};

/// Whether an error from reading a value of the type, which is no domain, says only that the text is no such value.
/// Such an error has changed nothing, so the statement can go on. PostgreSQL calls it soft.
bool is_input_fault(const SqlError& error, const Type& type);

}  // namespace pgwisp
