#pragma once

#include <array>
#include <concepts>

#include "client/row.h"

namespace pgwisp::client {

/// The value of `$1`, `$2` and so on. It converts from the types that a row offers. The server infers the type of a
/// string, as it does for a quoted literal. Strings and bytes are not copied, and must outlive the query.
class Parameter {
 public:
  Parameter(std::nullopt_t) {}
  Parameter(std::same_as<bool> auto value) { set_boolean(value); }
  Parameter(std::int16_t value);
  Parameter(std::int32_t value);
  Parameter(std::int64_t value);
  Parameter(float value);
  Parameter(double value);
  Parameter(Timestamp value);
  Parameter(std::string_view text) : bytes_(text), is_null_(false) {}
  Parameter(const std::string& text) : Parameter(std::string_view(text)) {}
  /// A null pointer is NULL.
  Parameter(const char* text) : bytes_(text != nullptr ? text : ""), is_null_(text == nullptr) {}
  Parameter(std::span<const std::byte> bytes);
  Parameter(const std::vector<std::byte>& bytes) : Parameter(std::span(bytes)) {}
  template <class T>
  Parameter(const std::optional<T>& value) {
    if (value) *this = Parameter(*value);
  }

  std::uint32_t type() const { return type_; }
  Format format() const { return type_ == 0 ? Format::text : Format::binary; }
  /// None for NULL.
  std::optional<std::string_view> bytes() const;

 private:
  template <class T>
  void set_fixed(std::uint32_t type, T bits);
  void set_boolean(bool value);

  std::string_view bytes_;
  std::array<char, 8> fixed_{};
  std::uint32_t type_ = 0;
  std::uint8_t fixed_size_ = 0;
  bool is_null_ = true;
};

}  // namespace pgwisp::client
