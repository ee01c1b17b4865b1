#include "sql/statements/cache/literal_scanner.h"

#include <array>
#include <cstring>
#include <limits>

#include "base/ascii.h"

namespace pgwisp {
namespace {

constexpr std::size_t refused = std::string_view::npos;

constexpr bool continues_name(char c) {
  return ascii::is_letter(c) || ascii::is_digit(c) || c == '_' || c == '$' || static_cast<unsigned char>(c) >= 0x80;
}

/// The bytes at which a literal, a comment or a quoted name may start.
constexpr auto needs_attention = [] {
  std::array<bool, 256> table{};
  for (const char c : std::string_view("0123456789.'\"$-/")) table[static_cast<unsigned char>(c)] = true;
  return table;
}();

char at(std::string_view text, std::size_t position) { return position < text.size() ? text[position] : '\0'; }

std::size_t skip_digits(std::string_view text, std::size_t position) {
  while (ascii::is_digit(at(text, position))) ++position;
  return position;
}

std::size_t skip_name(std::string_view text, std::size_t position) {
  while (continues_name(at(text, position))) ++position;
  return position;
}

std::size_t skip_quoted(std::string_view text, std::size_t position) {
  const char quote = text[position];
  do {
    position = text.find(quote, position + 1);
    if (position == std::string_view::npos) return refused;
  } while (at(text, ++position) == quote);
  return position;
}

std::size_t skip_block_comment(std::string_view text, std::size_t position) {
  for (int depth = 0; position + 1 < text.size();) {
    const std::string_view pair = text.substr(position, 2);
    const int change = static_cast<int>(pair == "/*") - static_cast<int>(pair == "*/");
    position += change == 0 ? 1 : 2;
    depth += change;
    if (depth == 0) return position;
  }
  return refused;
}

/// Returns where the number ends. It leaves `literal.text` empty for the two integers whose type depends
/// on their sign, and for those too long to add up here, so that they stay in the shape.
std::size_t read_number(std::string_view text, std::size_t start, Literal& literal) {
  constexpr std::size_t max_integer_digits = 18;
  constexpr std::int64_t int4_max = std::numeric_limits<std::int32_t>::max();
  std::uint64_t value = 0;
  std::size_t end = start;
  for (; ascii::is_digit(at(text, end)); ++end) value = value * 10 + static_cast<unsigned>(text[end] - '0');
  const std::size_t integer_end = end;
  if (at(text, end) == '.') end = skip_digits(text, end + 1);
  if (ascii::to_lower(at(text, end)) == 'e') {
    const std::size_t digits = end + (at(text, end + 1) == '+' || at(text, end + 1) == '-' ? 2 : 1);
    if (ascii::is_digit(at(text, digits))) end = skip_digits(text, digits);
  }
  if (continues_name(at(text, end)) || at(text, end) == '.') return refused;
  if (end != integer_end) {
    literal.kind = Literal::numeric;
  } else if (end - start <= max_integer_digits && value != int4_max + 1) {
    literal.kind = value <= int4_max ? Literal::int4 : Literal::int8;
    literal.value = static_cast<std::int64_t>(value);
  } else {
    return end;
  }
  literal.text = text.substr(start, end - start);
  return end;
}

/// Returns where the token at `start` ends, and fills in `literal` if it is one.
std::size_t read_token(std::string_view text, std::size_t start, Literal& literal) {
  const char previous = start > 0 ? text[start - 1] : ' ';
  const char next = at(text, start + 1);
  switch (text[start]) {
    case '\'': {
      const std::size_t end = continues_name(previous) || previous == '&' ? refused : skip_quoted(text, start);
      literal.kind = Literal::string;
      if (end != refused) literal.text = text.substr(start, end - start);
      return end;
    }
    case '"': return skip_quoted(text, start);
    case '-': return next == '-' ? std::min(text.find_first_of("\r\n", start), text.size()) : start + 1;
    case '/': return next == '*' ? skip_block_comment(text, start) : start + 1;
    case '$': {
      if (continues_name(previous)) return skip_name(text, start);
      const std::size_t end = skip_digits(text, start + 1);
      return end == start + 1 || continues_name(at(text, end)) ? refused : end;
    }
    case '.':
      if (!ascii::is_digit(next)) return start + 1;
      return continues_name(previous) || previous == '.' ? refused : read_number(text, start, literal);
    default: return continues_name(previous) ? skip_name(text, start) : read_number(text, start, literal);
  }
}

}  // namespace

bool ScannedText::scan(std::string_view text) {
  if (text.size() > max_text_size) return false;
  text_ = text;
  literals_.clear();
  if (shape_.size() < text.size()) shape_.resize(text.size());
  char* out = shape_.data();
  std::size_t copied = 0;
  const auto copy_until = [&](std::size_t end) {
    if (end > copied) std::memcpy(out, text.data() + copied, end - copied);
    out += end - copied;
  };
  for (std::size_t position = 0; position < text.size();) {
    if (!needs_attention[static_cast<unsigned char>(text[position])]) {
      ++position;
      continue;
    }
    Literal literal{.location = static_cast<int>(position)};
    const std::size_t end = read_token(text, position, literal);
    if (end == refused) return false;
    if (!literal.text.empty()) {
      copy_until(position);
      *out++ = static_cast<char>(literal.kind);
      copied = end;
      literals_.push_back(literal);
    }
    position = end;
  }
  copy_until(text.size());
  shape_size_ = static_cast<std::size_t>(out - shape_.data());
  return true;
}

}  // namespace pgwisp
