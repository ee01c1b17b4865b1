#pragma once

#include <optional>

#include "sql/plan/explain/names.h"
#include "sql/plan/explain/property.h"

namespace pgwisp::plan {

/// What EXPLAIN says of a node, in PostgreSQL's words where the work is the same. Only the name is needed.
struct Description {
  /// These add a detail, unless it is empty.
  Description with(std::string label, std::string text) &&;
  Description with(std::string label, std::vector<std::string> texts) &&;

  /// As the text format has it.
  std::string name;
  /// The "Node Type" of the other formats, if that differs.
  std::string type;
  /// What follows the name in the text format, such as " on orders o".
  std::string target;
  /// What the other formats have in its place, before and after those that all nodes have.
  std::vector<Property> kind;
  std::vector<Property> traits;
  /// The lines under it.
  std::vector<Property> details;
  /// Of a scan: the first of its registers.
  Slot source = PlanNames::no_source;
  /// The name of a node to show between it and its second input.
  std::string inner_holder;
};

inline constexpr std::string_view bitmap_scan_name = "Bitmap Heap Scan";

Description describe(const Node& node, PlanNames& names);
/// The part under a bitmap scan that stands for the node's search of an index; none if it makes no such search.
std::optional<Description> describe_index_search(const Node& node, PlanNames& names);

}  // namespace pgwisp::plan
