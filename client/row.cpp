#include "client/row.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "base/ascii.h"
#include "base/byte_order.h"
#include "client/type_oid.h"

namespace pgwisp::client {
namespace {

[[noreturn]] void fail_for_type(const Column& column, std::string_view wanted) {
  throw Error("42804", fmt::format("column \"{}\", of type {} in {} format, cannot be read as {}", column.name,
                                   column.type, column.format == Format::text ? "text" : "binary", wanted));
}

[[noreturn]] void fail_for_value(const Column& column) {
  throw Error(column.format == Format::text ? "22P02" : "22P03",
              fmt::format("column \"{}\" holds a value that cannot be read", column.name));
}

template <class T>
T read_number(const Column& column, std::string_view bytes) {
  if (column.format == Format::text) {
    T value{};
    const auto [end, error] = std::from_chars(bytes.data(), bytes.data() + bytes.size(), value);
    if (error != std::errc() || end != bytes.data() + bytes.size()) fail_for_value(column);
    return value;
  }
  if (bytes.size() != sizeof(T)) fail_for_value(column);
  if constexpr (std::is_integral_v<T>) {
    return load_big_endian<T>(bytes.data());
  } else {
    using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
    return std::bit_cast<T>(load_big_endian<Bits>(bytes.data()));
  }
}

/// Reads the ISO style, such as `2001-02-03 04:05:06.789+09:30 BC`.
class TimestampText {
 public:
  TimestampText(const Column& column, std::string_view text) : column_(column), rest_(text) {}

  Timestamp read() {
    using namespace std::chrono;
    if (rest_.ends_with("infinity")) return rest_.starts_with('-') ? Timestamp::min() : Timestamp::max();
    const int era_year = number();
    const int month_number = number_after('-');
    const int day_number = number_after('-');
    microseconds time = hours(number_after(' '));
    time += minutes_and_seconds();
    if (skip('.')) time += fraction();
    if (const int sign = skip('+') ? 1 : -skip('-'); sign != 0) {
      time -= sign * hours(number());
      time -= sign * minutes_and_seconds();
    }
    if (era_year > static_cast<int>(year::max()) || (!rest_.empty() && rest_ != " BC")) fail_for_value(column_);
    return sys_days(year(rest_.empty() ? era_year : 1 - era_year) / month_number / day_number) + time;
  }

 private:
  bool skip(char c) {
    const bool is_there = rest_.starts_with(c);
    rest_.remove_prefix(is_there);
    return is_there;
  }
  int number() {
    int value = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    if (error != std::errc()) fail_for_value(column_);
    rest_.remove_prefix(end - rest_.data());
    return value;
  }
  int number_after(char separator) {
    if (!skip(separator)) fail_for_value(column_);
    return number();
  }
  std::chrono::seconds minutes_and_seconds() {
    const std::chrono::minutes minutes(skip(':') ? number() : 0);
    return minutes + std::chrono::seconds(skip(':') ? number() : 0);
  }
  std::chrono::microseconds fraction() {
    const std::size_t size = rest_.size();
    std::chrono::microseconds value(number());
    for (std::size_t digits = size - rest_.size(); digits < 6; ++digits) value *= 10;
    return value;
  }

  const Column& column_;
  std::string_view rest_;
};

}  // namespace

void decode(const Column& column, std::string_view bytes, bool& value) {
  if (column.type != type_oid::boolean) fail_for_type(column, "bool");
  if (bytes.size() != 1) fail_for_value(column);
  value = bytes[0] == (column.format == Format::text ? 't' : 1);
}

void decode(const Column& column, std::string_view bytes, std::int16_t& value) {
  if (column.type != type_oid::int2) fail_for_type(column, "int16_t");
  value = read_number<std::int16_t>(column, bytes);
}

void decode(const Column& column, std::string_view bytes, std::int32_t& value) {
  switch (column.type) {
    case type_oid::int4: value = read_number<std::int32_t>(column, bytes); break;
    case type_oid::int2: value = read_number<std::int16_t>(column, bytes); break;
    default: fail_for_type(column, "int32_t");
  }
}

void decode(const Column& column, std::string_view bytes, std::int64_t& value) {
  switch (column.type) {
    case type_oid::int8: value = read_number<std::int64_t>(column, bytes); break;
    case type_oid::int4: value = read_number<std::int32_t>(column, bytes); break;
    case type_oid::int2: value = read_number<std::int16_t>(column, bytes); break;
    case type_oid::oid: value = read_number<std::uint32_t>(column, bytes); break;
    default: fail_for_type(column, "int64_t");
  }
}

void decode(const Column& column, std::string_view bytes, float& value) {
  if (column.type != type_oid::float4) fail_for_type(column, "float");
  value = read_number<float>(column, bytes);
}

void decode(const Column& column, std::string_view bytes, double& value) {
  switch (column.type) {
    case type_oid::float8: value = read_number<double>(column, bytes); break;
    case type_oid::float4: value = read_number<float>(column, bytes); break;
    default: fail_for_type(column, "double");
  }
}

void decode(const Column& column, std::string_view bytes, std::string_view& value) {
  static constexpr std::array strings{type_oid::text, type_oid::bpchar, type_oid::varchar, type_oid::name,
                                      type_oid::json};
  if (column.format == Format::binary && std::ranges::find(strings, column.type) == strings.end()) {
    fail_for_type(column, "a string");
  }
  value = bytes;
}

void decode(const Column& column, std::string_view bytes, std::string& value) {
  decode(column, bytes, bytes);
  value = bytes;
}

void decode(const Column& column, std::string_view bytes, std::vector<std::byte>& value) {
  if (column.type != type_oid::bytea) fail_for_type(column, "bytes");
  if (column.format == Format::binary) {
    const std::span<const std::byte> sent = std::as_bytes(std::span(bytes));
    return value.assign(sent.begin(), sent.end());
  }
  if (!bytes.starts_with("\\x") || bytes.size() % 2 != 0) fail_for_value(column);
  value.resize(bytes.size() / 2 - 1);
  for (std::size_t index = 0; index < value.size(); ++index) {
    const int high = ascii::hex_value(bytes[2 * index + 2]);
    const int low = ascii::hex_value(bytes[2 * index + 3]);
    if (high < 0 || low < 0) fail_for_value(column);
    value[index] = static_cast<std::byte>(high * 16 + low);
  }
}

void decode(const Column& column, std::string_view bytes, Timestamp& value) {
  if (column.type != type_oid::timestamp && column.type != type_oid::timestamptz) fail_for_type(column, "a timestamp");
  if (column.format == Format::text) {
    value = TimestampText(column, bytes).read();
    return;
  }
  auto count = read_number<std::int64_t>(column, bytes);
  const bool is_finite = count != INT64_MIN && count != INT64_MAX;
  if (is_finite && __builtin_add_overflow(count, type_oid::timestamp_epoch, &count)) fail_for_value(column);
  value = Timestamp(std::chrono::microseconds(count));
}

std::size_t Row::index_of(std::string_view name) const {
  const auto column = std::ranges::find(columns_, name, &Column::name);
  if (column == columns_.end()) throw Error("42703", fmt::format("the row has no column \"{}\"", name));
  return static_cast<std::size_t>(column - columns_.begin());
}

void Row::fail_for_index(std::size_t index) const {
  throw Error("42703", fmt::format("there is no column {} in a row of {}", index, size()));
}

void Row::fail_for_null(std::size_t index) const {
  throw Error("22004", fmt::format("column \"{}\" is NULL; read it as a std::optional", columns_[index].name));
}

}  // namespace pgwisp::client
