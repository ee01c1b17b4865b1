#pragma once

#include <string>
#include <string_view>

/// What all the strings that match a pattern begin with, byte for byte. These may find less than there is.
namespace pgwisp {

std::string like_prefix(std::string_view pattern);
std::string regex_prefix(std::string_view pattern);

/// The least bytes that are above all UTF-8 with this prefix. They need not be UTF-8 themselves.
std::string after_prefix(std::string prefix);

}  // namespace pgwisp
