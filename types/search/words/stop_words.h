#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_set>

namespace pgwisp::text_search {

/// One of the built-in lists, which last as long as the process.
struct StopWords {
  /// Raises 0A000 for any other name, which in PostgreSQL would be that of a file on the server.
  static const StopWords& named(std::string_view name);

  /// Tells the lists apart; never 0.
  std::uint8_t number;
  std::unordered_set<std::string_view> words;
};

/// Raises 22023 unless it could name one of PostgreSQL's data files.
void require_file_name(std::string_view name);

}  // namespace pgwisp::text_search
