#include "sql/exec/footprint/disk_image.h"

#include <algorithm>
#include <utility>

#include "base/memory_budget.h"
#include "runtime/interrupts.h"
#include "sql/context/statement_context.h"
#include "sql/exec/footprint/type_traits.h"
#include "types/containers/array.h"
#include "types/containers/multirange.h"
#include "types/json/jsonb.h"
#include "types/search/values/query.h"

namespace pgwisp {
namespace {

constexpr std::size_t length_header = 4;

/// Lays one value out. Its bytes start with room for its header, since alignment counts from there.
class DiskImage {
 public:
  explicit DiskImage(StatementContext& context) : context_(context) {}

  std::string of(Oid declared, Datum value) && {
    check_stack_depth();
    const Type& type = context_.base_type(declared);
    switch (type.ops->representation) {
      case oid::anyarray: add_array(Array(value)); break;
      case oid::record: add_record(Record(value)); break;
      case oid::anyrange: add_range(Range::from(value)); break;
      case oid::anymultirange: add_multirange(type.oid, Multirange::from(value)); break;
      case oid::jsonb: add_jsonb(Jsonb::from(value)); break;
      case text_search::tsvector_oid: add_vector(text_search::TsVector::from(value)); break;
      case text_search::tsquery_oid: add_query(text_search::TsQuery::from(value)); break;
      default: add_scalar(type, value);
    }
    return std::move(bytes_.erase(0, length_header));
  }

 private:
  void pad(char alignment) { bytes_.resize(aligned_offset(bytes_.size(), alignment)); }
  void add_word(std::size_t word) {
    bytes_.resize(bytes_.size() + sizeof(std::uint32_t));
    set_word(bytes_.size() - sizeof(std::uint32_t), word);
  }
  void set_word(std::size_t offset, std::size_t word) { store<std::uint32_t>(bytes_.data() + offset, word); }

  void add_scalar(const Type& type, Datum value) {
    if (type.ops->wire_form == WireForm::string || type.ops->send == nullptr) {
      if (value.borrows()) bytes_.append(value.bytes()).append(value.extra(), ' ');
    } else {
      Arena arena;
      Buffer sent;
      type.ops->send(sent, value, {context_, arena, type});
      // The binary format of a numeric has four short words before its digits. A stored one has one, or two if long.
      const std::size_t unstored = sent.size() > 136 ? 4 : 6;
      bytes_.append(sent.view().substr(type.oid == oid::numeric ? unstored : 0));
      if (type.length > 0 || type.oid == oid::numeric) std::reverse(bytes_.begin() + length_header, bytes_.end());
    }
    if (type.length > 0) bytes_.resize(length_header + type.length);
  }

  /// A value inside another. With `packs`, a short one has a header of one byte and no padding.
  void add_member(Oid type, Datum value, bool packs) {
    check_interrupts();
    if (value.is_null()) return;
    const StorageTraits traits = storage_traits(context_.catalog(), type);
    const std::string image = DiskImage(context_).of(type, value);
    check_value_size(bytes_.size() + image.size());
    if (traits.length == -1 && packs && image.size() < 127) {
      bytes_.push_back(static_cast<char>(image.size()));
    } else {
      pad(traits.alignment);
      if (traits.length == -1) add_word(image.size() * 4);
    }
    bytes_.append(image);
    if (!packs) pad(traits.alignment);
  }

  void add_null_map(std::size_t count, const auto& values) {
    const std::size_t start = bytes_.size();
    bytes_.resize(start + (count + 7) / 8);
    for (std::size_t index = 0; index < count; ++index) {
      char& flags = bytes_[start + index / 8];
      if (!values[index].is_null()) flags = static_cast<char>(flags | 1 << index % 8);
    }
  }

  void add_array(const Array& array) {
    add_word(array.rank());
    add_word(0);
    add_word(array.element_type().oid);
    for (int index = 0; index < array.rank(); ++index) add_word(array.dimension(index).length);
    for (int index = 0; index < array.rank(); ++index) add_word(array.dimension(index).lower);
    if (array.has_nulls()) add_null_map(array.size(), array);
    pad('d');
    for (const Datum element : array) add_member(array.element_type().oid, element, false);
  }

  void add_record(const Record& record) {
    constexpr std::size_t row_header = 23;
    add_word(UINT32_MAX);
    add_word(record.type());
    bytes_.resize(row_header);
    if (!record.none_null()) add_null_map(record.size(), record);
    pad('d');
    for (std::size_t index = 0; index < record.size(); ++index) {
      if (!record.field_type(index).dropped()) add_member(record.field_type(index).oid, record[index], true);
    }
  }

