#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pgwisp {

/// The identifiers that the grammar has cut short in a text that it accepted, unquoted or in lower case.
std::vector<std::string> long_identifiers(std::string_view text);

}  // namespace pgwisp
