#pragma once

#include <span>
#include <string>

#include "types/json/path/evaluator.h"

namespace pgwisp::sql_json {

/// An entry of PASSING, but for its value.
struct Parameter {
  std::string name;
  Oid type = oid::none;
};

/// The variables of paths, from the values of a PASSING clause. A value is converted only when a path reads it.
class Passing {
 public:
  Passing(std::span<const Parameter> parameters, const Datum* values, CallContext& context, Arena& arena)
      : parameters_(parameters), values_(values), context_(context), arena_(arena) {}

  std::optional<json_path::Item> operator()(std::string_view name) const;

 private:
  json_path::Item item_of(Datum value, Oid type) const;

  std::span<const Parameter> parameters_;
  const Datum* values_;
  CallContext& context_;
  Arena& arena_;
};

/// The text that JSON_VALUE converts a scalar from: that of the SQL value which the item stands for.
std::string_view sql_text_of(const json_path::Item& item, CallContext& context, Arena& arena);

}  // namespace pgwisp::sql_json
