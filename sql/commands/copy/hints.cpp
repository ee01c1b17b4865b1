#include "sql/commands/copy/hints.h"

#include <algorithm>
#include <functional>

#include "base/arena.h"
#include "base/ascii.h"
#include "conversion/encoding.h"
#include "conversion/utf8.h"

namespace pgwisp {
namespace {

using Fields = std::vector<std::string_view>;
using Columns = std::span<const std::string_view>;

/// Lines longer than this are not worth guessing about.
constexpr std::size_t longest_studied_line = 1 << 20;
/// How far down a header may be found under its titles.
constexpr std::uint64_t most_title_rows = 5;

/// Whether the bytes convert, and give two Japanese characters in a row, as European text seldom does by chance.
bool reads_as_japanese(std::string_view bytes, const Encoding& encoding) try {
  Arena arena;
  const std::string_view text = encoding.decode(bytes.substr(0, encoding.complete_size(bytes)), arena);
  int run = 0;
  for (const char* cursor = text.data(); cursor != text.data() + text.size() && run < 2;) {
    run = utf8::next(cursor) >= 0x3000 ? run + 1 : 0;
  }
  return run >= 2;
} catch (const SqlError&) {
  return false;
}

std::string encoding_hint(std::string_view bytes, const Encoding& encoding) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") ||
      std::ranges::count(bytes, '\0') > static_cast<std::ptrdiff_t>(bytes.size() / 4)) {
    if (bytes.starts_with("PGCOPY\n")) return "The data is in COPY's binary format. Add FORMAT binary.";
    return "The data looks like UTF-16, which COPY cannot read. Save the file as UTF-8.";
  }
  if (bytes.starts_with("PK\x03\x04")) return "The data looks like a spreadsheet or an archive. Save it as CSV.";
  const std::string_view whole = bytes.substr(0, Encoding::utf8().complete_size(bytes));
  if (!encoding.passes_through() && utf8::is_valid(whole) && !utf8::is_ascii(whole)) {
    return fmt::format("The data looks like UTF-8, but is being read as {}. Add ENCODING 'UTF8'.", encoding.name());
  }
  for (const std::string_view name : {"EUC_JP", "SJIS"}) {
    const Encoding* other = Encoding::find(name);
    if (other == &encoding || !reads_as_japanese(bytes, *other)) continue;
    return fmt::format("The data looks like {0}, but is being read as {1}. Add ENCODING '{0}'.", name, encoding.name());
  }
  if (!encoding.passes_through() || bytes.find('\0') != std::string_view::npos) return {};
  return "The data is not UTF-8. Name its encoding, such as ENCODING 'WIN1252' or ENCODING 'SJIS'.";
}

/// Splits at a separator that is outside double quotes, and trims blanks and quotes.
Fields split_roughly(std::string_view line, char separator) {
  Fields fields;
  bool quoted = false;
  for (std::size_t start = 0, end = 0; end <= line.size(); ++end) {
    if (end < line.size() && line[end] == '"') quoted = !quoted;
    if (end < line.size() && (quoted || line[end] != separator)) continue;
    std::string_view field = line.substr(start, end - start);
    field.remove_prefix(std::min(field.find_first_not_of(" \t\""), field.size()));
    fields.push_back(field.substr(0, field.find_last_not_of(" \t\"") + 1));
    start = end + 1;
  }
  return fields;
}

/// A name without its case and punctuation.
std::string folded(std::string_view name) {
  std::string letters;
  for (const char byte : name) {
    if (byte != ' ' && byte != '_' && byte != '-') letters += ascii::to_lower(byte);
  }
  return letters;
}

/// Whether most fields are names of columns.
bool names_columns(const Fields& fields, Columns columns) {
  std::vector<std::string> names(columns.size());
  std::ranges::transform(columns, names.begin(), folded);
  const auto is_name = [&](std::string_view field) { return std::ranges::count(names, folded(field)) > 0; };
  return fields.size() <= 2 * columns.size() &&
         2 * static_cast<std::size_t>(std::ranges::count_if(fields, is_name)) > fields.size();
}

std::string separator_hint(std::string_view line, const CopyOptions& options, std::size_t expected) {
  static constexpr std::tuple<char, std::string_view, std::string_view> separators[] = {
      {'\t', "tabs", R"(E'\t')"}, {';', "semicolons", "';'"}, {',', "commas", "','"}, {'|', "bars", "'|'"}};
  for (const auto& [separator, name, literal] : separators) {
    if (separator == options.delimiter || expected < 2 || split_roughly(line, separator).size() != expected) continue;
    if (separator == ',' && !options.is_csv()) return "The fields seem to be separated by commas. Use FORMAT csv.";
    return fmt::format("The fields seem to be separated by {}. Use DELIMITER {}.", name, literal);
  }
  return {};
}

