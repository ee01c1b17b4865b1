#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "sql/syntax/copy/copy_statement.h"

namespace pgwisp {

class Encoding;
class StatementContext;

/// The options of a COPY statement, checked against each other. They borrow from the statement.
struct CopyOptions {
  enum class Format : std::uint8_t { text, csv, binary };
  enum class Header : std::uint8_t { none, present, match };
  enum class Verbosity : std::uint8_t { silent, usual, verbose };

  CopyOptions(const syntax::CopyStatement& statement, StatementContext& context);

  bool is_csv() const { return format == Format::csv; }
  bool is_binary() const { return format == Format::binary; }

  Format format = Format::text;
  Header header = Header::none;
  bool freeze = false;
  char delimiter = '\t';
  char quote = '"';
  char escape = '"';
  std::string_view null_text;
  /// What stands for a column's default.
  std::optional<std::string_view> default_text;
  /// ON_ERROR ignore: a row is skipped if a value of it is not one of its column's type.
  bool skips_bad_rows = false;
  /// 0 for none.
  std::int64_t reject_limit = 0;
  Verbosity verbosity = Verbosity::usual;
  const Encoding* encoding = nullptr;
  /// Each is null unless it was given.
  const syntax::Option* force_quote = nullptr;
  const syntax::Option* force_not_null = nullptr;
  const syntax::Option* force_null = nullptr;
};

namespace catalog {
struct Relation;
}

/// The numbers of the named columns, or of all that COPY takes when none are named.
std::vector<int> copied_columns(const catalog::Relation& table, syntax::Names names);

/// Which of the copied columns an option such as FORCE_QUOTE names. `table` is null for a query.
std::vector<bool> columns_in_option(const syntax::Option* option, std::span<const std::string_view> copied,
                                    const catalog::Relation* table);

}  // namespace pgwisp
