#include "types/json/jsonb.h"

#include <algorithm>
#include <array>

#include "base/arena.h"
#include "base/memory_budget.h"
#include "runtime/interrupts.h"

namespace pgwisp {
namespace {

using Part = JsonbBuilder::Part;

bool key_precedes(std::string_view left, std::string_view right) {
  return left.size() != right.size() ? left.size() < right.size() : left < right;
}

template <class T>
void append_bytes(Buffer& out, const T& value) {
  out.commit(store(out.reserve(sizeof value), value));
}

template <class T>
int three_way(T left, T right) {
  return static_cast<int>(left > right) - static_cast<int>(left < right);
}

int compare_nested(Jsonb left, Jsonb right) {
  check_stack_depth();
  if (left.kind() != right.kind()) return three_way(left.kind(), right.kind());
  if (left.kind() == JsonKind::number) return numeric::compare(left.number(), right.number());
  if (left.is_scalar()) return left.string().compare(right.string());
  if (left.size() != right.size()) return three_way(left.size(), right.size());
  for (std::size_t index = 0; index < left.size(); ++index) {
    if (const int order = left.kind() == JsonKind::object ? left.key(index).compare(right.key(index)) : 0) return order;
    if (const int order = compare_nested(left[index], right[index])) return order;
  }
  return 0;
}

void start_line(Buffer& out, int indent) {
  out.append('\n');
  out.append(4 * static_cast<std::size_t>(indent), ' ');
  check_value_size(out.size());
}

}  // namespace

std::string_view json_kind_name(JsonKind kind) {
  static constexpr std::array<std::string_view, 6> names{"null", "string", "number", "boolean", "array", "object"};
  return names[static_cast<std::size_t>(kind)];
}

Jsonb Jsonb::of_bool(bool value) { return Jsonb({value ? "\3\1" : "\3", 2}); }

Jsonb Jsonb::of_number(Arena& arena, Numeric value) {
  JsonbBuilder builder;
  builder.add_number(value);
  return builder.finish(arena);
}

Jsonb Jsonb::of_string(Arena& arena, std::string_view value) {
  JsonbBuilder builder;
  builder.add_string(value);
  return builder.finish(arena);
}

Numeric Jsonb::number() const {
  const auto value = load<Datum>(bytes_.data() + 1);
  return Numeric::from(value.borrows() ? value.moved_to(bytes_.data() + 1 + sizeof value) : value);
}

std::string_view Jsonb::part(std::size_t index) const {
  const std::size_t count = kind() == JsonKind::object ? 2 * size() : size();
  const auto found = load<Part>(bytes_.end() - sizeof(std::uint32_t) - (count - index) * sizeof(Part));
  return {bytes_.data() + found.offset, found.size};
}

std::span<JsonChild<Jsonb>> Jsonb::children(Arena& arena) const {
  const auto all = arena.make_array<JsonChild<Jsonb>>(size());
  for (std::size_t index = 0; index < all.size(); ++index)
    all[index] = {kind() == JsonKind::object ? key(index) : "", (*this)[index]};
  return all;
}

std::optional<Jsonb> Jsonb::field(std::string_view name) const {
  if (kind() != JsonKind::object) return std::nullopt;
  std::size_t low = 0;
  for (std::size_t high = size(); low < high;) {
    const std::size_t middle = (low + high) / 2;
    if (key_precedes(key(middle), name)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low < size() && key(low) == name ? std::optional((*this)[low]) : std::nullopt;
}

std::optional<Jsonb> Jsonb::element(std::int64_t index) const {
  if (kind() != JsonKind::array) return std::nullopt;
  const auto position = static_cast<std::size_t>(index < 0 ? index + static_cast<std::int64_t>(size()) : index);
  return position < size() ? std::optional((*this)[position]) : std::nullopt;
}

void Jsonb::write(Buffer& out, int indent) const {
  check_stack_depth();
  switch (kind()) {
    case JsonKind::null: return out.append("null");
    case JsonKind::string: return write_json_string(out, string());
    case JsonKind::number: return numeric::write(out, number());
    case JsonKind::boolean: return out.append(boolean() ? "true" : "false");
    default: break;
  }
  const bool is_object = kind() == JsonKind::object;
  out.append(is_object ? '{' : '[');
  for (std::size_t index = 0; index < size(); ++index) {
    if (index > 0) out.append(indent < 0 ? ", " : ",");
    if (indent >= 0) start_line(out, indent + 1);
    if (is_object) {
      write_json_string(out, key(index));
      out.append(": ");
    }
    (*this)[index].write(out, indent < 0 ? indent : indent + 1);
  }
  if (indent >= 0) start_line(out, indent);
  out.append(is_object ? '}' : ']');
}

std::string_view Jsonb::text(Arena& arena) const {
  Buffer out;
  write(out);
  return arena.copy(out.view());
}

void JsonbBuilder::end_part(std::size_t offset) {
  check_interrupts();
  check_value_size(bytes_.size());
  if (!open_.empty())
    parts_.push_back(
        {static_cast<std::uint32_t>(offset - open_.back().offset), static_cast<std::uint32_t>(bytes_.size() - offset)});
}

void JsonbBuilder::add(Jsonb value) { add_key(value.bytes()); }

void JsonbBuilder::add_key(std::string_view key) {
  const std::size_t offset = bytes_.size();
  bytes_.append(key);
  end_part(offset);
}

void JsonbBuilder::add_number(Numeric value) {
  const std::size_t offset = bytes_.size();
  const Datum datum = value.to_datum();
  bytes_.append(static_cast<char>(JsonKind::number));
  append_bytes(bytes_, datum.borrows() ? datum.moved_to(nullptr) : datum);
  if (datum.borrows()) bytes_.append(datum.bytes());
  end_part(offset);
}

void JsonbBuilder::add_string(std::string_view value) {
  const std::size_t offset = bytes_.size();
  bytes_.append(static_cast<char>(JsonKind::string));
  bytes_.append(value);
  end_part(offset);
}

void JsonbBuilder::open(JsonKind kind) {
  open_.push_back({bytes_.size(), parts_.size()});
  bytes_.append(static_cast<char>(kind));
}

void JsonbBuilder::sort_members(std::size_t first_part) {
  const char* container = bytes_.data() + open_.back().offset;
  const auto key_of = [&](const std::pair<Part, Part>& member) {
    return std::string_view(container + member.first.offset, member.first.size);
  };
  std::vector<std::pair<Part, Part>> members;
  members.reserve((parts_.size() - first_part) / 2);
  for (std::size_t part = first_part; part < parts_.size(); part += 2)
    members.emplace_back(parts_[part], parts_[part + 1]);
  std::ranges::stable_sort(members, key_precedes, key_of);
  parts_.resize(first_part);
  for (std::size_t index = 0; index < members.size(); ++index) {
    if (index + 1 == members.size() || key_of(members[index]) != key_of(members[index + 1]))
      parts_.insert(parts_.end(), {members[index].first, members[index].second});
  }
}

void JsonbBuilder::close() {
  const Container container = open_.back();
  const bool is_object = bytes_.data()[container.offset] == static_cast<char>(JsonKind::object);
  if (is_object) sort_members(container.first_part);
  const std::span<const Part> parts = std::span(parts_).subspan(container.first_part);
  for (const Part& part : parts) append_bytes(bytes_, part);
  append_bytes(bytes_, static_cast<std::uint32_t>(is_object ? parts.size() / 2 : parts.size()));
  parts_.resize(container.first_part);
  open_.pop_back();
  end_part(container.offset);
}

Jsonb JsonbBuilder::finish(Arena& arena) const { return Jsonb(arena.copy(bytes_.view())); }

int compare_jsonb(Jsonb left, Jsonb right) {
  // At the top, and only there, an empty array is less than any scalar.
  const auto is_empty_array = [](Jsonb value) { return value.kind() == JsonKind::array && value.size() == 0; };
  if (is_empty_array(left) && right.is_scalar()) return -1;
  if (is_empty_array(right) && left.is_scalar()) return 1;
  return compare_nested(left, right);
}

void write_json_string(Buffer& out, std::string_view text) {
  static constexpr std::string_view special = "\"\\\b\f\n\r\t";
  static constexpr std::string_view letters = "\"\\bfnrt";
  static constexpr std::string_view hex_digits = "0123456789abcdef";
  out.append('"');
  while (true) {
    const auto* stop =
        std::ranges::find_if(text, [](unsigned char byte) { return byte < ' ' || byte == '"' || byte == '\\'; });
    out.append({text.begin(), stop});
    if (stop == text.end()) break;
    out.append('\\');
    if (const std::size_t known = special.find(*stop); known != std::string_view::npos) {
      out.append(letters[known]);
    } else {
      out.append("u00");
      out.append(hex_digits[*stop >> 4]);
      out.append(hex_digits[*stop & 15]);
    }
    text = {stop + 1, text.end()};
  }
  out.append('"');
}

}  // namespace pgwisp
