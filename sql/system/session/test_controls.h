#pragma once

#include <string_view>

namespace pgwisp {

class CallContext;

/// Whether a function of this name is one of the controls, such as `pgwisp_fail`.
bool is_test_control(std::string_view name);
/// Whether a statement matches the pattern of a fault or a pause. Raises 2201B for a bad pattern.
bool matches_trap(std::string_view statement, std::string_view pattern, CallContext& context);

}  // namespace pgwisp
