#pragma once

#include "types/search/values/vector.h"

namespace pgwisp::text_search {

inline constexpr Oid tsquery_oid = 3615;
inline constexpr int max_distance = 16384;

/// The operators have the numbers of the binary format.
enum class Term : std::uint8_t { operand, negation, conjunction, disjunction, phrase };

/// An operand or an operator of a query.
struct QueryItem {
  int arity() const { return term == Term::operand ? 0 : term == Term::negation ? 1 : 2; }
  bool admits(Position position) const { return weights == 0 || (weights >> position.weight() & 1) != 0; }

  Term term = Term::operand;
  /// Of an operand: a bit for each weight that it asks for, or none for any.
  std::uint8_t weights = 0;
  bool is_prefix = false;
  /// Items are compared as bytes in places, so they have no padding.
  std::uint8_t unused = 0;
  std::int16_t distance = 0;
  std::uint16_t text_size = 0;
  /// Where an operand's text begins, or how far on an operator's left operand is.
  std::uint32_t offset = 0;
};

/// A view of a tsquery: a count, the items, and the operands' texts. An operator is followed by its right operand, or
/// its only one, and then by its left. A query may have no items.
class TsQuery {
 public:
  static constexpr Oid type_oid = tsquery_oid;
  static TsQuery from(Datum value) { return TsQuery(value.bytes()); }

  explicit TsQuery(std::string_view bytes) : bytes_(bytes), size_(load<std::uint32_t>(bytes.data())) {}
  Datum to_datum() const { return Datum::of_bytes(bytes_); }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  QueryItem operator[](std::size_t index) const { return load<QueryItem>(bytes_.data() + start_of(index)); }
  std::string_view text(const QueryItem& operand) const {
    return {bytes_.data() + start_of(size_) + operand.offset, operand.text_size};
  }
  /// Of all the operands.
  std::size_t text_size() const { return bytes_.size() - start_of(size_); }

 private:
  static std::size_t start_of(std::size_t index) { return sizeof(std::uint32_t) + index * sizeof(QueryItem); }

  std::string_view bytes_;
  std::size_t size_;
};

/// Makes a query from items that come in its order.
class QueryWriter {
 public:
  /// It works out the offsets. Raises 54000 if the query grows too large.
  void add(QueryItem item, std::string_view text = {});
  void add(TsQuery query);
  /// Whether the items so far are one whole query.
  bool is_whole() const { return is_whole_; }
  TsQuery finish(Arena& arena) const;

 private:
  ChargedVector<QueryItem> items_;
  /// The operators whose left operands have not begun.
  ChargedVector<std::uint32_t> waiting_;
  Buffer texts_;
  bool is_whole_ = false;
};

/// A query as a tree, while it is put together. A negation has only `right`.
struct QueryNode {
  QueryItem item;
  std::string_view text;
  const QueryNode* left = nullptr;
  const QueryNode* right = nullptr;
};

/// A null root gives the empty query.
TsQuery pack(Arena& arena, const QueryNode* root);
void write_query(Buffer& out, TsQuery query);

/// What PostgreSQL orders operands by, before their bytes.
std::int32_t operand_checksum(std::string_view text);
/// The B-tree order, which knows nothing of weights and prefixes.
int compare_queries(Datum left, Datum right, const Collation* collation);

}  // namespace pgwisp::text_search
