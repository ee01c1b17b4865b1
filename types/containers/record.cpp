#include "types/containers/record.h"

#include <vector>

#include "base/arena.h"
#include "base/memory_budget.h"
#include "base/sql_error.h"
#include "types/call_context.h"
#include "types/registry.h"
#include "types/text/collation.h"

// A record is its type, the offset of its packed values, a FieldType for each field, the names of an
// anonymous record's fields (each ended by a zero byte), and the packed values.
namespace pgwisp {
namespace {

template <class T>
void append_bytes(std::string& bytes, const T& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

FieldType type_of(CallContext* context, const Field& field) {
  if (field.dropped) return {};
  const Type& type = context != nullptr ? context->type(field.type) : *registry::find_type(field.type);
  const Oid collation = field.collation != oid::none ? field.collation : type.collation;
  const bool collates = context != nullptr && collation != oid::none;
  return {type.oid, static_cast<std::uint16_t>(type.ops->representation),
          Collation::number_of(collates ? context->collation(collation) : nullptr)};
}

/// Neither is a domain. All arrays share their operations, as do all enums, but their values do not mix.
bool is_readable_as(const Type& held, const Type& wanted) {
  if (held.oid == wanted.oid) return true;
  const auto is_text = [](const Type& type) { return type.oid == oid::text || type.oid == oid::varchar; };
  const bool either_is_open = held.kind == TypeKind::pseudo || wanted.kind == TypeKind::pseudo;
  return (is_text(held) && is_text(wanted)) ||
         (either_is_open && held.ops->representation == wanted.ops->representation);
}

}  // namespace

RecordLayout::RecordLayout(CallContext& context, const Type& composite) {
  describe(&context, composite.oid, composite.fields);
}

RecordLayout::RecordLayout(CallContext& context, std::span<const Field> fields) {
  describe(&context, oid::record, fields);
}

RecordLayout::RecordLayout(std::span<const Oid> builtin_types) {
  std::vector<Field> fields;
  fields.reserve(builtin_types.size());
  for (const Oid type : builtin_types) fields.push_back({.type = type});
  describe(nullptr, oid::record, fields);
}

void RecordLayout::describe(CallContext* context, Oid type, std::span<const Field> fields) {
  append_bytes(header_, type);
  append_bytes(header_, std::uint32_t{0});
  for (const Field& field : fields) append_bytes(header_, type_of(context, field));
  if (type == oid::record) {
    for (const Field& field : fields) header_.append(field.name).push_back('\0');
  }
  store<std::uint32_t>(header_.data() + sizeof type, header_.size());
}

Datum RecordLayout::make(Arena& arena, std::span<const Datum> values) const {
  const std::size_t size = header_.size() + PackedValues::size_for(values);
  check_value_size(size);
  char* const bytes = arena.allocate(size);
  PackedValues::write(bytes + header_.copy(bytes, header_.size()), values);
  return Datum::of_bytes({bytes, size});
}

std::span<const Field> Record::fields(CallContext& context, Arena& arena) const {
  if (type() != oid::record) return context.type(type()).fields;
  const std::span<Field> fields = arena.make_array<Field>(size());
  const char* names = field_types() + size() * sizeof(FieldType);
  for (std::size_t index = 0; index < size(); ++index) {
    const std::string_view name(names);
    names += name.size() + 1;
    fields[index] = {.name = name.empty() ? arena.copy("f" + std::to_string(index + 1)) : name,
                     .type = field_type(index).oid,
                     .dropped = field_type(index).dropped()};
  }
  return fields;
}

void Record::require_readable_as(std::size_t index, Oid wanted, CallContext& context) const {
  const Type* held = context.find_type(field_type(index).oid);
  if (held != nullptr && is_readable_as(context.base_type(held->oid), context.base_type(wanted))) return;
  if (type() != oid::record) throw outdated_field(index);
  throw SqlError(SqlState::datatype_mismatch, "attribute {} has wrong type", index + 1);
}

SqlError outdated_field(std::size_t index) {
  return {SqlState::datum_version_mismatch, "attribute {} of a row has changed its type since the row was made",
          index + 1};
}

bool Record::all_null() const {
  for (const Datum value : values_) {
    if (!value.is_null()) return false;
  }
  return true;
}

bool Record::none_null() const {
  for (std::size_t index = 0; index < size(); ++index) {
    if (values_[index].is_null() && !field_type(index).dropped()) return false;
  }
  return true;
}

Datum with_field(Arena& arena, CallContext& context, const Type& composite, Datum record, std::size_t index,
                 Datum value) {
  const std::span<Datum> values = arena.make_array<Datum>(composite.fields.size());
  for (std::size_t field = 0; field < values.size(); ++field) {
    const bool is_kept = !record.is_null() && !composite.fields[field].dropped && field != index;
    values[field] = is_kept ? Record(record).field_as(field, composite.fields[field].type, context) : Datum::null();
  }
  values[index] = value;
  return RecordLayout(context, composite).make(arena, values);
}

}  // namespace pgwisp
