#include "base/ascii.h"
#include "base/memory_budget.h"
#include "base/sql_error.h"
#include "conversion/utf8.h"
#include "runtime/interrupts.h"
#include "types/containers/array.h"
#include "types/define.h"
#include "types/text/changes.h"
#include "types/text/collated_search.h"
#include "types/text/collation.h"
#include "types/text/later_names.h"
#include "types/text/strings.h"

// Cutting text at delimiters, and joining it with them.
namespace pgwisp {
namespace {

using OptionalText = std::optional<Text>;

/// The fields of a text. A NULL delimiter cuts between characters, and an empty one does not cut.
class Fields {
 public:
  Fields(CallFrame& frame, OptionalText text, OptionalText delimiter, OptionalText null_text = {})
      : rest_(text && !text->empty() ? text : std::nullopt),
        delimiter_(delimiter),
        null_text_(null_text),
        collation_(frame.collation()) {
    if (rest_ && delimiter_ && !delimiter_->empty()) require_searchable(collation_, "substring searches");
  }

  std::optional<DatumOf<oid::text>> next(Arena&) {
    if (!rest_) return std::nullopt;
    check_interrupts();
    const Text field = cut();
    return {{null_text_ && compare_strings(field, *null_text_, collation_) == 0 ? Datum::null() : field.to_datum()}};
  }

 private:
  Text cut() {
    const Text text = *rest_;
    Occurrence gap{static_cast<std::size_t>(utf8::character_size(text.empty() ? ' ' : text.front())), 0};
    if (delimiter_)
      gap = delimiter_->empty() ? Occurrence{text.size(), 0} : find_text(text, *delimiter_, 0, collation_);
    rest_ = gap.offset >= text.size() ? OptionalText() : OptionalText(text.substr(gap.offset + gap.size));
    return text.substr(0, gap.offset);
  }

  OptionalText rest_;
  OptionalText delimiter_;
  OptionalText null_text_;
  const Collation* collation_;
};

template <class... NullText>
Fields string_to_table(CallFrame& frame, OptionalText text, OptionalText delimiter, NullText... null_text) {
  return {frame, text, delimiter, null_text...};
}

template <class... NullText>
std::optional<TextArray> string_to_array(CallFrame& frame, OptionalText text, OptionalText delimiter,
                                         NullText... null_text) {
  if (!text) return std::nullopt;
  Fields fields(frame, text, delimiter, null_text...);
  ArrayBuilder array;
  while (const auto field = fields.next(frame.arena())) array.add(field->datum);
  return array.finish(frame.arena(), ElementType::builtin(oid::text));
}

Text split_part(CallFrame& frame, Text text, Text delimiter, std::int32_t number) {
  if (number == 0) throw SqlError(SqlState::invalid_parameter_value, "field position must not be zero");
  Fields fields(frame, text, delimiter);
  if (number < 0) {
    ++number;
    for (Fields counted = fields; counted.next(frame.arena());) ++number;
  }
  while (const auto field = fields.next(frame.arena())) {
    if (number-- == 1) return field->datum.bytes();
  }
  return {};
}

template <class String>
struct StringAggregate {
  Buffer joined;
  bool started = false;

  void add(String value, std::optional<String> delimiter) {
    const std::string_view separator = started ? delimiter.value_or(String()) : String();
    check_value_size(joined.size() + separator.size() + value.size());
    joined.append(separator);
    joined.append(value);
    started = true;
  }
  std::optional<String> result() const { return started ? std::optional<String>(joined.view()) : std::nullopt; }
};

/// Reads the parts of a qualified name, as `parse_ident` does.
class NameReader {
 public:
  explicit NameReader(std::string_view text) : text_(text), rest_(text) {}

  std::string read_part() {
    skip_spaces();
    std::string part = rest_.starts_with('"') ? read_quoted() : read_plain();
    skip_spaces();
    return part;
  }
  bool skip(char c) {
    const bool found = rest_.starts_with(c);
    if (found) rest_.remove_prefix(1);
    return found;
  }
  bool at_end() const { return rest_.empty(); }
  SqlError invalid() const {
    return {SqlState::invalid_parameter_value, "string is not a valid identifier: \"{}\"", text_};
  }

 private:
  static bool starts_name(char c) { return ascii::is_letter(c) || c == '_' || (c & 0x80) != 0; }

  void skip_spaces() {
    const bool skips_all = changes::vertical_tab_in_names.apply();
    while (!rest_.empty() && ascii::is_space(rest_.front()) && (skips_all || rest_.front() != '\v'))
      rest_.remove_prefix(1);
  }

  std::string read_plain() {
    if (rest_.empty() || !starts_name(rest_.front())) throw invalid().detail("A part of the name is missing.");
    std::string part;
    for (; !rest_.empty() && (starts_name(rest_[0]) || ascii::is_digit(rest_[0]) || rest_[0] == '$');
         rest_.remove_prefix(1)) {
      part += ascii::to_lower(rest_.front());
    }
    return part;
  }

  std::string read_quoted() {
    std::string part;
    for (bool first = true; skip('"'); first = false) {
      const std::size_t size = rest_.find('"');
      if (size == std::string_view::npos) throw invalid().detail("A double quote is not closed.");
      part.append(first ? "" : "\"").append(rest_.substr(0, size));
      rest_.remove_prefix(size + 1);
    }
    if (part.empty()) throw invalid().detail("A quoted part of the name is empty.");
    return part;
  }

  std::string_view text_;
  std::string_view rest_;
};

TextArray parse_ident(Arena& arena, Text text, bool strict) {
  NameReader reader(text);
  ArrayBuilder parts;
  do {
    parts.add(Datum::of_bytes(reader.read_part()));
  } while (reader.skip('.'));
  if (strict && !reader.at_end()) throw reader.invalid();
  return parts.finish(arena, ElementType::builtin(oid::text));
}

constexpr auto functions =
    builtins(function<string_to_array<>>("string_to_array"), function<string_to_array<OptionalText>>("string_to_array"),
             set_function<string_to_table<>>("string_to_table"),
             set_function<string_to_table<OptionalText>>("string_to_table"), function<split_part>("split_part"),
             named_since(changes::named_string_agg, "value,delimiter", aggregate<StringAggregate<Text>>("string_agg"),
                         aggregate<StringAggregate<Bytea>>("string_agg")),
             function<parse_ident>("parse_ident").named("str,strict").with_defaults("true;"));

}  // namespace

extern constinit const Module splitting_module{.functions = functions};

}  // namespace pgwisp
