#pragma once

#include <memory>

#include "types/text/regex/regex.h"

namespace pgwisp::regex {

/// A compiled pattern on loan from a small pool that all threads share, so that the states which one statement
/// has worked out serve the next.
class BorrowedRegex {
 public:
  BorrowedRegex() = default;
  BorrowedRegex(const BorrowedRegex&) = delete;
  BorrowedRegex& operator=(const BorrowedRegex&) = delete;
  ~BorrowedRegex() { give_back(); }

  /// Valid until the next call, which costs nothing if it asks for the same.
  Regex& get(std::string_view pattern, Options options);

 private:
  struct Entry {
    Entry(std::string_view text, Options given) : pattern(text), options(given), regex(text, given) {}

    std::string pattern;
    Options options;
    Regex regex;
  };
  struct Pool;

  void give_back();

  std::unique_ptr<Entry> entry_;
};

}  // namespace pgwisp::regex
