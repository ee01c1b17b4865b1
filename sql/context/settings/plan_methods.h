#pragma once

#include <cstdint>

namespace pgwisp {

class Settings;

/// What becomes of the orders that SQL leaves open, in the order of the choices of `pgwisp.row_order`.
enum class RowOrder : std::uint8_t { natural, reverse, shuffle };

/// The `enable_` settings that the planner heeds. A method that is off is used only where no other will do.
struct PlanMethods {
  static PlanMethods of(const Settings& settings);
  bool operator==(const PlanMethods&) const = default;

  bool bitmapscan = true;
  bool hashjoin = true;
  bool indexscan = true;
  bool mergejoin = true;
  bool nestloop = true;
  bool seqscan = true;
  bool sort = true;
  RowOrder row_order = RowOrder::natural;
};

}  // namespace pgwisp
