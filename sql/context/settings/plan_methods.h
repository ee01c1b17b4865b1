#pragma once

namespace pgwisp {

class Settings;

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
};

}  // namespace pgwisp
