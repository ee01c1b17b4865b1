#include "types/search/words/stop_words.h"

#include <algorithm>
#include <array>
#include <mutex>

#include "base/sql_error.h"

namespace pgwisp::text_search {
namespace {

struct WordList {
  std::string_view language;
  /// Each is followed by a blank.
  std::string_view words;
};

constexpr WordList lists[] = {
#include "types/search/words/stop_words.inc"
};

}  // namespace

const StopWords& StopWords::named(std::string_view name) {
  require_file_name(name);
  const auto* list = std::ranges::find(lists, name, &WordList::language);
  if (list == std::end(lists)) throw not_supported(fmt::format("the list of stop words \"{}\"", name));
  static std::array<StopWords, std::size(lists)> sets;
  static std::array<std::once_flag, std::size(lists)> filled;
  const auto index = static_cast<std::size_t>(list - lists);
  std::call_once(filled[index], [&] {
    sets[index].number = index + 1;
    for (std::string_view rest = list->words; !rest.empty(); rest.remove_prefix(rest.find(' ') + 1))
      sets[index].words.insert(rest.substr(0, rest.find(' ')));
  });
  return sets[index];
}

void require_file_name(std::string_view name) {
  if (name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string_view::npos)
    throw SqlError(SqlState::invalid_parameter_value, "invalid text search configuration file name \"{}\"", name);
}

}  // namespace pgwisp::text_search
