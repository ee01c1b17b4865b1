#pragma once

#include <span>
#include <string_view>

namespace pgwisp::fuzz {

/// Takes any bytes. It aborts if the code under test breaks a promise.
struct Target {
  std::string_view name;
  void (*run)(std::string_view input);
};

std::span<const Target> targets();

}  // namespace pgwisp::fuzz