std::string preamble_hint(const BadLine& line, const Fields& fields, const CopyOptions& options, Columns columns) {
  const bool has_header = options.header != CopyOptions::Header::none;
  const bool is_first = line.rows_before == 0;
  if (is_first && line.text.starts_with("sep=")) {
    return R"(The "sep=" line is a note for spreadsheets. Remove it, and give its separator as DELIMITER.)";
  }
  if (!line.is_header && names_columns(fields, columns)) {
    if (is_first && !has_header) return "The first line looks like a header. Add the HEADER option to skip it.";
    return line.rows_before <= most_title_rows
               ? "This line looks like a header, with a title above it. Remove what precedes it; HEADER skips one line."
               : "This line looks like a repeated header. Remove it.";
  }
  if (!is_first) return {};
  if (columns.size() > 1 && std::all_of(fields.begin() + 1, fields.end(), std::mem_fn(&std::string_view::empty))) {
    return "This line looks like a title. Remove the lines above the header or the first row; HEADER skips one line.";
  }
  if (!has_header && !line.bad_value.empty() && std::ranges::none_of(line.text, ascii::is_digit)) {
    return "If the first line is a header, add the HEADER option to skip it.";
  }
  return {};
}

std::string column_list_hint(const BadLine& line, const Fields& fields, const CopyOptions& options, Columns columns) {
  constexpr std::string_view fix = "List the data's columns, in order, after the table's name.";
  // A rough split knows nothing of backslashes or other quotes, so it is trusted only where there are none.
  const bool is_counted = line.text.find('\\') == std::string_view::npos &&
                          (options.is_csv() ? options.quote == '"' && std::ranges::count(line.text, '"') % 2 == 0
                                            : line.text.find('"') == std::string_view::npos);
  if (is_counted && fields.size() != columns.size() && line.rows_before == 0) {
    return fmt::format("The line has {} fields for {} columns. {}", fields.size(), columns.size(), fix);
  }
  const Fields header = split_roughly(line.header.substr(0, longest_studied_line), options.delimiter);
  if (line.header.empty() || header.size() != columns.size() ||
      std::ranges::equal(header, columns, {}, folded, folded) ||
      !std::ranges::is_permutation(header, columns, {}, folded, folded)) {
    return {};
  }
  return fmt::format("The header has the columns in another order, and COPY goes by position. {}", fix);
}

}  // namespace

SqlError with_encoding_hint(SqlError error, std::string_view bytes, const Encoding& encoding) {
  if (error.state() == SqlState::character_not_in_repertoire || error.state() == SqlState::untranslatable_character) {
    error.fields().hint = encoding_hint(bytes, encoding);
  }
  return error;
}

std::string hint_for(const BadLine& line, const CopyOptions& options, Columns columns) {
  if (line.text.size() > longest_studied_line) return {};
  if (line.text.starts_with(byte_order_mark)) {
    const bool is_unskipped_header =
        !line.is_header &&
        names_columns(split_roughly(line.text.substr(byte_order_mark.size()), options.delimiter), columns);
    if (!is_unskipped_header) return "The line starts with a byte-order mark. Save the file as UTF-8 without one.";
    return "The line is a header that starts with a byte-order mark. The HEADER option skips both.";
  }
  const Fields fields = split_roughly(line.text, options.delimiter);
  if (std::ranges::all_of(fields, &std::string_view::empty) || line.text == "\x1A") {
    return "The line is blank, and COPY reads every line as a row. Remove blank lines, also at the end of the file.";
  }
  if (fields.size() != columns.size()) {
    if (std::string hint = separator_hint(line.text, options, columns.size()); !hint.empty()) return hint;
  }
  if (std::string hint = preamble_hint(line, fields, options, columns); !hint.empty()) return hint;
  if (!options.is_csv() && line.bad_value.starts_with('"')) return "The fields seem to be quoted. Use FORMAT csv.";
  if (fields.size() > columns.size() &&
      std::all_of(fields.begin() + columns.size(), fields.end(), std::mem_fn(&std::string_view::empty))) {
    return "The line ends with a separator, which starts one more field. Remove it, or load that field too.";
  }
  return column_list_hint(line, fields, options, columns);
}

}  // namespace pgwisp
