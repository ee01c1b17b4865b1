#include "types/value_io.h"

#include "base/arena.h"
#include "base/buffer.h"
#include "base/byte_reader.h"
#include "base/sql_error.h"
#include "types/call_context.h"

namespace pgwisp {
namespace {

Io io_of_base_type(CallContext& context, Arena& arena, const Type* type, std::int32_t typmod) {
  for (; type->kind == TypeKind::domain; type = &context.type(type->element)) typmod = type->base_typmod;
  return {context, arena, *type, typmod};
}

SqlError no_binary_format(std::string_view direction, const Type& type) {
  return {SqlState::undefined_function, "no binary {} function available for type {}", direction, type.display_name()};
}

}  // namespace

const Type& CallContext::type(Oid type) {
  if (const Type* found = find_type(type)) return *found;
  throw SqlError(SqlState::undefined_object, "type with OID {} does not exist", type);
}

const Type& CallContext::base_type(Oid type) {
  const Type* found = &this->type(type);
  while (found->kind == TypeKind::domain) found = &this->type(found->element);
  return *found;
}

ValueIo::ValueIo(CallContext& context, Arena& arena, Oid type, std::int32_t typmod)
    : ValueIo(context, arena, context.type(type), typmod) {}

ValueIo::ValueIo(CallContext& context, Arena& arena, const Type& declared, std::int32_t typmod)
    : io_(io_of_base_type(context, arena, &declared, typmod)),
      domain_(declared.kind == TypeKind::domain ? &declared : nullptr) {}

void ValueIo::check_domain(Datum value) const { io_.context.check_domain(*domain_, value); }

Datum ValueIo::receive(std::string_view bytes) const {
  if (io_.type.ops->receive == nullptr) throw no_binary_format("input", io_.type);
  ByteReader reader(bytes);
  const Datum value = io_.type.ops->receive(reader, io_);
  if (reader.remaining() > 0) throw SqlError(SqlState::invalid_binary_representation, "incorrect binary data format");
  return checked(value);
}

void ValueIo::send(Buffer& out, Datum value) const {
  if (io_.type.ops->send == nullptr) throw no_binary_format("output", io_.type);
  io_.type.ops->send(out, value, io_);
}

std::string_view ValueIo::text(Datum value) const {
  if (io_.type.ops->wire_form == WireForm::string && value.extra() == 0) return value.bytes();
  Buffer text;
  output(text, value);
  return io_.arena.copy(text.view());
}

}  // namespace pgwisp
