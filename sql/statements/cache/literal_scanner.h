#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace pgwisp {

/// A number without its sign, or a plain string with its quotes.
struct Literal {
  /// The type that the grammar gives it, whatever its sign. The values are bytes that UTF-8 never has.
  enum Kind : std::uint8_t { int4 = 0xF8, int8, numeric, string };

  Kind kind = int4;
  int location = 0;
  std::string_view text;
  /// Of an integer.
  std::int64_t value = 0;
};

/// A statement's text, split into its literals and the rest. Two texts with the same shape have the same
/// tokens, but for the values of their literals. One object serves text after text, without allocating.
class ScannedText {
 public:
  static constexpr std::size_t max_text_size = 256 << 10;

  /// Takes valid UTF-8, which must outlive the result. Returns false for a text that is too long, or that has
  /// a token which only the full grammar can be trusted with, such as an escape string or a dollar quote.
  bool scan(std::string_view text);

  std::string_view text() const { return text_; }
  /// The text with each literal's kind in place of the literal.
  std::string_view shape() const { return {shape_.data(), shape_size_}; }
  const std::vector<Literal>& literals() const { return literals_; }

 private:
  std::string_view text_;
  std::string shape_;
  std::size_t shape_size_ = 0;
  std::vector<Literal> literals_;
};

}  // namespace pgwisp
