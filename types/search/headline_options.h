#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace pgwisp {
class CallContext;
}

namespace pgwisp::text_search {

struct HeadlineOptions {
  /// From a list such as `MaxWords=7, StartSel="<em>"`. Raises 42601 or 22023 for a bad one.
  static HeadlineOptions parse(std::string_view text, CallContext& context);

  std::int64_t max_words = 35;
  std::int64_t min_words = 15;
  /// A word of no more bytes does not begin or end a headline.
  std::int64_t short_word = 3;
  std::int64_t max_fragments = 0;
  bool highlights_all = false;
  std::string start_mark = "<b>";
  std::string stop_mark = "</b>";
  std::string fragment_delimiter = " ... ";
};

}  // namespace pgwisp::text_search
