#pragma once

#include <fmt/core.h>

#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "base/pg_version.h"
#include "base/sql_state.h"

namespace pgwisp {

enum class Severity : std::uint8_t { debug, log, info, notice, warning, error, fatal };

/// A place in pgwisp's source. `here()` in a default argument or a member's initialiser is that of the caller.
struct SourcePlace {
  static constexpr SourcePlace here(const char* file = __builtin_FILE(), int line = __builtin_LINE(),
                                    const char* function = __builtin_FUNCTION()) {
    return {file, line, function};
  }

  const char* file;
  int line;
  const char* function;
};

/// A checked format string, and where it was written.
template <class... Arguments>
struct PlacedFormat {
  template <class Text>
  consteval PlacedFormat(const Text& format, SourcePlace origin = SourcePlace::here()) : text(format), place(origin) {}

  fmt::format_string<Arguments...> text;
  SourcePlace place;
};
template <class... Arguments>
using ErrorFormat = PlacedFormat<std::type_identity_t<Arguments>...>;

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
  /// The name of a function of PostgreSQL's, where clients act on it. Otherwise `origin` names one of pgwisp's.
  std::string routine;
  /// Byte offset into the statement's text, or -1. The session turns it into a character position.
  int location = -1;
  /// A statement of a routine that is at fault, and the place in it, in characters counted from 1.
  std::string internal_query;
  int internal_position = 0;
  SourcePlace origin = SourcePlace::here();
};

/// How a statement fails: `throw SqlError(state, "format", ...).hint("...")`.
class SqlError : public std::exception {
 public:
  template <class... Arguments>
  SqlError(SqlState state, ErrorFormat<Arguments...> format, Arguments&&... arguments)
      : SqlError(format.place, state, fmt::string_view(format.text), fmt::make_format_args(arguments...)) {}
  explicit SqlError(Diagnostic fields);

  template <class... Arguments>
  SqlError detail(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    return with(&Diagnostic::detail, format, fmt::make_format_args(arguments...));
  }
  template <class... Arguments>
  SqlError hint(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    return with(&Diagnostic::hint, format, fmt::make_format_args(arguments...));
  }
  /// Adds to the hint which other versions of PostgreSQL have what was asked for, if any do.
  SqlError found_in(std::optional<Versions> versions);
  /// Sets the location unless one is known already.
  SqlError at(int location);
  SqlError on_table(std::string_view schema, std::string_view table);
  SqlError on_column(std::string_view column);
  SqlError on_constraint(std::string_view constraint);
  /// See `Diagnostic::routine`.
  SqlError in_routine(std::string_view routine);
  /// Marks the error as one that ends the connection.
  SqlError fatal();
  /// Adds a line to the context field while the error travels outwards.
  void add_context(std::string_view line);

  SqlState state() const { return fields_->state; }
  Diagnostic& fields() { return *fields_; }
  const Diagnostic& fields() const { return *fields_; }
  const char* what() const noexcept override;

 private:
  [[gnu::cold]] SqlError(const SourcePlace& origin, SqlState state, fmt::string_view format,
                         fmt::format_args arguments);
  SqlError with(std::string Diagnostic::* field, fmt::string_view format, fmt::format_args arguments);

  std::shared_ptr<Diagnostic> fields_;
};

/// The 0A000 error for a feature of PostgreSQL that pgwisp lacks.
[[gnu::cold]] SqlError not_supported(std::string_view feature);

}  // namespace pgwisp
