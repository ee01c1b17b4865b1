#include <algorithm>

#include "base/ascii.h"
#include "base/byte_reader.h"
#include "base/sql_error.h"
#include "runtime/interrupts.h"
#include "types/call_context.h"
#include "types/containers/record.h"
#include "types/containers/shared_ops.h"
#include "types/hash.h"
#include "types/registry.h"
#include "types/text/collation.h"
#include "types/text/define_orders.h"
#include "types/value_io.h"

// The I/O and the order of records and composite types.
namespace pgwisp {
namespace {

std::int32_t live_count(std::span<const Field> fields) { return std::ranges::count(fields, false, &Field::dropped); }

/// A value of the composite type `io.type`, with `read(field, its I/O)` for each field that is not dropped.
template <class Read>
Datum read_record(const Io& io, Read read) {
  check_stack_depth();
  const std::span<Datum> values = io.arena.make_array<Datum>(io.type.fields.size());
  for (std::size_t index = 0; index < values.size(); ++index) {
    const Field& field = io.type.fields[index];
    values[index] =
        field.dropped ? Datum::null() : read(field, ValueIo(io.context, io.arena, field.type, field.typmod));
  }
  return RecordLayout(io.context, io.type).make(io.arena, values);
}

/// Calls `visit(type, value)` for each field that is not dropped. For a composite type, the catalog decides which.
template <class Visit>
void for_each_field(const Record& record, CallContext& context, Visit visit) {
  const Type* composite = record.type() == oid::record ? nullptr : context.find_type(record.type());
  const std::size_t count = composite != nullptr ? composite->fields.size() : record.size();
  for (std::size_t index = 0; index < count; ++index) {
    if (composite != nullptr ? composite->fields[index].dropped : record.field_type(index).dropped()) continue;
    visit(index < record.size() ? record.field_type(index).oid : composite->fields[index].type, record[index]);
  }
}

Datum input_record(std::string_view text, const Io& io) {
  require_real_type(io.type);
  const auto malformed = [&](std::string_view detail) {
    return SqlError(SqlState::invalid_text_representation, "malformed record literal: \"{}\"", text)
        .detail("{}", detail);
  };
  std::string_view rest = ascii::trim(text);
  if (!rest.starts_with('(')) throw malformed("A record must start with \"(\".");
  rest.remove_prefix(1);
  Buffer member;
  bool is_first = true;
  const Datum record = read_record(io, [&](const Field&, const ValueIo& field) {
    if (!std::exchange(is_first, false)) {
      if (!rest.starts_with(',')) throw malformed("There are too few fields.");
      rest.remove_prefix(1);
    }
    if (rest.starts_with(',') || rest.starts_with(')')) return field.null();
    if (!read_member(rest, ",)", member)) throw malformed("The text ends too early.");
    return field.input(io.arena.copy(member.view()));
  });
  if (!rest.starts_with(')')) throw malformed("There are too many fields.");
  if (rest.size() > 1) throw malformed("There is more text after the closing parenthesis.");
  return record;
}

void output_record(Buffer& out, Datum value, const Io& io) {
  out.append('(');
  std::string_view separator;
  for_each_field(Record(value), io.context, [&](Oid type, Datum field) {
    out.append(std::exchange(separator, ","));
    if (!field.is_null()) output_member(out, ValueIo(io.context, io.arena, type), field, {.special = "(),"});
  });
  out.append(')');
}

Datum receive_record(ByteReader& in, const Io& io) {
  require_real_type(io.type);
  if (const auto count = in.read<std::int32_t>(); count != live_count(io.type.fields)) {
    throw SqlError(SqlState::datatype_mismatch, "wrong number of columns: {}, expected {}", count,
                   live_count(io.type.fields));
  }
  return read_record(io, [&](const Field& field, const ValueIo& field_io) {
    const Oid sent = in.read<Oid>();
    if (sent != field.type && std::max(sent, field.type) < oid::first_user_object) {
      throw SqlError(SqlState::datatype_mismatch, "binary data has type {} instead of expected {} in field \"{}\"",
                     sent, field.type, field.name);
    }
    return receive_member(in, field_io);
  });
}

void send_record(Buffer& out, Datum value, const Io& io) {
  std::int32_t count = 0;
  for_each_field(Record(value), io.context, [&](Oid, Datum) { ++count; });
  out.append_big_endian(count);
  for_each_field(Record(value), io.context, [&](Oid type, Datum field) {
    out.append_big_endian(type);
    send_member(out, ValueIo(io.context, io.arena, type), field);
  });
}

std::size_t skip_dropped(const Record& record, std::size_t index) {
  while (index < record.size() && record.field_type(index).dropped()) ++index;
  return index;
}

/// Values of one composite type, which may have been made before and after it gained or lost a field.
template <class CompareFields>
int compare_versions(const Record& left, const Record& right, CompareFields compare) {
  for (std::size_t index = 0; index < std::max(left.size(), right.size()); ++index) {
    const FieldType type = (index < left.size() ? left : right).field_type(index);
    if (type.dropped() || (index < right.size() && right.field_type(index).dropped())) continue;
    if (index < right.size() && right.field_type(index).representation != type.representation)
      throw outdated_field(index);
    if (const int order = compare(type, left[index], right[index])) return order;
  }
  return 0;
}

std::string type_label(Oid type) {
  const Type* builtin = registry::find_type(type);
  return builtin != nullptr ? std::string(builtin->display_name()) : std::to_string(type);
}

template <class CompareFields>
int compare_fields(const Record& left, const Record& right, CompareFields compare) {
  if (left.type() == right.type() && left.type() != oid::record) return compare_versions(left, right, compare);
  std::size_t in_left = skip_dropped(left, 0);
  std::size_t in_right = skip_dropped(right, 0);
  for (int number = 1; in_left < left.size() && in_right < right.size(); ++number) {
    const FieldType type = left.field_type(in_left);
    if (const Oid other = right.field_type(in_right).oid; other != type.oid) {
      throw SqlError(SqlState::datatype_mismatch,
                     "cannot compare dissimilar column types {} and {} at record column {}", type_label(type.oid),
                     type_label(other), number);
    }
    if (const int order = compare(type, left[in_left], right[in_right])) return order;
    in_left = skip_dropped(left, in_left + 1);
    in_right = skip_dropped(right, in_right + 1);
  }
  if (in_left == left.size() && in_right == right.size()) return 0;
  throw SqlError(SqlState::datatype_mismatch, "cannot compare record types with different numbers of columns");
}

/// Orders values by how they are stored, so that 1.0 and 1.00 differ.
int compare_stored(FieldType, Datum left, Datum right) {
  const auto image = [](Datum value) {
    return std::tuple(value.is_null(), value.borrows(), value.borrows() ? value.bytes() : "",
                      value.borrows() ? 0 : static_cast<std::uint64_t>(value.integer()), value.second_word(),
                      value.extra());
  };
  return static_cast<int>(image(left) > image(right)) - static_cast<int>(image(left) < image(right));
}

int compare_images(Datum left, Datum right, const Collation*) {
  return compare_fields(Record(left), Record(right), compare_stored);
}

constexpr auto functions =
    builtins(comparisons<"record_", oid::record, oid::record, compare_records>(),
             extremes<"record_", oid::record, compare_records>(),
             order_function<oid::record, oid::record, compare_records>("btrecordcmp"),
             order_function<oid::record, oid::record, compare_images>("btrecordimagecmp"),
             other_comparison<oid::record, compare_images, Comparison::equal>("record_image_eq", "*="),
             other_comparison<oid::record, compare_images, Comparison::not_equal>("record_image_ne", "*<>"),
             other_comparison<oid::record, compare_images, Comparison::less>("record_image_lt", "*<"),
             other_comparison<oid::record, compare_images, Comparison::less_equal>("record_image_le", "*<="),
             other_comparison<oid::record, compare_images, Comparison::greater>("record_image_gt", "*>"),
             other_comparison<oid::record, compare_images, Comparison::greater_equal>("record_image_ge", "*>="));

constexpr BuiltinClass classes[] = {
    {10036, oid::btree_method, "record_image_ops", oid::record, 3194, "", false, KeyComparison::stored_image},
    {10034, oid::btree_method, "record_ops", oid::record, 2994},
    {10035, oid::hash_method, "record_ops", oid::record, 6194},
};

}  // namespace

int compare_records(Datum left, Datum right, const Collation*) {
  return compare_fields(Record(left), Record(right), [](FieldType type, Datum left_field, Datum right_field) {
    return compare_members(type.representation, left_field, right_field, Collation::numbered(type.collation));
  });
}

/// NULL fields are left out, so that neither dropped fields nor added ones change the hash.
std::uint64_t hash_record(Datum value, const Collation*) {
  const Record record(value);
  std::uint64_t hash = 0;
  for (std::size_t index = 0; index < record.size(); ++index) {
    const FieldType type = record.field_type(index);
    if (record[index].is_null() || type.dropped()) continue;
    hash = hash_combine(hash, hash_member(type.representation, record[index], Collation::numbered(type.collation)));
  }
  return hash_word(hash);
}

constinit const TypeOps record_ops{.representation = oid::record,
                                   .input = input_record,
                                   .output = output_record,
                                   .receive = receive_record,
                                   .send = send_record,
                                   .compare = compare_records,
                                   .hash = hash_record};

extern constinit const Module record_module{.functions = functions, .classes = classes};

}  // namespace pgwisp
