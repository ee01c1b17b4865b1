#pragma once

#include <initializer_list>
#include <memory>
#include <type_traits>

#include "client/parameter.h"

namespace pgwisp::client {

/// How a statement ended.
struct Result {
  /// Such as "INSERT 0 3".
  std::string tag;
  /// The rows that it returned or changed.
  std::uint64_t rows = 0;
};

/// A view of a query's parameters: a list in braces, or any contiguous container of them.
class Parameters : public std::span<const Parameter> {
 public:
  using span::span;
  Parameters() = default;
  Parameters(std::initializer_list<Parameter> list) : span(list.begin(), list.size()) {}
};

/// A blocking connection to pgwisp or PostgreSQL, for one thread at a time. Failures raise `Error`. It stays usable
/// after any of them but the loss of the connection itself, which `is_open` tells.
class Connection {
 public:
  /// `postgresql://user:password@host:port/database?setting=value`
  explicit Connection(std::string_view url);
  Connection(Connection&&) noexcept;
  Connection& operator=(Connection&&) noexcept;
  ~Connection();

  /// Runs one statement, and calls `on_row(const Row&)` for each row as it arrives, allocating nothing for it.
  /// If the callback returns false or throws, the remaining rows are read and dropped, so the statement still
  /// takes its full effect. The callback must not use this connection.
  template <class OnRow>
  Result query(std::string_view sql, Parameters parameters, OnRow on_row, Format format = Format::text) {
    const RowHandler handler = [](void* callback, const Row& row) {
      if constexpr (std::is_void_v<std::invoke_result_t<OnRow&, const Row&>>) {
        (*static_cast<OnRow*>(callback))(row);
        return true;
      } else {
        return static_cast<bool>((*static_cast<OnRow*>(callback))(row));
      }
    };
    return run(sql, parameters, format, handler, &on_row);
  }

  /// Runs one statement, and drops any rows.
  Result execute(std::string_view sql, Parameters parameters = {}) {
    return run(sql, parameters, Format::text, nullptr, nullptr);
  }

  bool is_open() const;

 private:
  class Conversation;
  using RowHandler = bool (*)(void* callback, const Row& row);

  Result run(std::string_view sql, Parameters parameters, Format format, RowHandler handler, void* callback);

  std::unique_ptr<Conversation> conversation_;
};

}  // namespace pgwisp::client
