#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pgwisp {

class Arena;

/// As `pg_collation.collprovider`.
enum class CollationProvider : char { builtin = 'b', libc = 'c', icu = 'i' };
enum class LetterCase : std::uint8_t { lower, upper, title, folded };
/// Whose rules say what is a letter, a digit or a space, and what a letter's other case is: LC_CTYPE.
enum class Alphabet : std::uint8_t {
  ascii,
  libc,
  /// As `libc`, but the capital of i has a dot, and the small I has none.
  libc_turkic,
  icu,
  /// The builtin provider's C.UTF-8: Unicode's letters, each mapped to one other, and POSIX's digits and punctuation.
  unicode_simple,
  /// Its PG_UNICODE_FAST: Unicode's own classes, and its full mappings in no particular language.
  unicode_full,
};

/// How text is ordered, and how its case is mapped. A null pointer is the "C" collation: bytewise, with the
/// case of ASCII letters only. Instances never die, and any thread may use them; ICU opens on first use.
class Collation {
 public:
  /// The collation for a locale, such as "C.UTF-8" or "en_US.utf8" of libc, or "de-u-co-phonebk" of ICU.
  /// "C" and "POSIX" give a null pointer, and a malformed name gives nothing. ICU stands in for libc's languages.
  /// ICU's `rules` follow those of its locale.
  static std::optional<const Collation*> find(std::string_view locale,
                                              CollationProvider provider = CollationProvider::libc,
                                              bool deterministic = true, const std::optional<std::string>& rules = {});
  /// Of libc, with the order of one locale and the alphabet of another.
  static std::optional<const Collation*> find(std::string_view lc_collate, std::string_view lc_ctype);
  /// ICU's locales as language tags, "und" included. PostgreSQL names their collations tag + "-x-icu".
  static std::vector<std::string> icu_locales();
  /// A small number that stands for the collation inside values, for as long as the process lives.
  static std::uint16_t number_of(const Collation* collation) { return collation == nullptr ? 0 : collation->number_; }
  static const Collation* numbered(std::uint16_t number);

  Collation(const Collation&) = delete;
  Collation& operator=(const Collation&) = delete;

  bool orders_bytewise() const { return bytewise_; }
  /// Whether only identical bytes are equal.
  bool is_deterministic() const { return deterministic_; }
  Alphabet alphabet() const { return alphabet_; }
  /// The locale that orders, with no code set.
  const std::string& locale() const { return locale_; }

  /// For a collation that does not order bytewise.
  int compare(std::string_view left, std::string_view right) const;
  /// For a collation that is not deterministic.
  std::uint64_t hash(std::string_view text) const;

 protected:
  Collation(std::string locale, Alphabet alphabet, bool deterministic, std::uint16_t number);
  ~Collation() = default;

 private:
  bool bytewise_;
  bool deterministic_;
  Alphabet alphabet_;
  std::uint16_t number_;
  std::string locale_;
};

inline bool orders_bytewise(const Collation* collation) { return collation == nullptr || collation->orders_bytewise(); }
inline Alphabet alphabet_of(const Collation* collation) {
  return collation == nullptr ? Alphabet::ascii : collation->alphabet();
}
inline bool is_deterministic(const Collation* collation) {
  return collation == nullptr || collation->is_deterministic();
}

inline int compare_strings(std::string_view left, std::string_view right, const Collation* collation) {
  return orders_bytewise(collation) ? left.compare(right) : collation->compare(left, right);
}

/// `lower`, `upper`, `initcap` or `casefold`, in the arena.
std::string_view map_case(Arena& arena, std::string_view text, LetterCase target, const Collation* collation);

}  // namespace pgwisp
