#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace pgwisp {

/// A command tag. Its text is a constant, but that of DDL lies in the session's scratch arena.
struct Completion {
  std::string_view command;
  std::optional<std::uint64_t> rows;
};

}  // namespace pgwisp
