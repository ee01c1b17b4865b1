#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "client/error.h"

namespace pgwisp::client {

/// How the server sends values.
enum class Format : std::int16_t { text, binary };

/// A `timestamp` is taken as UTC. The infinities are `min()` and `max()`.
using Timestamp = std::chrono::sys_time<std::chrono::microseconds>;

struct Column {
  std::string name;
  /// The OID of the type.
  std::uint32_t type = 0;
  Format format = Format::text;
};

/// One for each type that `Row::get` offers. Each raises an `Error` unless the column's type always fits it.
void decode(const Column& column, std::string_view bytes, bool& value);
void decode(const Column& column, std::string_view bytes, std::int16_t& value);
void decode(const Column& column, std::string_view bytes, std::int32_t& value);
void decode(const Column& column, std::string_view bytes, std::int64_t& value);
void decode(const Column& column, std::string_view bytes, float& value);
void decode(const Column& column, std::string_view bytes, double& value);
void decode(const Column& column, std::string_view bytes, std::string_view& value);
void decode(const Column& column, std::string_view bytes, std::string& value);
void decode(const Column& column, std::string_view bytes, std::vector<std::byte>& value);
void decode(const Column& column, std::string_view bytes, Timestamp& value);

/// A view of one row in the receive buffer. It, and any view taken from it, lasts until the callback returns.
class Row {
 public:
  /// A value with a null `data()` is NULL.
  Row(std::span<const Column> columns, const std::string_view* values) : columns_(columns), values_(values) {}

  std::size_t size() const { return columns_.size(); }
  std::span<const Column> columns() const { return columns_; }
  /// The first column of that name. It searches, so look a name up once for many rows.
  std::size_t index_of(std::string_view name) const;

  /// The value as it was sent; none for NULL.
  std::optional<std::string_view> raw(std::size_t index) const {
    if (index >= size()) fail_for_index(index);
    if (values_[index].data() == nullptr) return std::nullopt;
    return values_[index];
  }
  bool is_null(std::size_t index) const { return !raw(index); }

  /// The value as a `T`. NULL raises an `Error` unless `T` is a `std::optional`.
  template <class T>
  T get(std::size_t index) const {
    T value{};
    read(index, value);
    return value;
  }
  template <class T>
  T get(std::string_view name) const {
    return get<T>(index_of(name));
  }

 private:
  template <class T>
  void read(std::size_t index, T& value) const {
    if (is_null(index)) fail_for_null(index);
    decode(columns_[index], values_[index], value);
  }
  template <class T>
  void read(std::size_t index, std::optional<T>& value) const {
    if (!is_null(index)) decode(columns_[index], values_[index], value.emplace());
  }
  [[noreturn]] void fail_for_index(std::size_t index) const;
  [[noreturn]] void fail_for_null(std::size_t index) const;

  std::span<const Column> columns_;
  const std::string_view* values_;
};

}  // namespace pgwisp::client
