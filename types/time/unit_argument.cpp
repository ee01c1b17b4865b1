#include "types/time/unit_argument.h"

#include "base/ascii.h"
#include "base/sql_error.h"

namespace pgwisp {

UnitArgument::UnitArgument(std::string_view word, std::string_view type, bool is_field)
    : word_(ascii::to_lower(word)), type_(type) {
  if (is_field && word_ == "epoch") return;
  if (const std::optional<TimeUnit> unit = find_time_unit(word_)) {
    unit_ = *unit;
    return;
  }
  const std::optional<DateWord> label = is_field ? find_date_word(word_) : std::nullopt;
  if (!label || label->kind != DateWord::Kind::label)
    throw SqlError(SqlState::invalid_parameter_value, "unit \"{}\" not recognized for type {}", word_, type_);
  unit_ = static_cast<TimeUnit>(label->value);
}

void UnitArgument::raise_unsupported() const {
  throw SqlError(SqlState::feature_not_supported, "unit \"{}\" not supported for type {}", word_, type_);
}

}  // namespace pgwisp
