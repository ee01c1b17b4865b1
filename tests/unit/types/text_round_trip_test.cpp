#include <gtest/gtest.h>

#include <random>

#include "base/buffer.h"
#include "base/sql_error.h"
#include "conversion/encoding.h"
#include "tests/modules.h"
#include "types/call_context.h"
#include "types/containers/array.h"
#include "types/containers/enumeration.h"
#include "types/containers/range.h"
#include "types/containers/record.h"
#include "types/random_generator.h"
#include "types/registry.h"
#include "types/text/bit_string.h"
#include "types/text/padded_char.h"
#include "types/value_io.h"

namespace pgwisp {
namespace {

constexpr Oid mood = 20000;
constexpr Oid text_range = 20001;
constexpr Oid entry = 20002;
constexpr Oid entry_array = 20003;

/// The built-in types, and one user-defined type of each kind.
class UserTypeContext final : public CallContext {
 public:
  const FormatSettings& formats() const override { return settings; }
  const Type* find_type(Oid type) override {
    return type >= mood ? &types_.at(type - mood) : registry::find_type(type);
  }
  std::string type_name(Oid type, std::int32_t) override { return std::to_string(type); }
  const Collation* collation(Oid) override { return nullptr; }
  void check_domain(const Type&, Datum) override {}
  std::int64_t transaction_start() const override { return 0; }
  std::int64_t statement_start() const override { return 0; }
  RandomGenerator& random_generator() override { return generator_; }
  std::int64_t& latest_uuid_tick() override { return uuid_tick_; }
  void notice(const Diagnostic&) override {}

  FormatSettings settings;

 private:
  RandomGenerator generator_{0};
  std::int64_t uuid_tick_ = 0;
  std::array<EnumLabel, 3> labels_{{{"", 30001, -1.5F}, {"NULL", 30000, 0.25F}, {"表 \"x\"", 30002, 2}}};
  std::array<Field, 5> fields_{
      {{"name", oid::bpchar}, {.dropped = true}, {"tags", oid::text_array}, {"mood", mood}, {"span", text_range}}};
  std::array<Type, 4> types_{{
      {.oid = mood, .kind = TypeKind::enumeration, .ops = &registry::ops_of(oid::anyenum), .labels = labels_},
      {.oid = text_range, .kind = TypeKind::range, .element = oid::text, .ops = &registry::ops_of(oid::anyrange)},
      {.oid = entry, .kind = TypeKind::composite, .ops = &registry::ops_of(oid::record), .fields = fields_},
      {.oid = entry_array, .element = entry, .ops = &registry::ops_of(oid::anyarray)},
  }};
};

class TextRoundTrip : public testing::TestWithParam<Oid> {
 protected:
  static constexpr int rounds = 200;

  std::size_t below(std::size_t limit) { return random_() % limit; }

  Datum random_value(Oid type_oid) {
    const Type& type = context.type(type_oid);
    if (type.is_array()) return random_array(type);
    if (type.kind == TypeKind::composite) return random_record(type);
    if (type.kind == TypeKind::range) return random_range(type);
    if (type.kind == TypeKind::enumeration) return enum_value(type.labels[below(type.labels.size())]);
    if (type.category == TypeCategory::bit_string) return random_bits();
    if (type.category == TypeCategory::numeric || type_oid == oid::internal_char) return Datum::of_integer(below(256));
    if (type_oid == oid::bpchar) return PaddedChar::of(random_text()).to_datum();
    return Datum::of_bytes(type_oid == oid::bytea ? random_bytes() : random_text());
  }

  std::string binary_form(Datum value) {
    Buffer bytes;
    ValueIo(context, arena, GetParam()).send(bytes, value);
    return std::string(bytes.view());
  }

  UserTypeContext context;
  Arena arena;

 private:
  std::string_view random_text() {
    static constexpr std::array pieces{"a", " ", "\"", "\\", ",",    "{",  "}", "(",
                                       ")", "[", "]",  "\n", "NULL", "表", "'"};
    std::string text;
    for (std::size_t left = below(6); left > 0; --left) text += pieces[below(pieces.size())];
    return arena.copy(text);
  }

  std::string_view random_bytes() {
    std::string bytes(below(20), '\0');
    for (char& byte : bytes) byte = static_cast<char>(below(256));
    return arena.copy(bytes);
  }

  Datum random_bits() {
    const std::string_view bytes = random_bytes();
    return BitWriter(arena, below(70)).add({bytes, bytes.size() * 8}).finish().to_datum();
  }

