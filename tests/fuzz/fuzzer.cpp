// libFuzzer's entry points. $PGWISP_FUZZ_TARGET names the target.
#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <random>
#include <vector>

#include "tests/fuzz/sandbox.h"
#include "tests/fuzz/targets.h"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace pgwisp::fuzz {
namespace {

const Target& chosen_target() {
  static const char* const name = std::getenv("PGWISP_FUZZ_TARGET");
  static const auto found = std::ranges::find(targets(), name != nullptr ? name : "", &Target::name);
  require(found != targets().end(), "PGWISP_FUZZ_TARGET names no target");
  return *found;
}

constexpr std::string_view edge_values[] = {"NULL",
                                            "0",
                                            "-1",
                                            "2147483647",
                                            "-2147483648",
                                            "9223372036854775807",
                                            "1e308",
                                            "0.000001",
                                            "''",
                                            "'NaN'",
                                            "'infinity'",
                                            "'{}'",
                                            "'{{1,2},{3,NULL}}'",
                                            "'[]'",
                                            "'é'",
                                            "ARRAY[1]",
                                            "ROW()",
                                            "ROW(1, NULL)",
                                            "(SELECT 1)",
                                            "(SELECT t FROM t)",
                                            "true",
                                            "*",
                                            "t",
                                            "DEFAULT",
                                            "count(*)",
                                            "generate_series(1, 2)",
                                            "$1"};

/// The words, numbers and strings.
std::vector<std::string_view> words_of(std::string_view text) {
  const auto is_word_part = [](char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; };
  std::vector<std::string_view> words;
  for (std::size_t start = 0, end = 0; start < text.size(); start = std::max(end, start + 1)) {
    end = text[start] == '\'' ? std::min(text.find('\'', start + 1), text.size() - 1) + 1
                              : std::find_if_not(text.begin() + start, text.end(), is_word_part) - text.begin();
    if (end > start) words.push_back(text.substr(start, end - start));
  }
  return words;
}

/// Replaces a few words with others, which unlike a change of bytes often leaves SQL that parses.
std::string with_other_words(std::string text, unsigned seed) {
  std::minstd_rand random(seed);
  for (std::size_t count = 1 + random() % (1 + text.size() / 200); count > 0; --count) {
    const std::vector<std::string_view> words = words_of(text);
    if (words.empty()) break;
    const std::string_view old = words[random() % words.size()];
    const std::string other(random() % 2 == 0 ? words[random() % words.size()]
                                              : edge_values[random() % std::size(edge_values)]);
    text.replace(old.data() - text.data(), old.size(), other);
  }
  return text;
}

}  // namespace
}  // namespace pgwisp::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  pgwisp::fuzz::chosen_target().run({reinterpret_cast<const char*>(data), size});
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  const std::string_view name = pgwisp::fuzz::chosen_target().name;
  if ((name != "statements" && name != "plpgsql") || seed % 4 == 0) return LLVMFuzzerMutate(data, size, max_size);
  char* const text = reinterpret_cast<char*>(data);
  return pgwisp::fuzz::with_other_words({text, size}, seed).copy(text, max_size);
}
