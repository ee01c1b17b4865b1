#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "base/pg_version.h"

namespace pgwisp {
class Collation;
}

namespace pgwisp::text_search {

struct Option {
  std::string name;
  std::string value;
  /// It was written with no quotes.
  bool is_number = false;
};

/// What a dictionary makes of a word.
struct Lookup {
  enum Kind : std::uint8_t {
    unknown,
    stop_word,
    lexeme,
    /// The next dictionary is asked about `text` instead.
    replaced,
  };
  Kind kind = unknown;
  /// Valid until the dictionary is asked again.
  std::string_view text = {};
};

/// It serves one statement.
class Dictionary {
 public:
  virtual ~Dictionary() = default;
  virtual Lookup look_up(std::string_view word) = 0;
};

/// A kind of dictionary.
struct Template {
  std::string_view name;
  /// The functions that `pg_ts_template` names, which exist only for that.
  std::string_view init_function;
  std::string_view lexize_function;
  /// Raises an error for options that it does not take. `locale` says how letters become small.
  std::unique_ptr<Dictionary> (*make)(std::span<const Option> options, const Collation* locale);
  /// An extension that brings a template also brings a dictionary of the same name, with this one option.
  std::string_view option_name = {};
  std::string_view option_value = {};
};

extern const Template simple_template, snowball_template, synonym_template, ispell_template, thesaurus_template;

struct StemmedLanguage {
  std::string_view name;
  bool has_stop_words = false;
  /// Its configuration sends ASCII words to the English stemmer.
  bool borrows_english = false;
  Versions versions = {};
};

/// Those with a built-in configuration, in the order of their OIDs.
std::span<const StemmedLanguage> stemmed_languages();

}  // namespace pgwisp::text_search