  Datum random_member(Oid type) { return below(5) == 0 ? Datum::null() : random_value(type); }

  Datum random_array(const Type& type) {
    const bool is_vector = type.oid == oid::int2vector || type.oid == oid::oidvector;
    ArrayShape shape = is_vector ? ArrayShape::list(below(4), 0) : ArrayShape();
    for (std::size_t left = is_vector ? 0 : below(4); left > 0; --left) {
      shape.push_back({static_cast<std::int32_t>(1 + below(3)), static_cast<std::int32_t>(below(3)) - 1});
    }
    ArrayBuilder builder;
    while (builder.size() < shape.checked_size()) {
      builder.add(is_vector ? random_value(type.element) : random_member(type.element));
    }
    const Array array(builder.finish(arena, context.type(type.element), shape));
    return is_vector ? make_vector(arena, array.element_type(), array.unpack(arena)) : array.to_datum();
  }

  Datum random_record(const Type& type) {
    std::vector<Datum> values;
    values.reserve(type.fields.size());
    for (const Field& field : type.fields) values.push_back(field.dropped ? Datum::null() : random_member(field.type));
    return RecordLayout(context, type).make(arena, values);
  }

  Datum random_range(const Type& type) {
    const Range none = Range::none_of(context, type);
    Datum lower = random_member(type.element);
    Datum upper = random_member(type.element);
    if (none.compare_values(lower, upper) > 0) std::swap(lower, upper);
    return (below(8) == 0 ? none : none.between({lower, below(2) == 0, true}, {upper, below(2) == 0})).pack(arena);
  }

  std::mt19937 random_{GetParam()};
};

TEST_P(TextRoundTrip, TextFormGivesTheSameValue) {
  const ValueIo io(context, arena, GetParam());
  for (int round = 0; round < rounds; ++round) {
    context.settings.bytea_escape = round % 2 == 0;
    const Datum value = random_value(GetParam());
    ASSERT_TRUE(io.input(io.text(value)).identical(value)) << io.text(value);
  }
}

TEST_P(TextRoundTrip, BinaryFormGivesTheSameValue) {
  const ValueIo io(context, arena, GetParam());
  for (int round = 0; round < rounds; ++round) {
    context.settings.client_encoding = round % 2 == 0 ? nullptr : Encoding::find("SJIS");
    const Datum value = random_value(GetParam());
    ASSERT_TRUE(io.receive(binary_form(value)).identical(value)) << io.text(value);
  }
}

TEST_P(TextRoundTrip, OrderHashAndPrefixAgree) {
  const TypeOps& ops = *context.type(GetParam()).ops;
  for (int round = 0; round < rounds; ++round) {
    const Datum left = random_value(GetParam());
    const Datum right = round % 10 == 0 ? left.copy(arena) : random_value(GetParam());
    const int order = ops.compare(left, right, nullptr);
    ASSERT_EQ(order < 0, ops.compare(right, left, nullptr) > 0);
    ASSERT_TRUE(order != 0 || ops.hash(left, nullptr) == ops.hash(right, nullptr));
    if (ops.order_prefix == nullptr) continue;
    ASSERT_TRUE(order > 0 || ops.order_prefix(left, nullptr) <= ops.order_prefix(right, nullptr));
  }
}

TEST_P(TextRoundTrip, DamagedFormsGiveAValueOrAUserError) {
  const ValueIo io(context, arena, GetParam());
  for (int round = 0; round < rounds; ++round) {
    const Datum value = random_value(GetParam());
    std::string form = round % 2 == 0 ? binary_form(value) : std::string(io.text(value));
    if (form.empty()) continue;
    if (char& byte = form[below(form.size())]; byte >= 0) byte = "{}(),\"\\\x7f\x01"[below(9)];
    try {
      io.text(round % 2 == 0 ? io.receive(form) : io.input(form));
    } catch (const SqlError& error) {
      ASSERT_NE(error.state(), SqlState::internal_error) << error.what();
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Types, TextRoundTrip,
                         testing::Values(oid::text, oid::varchar, oid::bpchar, oid::name, oid::internal_char,
                                         oid::bytea, oid::bit, oid::varbit, oid::int4_array, oid::text_array,
                                         oid::bytea_array, oid::internal_char_array, oid::int2vector, oid::oidvector,
                                         oid::int4range, oid::int8range, mood, text_range, entry, entry_array));

}  // namespace
}  // namespace pgwisp
