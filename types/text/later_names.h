#pragma once

#include "types/define.h"

namespace pgwisp {

/// The overloads of a function whose parameters have names only from some version on. Each has the first of `names`.
template <class... Overloads>
constexpr auto named_since(Versions which, std::string_view names, const Overloads&... overloads) {
  const auto with_names = [&](const Builtin& overload) {
    std::size_t end = 0;
    for (std::size_t count = overload.parameters.size(); count > 0; --count) end = names.find(',', end + 1);
    return overload.named(names.substr(0, end)).in(which);
  };
  return builtins(overloads.in(until(which.since - 1))..., with_names(overloads)...);
}

}  // namespace pgwisp
