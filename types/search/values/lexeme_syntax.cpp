#include "types/search/values/lexeme_syntax.h"

#include <unicode/uchar.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "base/ascii.h"
#include "base/buffer.h"
#include "base/byte_reader.h"
#include "conversion/encoding.h"
#include "conversion/utf8.h"
#include "runtime/interrupts.h"
#include "types/call_context.h"
#include "types/text/collation.h"

namespace pgwisp::text_search {
namespace {

const Encoding& client_encoding(const Io& io) {
  const Encoding* encoding = io.context.formats().client_encoding;
  return encoding != nullptr ? *encoding : Encoding::utf8();
}

}  // namespace

LexemeScanner::LexemeScanner(std::string_view text, std::string_view type_name, CallContext& context)
    : text_(text),
      type_name_(type_name),
      has_unicode_spaces_(!utf8::is_ascii(text) &&
                          alphabet_of(context.collation(oid::default_collation)) != Alphabet::ascii) {}

bool LexemeScanner::take(char wanted) {
  if (at_end() || peek() != wanted) return false;
  skip();
  return true;
}

std::size_t LexemeScanner::space_size() const {
  const std::size_t size = utf8::character_size(peek());
  if (size == 1) return ascii::is_space(peek()) ? 1 : 0;
  const char* cursor = rest().data();
  return has_unicode_spaces_ && u_isWhitespace(static_cast<UChar32>(utf8::next(cursor))) ? size : 0;
}

void LexemeScanner::skip_spaces() {
  while (const std::size_t size = space_size()) {
    check_interrupts();
    skip(size);
  }
}

bool LexemeScanner::has_only_spaces_after(std::size_t size) {
  const std::size_t start = offset_;
  skip(size);
  skip_spaces();
  return std::exchange(offset_, start) == text_.size();
}

std::int64_t LexemeScanner::read_number() {
  std::int64_t number = 0;
  for (; ascii::is_digit(peek()); skip()) {
    check_interrupts();
    number = std::min<std::int64_t>(number * 10 + (peek() - '0'), std::numeric_limits<std::int32_t>::max());
  }
  return number;
}

void LexemeScanner::read_character() {
  check_interrupts();
  if (take('\\') && at_end()) throw SqlError(SqlState::syntax_error, "there is no escaped character: \"{}\"", text_);
  const std::string_view character = rest().substr(0, utf8::character_size(peek()));
  lexeme_ += character;
  skip(character.size());
}

std::string_view LexemeScanner::read_lexeme(std::string_view enders) {
  lexeme_.clear();
  if (!take('\'')) {
    read_character();
    while (!at_end() && space_size() == 0 && enders.find(peek()) == std::string_view::npos) read_character();
    return lexeme_;
  }
  while (!take('\'') || peek() == '\'') {
    if (at_end()) throw syntax_error();
    read_character();
  }
  if (lexeme_.empty()) throw syntax_error();
  return lexeme_;
}

SqlError LexemeScanner::syntax_error() const {
  return {SqlState::syntax_error, "syntax error in {}: \"{}\"", type_name_, text_};
}

void write_quoted(Buffer& out, std::string_view lexeme) {
  char* cursor = out.reserve(2 * lexeme.size() + 2);
  *cursor++ = '\'';
  for (const char byte : lexeme) {
    if (byte == '\'' || byte == '\\') *cursor++ = byte;
    *cursor++ = byte;
  }
  *cursor++ = '\'';
  out.commit(cursor);
}

std::string_view receive_lexeme(ByteReader& in, const Io& io) {
  return client_encoding(io).decode(in.read_string(), io.arena);
}

void send_lexeme(Buffer& out, std::string_view lexeme, const Io& io) {
  client_encoding(io).encode(lexeme, out);
  out.append('\0');
}

}  // namespace pgwisp::text_search
