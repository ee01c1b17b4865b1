#include "client/parameter.h"

#include "base/byte_order.h"
#include "client/type_oid.h"

namespace pgwisp::client {

template <class T>
void Parameter::set_fixed(std::uint32_t type, T bits) {
  store_big_endian(fixed_.data(), bits);
  fixed_size_ = sizeof bits;
  type_ = type;
  is_null_ = false;
}

void Parameter::set_boolean(bool value) { set_fixed(type_oid::boolean, static_cast<char>(value)); }

Parameter::Parameter(std::int16_t value) { set_fixed(type_oid::int2, value); }
Parameter::Parameter(std::int32_t value) { set_fixed(type_oid::int4, value); }
Parameter::Parameter(std::int64_t value) { set_fixed(type_oid::int8, value); }
Parameter::Parameter(float value) { set_fixed(type_oid::float4, std::bit_cast<std::uint32_t>(value)); }
Parameter::Parameter(double value) { set_fixed(type_oid::float8, std::bit_cast<std::uint64_t>(value)); }

Parameter::Parameter(Timestamp value) {
  std::int64_t count = value.time_since_epoch().count();
  const bool is_finite = value != Timestamp::min() && value != Timestamp::max();
  if (is_finite && __builtin_sub_overflow(count, type_oid::timestamp_epoch, &count)) {
    throw Error("22008", "timestamp out of range");
  }
  set_fixed(type_oid::timestamptz, count);
}

Parameter::Parameter(std::span<const std::byte> bytes)
    : bytes_(reinterpret_cast<const char*>(bytes.data()), bytes.size()), type_(type_oid::bytea), is_null_(false) {}

std::optional<std::string_view> Parameter::bytes() const {
  if (is_null_) return std::nullopt;
  return fixed_size_ > 0 ? std::string_view(fixed_.data(), fixed_size_) : bytes_;
}

}  // namespace pgwisp::client
