#pragma once

#include <string>
#include <string_view>

namespace pgwisp::catalog {

/// The longest start of a name that has at most `size` bytes and whole characters.
std::string_view clip_name(std::string_view name, std::size_t size);

/// `first_second_label`, such as "orders_id_seq", with the longer of the first two cut until it fits in a name.
/// `second` may be empty.
std::string join_name(std::string_view first, std::string_view second, std::string_view label);

}  // namespace pgwisp::catalog
