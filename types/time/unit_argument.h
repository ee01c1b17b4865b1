#pragma once

#include <string>

#include "types/time/time_words.h"

namespace pgwisp {

/// The unit that extract, date_part or date_trunc is asked for, and the errors that name it.
class UnitArgument {
 public:
  /// Raises 22023 if the word is no unit. Only fields, not lengths, include "dow", "epoch" and the like.
  UnitArgument(std::string_view word, std::string_view type, bool is_field);

  TimeUnit get() const { return unit_; }
  [[noreturn]] void raise_unsupported() const;

 private:
  std::string word_;
  std::string_view type_;
  TimeUnit unit_ = TimeUnit::epoch;
};

}  // namespace pgwisp
