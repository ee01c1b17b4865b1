#include "types/search/values/vector.h"

#include <limits>

#include "base/ascii.h"
#include "base/sql_error.h"
#include "runtime/interrupts.h"

namespace pgwisp::text_search {
namespace {

constexpr int weight_bits = 2;
constexpr int top_weight = 3;

/// Where PostgreSQL's form of the lexemes ends once this one follows. Positions there are aligned, and have a count.
std::size_t size_after(std::size_t so_far, std::size_t text_size, std::size_t position_count) {
  const std::size_t end = so_far + text_size;
  return position_count == 0 ? end : end + end % 2 + (1 + position_count) * sizeof(Position);
}

std::size_t size_in_postgres(TsVector vector) {
  std::size_t size = 0;
  for (std::size_t index = 0; index < vector.size(); ++index)
    size = size_after(size, vector[index].text.size(), vector[index].position_count);
  return size + vector.size() * sizeof(std::uint32_t);
}

void require_storable(std::string_view text) {
  if (text.size() > max_lexeme_size) {
    throw SqlError(SqlState::program_limit_exceeded, "word is too long ({} bytes, max {} bytes)", text.size(),
                   max_lexeme_size);
  }
}

std::uint16_t rank_of(Position position) { return position.place() << weight_bits | (top_weight - position.weight()); }

int order_of(std::size_t left, std::size_t right) { return left < right ? -1 : left > right ? 1 : 0; }

int compare_lexemes(const Lexeme& left, const Lexeme& right) {
  if ((left.position_count == 0) != (right.position_count == 0)) return left.position_count == 0 ? 1 : -1;
  if (const int order = left.text.compare(right.text)) return order < 0 ? -1 : 1;
  if (const int order = order_of(right.position_count, left.position_count)) return order;
  for (std::size_t index = 0; index < left.position_count; ++index) {
    if (const int order = order_of(right[index].place(), left[index].place())) return order;
    if (const int order = order_of(right[index].weight(), left[index].weight())) return order;
  }
  return 0;
}

}  // namespace

SqlError vector_too_long(std::size_t size) {
  return {SqlState::program_limit_exceeded, "string is too long for tsvector ({} bytes, max {} bytes)", size,
          max_value_size};
}

int weight_named(char letter) {
  const std::size_t weight = weight_letters.find(ascii::to_upper(letter));
  return weight != std::string_view::npos ? static_cast<int>(weight) : -1;
}

TsVector::Range TsVector::find(std::string_view text, bool as_prefix) const {
  std::size_t low = 0;
  for (std::size_t high = size_; low < high;) {
    const std::size_t middle = (low + high) / 2;
    const std::string_view other = (*this)[middle].text;
    const bool begins_alike = other.empty() || text.empty() || other[0] == text[0];
    const int order =
        begins_alike ? other.compare(text) : static_cast<unsigned char>(other[0]) - static_cast<unsigned char>(text[0]);
    if (order == 0 && !as_prefix) return {middle, middle + 1};
    if (order < 0) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  std::size_t end = low;
  while (as_prefix && end < size_ && (*this)[end].text.starts_with(text)) ++end;
  return {low, end};
}

void VectorWriter::add(std::string_view text) {
  check_interrupts();
  require_storable(text);
  entries_.push_back({static_cast<std::uint32_t>(data_.size()), static_cast<std::uint16_t>(text.size()), 0});
  data_.append(text);
}

void VectorWriter::add(const Lexeme& lexeme) {
  add(lexeme.text);
  data_.append({lexeme.text.data() + lexeme.text.size(), lexeme.position_count * sizeof(Position)});
  entries_.back().position_count = lexeme.position_count;
}

void VectorWriter::add(Position position) {
  data_.commit(store(data_.reserve(sizeof position), position));
  ++entries_.back().position_count;
}

TsVector VectorWriter::finish(Arena& arena) {
  std::size_t measured = 0;
  for (const TsVector::Entry& entry : entries_) measured = size_after(measured, entry.size, entry.position_count);
  if (measured > max_value_size) throw vector_too_long(measured);
  const std::size_t size = sizeof(std::uint32_t) + entries_.size() * sizeof(TsVector::Entry) + data_.size();
  char* const bytes = arena.allocate(size);
  char* cursor = store(bytes, static_cast<std::uint32_t>(entries_.size()));
  for (const TsVector::Entry& entry : entries_) cursor = store(cursor, entry);
  std::ranges::copy(data_.view(), cursor);
  return TsVector({bytes, size});
}

void VectorWriter::clear() {
  entries_.clear();
  data_.clear();
}

void VectorBuilder::add(std::string_view text, Position position) {
  constexpr std::size_t head_size = sizeof(std::uint64_t);
  const std::size_t offset = texts_.size();
  require_storable(text);
  if (offset > std::numeric_limits<std::int32_t>::max()) throw vector_too_long(offset);
  char* const copy = texts_.reserve(text.size() + head_size);
  texts_.commit(std::ranges::copy(text, copy).out);
  store(copy + text.size(), std::uint64_t{0});
  words_.push_back({load_big_endian<std::uint64_t>(copy), static_cast<std::uint32_t>(offset),
                    static_cast<std::uint16_t>(text.size()), rank_of(position)});
}

void VectorBuilder::repeat_last(Position position) {
  Word word = words_.back();
  word.rank = rank_of(position);
  words_.push_back(word);
}

TsVector VectorBuilder::finish(Arena& arena, std::size_t position_limit) {
  const auto compare_tails = [this](const Word& left, const Word& right) {
    return std::max(left.size, right.size) > sizeof left.head ? text_of(left).compare(text_of(right)) : 0;
  };
  std::ranges::sort(words_, [&](const Word& left, const Word& right) {
    check_interrupts();
    if (left.head != right.head) return left.head < right.head;
    const int order = compare_tails(left, right);
    return order != 0 ? order < 0 : left.rank < right.rank;
  });
  writer_.clear();
  const Word* previous = nullptr;
  int previous_place = 0;
  for (const Word& word : words_) {
    if (previous == nullptr || previous->head != word.head || compare_tails(*previous, word) != 0) {
      writer_.add(text_of(word));
      previous_place = 0;
    }
    previous = &word;
    const int place = word.rank >> weight_bits;
    if (place != std::exchange(previous_place, place) && writer_.position_count() < position_limit)
      writer_.add(Position::at(place, top_weight - (word.rank & top_weight)));
  }
  return writer_.finish(arena);
}

void VectorBuilder::clear() {
  words_.clear();
  texts_.clear();
}

int compare_vectors(Datum left_value, Datum right_value, const Collation*) {
  const TsVector left = TsVector::from(left_value);
  const TsVector right = TsVector::from(right_value);
  int order = order_of(size_in_postgres(left), size_in_postgres(right));
  if (order == 0) order = order_of(left.size(), right.size());
  for (std::size_t index = 0; order == 0 && index < left.size(); ++index)
    order = compare_lexemes(left[index], right[index]);
  return order;
}

}  // namespace pgwisp::text_search
