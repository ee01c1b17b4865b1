#include "types/text/collation.h"

#include <unicode/ucol.h>
#include <unicode/uiter.h>
#include <unicode/uloc.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>

#include "base/ascii.h"
#include "base/sql_error.h"
#include "types/hash.h"

namespace pgwisp {
namespace {

constexpr std::size_t max_collations = 4096;

/// The one kind of Collation, which keeps ICU out of the header.
class OpenableCollation final : public Collation {
 public:
  OpenableCollation(std::string locale, CollationProvider provider, bool bytewise, bool deterministic,
                    std::uint16_t number)
      : Collation(std::move(locale), provider, bytewise, deterministic, number) {}

  /// ICU lets threads share a collator that none of them changes.
  const UCollator* collator() const {
    UCollator* current = collator_.load(std::memory_order_acquire);
    if (current != nullptr) return current;
    UErrorCode status = U_ZERO_ERROR;
    UCollator* opened = ucol_open(locale().c_str(), &status);
    if (U_FAILURE(status)) {
      throw SqlError(SqlState::invalid_parameter_value, "could not open collator for locale \"{}\": {}", locale(),
                     u_errorName(status));
    }
    if (collator_.compare_exchange_strong(current, opened, std::memory_order_acq_rel)) return opened;
    ucol_close(opened);
    return current;
  }

 private:
  mutable std::atomic<UCollator*> collator_ = nullptr;
};

const UCollator* collator_of(const Collation& collation) {
  return static_cast<const OpenableCollation&>(collation).collator();
}

/// By number. Entries are only ever added, and entry 0 stays null.
std::array<std::atomic<const Collation*>, max_collations> collations;
std::mutex adding;

const Collation* intern(std::string_view locale, CollationProvider provider, bool bytewise, bool deterministic) {
  for (std::size_t number = 1; number < max_collations; ++number) {
    if (collations[number] == nullptr) {
      const std::lock_guard lock(adding);
      if (collations[number] == nullptr) {
        collations[number] = new OpenableCollation(std::string(locale), provider, bytewise, deterministic, number);
      }
    }
    const Collation* known = collations[number];
    if (known->locale() == locale && known->provider() == provider && known->is_deterministic() == deterministic) {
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

}  // namespace

Collation::Collation(std::string locale, CollationProvider provider, bool bytewise, bool deterministic,
                     std::uint16_t number)
    : bytewise_(bytewise),
      deterministic_(deterministic),
      provider_(provider),
      number_(number),
      locale_(std::move(locale)) {}

std::optional<const Collation*> Collation::find(std::string_view locale, CollationProvider provider,
                                                bool deterministic) {
  if (provider == CollationProvider::icu) return intern(locale, provider, false, deterministic);
  if (locale == "C" || locale == "POSIX") return nullptr;
  const std::string_view language = locale.substr(0, locale.find('.'));
  const std::string code_set = ascii::to_lower(locale.substr(language.size()));
  if (!code_set.empty() && code_set != ".utf8" && code_set != ".utf-8") return std::nullopt;
  if (language != "C" && !is_libc_language(language)) return std::nullopt;
  return intern(language, provider, language == "C", true);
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
  return order == 0 && deterministic_ ? left.compare(right) : order;
}

std::uint64_t Collation::hash(std::string_view text) const {
  UCharIterator characters;
  uiter_setUTF8(&characters, text.empty() ? "" : text.data(), text.size());
  // Each part is computed from the start of the text, so a long text is hashed by the start of its key.
  std::array<std::uint8_t, 256> key{};
  std::array<std::uint32_t, 2> state{};
  UErrorCode status = U_ZERO_ERROR;
  const int size = ucol_nextSortKeyPart(collator_of(*this), &characters, state.data(), key.data(), key.size(), &status);
  if (U_FAILURE(status)) throw SqlError(SqlState::internal_error, "collation failed: {}", u_errorName(status));
  return hash_bytes({reinterpret_cast<const char*>(key.data()), static_cast<std::size_t>(size)});
}

}  // namespace pgwisp
