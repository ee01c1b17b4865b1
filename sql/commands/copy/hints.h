#pragma once

#include <span>
#include <string>

#include "base/sql_error.h"
#include "sql/commands/copy/options.h"

/// Guesses why a file did not load. A guess only ever adds a hint to an error; it never changes what is accepted.
namespace pgwisp {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// For an error in decoding `bytes`.
SqlError with_encoding_hint(SqlError error, std::string_view bytes, const Encoding& encoding);

/// A line that could not be turned into a row.
struct BadLine {
  std::string_view text;
  /// How many rows came before it. A header is no row.
  std::uint64_t rows_before = 0;
  bool is_header = false;
  /// The field that its type refused, if that was the trouble.
  std::string_view bad_value;
  /// The line that HEADER skipped, if any.
  std::string_view header;
};

/// Empty if there is no likely cause.
std::string hint_for(const BadLine& line, const CopyOptions& options, std::span<const std::string_view> columns);

}  // namespace pgwisp
