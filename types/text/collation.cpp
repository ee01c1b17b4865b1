#include "types/text/collation.h"

#include <unicode/ucol.h>
#include <unicode/uloc.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <span>

#include "base/ascii.h"
#include "base/sql_error.h"
#include "runtime/latch.h"
#include "runtime/own_thread.h"
#include "types/hash.h"
#include "types/text/changes.h"
#include "types/text/icu_locale.h"
#include "types/text/icu_rules.h"
#include "types/text/libc_order.h"
#include "types/text/sort_key.h"

namespace pgwisp {
namespace {

constexpr std::size_t max_collations = 4096;

using Rules = std::optional<std::string>;

/// The one kind of Collation, which keeps ICU out of the header.
class OpenableCollation final : public Collation {
 public:
  OpenableCollation(std::string locale, Alphabet alphabet, bool deterministic, Rules rules, std::uint16_t number)
      : Collation(std::move(locale), alphabet, deterministic, number), rules_(std::move(rules)) {}

  const Rules& rules() const { return rules_; }
  bool is_open() const { return collator_.load(std::memory_order_acquire) != nullptr; }

  /// ICU lets threads share a collator that none of them changes.
  const UCollator* collator() const {
    UCollator* current = collator_.load(std::memory_order_acquire);
    if (current != nullptr) return current;
    UErrorCode status = U_ZERO_ERROR;
    UCollator* opened = rules_                        ? open_with_rules(locale(), *rules_, status)
                        : alphabet() == Alphabet::icu ? ucol_open(locale().c_str(), &status)
                                                      : open_libc_collator(locale(), status);
    if (U_FAILURE(status)) {
      throw SqlError(icu_error_state(), "could not open collator for locale \"{}\"{}: {}", locale(),
                     rules_ ? fmt::format(" with rules \"{}\"", *rules_) : "", u_errorName(status));
    }
    if (collator_.compare_exchange_strong(current, opened, std::memory_order_acq_rel)) return opened;
    ucol_close(opened);
    return current;
  }

