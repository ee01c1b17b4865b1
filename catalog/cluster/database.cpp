#include "catalog/cluster/database.h"

#include "base/sql_error.h"
#include "types/text/collation.h"

namespace pgwisp::catalog {
namespace {

const Collation* collation_of(const DatabaseDefinition& definition) {
  const auto provider = static_cast<CollationProvider>(definition.provider);
  const bool is_libc = provider == CollationProvider::libc;
  const std::string& locale = is_libc ? definition.collate : definition.locale;
  const auto collation = is_libc ? Collation::find(locale, definition.ctype)
                                 : Collation::find(locale, provider, true, definition.icu_rules);
  if (!collation) throw SqlError(SqlState::wrong_object_type, "invalid locale name: \"{}\"", locale);
  return *collation;
}

}  // namespace

Database::Database(const DatabaseDefinition& definition, std::shared_ptr<const Catalog> first,
                   std::unique_ptr<storage::Database> first_stores)
    : objects(std::move(first)),
      stores(std::move(first_stores)),
      default_collation(collation_of(definition)),
      is_fork(definition.is_fork) {}

}  // namespace pgwisp::catalog
