#pragma once

#include "base/pg_version.h"

namespace pgwisp::changes {

/// `makeaclitem` takes several privileges, with commas between them.
inline constexpr Versions listed_item_privileges = since(16);
/// `has_table_privilege` takes RULE, which old clients ask about and nobody has.
inline constexpr Versions rule_inquiries = until(17);

}  // namespace pgwisp::changes
