#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace pgwisp {
class Buffer;
}

namespace pgwisp::xml {

/// Numbered as the grammar numbers XMLROOT's clause.
enum class Standalone : std::uint8_t { yes, no, unstated };

/// The `<?xml ... ?>` that a value may begin with. Its texts borrow from the value.
struct Declaration {
  std::optional<std::string_view> version;
  std::optional<std::string_view> encoding;
  Standalone standalone = Standalone::unstated;
  /// All that follows it.
  std::string_view body;
  /// Why it is malformed, in which case it says nothing and is part of the body; else empty.
  std::string_view fault;

  static Declaration of(std::string_view value);

  /// Appends it unless it says only what goes without saying, and returns whether it did.
  bool write(Buffer& out) const;
  /// What is still true once another value has been appended.
  Declaration shared_with(const Declaration& other) const;
};

/// Appends a value as it is shown, with `encoding` in place of the one that it declares.
void write_shown(Buffer& out, std::string_view value, std::optional<std::string_view> encoding = {});

/// Whether only comments, processing instructions and white space come before a `<!DOCTYPE`.
bool starts_with_doctype(std::string_view body);

}  // namespace pgwisp::xml
