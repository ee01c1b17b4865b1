#include "types/json/json_text.h"

#include <algorithm>
#include <unordered_set>

#include "base/arena.h"
#include "base/ascii.h"
#include "base/sql_error.h"
#include "conversion/utf8.h"
#include "runtime/interrupts.h"

namespace pgwisp {
namespace {

constexpr std::string_view blanks = " \t\r\n";

SqlError invalid_json() { return {SqlState::invalid_text_representation, "invalid input syntax for type json"}; }

bool is_word_character(char letter) {
  return ascii::is_letter(letter) || ascii::is_digit(letter) || letter == '_' || (letter & 0x80) != 0;
}

char32_t hex_code(std::string_view digits) {
  char32_t code = 0;
  for (const char digit : digits.substr(0, 4)) code = code << 4 | static_cast<char32_t>(ascii::hex_value(digit));
  return code;
}

/// Reads the digits of a \u escape, and a second escape if they make a pair.
char32_t read_code_point(std::string_view& rest) {
  char32_t code = hex_code(rest);
  rest.remove_prefix(4);
  if (code == 0)
    throw SqlError(SqlState::untranslatable_character, "unsupported Unicode escape sequence")
        .detail("\\u0000 cannot be converted to text.");
  if (code >= 0xD800 && code < 0xDC00 && rest.starts_with("\\u") && hex_code(rest.substr(2)) >> 10 == 0xDC00 >> 10) {
    code = 0x10000 + ((code & 0x3FF) << 10 | (hex_code(rest.substr(2)) & 0x3FF));
    rest.remove_prefix(6);
  }
  if (!utf8::is_scalar_value(code))
    throw invalid_json().detail("A Unicode surrogate must be one of a pair, high and then low.");
  return code;
}

/// The text between the quotes of a valid string, with its escapes resolved.
std::string_view unescape(Arena& arena, std::string_view rest) {
  if (rest.find('\\') == std::string_view::npos) return rest;
  char* const begin = arena.allocate(rest.size());
  char* out = begin;
  while (!rest.empty()) {
    const bool is_escape = rest[0] == '\\';
    const char letter = rest[is_escape ? 1 : 0];
    rest.remove_prefix(is_escape ? 2 : 1);
    if (is_escape && letter == 'u') {
      out = utf8::write(out, read_code_point(rest));
    } else {
      const std::size_t control = is_escape ? std::string_view("bfnrt").find(letter) : std::string_view::npos;
      *out++ = control == std::string_view::npos ? letter : "\b\f\n\r\t"[control];
    }
  }
  return {begin, out};
}

/// Checks JSON text as it moves through it, and builds jsonb on the way if given a builder.
class JsonReader {
 public:
  JsonReader(Arena& arena, std::string_view text, JsonbBuilder* builder = nullptr)
      : arena_(arena), rest_(text), builder_(builder) {}

  void read_document() {
    read_value();
    if (peek() != '\0') fail("end of input");
  }

  /// Calls `visit` with each key, still escaped, when the reader is at its value.
  template <class Visit>
  void read_container(Visit visit) {
    const bool is_object = peek() == '{';
    const char closer = is_object ? '}' : ']';
    rest_.remove_prefix(1);
    if (accept(closer)) return;
    do {
      if (is_object && peek() != '"') fail("string");
      const std::string_view key = is_object ? read_string() : "";
      if (is_object && !accept(':')) fail("\":\"");
      visit(key);
    } while (accept(','));
    if (!accept(closer)) fail(is_object ? R"("," or "}")" : R"("," or "]")");
  }

  /// Returns the value's text.
  std::string_view read_value() {
    check_stack_depth();
    check_interrupts();
    const char first = peek();
    const char* const begin = rest_.data();
    if (first == '{' || first == '[') {
      if (builder_ != nullptr) builder_->open(first == '{' ? JsonKind::object : JsonKind::array);
      read_container([&](std::string_view key) {
        if (builder_ != nullptr && first == '{') builder_->add_key(unescape(arena_, key));
        read_value();
      });
      if (builder_ != nullptr) builder_->close();
    } else if (first == '"') {
      const std::string_view escaped = read_string();
      if (builder_ != nullptr) builder_->add_string(unescape(arena_, escaped));
    } else {
      read_word();
    }
    return {begin, rest_.data()};
  }

  /// Reads a value, and tells whether its objects' keys are unique.
  bool read_checking_keys() {
    check_stack_depth();
    const char first = peek();
    if (first != '{' && first != '[') {
      unescape(arena_, read_value());
      return true;
    }
    bool are_unique = true;
    std::unordered_set<std::string_view> keys;
    read_container([&](std::string_view key) {
      if (first == '{' && !keys.insert(unescape(arena_, key)).second) are_unique = false;
      are_unique = read_checking_keys() && are_unique;
    });
    return are_unique;
  }

 private:
  char peek() {
    while (!rest_.empty() && rest_[0] <= ' ' && blanks.find(rest_[0]) != std::string_view::npos) rest_.remove_prefix(1);
    return rest_.empty() ? '\0' : rest_[0];
  }

  bool accept(char mark) {
    if (peek() != mark) return false;
    rest_.remove_prefix(1);
    return true;
  }

  /// The next token, as far as it can be told, for messages.
  std::string_view token() const {
    const std::size_t number = std::max<std::size_t>(json_number_size(rest_), 1);
    if (number == 1 && !is_word_character(rest_[0])) return rest_.substr(0, 1);
    return {rest_.begin(), std::find_if_not(rest_.begin() + number, rest_.end(), is_word_character)};
  }