  void add_range(const Range& range) {
    add_word(range.type);
    add_member(range.subtype.oid, range.lower.value, true);
    add_member(range.subtype.oid, range.upper.value, true);
    bytes_.push_back(0);
  }

  /// A count, a word for each lexeme, and the lexemes, each with the count of its positions and those.
  void add_vector(text_search::TsVector vector) {
    add_word(vector.size());
    const std::size_t words = bytes_.size();
    const std::size_t start = words + vector.size() * sizeof(std::uint32_t);
    bytes_.resize(start);
    for (std::size_t index = 0; index < vector.size(); ++index) {
      const auto [text, count] = vector[index];
      set_word(words + index * sizeof(std::uint32_t),
               (count > 0 ? 1 : 0) | text.size() << 1 | (bytes_.size() - start) << 12);
      bytes_.append(text);
      if (count == 0) continue;
      pad('s');
      bytes_.append({static_cast<char>(count), static_cast<char>(count >> 8)});
      bytes_.append(text.data() + text.size(), count * sizeof(text_search::Position));
    }
  }

  /// A count, three words for each item, and the operands, each ended by a zero.
  void add_query(text_search::TsQuery query) {
    add_word(query.size());
    std::string operands;
    for (std::size_t index = 0; index < query.size(); ++index) {
      check_interrupts();
      const text_search::QueryItem item = query[index];
      const bool is_operand = item.arity() == 0;
      add_word(static_cast<std::size_t>(item.term));
      add_word(is_operand ? static_cast<std::uint32_t>(text_search::operand_checksum(query.text(item))) : item.offset);
      add_word(is_operand ? item.text_size | operands.size() << 12 : 0);
      if (is_operand) operands.append(query.text(item)).push_back('\0');
    }
    bytes_.append(operands);
  }

  /// A count, a word for each range but the first, a byte of flags for each, and their bounds.
  void add_multirange(Oid type, const Multirange& ranges) {
    const Oid subtype = ranges.model().subtype.oid;
    const char alignment = storage_traits(context_.catalog(), subtype).alignment;
    add_word(type);
    add_word(ranges.size());
    for (std::size_t index = 1; index < ranges.size(); ++index) add_word(index);
    bytes_.append(ranges.size(), '\0');
    pad(alignment);
    for (std::size_t index = 0; index < ranges.size(); ++index) {
      add_member(subtype, ranges[index].lower.value, true);
      add_member(subtype, ranges[index].upper.value, true);
      pad(alignment);
    }
  }

  /// A count, a word for each key and then for each value, and their bytes. A lone scalar is kept as an array of one.
  void add_jsonb(Jsonb container) {
    check_stack_depth();
    const std::size_t count = container.is_scalar() ? 1 : container.size();
    const std::size_t keys = container.kind() == JsonKind::object ? count : 0;
    pad('i');
    add_word(count | static_cast<std::size_t>(container.kind()) << 28);
    const std::size_t words = bytes_.size();
    const std::size_t start = words + (keys + count) * sizeof(std::uint32_t);
    bytes_.resize(start);
    for (std::size_t index = 0; index < keys + count; ++index) {
      check_interrupts();
      const std::size_t before = bytes_.size();
      std::size_t tag = 0;
      if (index < keys) {
        bytes_.append(container.key(index));
      } else {
        tag = add_jsonb_member(container.is_scalar() ? container : container[index - keys]);
      }
      // One word in 32 has where its part ends, and the others how long it is.
      const std::size_t extent = index % 32 == 0 ? (bytes_.size() - start) | 1U << 31 : bytes_.size() - before;
      set_word(words + index * sizeof(std::uint32_t), extent | tag << 28);
    }
  }

  /// Returns the tag of its word.
  std::size_t add_jsonb_member(Jsonb member) {
    switch (member.kind()) {
      case JsonKind::string: bytes_.append(member.string()); return 0;
      case JsonKind::number: {
        const std::string digits = DiskImage(context_).of(oid::numeric, member.number().to_datum());
        pad('i');
        add_word(digits.size() * 4);
        bytes_.append(digits);
        return 1;
      }
      case JsonKind::boolean: return member.boolean() ? 3 : 2;
      case JsonKind::null: return 4;
      default: add_jsonb(member); return 5;
    }
  }

  StatementContext& context_;
  std::string bytes_ = std::string(length_header, '\0');
};

}  // namespace

std::string disk_image(StatementContext& context, Oid type, Datum value) { return DiskImage(context).of(type, value); }

}  // namespace pgwisp
