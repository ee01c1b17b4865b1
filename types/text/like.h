#pragma once

#include <string_view>

namespace pgwisp {

class Arena;
class Collation;

/// `text LIKE pattern`, or ILIKE, with a backslash as the escape character.
bool like(Arena& arena, std::string_view text, std::string_view pattern, bool ignores_case, const Collation* collation);

}  // namespace pgwisp
