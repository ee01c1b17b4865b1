#include "types/search/words/dictionary.h"

#include <libstemmer.h>

#include <algorithm>
#include <array>
#include <vector>

#include "base/arena.h"
#include "base/ascii.h"
#include "base/sql_error.h"
#include "types/hash.h"
#include "types/search/words/stop_words.h"
#include "types/text/collation.h"

namespace pgwisp::text_search {
namespace {

constexpr StemmedLanguage languages[] = {
    {"arabic"},
    {"armenian"},
    {"basque"},
    {"catalan"},
    {"danish", true},
    {"dutch", true},
    {"english", true},
    {"finnish", true},
    {"french", true},
    {"german", true},
    {"greek"},
    {"hindi", false, true},
    {"hungarian", true},
    {"indonesian"},
    {"irish"},
    {"italian", true},
    {"lithuanian"},
    {"nepali", true},
    {"norwegian", true},
    {"portuguese", true},
    {"romanian"},
    {"russian", true, true},
    {"serbian"},
    {"spanish", true},
    {"swedish", true},
    {"tamil"},
    {"turkish", true},
    {"yiddish"},
    {"estonian", false, false, since(18)},
};

/// The one algorithm that is no language's own. Its number follows theirs.
constexpr std::string_view porter = "porter";

class LowerCase {
 public:
  explicit LowerCase(const Collation* locale)
      : locale_(locale), has_plain_ascii_(alphabet_of(locale) != Alphabet::libc_turkic) {}

  /// It is the word itself, or valid until the next call.
  std::string_view of(std::string_view word) {
    int seen = 0;
    for (const char byte : word) seen |= (byte & 0x80) | (ascii::is_upper(byte) ? 1 : 0);
    if (seen == 0) return word;
    if (seen == 1 && has_plain_ascii_ && word.size() <= short_word_.size()) {
      std::ranges::transform(word, short_word_.begin(), [](char byte) { return ascii::to_lower(byte); });
      return {short_word_.data(), word.size()};
    }
    arena_.reset();
    return map_case(arena_, word, LetterCase::lower, locale_);
  }

 private:
  const Collation* locale_;
  bool has_plain_ascii_;
  std::array<char, 64> short_word_{};
  Arena arena_;
};

bool is_stop_word(const StopWords* list, std::string_view word) {
  return word.empty() || (list != nullptr && list->words.contains(word));
}

class SimpleDictionary final : public Dictionary {
 public:
  SimpleDictionary(const Collation* locale, const StopWords* stop_words, bool accepts)
      : lower_case_(locale), stop_words_(stop_words), accepts_(accepts) {}

  Lookup look_up(std::string_view word) override {
    word = lower_case_.of(word);
    if (is_stop_word(stop_words_, word)) return {Lookup::stop_word};
    return {accepts_ ? Lookup::lexeme : Lookup::unknown, word};
  }

 private:
  LowerCase lower_case_;
  const StopWords* stop_words_;
  bool accepts_;
};

/// What a dictionary made of a short word.
struct KnownStem {
  static constexpr std::size_t room = 29;

  /// Its algorithm and its stop words; 0 while the entry is unused.
  std::uint16_t dictionary = 0;
  std::uint8_t word_size = 0;
  std::uint8_t stem_size = 0;
  Lookup::Kind kind = Lookup::unknown;
  std::array<char, room> word{};
  std::array<char, room> stem{};
};

/// A thread's stemmers, and the stems that they found last. Nothing here may be held while a task is suspended.
struct Stemmers {
  static constexpr std::size_t known_count = 1 << 14;
  struct Deleter {
    void operator()(sb_stemmer* stemmer) const { sb_stemmer_delete(stemmer); }
  };

  static Stemmers& of_thread() {
    thread_local Stemmers own;
    if (own.known.empty()) own.known = std::vector<KnownStem>(known_count);
    return own;
  }

  std::string_view stem(std::size_t algorithm, std::string_view word) {
    auto& stemmer = started[algorithm];
    if (stemmer == nullptr) {
      const std::string name(algorithm < std::size(languages) ? languages[algorithm].name : porter);
      stemmer.reset(sb_stemmer_new(name.c_str(), "UTF_8"));
      if (stemmer == nullptr) throw not_supported(fmt::format("stemming {} with this build of libstemmer", name));
    }
    const sb_symbol* found =
        sb_stemmer_stem(stemmer.get(), reinterpret_cast<const sb_symbol*>(word.data()), static_cast<int>(word.size()));
    if (found == nullptr) throw std::bad_alloc();
    const auto size = static_cast<std::size_t>(sb_stemmer_length(stemmer.get()));
    return size > 0 ? std::string_view(reinterpret_cast<const char*>(found), size) : word;
  }

