#pragma once

#include <string>
#include <string_view>

#include "base/sql_error.h"
#include "types/type.h"

/// How a lexeme is written in a tsvector and in a tsquery.
namespace pgwisp::text_search {

/// A place in the text of a vector or a query.
class LexemeScanner {
 public:
  LexemeScanner(std::string_view text, std::string_view type_name, CallContext& context);

  std::string_view text() const { return text_; }
  std::string_view rest() const { return text_.substr(offset_); }
  bool at_end() const { return offset_ == text_.size(); }
  /// A zero at the end.
  char peek() const { return at_end() ? '\0' : text_[offset_]; }
  void skip(std::size_t size = 1) { offset_ += size; }
  bool take(char wanted);
  /// The size of the blank that the rest begins with, or 0.
  std::size_t space_size() const;
  void skip_spaces();
  bool has_only_spaces_after(std::size_t size);
  /// Stops at the greatest 32-bit integer.
  std::int64_t read_number();

  /// Reads a lexeme, in quotes or else up to a blank or one of `enders`. It is valid until the next call.
  std::string_view read_lexeme(std::string_view enders);
  SqlError syntax_error() const;

 private:
  void read_character();

  std::string_view text_;
  std::string_view type_name_;
  bool has_unicode_spaces_;
  std::size_t offset_ = 0;
  std::string lexeme_;
};

void write_quoted(Buffer& out, std::string_view lexeme);

/// In the binary formats a lexeme is in the client's encoding, and ends with a zero.
std::string_view receive_lexeme(ByteReader& in, const Io& io);
void send_lexeme(Buffer& out, std::string_view lexeme, const Io& io);

}  // namespace pgwisp::text_search
