#include <bit>

#include "base/arena.h"
#include "base/byte_reader.h"
#include "base/sql_error.h"
#include "conversion/utf8.h"
#include "saved/values/value_forms.h"
#include "sql/system/acl_item.h"
#include "types/containers/enumeration.h"
#include "types/geometry/shapes.h"
#include "types/text/padded_char.h"
#include "types/time/timestamp.h"

/// A scalar is saved in PostgreSQL's binary format, which no release changes, unless that would lose something.
namespace pgwisp::saved {
namespace {

template <class T>
T whole_number(std::string_view bytes) {
  expect(bytes.size() == sizeof(T), "a value has the wrong size");
  return load_big_endian<T>(bytes.data());
}

template <class T>
class IntegerValues final : public ValueForm {
  void encode(Buffer& out, Datum value) const override { out.append_big_endian(static_cast<T>(value.integer())); }
  Datum decode(std::string_view bytes, Arena&) const override { return Datum::of_integer(whole_number<T>(bytes)); }
};

/// As it is, with none of the limits of its type's input.
class StringValues final : public ValueForm {
 public:
  explicit StringValues(bool is_padded) : is_padded_(is_padded) {}

  void encode(Buffer& out, Datum value) const override {
    utf8::validate(value.bytes());
    out.append(value.bytes());
    out.append(value.extra(), ' ');
  }
  Datum decode(std::string_view bytes, Arena&) const override {
    expect(utf8::is_valid(bytes), "a text is not UTF-8");
    return is_padded_ ? PaddedChar::of(bytes).to_datum() : Datum::of_bytes(bytes);
  }

 private:
  bool is_padded_;
};

/// Of regclass and its like.
class ReferenceValues final : public ValueForm {
 public:
  explicit ReferenceValues(const ValueForms& forms) : forms_(forms) {}

  void encode(Buffer& out, Datum value) const override {
    out.append_big_endian(forms_.oid_to_write(static_cast<Oid>(value.integer())));
  }
  Datum decode(std::string_view bytes, Arena&) const override {
    return Datum::of_integer(forms_.oid_as_read(whole_number<Oid>(bytes)));
  }

 private:
  const ValueForms& forms_;
};

/// By the label's OID.
class EnumValues final : public ValueForm {
 public:
  EnumValues(const Type& type, const ValueForms& forms) : forms_(forms) {
    for (const EnumLabel& label : type.labels) values_.emplace(label.oid, enum_value(label));
  }

  void encode(Buffer& out, Datum value) const override {
    if (!values_.contains(enum_label_oid(value))) throw std::runtime_error("a value of an enum has no label");
    out.append_big_endian(enum_label_oid(value));
  }
  Datum decode(std::string_view bytes, Arena&) const override {
    const auto found = values_.find(forms_.oid_as_read(whole_number<Oid>(bytes)));
    expect(found != values_.end(), "a value of an enum has no label");
    return found->second;
  }

 private:
  const ValueForms& forms_;
  boost::unordered_flat_map<Oid, Datum> values_;
};

class AclItemValues final : public ValueForm {
 public:
  explicit AclItemValues(const ValueForms& forms) : forms_(forms) {}

  void encode(Buffer& out, Datum value) const override {
    const catalog::AclItem item = SqlValue<catalog::AclItem>::from(value);
    for (const Oid part : {item.grantee, item.grantor, Oid{item.privileges}, Oid{item.grant_options}})
      put_number(out, part);
  }
  Datum decode(std::string_view bytes, Arena&) const override {
    Input in(bytes);
    const auto privileges = [&] {
      return static_cast<catalog::Privileges>(in.number_below(1U << catalog::privilege_letters.size()));
    };
    return SqlValue<catalog::AclItem>::to_datum(
        {forms_.oid_as_read(in.number()), forms_.oid_as_read(in.number()), privileges(), privileges()});
  }

 private:
  const ValueForms& forms_;
};

/// Of a box, a line or a circle, which an assignment or a function can leave as no client could send it.
class CoordinateValues final : public ValueForm {
 public:
  CoordinateValues(const Type& type, CallContext& context) : type_(type), context_(context) {}

