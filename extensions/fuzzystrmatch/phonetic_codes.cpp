#include "extensions/fuzzystrmatch/phonetic_codes.h"

#include "extensions/fuzzystrmatch/word_cursor.h"

namespace pgwisp::fuzzy {
namespace {

/// Any other character than a letter stands for itself.
char soundex_digit(char c) {
  constexpr std::string_view digits = "01230120022455012623010202";
  return ascii::is_letter(c) ? digits[ascii::to_upper(c) - 'A'] : c;
}

constexpr std::string_view vowels = "AEIOU";
constexpr std::string_view softening = "EIY";

/// How some letters sound, and how many they are.
struct Sound {
  std::string_view code;
  int letters = 1;
};

Sound when(bool is_heard, std::string_view code) { return {is_heard ? code : ""}; }

/// It takes no letters if the word begins in no special way.
Sound opening_sound(const WordCursor& word) {
  if (word.has(0, {"AE"})) return {"E", 2};
  if (word.has(0, {"GN", "KN", "PN"})) return {"N", 2};
  if (word.has(0, {"WR"})) return {"R", 2};
  if (word.has(0, {"WH"})) return {"H", 2};
  if (word[0] == 'W' && word.is_any(1, vowels)) return {"W", 2};
  if (word[0] == 'X') return {"S"};
  return word.is_any(0, vowels) ? Sound{word.word().substr(word.place(), 1)} : Sound{"", 0};
}

Sound sound_of_c(const WordCursor& word) {
  if (word.has(1, {"IA"})) return {"X", 2};
  if (word.is_any(1, softening)) return when(word[-1] != 'S', "S");
  if (word[1] == 'H') return {word[2] == 'R' || word[-1] == 'S' ? "K" : "X", 2};
  return {"K"};
}

Sound sound_of_g(const WordCursor& word) {
  if (word[1] == 'H') return word.is_any(-3, "BDH") || word[-4] == 'H' ? Sound{""} : Sound{"F", 2};
  if (word[1] == 'N') return when(ascii::is_letter(word[2]) && !word.has(2, {"ED"}), "K");
  return {word.is_any(1, softening) && word[-1] != 'G' ? "J" : "K"};
}

Sound sound_of_s(const WordCursor& word) {
  if (word.has(1, {"IO", "IA"})) return {"X"};
  if (word[1] == 'H') return {"X", 2};
  return word.has(1, {"CHW"}) ? Sound{"X", 3} : Sound{"S"};
}

Sound sound_of_t(const WordCursor& word) {
  if (word.has(1, {"IO", "IA"})) return {"X"};
  return word[1] == 'H' ? Sound{"0", 2} : Sound{"T"};
}

Sound next_sound(const WordCursor& word) {
  const std::string_view letter = word.word().substr(word.place(), 1);
  if (word[0] == word[-1] && word[0] != 'C') return {""};
  switch (word[0]) {
    case 'B': return when(word[-1] != 'M', letter);
    case 'C': return sound_of_c(word);
    case 'D': return word[1] == 'G' && word.is_any(2, softening) ? Sound{"J", 2} : Sound{"T"};
    case 'G': return sound_of_g(word);
    case 'H': return when(word.is_any(1, vowels) && !word.is_any(-1, "CGPST"), letter);
    case 'K': return when(word[-1] != 'C', letter);
    case 'P': return {word[1] == 'H' ? "F" : letter};
    case 'Q': return {"K"};
    case 'S': return sound_of_s(word);
    case 'T': return sound_of_t(word);
    case 'V': return {"F"};
    case 'W':
    case 'Y': return when(word.is_any(1, vowels), letter);
    case 'X': return {"KS"};
    case 'Z': return {"S"};
    default: return when(word.is_any(0, "FJLMNR"), letter);
  }
}

}  // namespace

std::string soundex(std::string_view text) {
  constexpr std::size_t size = 4;
  std::string code;
  for (std::size_t place = 0; place < text.size() && code.size() < size; ++place) {
    if (!ascii::is_letter(text[place])) continue;
    if (code.empty()) {
      code += ascii::to_upper(text[place]);
    } else if (const char digit = soundex_digit(text[place]); digit != '0' && digit != soundex_digit(text[place - 1])) {
      code += digit;
    }
  }
  if (!code.empty()) code.resize(size, '0');
  return code;
}

std::string metaphone(std::string_view text, std::size_t longest) {
  WordCursor word(text);
  while (word.remaining() > 0 && !ascii::is_letter(word[0])) word.advance(1);
  std::string code;
  for (Sound sound = opening_sound(word);; sound = next_sound(word)) {
    code += sound.code;
    word.advance(sound.letters);
    if (word.remaining() <= 0) return code.substr(0, longest);
  }
}

}  // namespace pgwisp::fuzzy