  [[noreturn]] void fail(std::string_view expected) const {
    if (rest_.empty()) throw invalid_json().detail("The input string ended unexpectedly.");
    throw invalid_json().detail("Expected {}, but found \"{}\".", expected, utf8::truncate(token(), 64));
  }

  void read_word() {
    if (rest_.empty()) fail("JSON value");
    const std::string_view word = token();
    const bool is_number = json_number_size(word) == word.size();
    if (!is_number && word != "true" && word != "false" && word != "null") {
      if (!is_word_character(word[0])) fail("JSON value");
      throw invalid_json().detail("Token \"{}\" is invalid.", utf8::truncate(word, 64));
    }
    rest_.remove_prefix(word.size());
    if (builder_ == nullptr) return;
    if (is_number) {
      builder_->add_number(numeric::parse(arena_, word));
    } else {
      builder_->add(word == "null" ? Jsonb() : Jsonb::of_bool(word == "true"));
    }
  }

  std::string_view read_string() {
    for (std::size_t at = 1; at < rest_.size(); ++at) {
      const char letter = rest_[at];
      if (letter == '"') return std::exchange(rest_, rest_.substr(at + 1)).substr(1, at - 1);
      if (static_cast<unsigned char>(letter) < ' ')
        throw invalid_json().detail("Character with value 0x{:02x} must be escaped.", static_cast<int>(letter));
      if (letter == '\\' && ++at < rest_.size()) check_escape(rest_.substr(at));
    }
    throw invalid_json().detail("A string has no closing quote.");
  }

  static void check_escape(std::string_view escape) {
    if (escape[0] == 'u') {
      if (escape.size() > 4 &&
          std::ranges::all_of(escape.substr(1, 4), [](char digit) { return ascii::hex_value(digit) >= 0; }))
        return;
      throw invalid_json().detail(R"("\u" must be followed by four hexadecimal digits.)");
    }
    if (std::string_view("\"\\/bfnrt").find(escape[0]) != std::string_view::npos) return;
    throw invalid_json().detail(R"(Escape sequence "\{}" is invalid.)",
                                escape.substr(0, utf8::character_size(escape[0])));
  }

  Arena& arena_;
  std::string_view rest_;
  JsonbBuilder* builder_;
};

}  // namespace

std::size_t json_number_size(std::string_view text) {
  const auto digits_end = [&](std::size_t at) {
    while (at < text.size() && ascii::is_digit(text[at])) ++at;
    return at;
  };
  const auto has = [&](std::size_t at, std::string_view letters) {
    return at < text.size() && letters.find(text[at]) != std::string_view::npos;
  };
  const std::size_t start = has(0, "-") ? 1 : 0;
  std::size_t end = has(start, "0") ? start + 1 : digits_end(start);
  if (end == start) return 0;
  if (has(end, ".") && digits_end(end + 1) > end + 1) end = digits_end(end + 1);
  const std::size_t exponent = end + (has(end + 1, "+-") ? 2 : 1);
  return has(end, "eE") && digits_end(exponent) > exponent ? digits_end(exponent) : end;
}

Jsonb Jsonb::parse(Arena& arena, std::string_view text) {
  JsonbBuilder builder;
  JsonReader(arena, text, &builder).read_document();
  return builder.finish(arena);
}

Json Json::parse(Arena& arena, std::string_view text) {
  JsonReader(arena, text).read_document();
  return Json(text);
}

JsonKind Json::kind() const {
  switch (text_[text_.find_first_not_of(blanks)]) {
    case '{': return JsonKind::object;
    case '[': return JsonKind::array;
    case '"': return JsonKind::string;
    case 'n': return JsonKind::null;
    case 't':
    case 'f': return JsonKind::boolean;
    default: return JsonKind::number;
  }
}

bool Json::has_unique_keys(Arena& arena) const { return JsonReader(arena, text_).read_checking_keys(); }

std::string_view Json::text(Arena&) const { return ascii::trim(text_); }

std::string_view Json::string(Arena& arena) const {
  const std::string_view quoted = text(arena);
  return unescape(arena, quoted.substr(1, quoted.size() - 2));
}

std::span<JsonChild<Json>> Json::children(Arena& arena) const {
  auto& all = *arena.make<std::vector<JsonChild<Json>>>();
  JsonReader reader(arena, text_);
  reader.read_container(
      [&](std::string_view key) { all.push_back({unescape(arena, key), Json(reader.read_value())}); });
  return all;
}

std::optional<Json> Json::field(Arena& arena, std::string_view name) const {
  std::optional<Json> last;
  if (kind() != JsonKind::object) return last;
  JsonReader reader(arena, text_);
  reader.read_container([&](std::string_view key) {
    const std::string_view value = reader.read_value();
    if (unescape(arena, key) == name) last = Json(value);
  });
  return last;
}

std::optional<Json> Json::element(Arena& arena, std::int64_t index) const {
  if (kind() != JsonKind::array) return std::nullopt;
  const std::span<JsonChild<Json>> all = children(arena);
  const auto position = static_cast<std::size_t>(index < 0 ? index + std::ssize(all) : index);
  return position < all.size() ? std::optional(all[position].value) : std::nullopt;
}

}  // namespace pgwisp
