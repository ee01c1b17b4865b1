#include <algorithm>

#include "runtime/interrupts.h"
#include "saved/values/value_forms.h"
#include "types/containers/array.h"
#include "types/containers/multirange.h"

/// PostgreSQL's binary formats will not do for these: reading them runs the checks of domains, which old values need
/// not pass, and they cannot hold what is saved otherwise.
namespace pgwisp::saved {
namespace {

class ArrayValues final : public ValueForm {
 public:
  ArrayValues(Oid element, ValueForms& forms) : elements_(forms.of(element)), type_(forms.context().type(element)) {}

  void encode(Buffer& out, Datum value) const override {
    const Array array(value);
    put_number(out, array.rank());
    for (int index = 0; index < array.rank(); ++index) {
      put_number(out, array.dimension(index).length);
      put_signed(out, array.dimension(index).lower);
    }
    for (const Datum element : array) elements_.write(out, element);
  }

  Datum decode(std::string_view bytes, Arena& arena) const override {
    check_stack_depth();
    Input in(bytes);
    ArrayShape shape;
    for (std::size_t rank = in.count(); rank > 0; --rank)
      shape.push_back({static_cast<std::int32_t>(in.count()), in.signed_number<std::int32_t>()});
    const std::size_t size = shape.checked_size();
    expect(size <= in.remaining(), "an array lacks elements");
    const std::span<Datum> elements = arena.make_array<Datum>(size);
    for (Datum& element : elements) element = elements_.read(in, arena);
    in.expect_end();
    // Only an int2vector or an oidvector has a dimension when it is empty.
    return size == 0 && shape.rank > 0 ? make_vector(arena, type_, elements)
                                       : make_array(arena, type_, elements, shape);
  }

 private:
  const ValueForm& elements_;
  ElementType type_;
};

/// Of `anyarray`, as statistics have it.
class OpenArrayValues final : public ValueForm {
 public:
  explicit OpenArrayValues(ValueForms& forms) : forms_(forms) {}

  void encode(Buffer& out, Datum value) const override {
    const Oid element = Array(value).element_type().oid;
    put_number(out, forms_.oid_to_write(element));
    ArrayValues(element, forms_).encode(out, value);
  }
  Datum decode(std::string_view bytes, Arena& arena) const override {
    Input in(bytes);
    const ArrayValues array(forms_.oid_as_read(in.number()), forms_);
    return array.decode(in.take(in.remaining()), arena);
  }

 private:
  ValueForms& forms_;
};

/// Each field has its type, which is not the declared one if that has changed since a view's constant was made.
class RowValues final : public ValueForm {
 public:
  RowValues(const Type& type, ValueForms& forms) : type_(type), forms_(forms), layout_(forms.context(), type) {
    for (const Field& field : type.fields) fields_.push_back(field.dropped ? nullptr : &forms.of(field.type));
  }

  void encode(Buffer& out, Datum value) const override {
    check_stack_depth();
    const Record record(value);
    for (std::size_t index = 0; index < fields_.size(); ++index) {
      if (fields_[index] == nullptr || record[index].is_null()) {
        put_number(out, oid::none);
        continue;
      }
      Oid held = record.field_type(index).oid;
      if (forms_.context().find_type(held) == nullptr) held = oid::void_type;
      put_number(out, forms_.oid_to_write(held));
      (held == type_.fields[index].type ? *fields_[index] : forms_.of(held)).write(out, record[index]);
    }
  }

  Datum decode(std::string_view bytes, Arena& arena) const override {
    check_stack_depth();
    Input in(bytes);
    const std::span<Datum> values = arena.make_array<Datum>(fields_.size());
    std::vector<Field> outdated;
    for (std::size_t index = 0; index < values.size(); ++index) {
      const Oid held = forms_.oid_as_read(in.number());
      values[index] = Datum::null();
      if (held == oid::none) continue;
      expect(fields_[index] != nullptr, "a dropped field has a value");
      const bool is_as_declared = held == type_.fields[index].type;
      values[index] = (is_as_declared ? *fields_[index] : forms_.of(held)).read(in, arena);
      if (is_as_declared) continue;
      if (outdated.empty()) outdated.assign(type_.fields.begin(), type_.fields.end());
      outdated[index] = {.type = held};
    }
    in.expect_end();
    if (outdated.empty()) return layout_.make(arena, values);
    Type as_it_was = type_;
    as_it_was.fields = outdated;
    return RecordLayout(forms_.context(), as_it_was).make(arena, values);
  }

