#pragma once

#include <string_view>

#include "types/builtin.h"
#include "types/call_frame.h"

namespace pgwisp {

/// For a built-in that is defined by another, whose arguments are all text: calls that one with other arguments.
/// The inner frame, and so what it caches, lasts as long as the outer one.
class Delegate {
 public:
  /// The outer frame's delegate, made on first use.
  static Delegate& of(CallFrame& outer, std::string_view name, std::size_t arity) {
    return outer.cache<Delegate>(outer, name, arity);
  }
  Delegate(CallFrame& outer, std::string_view name, std::size_t arity);

  const Builtin& builtin() const { return *builtin_; }
  /// The inner frame, holding these arguments.
  CallFrame& with(std::span<const Datum> arguments);

 private:
  const Builtin* builtin_ = nullptr;
  Arena arena_;
  CallSite site_;
  CallFrame* frame_;
};

}  // namespace pgwisp