  std::array<std::unique_ptr<sb_stemmer, Deleter>, std::size(languages) + 1> started;
  std::vector<KnownStem> known;
};

class SnowballDictionary final : public Dictionary {
 public:
  SnowballDictionary(const Collation* locale, const StopWords* stop_words, std::size_t algorithm)
      : lower_case_(locale),
        stop_words_(stop_words),
        algorithm_(algorithm),
        number_((algorithm + 1) << 8 | (stop_words != nullptr ? stop_words->number : 0)) {}

  Lookup look_up(std::string_view original) override {
    constexpr std::size_t longest_stemmed = 1000;
    const std::string_view word = lower_case_.of(original);
    if (original.size() > longest_stemmed) return {Lookup::lexeme, word};
    Stemmers& stemmers = Stemmers::of_thread();
    KnownStem& known = stemmers.known[(hash_bytes(word) + number_) % Stemmers::known_count];
    if (known.dictionary == number_ && std::string_view(known.word.data(), known.word_size) == word) {
      short_stem_ = known.stem;
      return {known.kind, {short_stem_.data(), known.stem_size}};
    }
    const Lookup::Kind kind = is_stop_word(stop_words_, word) ? Lookup::stop_word : Lookup::lexeme;
    stem_ = kind == Lookup::lexeme ? stemmers.stem(algorithm_, word) : "";
    if (std::max(word.size(), stem_.size()) <= KnownStem::room) {
      known = {number_, static_cast<std::uint8_t>(word.size()), static_cast<std::uint8_t>(stem_.size()), kind};
      std::ranges::copy(word, known.word.begin());
      std::ranges::copy(stem_, known.stem.begin());
    }
    return {kind, stem_};
  }

 private:
  LowerCase lower_case_;
  const StopWords* stop_words_;
  std::size_t algorithm_;
  std::uint16_t number_;
  std::array<char, KnownStem::room> short_stem_{};
  std::string stem_;
};

/// The two options of a template; null for one that is not given.
struct Settings {
  Settings(std::span<const Option> options, std::string_view own_name, std::string_view taker) {
    for (const Option& option : options) {
      const bool is_own = option.name == ascii::to_lower(own_name);
      if (!is_own && option.name != "stopwords")
        throw SqlError(SqlState::invalid_parameter_value, "unrecognized {} parameter: \"{}\"", taker, option.name);
      if (is_own ? own != nullptr : stop_words != nullptr)
        throw SqlError(SqlState::invalid_parameter_value, "multiple {} parameters", is_own ? own_name : "StopWords");
      if (is_own) own = &option;
      if (!is_own && !option.value.empty()) stop_words = &StopWords::named(option.value);
    }
  }

  const Option* own = nullptr;
  const StopWords* stop_words = nullptr;
};

bool boolean_of(const Option& option) {
  const std::string word = ascii::to_lower(option.value);
  if (option.is_number ? word == "1" : word == "true" || word == "on") return true;
  if (option.is_number ? word == "0" : word == "false" || word == "off") return false;
  throw SqlError(SqlState::syntax_error, "{} requires a Boolean value", option.name);
}

std::unique_ptr<Dictionary> make_simple(std::span<const Option> options, const Collation* locale) {
  const Settings settings(options, "Accept", "simple dictionary");
  return std::make_unique<SimpleDictionary>(locale, settings.stop_words,
                                            settings.own == nullptr || boolean_of(*settings.own));
}

std::unique_ptr<Dictionary> make_snowball(std::span<const Option> options, const Collation* locale) {
  const Settings settings(options, "Language", "Snowball");
  if (settings.own == nullptr) throw SqlError(SqlState::invalid_parameter_value, "missing Language parameter");
  const std::string name = ascii::to_lower(settings.own->value);
  const auto* language = std::ranges::find(languages, name, &StemmedLanguage::name);
  if (language != std::end(languages) ? !language->versions.apply() : name != porter) {
    throw SqlError(SqlState::undefined_object, R"(no Snowball stemmer available for language "{}" and encoding "UTF8")",
                   settings.own->value);
  }
  return std::make_unique<SnowballDictionary>(locale, settings.stop_words, language - languages);
}

std::unique_ptr<Dictionary> make_from_files(std::span<const Option>, const Collation*) {
  throw not_supported("a text search dictionary that reads files (synonym, ispell or thesaurus)");
}

}  // namespace

constinit const Template simple_template{"simple", "dsimple_init", "dsimple_lexize", make_simple};
constinit const Template snowball_template{"snowball", "dsnowball_init", "dsnowball_lexize", make_snowball};
constinit const Template synonym_template{"synonym", "dsynonym_init", "dsynonym_lexize", make_from_files};
constinit const Template ispell_template{"ispell", "dispell_init", "dispell_lexize", make_from_files};
constinit const Template thesaurus_template{"thesaurus", "thesaurus_init", "thesaurus_lexize", make_from_files};

std::span<const StemmedLanguage> stemmed_languages() { return languages; }

}  // namespace pgwisp::text_search
