#pragma once

#include <string_view>

#include "types/type.h"

namespace pgwisp {

/// Reads and writes values of any type, and sees through domains. Make one per column, not per value.
class ValueIo {
 public:
  ValueIo(CallContext& context, Arena& arena, Oid type, std::int32_t typmod = -1);

  /// These three check a domain's constraints. The value may borrow from the argument.
  Datum input(std::string_view text) const { return checked(io_.type.ops->input(text, io_)); }
  /// Raises 22P03 if bytes are left over.
  Datum receive(std::string_view bytes) const;
  Datum null() const { return checked(Datum::null()); }

  void output(Buffer& out, Datum value) const { io_.type.ops->output(out, value, io_); }
  void send(Buffer& out, Datum value) const;
  /// The text form, in the arena or borrowed from the value.
  std::string_view text(Datum value) const;

  /// The type under any domains.
  const Type& base_type() const { return io_.type; }

 private:
  ValueIo(CallContext& context, Arena& arena, const Type& declared, std::int32_t typmod);
  Datum checked(Datum value) const {
    if (domain_ != nullptr) check_domain(value);
    return value;
  }
  void check_domain(Datum value) const;

  Io io_;
  const Type* domain_;
};

}  // namespace pgwisp