 private:
  const Type& type_;
  ValueForms& forms_;
  RecordLayout layout_;
  /// Null for a dropped one.
  std::vector<const ValueForm*> fields_;
};

/// Of `record`: the value's own type, and then a row of that or else each field with its name and type.
class OpenRowValues final : public ValueForm {
 public:
  explicit OpenRowValues(ValueForms& forms) : forms_(forms) {}

  void encode(Buffer& out, Datum value) const override {
    check_stack_depth();
    const Record record(value);
    put_number(out, forms_.oid_to_write(record.type()));
    if (record.type() != oid::record) return forms_.of(record.type()).encode(out, value);
    Arena arena;
    for (std::size_t index = 0; const Field& field : record.fields(forms_.context(), arena)) {
      put_bytes(out, field.name);
      put_number(out, forms_.oid_to_write(field.type));
      if (!field.dropped) forms_.of(field.type).write(out, record[index]);
      ++index;
    }
  }

  Datum decode(std::string_view bytes, Arena& arena) const override {
    check_stack_depth();
    Input in(bytes);
    if (const Oid type = forms_.oid_as_read(in.number()); type != oid::record) {
      expect(forms_.context().type(type).kind == TypeKind::composite, "a record has a type that is no row");
      return forms_.of(type).decode(in.take(in.remaining()), arena);
    }
    std::vector<Field> fields;
    std::vector<Datum> values;
    while (in.remaining() > 0) {
      Field& field = fields.emplace_back(Field{in.bytes(), forms_.oid_as_read(in.number())});
      field.dropped = field.type == oid::none;
      values.push_back(field.dropped ? Datum::null() : forms_.of(field.type).read(in, arena));
    }
    return RecordLayout(forms_.context(), fields).make(arena, values);
  }

 private:
  ValueForms& forms_;
};

class RangeValues final : public ValueForm {
 public:
  RangeValues(const Type& type, ValueForms& forms)
      : bounds_(forms.of(type.element)), model_(Range::none_of(forms.context(), type)) {}

  const Range& model() const { return model_; }

  void put(Buffer& out, const Range& range) const {
    put_number(out, range.empty ? is_empty
                                : (range.lower.inclusive ? has_lower : 0) | (range.upper.inclusive ? has_upper : 0));
    if (range.empty) return;
    bounds_.write(out, range.lower.value);
    bounds_.write(out, range.upper.value);
  }
  Range take(Input& in, Arena& arena) const {
    check_stack_depth();
    const std::uint64_t flags = in.number();
    Range range = model_;
    range.empty = flags == is_empty;
    if (range.empty) return range;
    range.lower = {bounds_.read(in, arena), (flags & has_lower) != 0, true};
    range.upper = {bounds_.read(in, arena), (flags & has_upper) != 0, false};
    return range;
  }

  void encode(Buffer& out, Datum value) const override { put(out, Range::from(value)); }
  Datum decode(std::string_view bytes, Arena& arena) const override {
    Input in(bytes);
    const Range range = take(in, arena);
    in.expect_end();
    return range.pack(arena);
  }

 private:
  static constexpr unsigned is_empty = 1;
  /// The range includes that bound.
  static constexpr unsigned has_lower = 2;
  static constexpr unsigned has_upper = 4;

  const ValueForm& bounds_;
  Range model_;
};

class MultirangeValues final : public ValueForm {
 public:
  MultirangeValues(const Type& type, ValueForms& forms) : ranges_(forms.context().type(type.element), forms) {}

  void encode(Buffer& out, Datum value) const override {
    const Multirange held = Multirange::from(value);
    for (std::size_t index = 0; index < held.size(); ++index) ranges_.put(out, held[index]);
  }
  Datum decode(std::string_view bytes, Arena& arena) const override {
    std::vector<Range> ranges;
    for (Input in(bytes); in.remaining() > 0;) ranges.push_back(ranges_.take(in, arena));
    expect(std::ranges::none_of(ranges, &Range::empty), "a multirange has an empty range");
    return Multirange::pack(arena, ranges_.model(), ranges);
  }

 private:
  RangeValues ranges_;
};

}  // namespace

std::unique_ptr<ValueForm> make_container_form(const Type& type, ValueForms& forms) {
  if (type.is_array()) return std::make_unique<ArrayValues>(type.element, forms);
  if (type.ops->representation == oid::anyarray) return std::make_unique<OpenArrayValues>(forms);
  if (type.kind == TypeKind::composite) return std::make_unique<RowValues>(type, forms);
  if (type.oid == oid::record) return std::make_unique<OpenRowValues>(forms);
  if (type.kind == TypeKind::range) return std::make_unique<RangeValues>(type, forms);
  if (type.kind == TypeKind::multirange) return std::make_unique<MultirangeValues>(type, forms);
  return nullptr;
}

}  // namespace pgwisp::saved
