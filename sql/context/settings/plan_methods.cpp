#include "sql/context/settings/plan_methods.h"

#include "sql/context/settings/settings.h"

namespace pgwisp {

PlanMethods PlanMethods::of(const Settings& settings) {
  const auto is_on = [&](Setting setting) { return settings.integer(setting) != 0; };
  return {.bitmapscan = is_on(Setting::enable_bitmapscan),
          .hashjoin = is_on(Setting::enable_hashjoin),
          .indexscan = is_on(Setting::enable_indexscan),
          .mergejoin = is_on(Setting::enable_mergejoin),
          .nestloop = is_on(Setting::enable_nestloop),
          .seqscan = is_on(Setting::enable_seqscan),
          .sort = is_on(Setting::enable_sort),
          .row_order = static_cast<RowOrder>(settings.integer(Setting::row_order))};
}

}  // namespace pgwisp
