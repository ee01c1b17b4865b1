#pragma once

#include <algorithm>
#include <span>
#include <string_view>

#include "base/arena.h"
#include "base/buffer.h"
#include "base/charged_vector.h"
#include "base/sql_error.h"
#include "types/type.h"

namespace pgwisp::text_search {

inline constexpr Oid tsvector_oid = 3614;
inline constexpr std::size_t max_lexeme_size = 2047;
/// Of all the lexemes of a value.
inline constexpr std::size_t max_value_size = (1 << 20) - 1;
inline constexpr std::size_t max_position_count = 256;
inline constexpr int last_place = 16383;

SqlError vector_too_long(std::size_t size);

/// A place in a document, counted from 1, and a weight from 0 for D to 3 for A.
struct Position {
  static constexpr int weight_shift = 14;
  /// A place past the last becomes the last.
  static Position at(std::int64_t place, int weight = 0) {
    return {static_cast<std::uint16_t>(std::min<std::int64_t>(place, last_place) | weight << weight_shift)};
  }

  int place() const { return bits & last_place; }
  int weight() const { return bits >> weight_shift; }

  std::uint16_t bits;
};

inline constexpr std::string_view weight_letters = "DCBA";
/// Of a letter in either case; -1 for any other character.
int weight_named(char letter);

/// One entry of a vector, from which it borrows.
struct Lexeme {
  Position operator[](std::size_t index) const {
    return load<Position>(text.data() + text.size() + index * sizeof(Position));
  }

  std::string_view text;
  std::size_t position_count;
};

/// A view of a tsvector: a count, a table of entries, and each lexeme's bytes followed by its positions. Lexemes are in
/// the order of their bytes, and positions ascend.
class TsVector {
 public:
  struct Entry {
    std::uint32_t offset;
    std::uint16_t size;
    std::uint16_t position_count;
  };
  struct Range {
    std::size_t begin;
    std::size_t end;
  };

  static constexpr Oid type_oid = tsvector_oid;
  static TsVector from(Datum value) { return TsVector(value.bytes()); }

  explicit TsVector(std::string_view bytes) : bytes_(bytes), size_(load<std::uint32_t>(bytes.data())) {}
  Datum to_datum() const { return Datum::of_bytes(bytes_); }

  std::size_t size() const { return size_; }
  Lexeme operator[](std::size_t index) const {
    const char* table = bytes_.data() + sizeof(std::uint32_t);
    const auto entry = load<Entry>(table + index * sizeof(Entry));
    return {{table + size_ * sizeof(Entry) + entry.offset, entry.size}, entry.position_count};
  }
  /// The lexeme that equals the text, or all that begin with it.
  Range find(std::string_view text, bool as_prefix) const;

 private:
  std::string_view bytes_;
  std::size_t size_;
};

/// Makes vectors from lexemes that come in order, each followed by its positions in order.
class VectorWriter {
 public:
  void add(std::string_view text);
  /// With its positions.
  void add(const Lexeme& lexeme);
  void add(Position position);
  /// Of the last lexeme.
  std::size_t position_count() const { return entries_.back().position_count; }

  /// Raises 54000 if it is too large.
  TsVector finish(Arena& arena);
  void clear();

 private:
  ChargedVector<TsVector::Entry> entries_;
  Buffer data_;
};

/// Makes vectors from words that come in any order, and may repeat.
class VectorBuilder {
 public:
  /// A place of 0 stands for no position.
  void add(std::string_view text, Position position);
  /// Gives the last word another position.
  void repeat_last(Position position);
  std::size_t word_count() const { return words_.size(); }

  /// Each lexeme keeps its first `position_limit` places, each with its greatest weight.
  TsVector finish(Arena& arena, std::size_t position_limit = max_position_count);
  void clear();

 private:
  struct Word {
    /// The first bytes, as a number that sorts as they do.
    std::uint64_t head;
    std::uint32_t offset;
    std::uint16_t size;
    /// The place, and below it the weight inverted.
    std::uint16_t rank;
  };

  std::string_view text_of(const Word& word) const { return {texts_.view().data() + word.offset, word.size}; }

  ChargedVector<Word> words_;
  Buffer texts_;
  VectorWriter writer_;
};

/// The B-tree order, which begins with the size that PostgreSQL's form of a vector has.
int compare_vectors(Datum left, Datum right, const Collation* collation);

}  // namespace pgwisp::text_search
