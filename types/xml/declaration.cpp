#include "types/xml/declaration.h"

#include <algorithm>

#include "base/buffer.h"
#include "conversion/utf8.h"
#include "types/xml/markup.h"

namespace pgwisp::xml {
namespace {

constexpr std::string_view usual_version = "1.0";

/// These three take something off the front of `rest`, and return whether it was there.
bool skip_space(std::string_view& rest) {
  const std::size_t size = std::min(rest.find_first_not_of(" \t\r\n"), rest.size());
  rest.remove_prefix(size);
  return size > 0;
}

bool skip(std::string_view& rest, std::string_view word) {
  const bool is_there = rest.starts_with(word);
  if (is_there) rest.remove_prefix(word.size());
  return is_there;
}

bool skip_past(std::string_view& rest, std::string_view end) {
  const std::size_t place = rest.find(end);
  if (place != std::string_view::npos) rest.remove_prefix(place + end.size());
  return place != std::string_view::npos;
}

/// Takes ` name="value"` off the front, or else nothing.
std::optional<std::string_view> take_attribute(std::string_view& text, std::string_view name) {
  std::string_view rest = text;
  if (!skip_space(rest) || !skip(rest, name)) return std::nullopt;
  skip_space(rest);
  if (!skip(rest, "=")) return std::nullopt;
  skip_space(rest);
  if (!rest.starts_with('"') && !rest.starts_with('\'')) return std::nullopt;
  const std::size_t end = rest.find(rest.front(), 1);
  if (end == std::string_view::npos) return std::nullopt;
  text = rest.substr(end + 1);
  return rest.substr(1, end - 1);
}

void write_attribute(Buffer& out, std::string_view name, std::string_view value) {
  append_all(out, {" ", name, "=\"", value, "\""});
}

}  // namespace

Declaration Declaration::of(std::string_view value) {
  std::string_view rest = value;
  if (!skip(rest, "<?xml")) return {.body = value};
  // A longer name is that of a processing instruction.
  if (const char* cursor = rest.data(); !rest.empty() && is_name_character(utf8::next(cursor))) return {.body = value};
  const auto malformed = [&](std::string_view why) { return Declaration{.body = value, .fault = why}; };

  Declaration declaration{.version = take_attribute(rest, "version")};
  if (!declaration.version) return malformed("It must begin with a version.");
  declaration.encoding = take_attribute(rest, "encoding");
  if (const std::optional<std::string_view> answer = take_attribute(rest, "standalone")) {
    if (answer != "yes" && answer != "no") return malformed("Its standalone must be \"yes\" or \"no\".");
    declaration.standalone = answer == "yes" ? Standalone::yes : Standalone::no;
  }
  skip_space(rest);
  if (!skip(rest, "?>")) return malformed("Only a version, an encoding and standalone may come before its \"?>\".");
  if (!utf8::is_ascii(value.substr(0, value.size() - rest.size()))) return malformed("It must be all ASCII.");
  declaration.body = rest;
  return declaration;
}

bool Declaration::write(Buffer& out) const {
  if (version.value_or(usual_version) == usual_version && !encoding && standalone == Standalone::unstated) return false;
  out.append("<?xml");
  write_attribute(out, "version", version.value_or(usual_version));
  if (encoding) write_attribute(out, "encoding", *encoding);
  if (standalone != Standalone::unstated)
    write_attribute(out, "standalone", standalone == Standalone::yes ? "yes" : "no");
  out.append("?>");
  return true;
}

Declaration Declaration::shared_with(const Declaration& other) const {
  return {.version = version == other.version ? version : std::nullopt,
          .standalone = std::max(standalone, other.standalone)};
}

void write_shown(Buffer& out, std::string_view value, std::optional<std::string_view> encoding) {
  Declaration declaration = Declaration::of(value);
  declaration.encoding = encoding;
  if (!declaration.write(out)) skip(declaration.body, "\n");
  out.append(declaration.body);
}

bool starts_with_doctype(std::string_view body) {
  do {
    skip_space(body);
  } while (skip(body, "<!--") ? skip_past(body, "-->") : skip(body, "<?") && skip_past(body, "?>"));
  return body.starts_with("<!DOCTYPE");
}

}  // namespace pgwisp::xml
