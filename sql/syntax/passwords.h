#pragma once

#include <string>
#include <string_view>

/// Keeps passwords out of what is logged or shown of a statement.
namespace pgwisp::syntax {

/// The text with `[hidden]` in place of the password of a role, of a user mapping or of a connection string, also
/// inside the body of a routine. A column that is called "password" is no concern of it.
std::string without_passwords(std::string_view text);

/// Whether some statement of the text is about a role or a user mapping. If such a text does not parse, any part of it
/// may have been meant as a password.
bool may_set_password(std::string_view text);

}  // namespace pgwisp::syntax
