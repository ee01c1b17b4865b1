#include <algorithm>
#include <deque>

#include "base/pg_version.h"
#include "catalog/built_in/system_objects.h"
#include "runtime/latch.h"
#include "types/text/collation.h"

namespace pgwisp::catalog {
namespace {

using Provider = CollationDefinition::Provider;

constexpr Oid first_icu_collation = 15000;
constexpr std::string_view icu_suffix = "-x-icu";

CollationDefinition define(Oid oid, std::string_view name, Provider provider, std::string_view locale) {
  CollationDefinition collation;
  collation.oid = oid;
  collation.schema = system_schema;
  collation.name = name;
  collation.provider = provider;
  collation.locale = collation.ctype = locale;
  return collation;
}

struct FixedCollation {
  Oid oid;
  std::string_view name;
  Provider provider;
  std::string_view locale;
  Versions versions = {};
};

constexpr FixedCollation fixed_rows[] = {
    {oid::default_collation, "default", Provider::database_default, ""},
    {oid::c_collation, "C", Provider::libc, "C"},
    {oid::posix_collation, "POSIX", Provider::libc, "POSIX"},
    {12340, "ucs_basic", Provider::libc, "C", until(15)},
    {962, "ucs_basic", Provider::libc, "C", {.since = 16, .until = 16}},
    {962, "ucs_basic", Provider::builtin, "C", since(17)},
    {963, "unicode", Provider::icu, "und", since(16)},
    {811, "pg_c_utf8", Provider::builtin, "C.UTF-8", since(17)},
    {6411, "pg_unicode_fast", Provider::builtin, "PG_UNICODE_FAST", since(18)},
    {12341, "C.utf8", Provider::libc, "C.utf8"},
    {12342, "und-x-icu", Provider::icu, "und"},
    {12343, "en_US.utf8", Provider::libc, "en_US.utf8"},
    {12344, "en_US", Provider::libc, "en_US.utf8"},
};

const std::vector<CollationDefinition>& fixed_collations() {
  static const auto all = [] {
    std::vector<CollationDefinition> made;
    for (const FixedCollation& row : fixed_rows) {
      if (row.versions.apply()) made.push_back(define(row.oid, row.name, row.provider, row.locale));
    }
    return made;
  }();
  return all;
}

/// ICU's locales get their OIDs as they are first named, so that start-up need not open ICU.
struct NamedIcuCollations {
  Latch<LatchRank::first_use> mutex;
  std::deque<CollationDefinition> all PGWISP_GUARDED_BY(mutex);
};

NamedIcuCollations& icu_collations() {
  static NamedIcuCollations named;
  return named;
}

template <class List, class Value, class Member>
const CollationDefinition* find_in(const List& collations, const Value& value, Member member) {
  const auto found = std::ranges::find(collations, value, member);
  return found != collations.end() ? &*found : nullptr;
}

}  // namespace

const CollationDefinition* builtin_collation(Oid collation) {
  if (collation < first_icu_collation) return find_in(fixed_collations(), collation, &Object::oid);
  NamedIcuCollations& named = icu_collations();
  const Hold guard(named.mutex);
  return find_in(named.all, collation, &Object::oid);
}

const CollationDefinition* builtin_collation(std::string_view name) {
  if (const CollationDefinition* fixed = find_in(fixed_collations(), name, &Object::name)) return fixed;
  if (!name.ends_with(icu_suffix)) return nullptr;
  static const std::vector<std::string> locales = Collation::icu_locales();
  const std::string_view locale = name.substr(0, name.size() - icu_suffix.size());
  if (std::ranges::count(locales, locale) == 0) return nullptr;
  NamedIcuCollations& named = icu_collations();
  const Hold guard(named.mutex);
  if (const CollationDefinition* known = find_in(named.all, name, &Object::name)) return known;
  return &named.all.emplace_back(define(first_icu_collation + named.all.size(), name, Provider::icu, locale));
}

std::vector<const CollationDefinition*> builtin_collations() {
  std::vector<const CollationDefinition*> all;
  for (const CollationDefinition& collation : fixed_collations()) all.push_back(&collation);
  NamedIcuCollations& named = icu_collations();
  const Hold guard(named.mutex);
  for (const CollationDefinition& collation : named.all) all.push_back(&collation);
  return all;
}

}  // namespace pgwisp::catalog