 private:
  Rules rules_;
  mutable std::atomic<UCollator*> collator_ = nullptr;
};

const UCollator* collator_of(const Collation& collation) {
  return static_cast<const OpenableCollation&>(collation).collator();
}

/// By number. Entries are only ever added, and entry 0 stays null.
std::array<std::atomic<const Collation*>, max_collations> collations;
Latch<LatchRank::leaf> adding;

const OpenableCollation* intern(std::string_view locale, Alphabet alphabet, bool deterministic,
                                const Rules& rules = {}) {
  for (std::size_t number = 1; number < max_collations; ++number) {
    if (collations[number] == nullptr) {
      const Hold lock(adding);
      if (collations[number] == nullptr) {
        collations[number] = new OpenableCollation(std::string(locale), alphabet, deterministic, rules, number);
      }
    }
    const auto* known = static_cast<const OpenableCollation*>(collations[number].load());
    if (known->locale() == locale && known->alphabet() == alphabet && known->is_deterministic() == deterministic &&
        known->rules() == rules) {
      return known;
    }
  }
  throw SqlError(SqlState::program_limit_exceeded, "cannot use more than {} distinct locales", max_collations - 1);
}

/// Whether the name is `language_TERRITORY`.
bool is_libc_language(std::string_view name) {
  const std::size_t separator = name.find('_');
  return (separator == 2 || separator == 3) && name.size() == separator + 3 &&
         std::ranges::all_of(name.substr(0, separator), ascii::is_lower) &&
         std::ranges::all_of(name.substr(separator + 1), ascii::is_upper);
}

/// A libc locale's name without its code set; nothing if it is malformed.
std::optional<std::string_view> libc_language(std::string_view locale) {
  if (locale == "POSIX") return "C";
  const std::string_view language = locale.substr(0, locale.find('.'));
  const std::string code_set = ascii::to_lower(locale.substr(language.size()));
  if (!code_set.empty() && code_set != ".utf8" && code_set != ".utf-8") return std::nullopt;
  return language == "C" || is_libc_language(language) ? std::optional(language) : std::nullopt;
}

Alphabet libc_alphabet(std::string_view locale) {
  if (locale == "C" || locale == "POSIX") return Alphabet::ascii;
  return locale.starts_with("tr_") || locale.starts_with("az_") ? Alphabet::libc_turkic : Alphabet::libc;
}

std::optional<const Collation*> find_builtin(std::string_view locale) {
  if (locale == "C") return nullptr;
  if (locale == "C.UTF-8") return intern("C", Alphabet::unicode_simple, true);
  if (locale == "PG_UNICODE_FAST" && changes::full_unicode_locale.apply())
    return intern("C", Alphabet::unicode_full, true);
  return std::nullopt;
}

}  // namespace

Collation::Collation(std::string locale, Alphabet alphabet, bool deterministic, std::uint16_t number)
    : deterministic_(deterministic), alphabet_(alphabet), number_(number), locale_(std::move(locale)) {
  bytewise_ = alphabet != Alphabet::icu && locale_ == "C";
}

std::optional<const Collation*> Collation::find(std::string_view locale, CollationProvider provider, bool deterministic,
                                                const Rules& rules) {
  if (provider == CollationProvider::libc) return find(locale, locale);
  if (provider == CollationProvider::builtin) return find_builtin(locale);
  if (rules) require_modest_rules(*rules);
  const OpenableCollation* const collation = intern(locale, Alphabet::icu, deterministic, rules);
  // These raise an error if ICU refuses the locale or the rules.
  if (rules && !collation->is_open())
    run_on_own_thread([collation](const std::atomic<bool>&) { collation->collator(); });
  collation->collator();
  return collation;
}

std::optional<const Collation*> Collation::find(std::string_view lc_collate, std::string_view lc_ctype) {
  const std::optional<std::string_view> order = libc_language(lc_collate);
  if (!order || !libc_language(lc_ctype)) return std::nullopt;
  const Alphabet alphabet = libc_alphabet(lc_ctype);
  return order == "C" && alphabet == Alphabet::ascii ? nullptr : intern(*order, alphabet, true);
}

std::vector<std::string> Collation::icu_locales() {
  std::vector<std::string> tags{"und"};
  for (int index = 0; index < uloc_countAvailable(); ++index) {
    std::array<char, ULOC_FULLNAME_CAPACITY> tag{};
    UErrorCode status = U_ZERO_ERROR;
    const int size = uloc_toLanguageTag(uloc_getAvailable(index), tag.data(), tag.size(), 1, &status);
    if (U_SUCCESS(status)) tags.emplace_back(tag.data(), size);
  }
  return tags;
}

const Collation* Collation::numbered(std::uint16_t number) {
  return collations[number].load(std::memory_order_acquire);
}

int Collation::compare(std::string_view left, std::string_view right) const {
  if (left == right) return 0;
  UErrorCode status = U_ZERO_ERROR;
  const int order = ucol_strcollUTF8(collator_of(*this), left.data(), left.size(), right.data(), right.size(), &status);
  if (U_FAILURE(status)) throw SqlError(SqlState::internal_error, "collation failed: {}", u_errorName(status));
  if (order != 0 || !deterministic_) return order;
  return alphabet_ == Alphabet::icu ? left.compare(right) : break_libc_tie(left, right);
}

std::uint64_t Collation::hash(std::string_view text) const {
  return hash_sort_key(*this, text, [](std::string_view key, std::uint64_t) { return hash_bytes(key); }, 0);
}

std::uint64_t hash_sort_key(const Collation& collation, std::string_view text,
                            std::uint64_t (*hash)(std::string_view key, std::uint64_t seed), std::uint64_t seed) {
  const auto characters = icu::UnicodeString::fromUTF8(text);
  const auto write_key = [&](std::span<char> key) -> std::size_t {
    return ucol_getSortKey(collator_of(collation), characters.getBuffer(), characters.length(),
                           reinterpret_cast<std::uint8_t*>(key.data()), key.size());
  };
  std::array<char, 256> short_key{};
  const std::size_t size = write_key(short_key);
  if (size == 0) throw SqlError(SqlState::internal_error, "collation failed: no sort key");
  if (size <= short_key.size()) return hash({short_key.data(), size}, seed);
  std::string key(size, '\0');
  write_key(key);
  return hash(key, seed);
}

}  // namespace pgwisp
