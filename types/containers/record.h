#pragma once

#include <span>
#include <string>
#include <string_view>

#include "types/containers/packed_values.h"
#include "types/type.h"

namespace pgwisp {

class SqlError;

/// What a record value says of one of its fields. A dropped field has no type.
struct FieldType {
  Oid oid;
  std::uint16_t representation;
  /// As `Collation::number_of` gives it.
  std::uint16_t collation;

  bool dropped() const { return oid == oid::none; }
};

/// The description that every record of one type starts with. Make it once per plan or run, not per row.
class RecordLayout {
 public:
  /// A composite type, which must not be a domain.
  RecordLayout(CallContext& context, const Type& composite);
  /// An anonymous `record`. Its values carry the fields' names; an empty name stands for f1, f2 and so on.
  RecordLayout(CallContext& context, std::span<const Field> fields);
  /// An anonymous `record` with unnamed fields of built-in types, such as a built-in's OUT columns.
  explicit RecordLayout(std::span<const Oid> builtin_types);

  /// Copies one value for each field, with NULL for a dropped one, into a record in the arena.
  Datum make(Arena& arena, std::span<const Datum> values) const;

 private:
  void describe(CallContext* context, Oid type, std::span<const Field> fields);

  std::string header_;
};

/// A view of a record or composite value. Fields count from 0 and dropped ones keep their places.
class Record {
 public:
  static constexpr Oid type_oid = oid::record;
  static Record from(Datum value) { return Record(value); }

  explicit Record(Datum value) : value_(value), values_(bytes() + load<std::uint32_t>(bytes() + sizeof(Oid))) {}

  Datum to_datum() const { return value_; }
  /// The composite type, or `oid::record`.
  Oid type() const { return load<Oid>(bytes()); }
  std::size_t size() const { return values_.size(); }
  /// NULL for a field that was added to the type after the value was made.
  Datum operator[](std::size_t index) const { return index < size() ? values_[index] : Datum::null(); }
  /// The field, for a reader that takes its type from elsewhere than the value: the field's type may have been
  /// changed since the value was made. Raises 22P07 then, or 42804 for an anonymous record.
  Datum field_as(std::size_t index, Oid type, CallContext& context) const {
    const Datum value = (*this)[index];
    if (!value.is_null() && field_type(index).oid != type) [[unlikely]]
      require_readable_as(index, type, context);
    return value;
  }
  FieldType field_type(std::size_t index) const { return load<FieldType>(field_types() + index * sizeof(FieldType)); }

  /// The fields' names and types: the catalog's for a composite type, and else the value's own, in the arena.
  std::span<const Field> fields(CallContext& context, Arena& arena) const;
  /// `IS NULL` and `IS NOT NULL` of a row.
  bool all_null() const;
  bool none_null() const;

 private:
  void require_readable_as(std::size_t index, Oid wanted, CallContext& context) const;
  const char* bytes() const { return value_.bytes().data(); }
  const char* field_types() const { return bytes() + sizeof(Oid) + sizeof(std::uint32_t); }

  Datum value_;
  PackedValues values_;
};

/// A value of the composite type with one field replaced. A NULL `record` counts as all NULL fields.
Datum with_field(Arena& arena, CallContext& context, const Type& composite, Datum record, std::size_t index,
                 Datum value);

/// The error for a field that no longer has the type with which a value was made.
SqlError outdated_field(std::size_t index);

}  // namespace pgwisp
