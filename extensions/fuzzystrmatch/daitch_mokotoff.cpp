#include <algorithm>
#include <array>
#include <set>
#include <span>
#include <utility>

#include "base/ascii.h"
#include "extensions/fuzzystrmatch/phonetic_codes.h"
#include "runtime/interrupts.h"

namespace pgwisp::fuzzy {
namespace {

constexpr std::size_t code_length = 6;

/// The digits of one way to say some letters.
struct Sound {
  std::string_view at_start;
  std::string_view before_vowel;
  std::string_view elsewhere;

  bool is_vowel() const { return at_start == "0" || at_start == "1"; }
};

struct Rule {
  /// Each between blanks. "a", "e" and "t" stand for those letters with a hook or a comma below.
  std::string_view spellings;
  std::array<Sound, 2> sounds;
  std::size_t count = 1;

  std::span<const Sound> all() const { return std::span(sounds).first(count); }
};

constexpr Sound always(std::string_view digits) { return {digits, digits, digits}; }

constexpr Rule rules[] = {
    {" AI AJ AY EI EJ EY OI OJ OY UE UI UJ UY ", {{{"0", "1", ""}}}},
    {" AU ", {{{"0", "7", ""}}}},
    {" EU ", {{{"1", "1", ""}}}},
    {" A E I O U ", {{{"0", "", ""}}}},
    {" IA IE IO IU Y ", {{{"1", "", ""}}}},
    {" a e ", {{{"", "", "6"}, {}}}, 2},
    {" B F FB P PF PH V W ", {always("7")}},
    {" CHS KS X ", {{{"5", "54", "54"}}}},
    {" C CH ", {always("5"), always("4")}, 2},
    {" CK ", {always("5"), always("45")}, 2},
    {" CS CSZ CZ CZS DRS DRZ DS DSH DSZ DZ DZH DZS S SCH SH SZ TC TCH TRS TRZ TS TSCH TSH TSZ TTCH TTS TTSCH TTSZ TTZ "
     "TZ TZS Z ZH ZS ZSCH ZSH ",
     {always("4")}},
    {" D DT T TH ", {always("3")}},
    {" G K KH Q ", {always("5")}},
    {" H ", {{{"5", "5", ""}}}},
    {" J ", {{{"1", "", ""}, always("4")}}, 2},
    {" L ", {always("8")}},
    {" MN NM ", {always("66")}},
    {" M N ", {always("6")}},
    {" RS RZ ", {always("94"), always("4")}, 2},
    {" R ", {always("9")}},
    {" SC SCHTCH SCHTSCH SCHTSH SHCH SHTCH SHTSH STCH STRS STRZ STSCH STSH SZCS SZCZ ZDZ ZDZH ZHDZH ",
     {{{"2", "4", "4"}}}},
    {" SCHD SCHT SD SHD SHT ST SZD SZT ZD ZHD ", {{{"2", "43", "43"}}}},
    {" t ", {always("3"), always("4")}, 2},
};

/// The letters that the rules know, and nothing else.
std::string plain_letters(std::string_view text) {
  constexpr std::string_view from_a_grave = "AAAAAAACEEEEIIIIDNOOOOO OUUUUYDSAAAAAAACEEEEIIIIDNOOOOO OUUUUYDY";
  constexpr std::pair<std::string_view, char> hooked[] = {{"Ą", 'a'}, {"ą", 'a'}, {"Ę", 'e'}, {"ę", 'e'},
                                                          {"Ţ", 't'}, {"ţ", 't'}, {"Ț", 't'}, {"ț", 't'}};
  std::string letters;
  for (; !text.empty(); text.remove_prefix(1)) {
    check_interrupts();
    if (ascii::is_letter(text[0])) letters += ascii::to_upper(text[0]);
    if (text[0] == '\xC3' && from_a_grave[text[1] & 0x3F] != ' ') letters += from_a_grave[text[1] & 0x3F];
    for (const auto& [written, letter] : hooked) {
      if (text.starts_with(written)) letters += letter;
    }
  }
  return letters;
}

/// Takes the longest spelling off the front; null at the end.
const Rule* take_rule(std::string_view& letters) {
  constexpr std::size_t longest_spelling = 7;
  for (std::size_t size = std::min(letters.size(), longest_spelling); size > 0; --size) {
    const std::string spelling = std::string(" ").append(letters.substr(0, size)).append(" ");
    for (const Rule& rule : rules) {
      if (rule.spellings.find(spelling) == std::string_view::npos) continue;
      letters.remove_prefix(size);
      return &rule;
    }
  }
  return nullptr;
}

/// The readings of a word so far. Those with the same digits go on as one, as they do in PostgreSQL.
class Readings {
 public:
  void add(const Rule& rule, const Rule* next, bool is_first) {
    for (const Branch& branch : std::exchange(open_, {})) {
      for (const Sound& sound : rule.all()) {
        if (!branch.vowel_follows.contains(sound.is_vowel())) continue;
        for (const Sound& following : next != nullptr ? next->all() : std::span(&silence, 1)) {
          const bool is_vowel = following.is_vowel();
          extend(branch, is_first ? sound.at_start : is_vowel ? sound.before_vowel : sound.elsewhere, is_vowel);
        }
      }
    }
  }

  bool are_complete() const { return open_.empty(); }

  std::vector<std::string> finish() && {
    for (const Branch& branch : open_) complete(branch.digits);
    return std::move(codes_);
  }

 private:
  struct Branch {
    std::string digits;
    /// Of the last sound; 0 if it had none.
    std::set<char> last_digits;
    std::set<bool> vowel_follows;
  };
  static constexpr Sound silence{};

  void extend(const Branch& branch, std::string_view digits, bool vowel_follows) {
    const bool repeats = !digits.empty() && branch.last_digits.contains(digits.front());
    keep(std::string(branch.digits).append(digits.substr(repeats ? 1 : 0)), digits.empty() ? '\0' : digits.back(),
         vowel_follows);
    if (repeats && branch.last_digits.size() > 1) keep(branch.digits + digits.front(), digits.front(), vowel_follows);
  }

  void keep(const std::string& digits, char last_digit, bool vowel_follows) {
    if (digits.size() >= code_length) return complete(digits);
    const auto found = std::ranges::find(open_, digits, &Branch::digits);
    Branch& branch = found != open_.end() ? *found : open_.emplace_back(Branch{digits});
    branch.last_digits.insert(last_digit);
    branch.vowel_follows.insert(vowel_follows);
  }

  void complete(std::string digits) {
    digits.resize(code_length, '0');
    if (std::ranges::count(codes_, digits) == 0) codes_.push_back(std::move(digits));
  }

  std::vector<Branch> open_{Branch{"", {'\0'}, {false, true}}};
  std::vector<std::string> codes_;
};

}  // namespace

std::vector<std::string> daitch_mokotoff(std::string_view text) {
  const std::string letters = plain_letters(text);
  std::string_view rest = letters;
  const Rule* rule = take_rule(rest);
  if (rule == nullptr) return {};
  Readings readings;
  for (bool is_first = true; rule != nullptr && !readings.are_complete(); is_first = false) {
    check_interrupts();
    const Rule* next = take_rule(rest);
    readings.add(*std::exchange(rule, next), next, is_first);
  }
  return std::move(readings).finish();
}

}  // namespace pgwisp::fuzzy
