#include "catalog/cluster/database.h"

#include "base/sql_error.h"
#include "types/text/collation.h"

namespace pgwisp::catalog {
namespace {

const Collation* collation_of(const DatabaseDefinition& definition) {
  const bool uses_icu = !definition.icu_locale.empty();
  const std::string& locale = uses_icu ? definition.icu_locale : definition.collate;
  const auto collation =
      uses_icu ? Collation::find(locale, CollationProvider::icu) : Collation::find(locale, definition.ctype);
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
