#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/buffer.h"
#include "types/numbers/decimal/numeric.h"

namespace pgwisp {

/// In the order in which jsonb sorts them.
enum class JsonKind : char { null, string, number, boolean, array, object };

std::string_view json_kind_name(JsonKind kind);

/// A member of an object, or an element of an array, which has no key.
template <class Document>
struct JsonChild {
  std::string_view key;
  Document value;
};

/// A view of a jsonb value. Its first byte is its kind. An array or object then has its parts' bytes, a table of
/// where each part is, and their count; so it is written in one pass, and each part is a value with no copy.
class Jsonb {
 public:
  static constexpr Oid type_oid = oid::jsonb;
  static Jsonb from(Datum value) { return Jsonb(value.bytes()); }
  static Jsonb parse(Arena& arena, std::string_view text);
  static Jsonb of_bool(bool value);
  static Jsonb of_number(Arena& arena, Numeric value);
  static Jsonb of_string(Arena& arena, std::string_view value);

  /// JSON's null.
  Jsonb() : bytes_("\0", 1) {}
  explicit Jsonb(std::string_view bytes) : bytes_(bytes) {}
  Datum to_datum() const { return Datum::of_bytes(bytes_); }
  std::string_view bytes() const { return bytes_; }

  JsonKind kind() const { return static_cast<JsonKind>(bytes_[0]); }
  bool is_scalar() const { return kind() < JsonKind::array; }
  bool boolean() const { return bytes_[1] != 0; }
  Numeric number() const;
  std::string_view string() const { return bytes_.substr(1); }
  std::string_view string(Arena&) const { return string(); }

  /// The number of elements or members. Members are in order of their keys' lengths, then bytes.
  std::size_t size() const { return load<std::uint32_t>(bytes_.end() - sizeof(std::uint32_t)); }
  Jsonb operator[](std::size_t index) const { return Jsonb(part(kind() == JsonKind::object ? 2 * index + 1 : index)); }
  std::string_view key(std::size_t index) const { return part(2 * index); }
  std::span<JsonChild<Jsonb>> children(Arena& arena) const;
  /// These two give nothing for a value of another kind. A negative index counts from the end.
  std::optional<Jsonb> field(std::string_view name) const;
  std::optional<Jsonb> element(std::int64_t index) const;
  std::optional<Jsonb> field(Arena&, std::string_view name) const { return field(name); }
  std::optional<Jsonb> element(Arena&, std::int64_t index) const { return element(index); }

  /// With an `indent` of 0 or more, on several lines.
  void write(Buffer& out, int indent = -1) const;
  std::string_view text(Arena& arena) const;

 private:
  std::string_view part(std::size_t index) const;

  std::string_view bytes_;
};

/// Builds one jsonb value from the outside in. Of members with one key, the last is kept.
class JsonbBuilder {
 public:
  void add(Jsonb value);
  void add_number(Numeric value);
  void add_string(std::string_view value);
  void add_key(std::string_view key);
  /// Starts an array or an object.
  void open(JsonKind kind);
  void close();
  Jsonb finish(Arena& arena) const;

  struct Part {
    std::uint32_t offset;
    std::uint32_t size;
  };

 private:
  struct Container {
    std::size_t offset;
    std::size_t first_part;
  };

  void end_part(std::size_t offset);
  void sort_members(std::size_t first_part);

  Buffer bytes_;
  /// Those of the open containers.
  std::vector<Part> parts_;
  std::vector<Container> open_;
};

int compare_jsonb(Jsonb left, Jsonb right);

/// Appends the text as a JSON string.
void write_json_string(Buffer& out, std::string_view text);

}  // namespace pgwisp
