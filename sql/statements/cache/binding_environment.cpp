#include "sql/statements/cache/binding_environment.h"

#include <tuple>

#include "catalog/era.h"
#include "catalog/transaction.h"

namespace pgwisp {
namespace {

auto fields_of(const FormatSettings& formats) {
  return std::tie(formats.client_encoding, formats.time_zone, formats.date_style, formats.date_order,
                  formats.interval_style, formats.extra_float_digits, formats.bytea_escape, formats.array_nulls,
                  formats.xml_documents_only, formats.xml_binary_in_hex, formats.has_english_names,
                  formats.has_english_numbers, formats.currency_symbol);
}

}  // namespace

void BindingEnvironment::follow(const catalog::Transaction& catalog) {
  role = catalog.role();
  if (catalog.version() == catalog_version) [[likely]]
    return;
  // A database cannot be renamed while a session is in it.
  if (database.empty()) database = catalog.database().name;
  const catalog::Era* temporary = catalog.objects().temporary_era(catalog.temporary_schema());
  temporary_version = temporary != nullptr ? temporary->version() : 0;
  lasting_version = catalog.lasting_version();
  catalog_version = catalog.version();
}

bool BindingEnvironment::agrees_with(const BindingEnvironment& other, catalog::NameReach reach) const {
  if (reach >= catalog::NameReach::own_temporary && temporary_version != other.temporary_version) return false;
  if (reach == catalog::NameReach::everything &&
      (catalog_version != other.catalog_version || database != other.database))
    return false;
  if (plan_methods != other.plan_methods) return false;
  if (frozen_time != other.frozen_time && may_read_clock && other.may_read_clock) return false;
  return lasting_version == other.lasting_version && role == other.role &&
         fields_of(formats) == fields_of(other.formats) && restricts_views == other.restricts_views &&
         has_standard_strings == other.has_standard_strings && applies_policies == other.applies_policies &&
         is_replica == other.is_replica && search_path == other.search_path;
}

}  // namespace pgwisp
