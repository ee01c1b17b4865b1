#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Codes that are alike for English words that sound alike. They know the letters of ASCII.
namespace pgwisp::fuzzy {

/// Four characters, or none if the text has no letter.
std::string soundex(std::string_view text);
/// By Lawrence Philips's rules, as is the next.
std::string metaphone(std::string_view text, std::size_t longest);

struct DoubleCode {
  std::string primary;
  std::string alternate;
};
/// Each has four characters at most.
DoubleCode double_metaphone(std::string_view text);

/// Six digits for each way to say a name of Central or Eastern Europe; none if it has no letter. It knows Latin-1 too.
std::vector<std::string> daitch_mokotoff(std::string_view text);

}  // namespace pgwisp::fuzzy