  void encode(Buffer& out, Datum value) const override {
    Arena arena;
    type_.ops->send(out, value, {context_, arena, type_});
  }
  Datum decode(std::string_view bytes, Arena& arena) const override {
    using namespace geometry;
    expect(std::ssize(bytes) == type_.length, "a value has the wrong size");
    ByteReader in(bytes);
    const auto real = [&] { return std::bit_cast<double>(in.read<std::uint64_t>()); };
    if (type_.oid == Box::type_oid) return stored(arena, Box{{real(), real()}, {real(), real()}});
    if (type_.oid == Line::type_oid) return stored(arena, Line{real(), real(), real()});
    return stored(arena, Circle{{real(), real()}, real()});
  }

 private:
  const Type& type_;
  CallContext& context_;
};

/// The moments that pgwisp can make but that a client may not send; NULL for any other.
Datum unsendable_moment(Oid type, std::string_view bytes) {
  ByteReader in(bytes);
  // An offset of 16 hours or more.
  if (type == oid::timetz) {
    constexpr std::int32_t week = 7 * 24 * 3600;
    const auto time = in.read<std::int64_t>();
    const auto west = in.read<std::int32_t>();
    if (time >= 0 && time <= microseconds_per_day && west >= -week && west <= week)
      return TimeTz{time, -west}.to_datum();
  }
  // What a foreign key between two types of moment takes for a value that has no match.
  if (type == oid::date && whole_number<std::int32_t>(bytes) == INT32_MAX - 1) return Datum::of_integer(INT32_MAX - 1);
  if ((type == oid::timestamp || type == oid::timestamptz) && whole_number<std::int64_t>(bytes) == INT64_MAX - 1)
    return Datum::of_integer(INT64_MAX - 1);
  return Datum::null();
}

/// By the type's own functions: in binary, or as text if PostgreSQL has no binary format for it.
class SentValues final : public ValueForm {
 public:
  SentValues(const Type& type, CallContext& context) : type_(type), context_(context) {}

  void encode(Buffer& out, Datum value) const override {
    Arena arena;
    const std::size_t start = out.size();
    (type_.ops->receive != nullptr ? type_.ops->send : type_.ops->output)(out, value, {context_, arena, type_});
    // Whatever could not be loaded must fail now.
    decode(out.view().substr(start), arena);
  }

  Datum decode(std::string_view bytes, Arena& arena) const override {
    const Io io{context_, arena, type_};
    if (type_.ops->receive == nullptr) {
      utf8::validate(bytes);
      return type_.ops->input(bytes, io);
    }
    try {
      ByteReader in(bytes);
      const Datum value = type_.ops->receive(in, io);
      in.expect_end();
      return value;
    } catch (const SqlError&) {
      const Datum value = unsendable_moment(type_.oid, bytes);
      if (value.is_null()) throw;
      return value;
    }
  }

 private:
  const Type& type_;
  CallContext& context_;
};

}  // namespace

std::unique_ptr<ValueForm> make_scalar_form(const Type& type, ValueForms& forms) {
  if (type.oid == oid::int2) return std::make_unique<IntegerValues<std::int16_t>>();
  if (type.oid == oid::int4) return std::make_unique<IntegerValues<std::int32_t>>();
  if (type.oid == oid::int8) return std::make_unique<IntegerValues<std::int64_t>>();
  if (type.oid == oid::aclitem) return std::make_unique<AclItemValues>(forms);
  if (type.ops->representation == oid::anyenum) return std::make_unique<EnumValues>(type, forms);
  if (type.ops->names_objects) return std::make_unique<ReferenceValues>(forms);
  if (type.oid == geometry::Box::type_oid || type.oid == geometry::Line::type_oid ||
      type.oid == geometry::Circle::type_oid)
    return std::make_unique<CoordinateValues>(type, forms.context());
  // The binary format of xml loses its declaration.
  if (type.oid == oid::xml || (type.ops->wire_form == WireForm::string && type.oid != oid::json))
    return std::make_unique<StringValues>(type.oid == oid::bpchar);
  return std::make_unique<SentValues>(type, forms.context());
}

}  // namespace pgwisp::saved
