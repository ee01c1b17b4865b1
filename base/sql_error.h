#pragma once

#include <fmt/core.h>

#include <exception>
#include <memory>
#include <string>
#include <string_view>

#include "base/sql_state.h"

namespace pgwisp {

enum class Severity : std::uint8_t { debug, log, info, notice, warning, error, fatal };

/// The fields of an error or a notice, in UTF-8. An empty one is not sent.
struct Diagnostic {
  Severity severity = Severity::error;
  SqlState state = SqlState::internal_error;
  std::string message;
  std::string detail;
  std::string hint;
  std::string context;
  std::string schema;
  std::string table;
  std::string column;
  std::string data_type;
  std::string constraint;
  std::string routine;
  /// Byte offset into the statement's text, or -1. The session turns it into a character position.
  int location = -1;
  /// A statement of a routine that is at fault, and the place in it, in characters counted from 1.
  std::string internal_query;
  int internal_position = 0;
};

/// How a statement fails: `throw SqlError(state, "format", ...).hint("...")`.
class SqlError : public std::exception {
 public:
  template <class... Arguments>
  SqlError(SqlState state, fmt::format_string<Arguments...> format, Arguments&&... arguments)
      : SqlError(state, fmt::string_view(format), fmt::format_args(fmt::make_format_args(arguments...)), 0) {}
  explicit SqlError(Diagnostic fields);

  template <class... Arguments>
  SqlError detail(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    return with(&Diagnostic::detail, format, fmt::make_format_args(arguments...));
  }
  template <class... Arguments>
  SqlError hint(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    return with(&Diagnostic::hint, format, fmt::make_format_args(arguments...));
  }
  /// Sets the location unless one is known already.
  SqlError at(int location);
  SqlError on_table(std::string_view schema, std::string_view table);
  SqlError on_column(std::string_view column);
  SqlError on_constraint(std::string_view constraint);
  /// Marks the error as one that ends the connection.
  SqlError fatal();
  /// Adds a line to the context field while the error travels outwards.
  void add_context(std::string_view line);

  SqlState state() const { return fields_->state; }
  Diagnostic& fields() { return *fields_; }
  const Diagnostic& fields() const { return *fields_; }
  const char* what() const noexcept override;

 private:
  [[gnu::cold]] SqlError(SqlState state, fmt::string_view format, fmt::format_args arguments, int);
  SqlError with(std::string Diagnostic::* field, fmt::string_view format, fmt::format_args arguments);

  std::shared_ptr<Diagnostic> fields_;
};

/// The 0A000 error for a feature of PostgreSQL that pgwisp lacks.
[[gnu::cold]] SqlError not_supported(std::string_view feature);

}  // namespace pgwisp
