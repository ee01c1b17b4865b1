#include "sql/commands/copy/field_splitter.h"

#include <charconv>

#include "base/arena.h"
#include "base/sql_error.h"
#include "conversion/utf8.h"

namespace pgwisp {
namespace {

/// The byte that the text after a backslash stands for. `by_number` is set if it is given in octal or hex.
char read_escape(const char*& cursor, const char* end, bool& by_number) {
  const bool hex = *cursor == 'x';
  const char* digits = cursor + (hex ? 1 : 0);
  unsigned number = 0;
  const auto parsed =
      std::from_chars(digits, digits + std::min<std::ptrdiff_t>(end - digits, hex ? 2 : 3), number, hex ? 16 : 8);
  if (parsed.ptr != digits) {
    cursor = parsed.ptr;
    by_number = true;
    return static_cast<char>(number);
  }
  const char letter = *cursor++;
  const std::size_t control = std::string_view("btnvfr").find(letter);
  return control != std::string_view::npos ? static_cast<char>('\b' + control) : letter;
}

}  // namespace

FieldSplitter::FieldSplitter(const CopyOptions& options, std::size_t limit)
    : options_(options),
      special_(options.delimiter, options.delimiter, options.delimiter, options.is_csv() ? options.quote : '\\'),
      fields_(limit) {}

std::span<const CopyField> FieldSplitter::split(std::string_view line, Arena& arena) {
  const char* cursor = line.data();
  const char* const end = cursor + line.size();
  char* out = nullptr;
  std::size_t count = 0;
  do {
    const char* stop = special_.find(cursor, end);
    if (stop == end || *stop == options_.delimiter) [[likely]] {
      const std::string_view text(cursor, stop - cursor);
      fields_[count] = {text, text == options_.null_text};
      cursor = stop;
    } else {
      if (out == nullptr) out = arena.allocate(end - cursor);
      fields_[count] = options_.is_csv() ? unquote(cursor, end, out) : unescape(cursor, end, out);
    }
  } while (++count < fields_.size() && cursor++ != end);
  return {fields_.data(), count};
}

CopyField FieldSplitter::unescape(const char*& cursor, const char* end, char*& out) const {
  const char* const raw = cursor;
  const char* raw_end = cursor;
  const char* const text = out;
  bool by_number = false;
  while (cursor != end && *cursor != options_.delimiter) {
    const char byte = *cursor++;
    if (byte == '\\' && cursor == end) break;
    *out++ = byte == '\\' ? read_escape(cursor, end, by_number) : byte;
    raw_end = cursor;
  }
  if (std::string_view(raw, raw_end) == options_.null_text) return {options_.null_text, true};
  if (std::string_view(raw, raw_end) == options_.default_text) return {*options_.default_text};
  if (by_number) utf8::validate({text, out});
  return {{text, out}, false, true};
}

CopyField FieldSplitter::unquote(const char*& cursor, const char* end, char*& out) const {
  const char* const text = out;
  const char quote = options_.quote;
  const char escape = options_.escape;
  bool quoted = false;
  while (cursor != end && (quoted || *cursor != options_.delimiter)) {
    const char byte = *cursor++;
    if (quoted && byte == escape && cursor != end && (*cursor == escape || *cursor == quote)) {
      *out++ = *cursor++;
    } else if (byte == quote) {
      quoted = !quoted;
    } else {
      *out++ = byte;
    }
  }
  if (quoted) throw SqlError(SqlState::bad_copy_file_format, "unterminated CSV quoted field");
  return {{text, out}, false, true};
}

}  // namespace pgwisp
