#pragma once

#include <deque>
#include <string>
#include <vector>

#include "types/builtin.h"

namespace pgwisp::registry {

/// What the names of the type's I/O functions have before "in", "out", "recv" and "send", such as "date_".
std::string_view io_prefix(const Type& type);

/// Makes the SQL functions that stand for the input and output of `TypeOps`, such as `int4in` and `float8send`.
/// They last as long as it does.
class IoFunctions {
 public:
  /// The type must last as long. It has none if it shares those of its kind or of another type.
  std::span<const Builtin> of(const Type& type);
  /// Those of all arrays, enums, ranges and domains.
  std::span<const Builtin> shared();

 private:
  void add_all(std::string_view prefix, const Oid& type, bool is_known, bool has_binary);

  std::deque<std::string> names_;
  std::deque<std::vector<Builtin>> groups_;
};

}  // namespace pgwisp::registry
