#include "extensions/vector/values.h"

#include <array>

#include "base/sql_error.h"
#include "runtime/interrupts.h"
#include "types/numbers/floats/floating.h"

namespace pgwisp::pgvector {

Sparse Sparse::of(Arena& arena, std::int32_t dimensions, std::span<const Element> elements) {
  const std::string_view bytes(reinterpret_cast<const char*>(elements.data()), elements.size_bytes());
  return from(Datum::of_bytes(elements.empty() ? "" : arena.copy(bytes), dimensions));
}

void require_dimensions(std::string_view type, std::int64_t dimensions, std::int32_t most) {
  if (dimensions < 1) throw SqlError(SqlState::data_exception, "{} must have at least 1 dimension", type);
  if (dimensions > most)
    throw SqlError(SqlState::program_limit_exceeded, "{} cannot have more than {} dimensions", type, most);
}

void require_expected(std::int32_t expected, std::int32_t dimensions) {
  if (expected >= 0 && expected != dimensions)
    throw SqlError(SqlState::data_exception, "expected {} dimensions, not {}", expected, dimensions);
}

void require_finite(std::string_view type, float element) {
  if (std::isnan(element)) throw SqlError(SqlState::data_exception, "NaN not allowed in {}", type);
  if (std::isinf(element)) throw SqlError(SqlState::data_exception, "infinite value not allowed in {}", type);
}

void raise_out_of_range(std::string_view type, std::string_view number) {
  throw SqlError(SqlState::numeric_value_out_of_range, "\"{}\" is out of range for type {}", number, type);
}

void raise_out_of_range(std::string_view type, float number) {
  std::array<char, float_text_room> text{};
  raise_out_of_range(type, std::string_view(text.data(), write_float(text.data(), number)));
}

void raise_different(std::string_view type, std::int32_t left, std::int32_t right) {
  throw SqlError(SqlState::data_exception, "different {} dimensions {} and {}", type, left, right);
}

Builder<Sparse>::Builder(Arena& arena, std::int64_t dimensions, std::int32_t typmod)
    : arena_(arena), dimensions_(static_cast<std::int32_t>(dimensions)) {
  require_dimensions(Sparse::name, dimensions, Sparse::max_dimensions);
  require_expected(typmod, dimensions_);
}

void Builder<Sparse>::set(std::int32_t axis, float value) {
  check_interrupts();
  require_finite(Sparse::name, value);
  if (value != 0) elements_.push_back({axis, value});
}

}  // namespace pgwisp::pgvector
